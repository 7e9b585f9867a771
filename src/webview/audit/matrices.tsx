import type { JSX } from 'preact';
import { countOf } from '../../base/prose';
import type { AuditedBuild, AuditMatrix, Link } from '../../protocol/inspector';
import { FileLink } from '../components/file-link';
import { Icon } from '../components/icon';
import { TargetTags } from '../components/tags';
import { navigate } from '../saved-state';

const STAGES = { configuration: 'Asked for', cache: 'Cached', commands: 'Compiled', binary: 'Built' };
const BASES = {
  link: 'Compiles linked into',
  target: 'Compiles of the build target',
  folder: 'Compiles written to',
  binary: 'Kernels of',
};

function Mark({ state }: { state: 'present' | 'absent' | 'missing' }): JSX.Element {
  return (
    <td class={`mark ${state}`}>
      <Icon name={({ present: 'ok', absent: 'skipped', missing: 'error' } as const)[state]} label={state} />
    </td>
  );
}

/** The targets of the stage before a row that the row lacks. */
function lostAt(rows: AuditedBuild['targets'], index: number): string[] {
  const { stage, targets = [] } = rows[index] ?? {};
  const earlier = rows.slice(0, index).findLast((row) => row.stage !== stage);
  return earlier?.targets.filter((target) => !targets.includes(target)) ?? [];
}

export function lostTargets({ targets: rows }: AuditedBuild): string[] {
  return rows.flatMap((_, index) => lostAt(rows, index));
}

/** Each stage shows what the stage before it had and it has not, so that the place of a loss stands out. */
export function TargetStages({ build: { label, targets: rows } }: { build: AuditedBuild }): JSX.Element {
  return (
    <table class="matrix">
      <caption>Build folder: {label}</caption>
      <tbody>
        {rows.map((row, index) => (
          <tr>
            <th scope="row">{STAGES[row.stage]}</th>
            <td>
              <FileLink link={{ ...row.link, label: row.label }} />
            </td>
            <td class="wrap">
              <TargetTags targets={row.targets} />
            </td>
            <td class="wrap costly">{lostAt(rows, index).length > 0 && `without ${lostAt(rows, index).join(', ')}`}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** In a narrow column it wraps at its inner hyphens, never after those that start it. */
function FlagHeading({ flag }: { flag: string }): JSX.Element {
  const parts = flag.split(/((?<!\S)-+\w)/);
  return (
    <th class="mark code">
      {parts.map((part, index) => (index % 2 === 1 ? <span class="dashes">{part}</span> : part))}
    </th>
  );
}

/** The label is the kernel's name, which may be cut short. */
function KernelLink({ link: { file, label } }: { link: Link }): JSX.Element {
  return (
    <button
      class="link wrap"
      title="Show this kernel"
      onClick={() => navigate({ view: 'objects', file, filter: label.replace(/…$/, '') })}
    >
      {label}
    </button>
  );
}

export function FlagMatrix({ matrix: { image, source, basis, flags, groups } }: { matrix: AuditMatrix }): JSX.Element {
  const Example = basis === 'binary' ? KernelLink : FileLink;
  return (
    <div class="scroll-x">
      <table class="matrix">
        <caption>
          {BASES[basis]} {image} <span class="muted">({source})</span>
        </caption>
        <thead>
          <tr>
            <th colSpan={2}>{basis === 'binary' ? 'Kernels' : 'Commands'}</th>
            {flags.map((flag) => (
              <FlagHeading flag={flag} />
            ))}
          </tr>
        </thead>
        <tbody>
          {groups.map(({ count, areFunctions, examples, cells }) => (
            <tr>
              <td>{countOf(count, areFunctions ? 'device function' : basis === 'binary' ? 'kernel' : 'compile')}</td>
              <td class="wrap examples">
                {examples.map((link, index) => [
                  index > 0 && ', ',
                  areFunctions ? link.label : <Example link={link} />,
                ])}
                {count > examples.length && ', …'}
              </td>
              {cells.map((state) => (
                <Mark state={state} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
