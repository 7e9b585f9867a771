import type { JSX } from 'preact';
import type { AuditedBuild, AuditMatrix } from '../../protocol/inspector';
import { countOf } from '../../protocol/listing';
import { FileLink } from '../components/file-link';
import { Icon } from '../components/icon';

const STAGES = { configuration: 'Asked for', cache: 'Cached', commands: 'Compiled', binary: 'Built' };
const BASES = { link: 'linked into', target: 'of the build target', folder: 'written to' };

function Mark({ state }: { state: 'present' | 'absent' | 'missing' }): JSX.Element {
  return (
    <td class={`mark ${state}`}>
      <Icon name={({ present: 'ok', absent: 'skipped', missing: 'error' } as const)[state]} label={state} />
    </td>
  );
}

/** A column for each target ID, so that the stage at which one is lost or changed stands out. */
export function TargetMatrix({ build }: { build: AuditedBuild }): JSX.Element {
  const targets = [...new Set(build.targets.flatMap((row) => row.targets))];
  return (
    <div class="scroll-x">
      <table class="matrix">
        <caption>{build.label}</caption>
        <thead>
          <tr>
            <th colSpan={2}>Stage</th>
            {targets.map((target) => (
              <th class="mark code">{target}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {build.targets.map((row) => (
            <tr>
              <td>{STAGES[row.stage]}</td>
              <td>
                <FileLink link={{ ...row.link, label: row.label }} />
              </td>
              {targets.map((target) => (
                <Mark state={row.targets.includes(target) ? 'present' : 'absent'} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function FlagMatrix({ matrix: { image, basis, flags, groups } }: { matrix: AuditMatrix }): JSX.Element {
  return (
    <div class="scroll-x">
      <table class="matrix">
        <caption>
          Compiles {BASES[basis]} {image}
        </caption>
        <thead>
          <tr>
            <th colSpan={2}>Commands</th>
            {flags.map((flag) => (
              <th class="mark code">{flag}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {groups.map(({ count, examples, cells }) => (
            <tr>
              <td>{countOf(count, 'compile')}</td>
              <td class="wrap">
                {examples.map((link, index) => [index > 0 && ', ', <FileLink link={link} />])}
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
