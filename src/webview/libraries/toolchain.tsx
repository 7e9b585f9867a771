import type { JSX } from 'preact';
import type { Toolchain, TraceStep } from '../../protocol/inspector';
import { Facts } from '../components/details';
import { FileLink } from '../components/file-link';
import { Icon, type IconName } from '../components/icon';
import { folderName } from '../format';

const SUBJECTS: Record<TraceStep['subject'], string> = {
  compiler: 'Compiler',
  root: 'Root',
  libraries: 'Libraries',
  linker: 'Linker',
  headers: 'Headers',
  runtime: 'Runtime',
};

const OUTCOMES: Record<TraceStep['outcome'], IconName> = {
  chosen: 'ok',
  rejected: 'close',
  unset: 'skipped',
  ignored: 'info',
  assumed: 'unknown',
  undecided: 'unknown',
};

/** The parts that must go together, each with its release. */
export function Parts({ toolchain }: { toolchain: Toolchain }): JSX.Element | null {
  const { root, rootBuiltInto, headers, program, llvmMajor, libraries } = toolchain;
  const producers = new Set(libraries.flatMap(({ producer }) => producer?.replace(/^LLVM/, 'LLVM ') ?? []));
  const folders = new Set(libraries.flatMap(({ path, exists }) => (exists ? folderName(path) : [])));
  const writtenBy = producers.size > 0 ? `Written by ${[...producers].join(', ')}` : 'Unknown release';
  const parts = [
    ['Built-in ROCm path', rootBuiltInto && (root || 'empty')],
    ['Read from', rootBuiltInto],
    [
      'HIP headers',
      headers &&
        `${headers.version ? `HIP ${headers.version}` : 'Unknown release'}, in ${headers.folder} (${headers.source})`,
    ],
    ['Compiler', headers && llvmMajor && `LLVM ${llvmMajor}${program ? `, ${program}` : ''}`],
    ['Bitcode', headers && folders.size > 0 && `${writtenBy}, in ${[...folders].join(', ')}`],
  ] as const;
  const facts = parts.flatMap(([label, value]) => (value ? [[label, value] as const] : []));
  return facts.length > 0 ? <Facts facts={facts} /> : null;
}

export function Trace({ steps }: { steps: readonly TraceStep[] }): JSX.Element {
  return (
    <table class="trace" aria-label="Trace">
      <tbody>
        {steps.map(({ subject, outcome, source, path, reason, link }, index) => (
          <tr class={outcome}>
            {steps[index - 1]?.subject === subject ? <td /> : <th scope="row">{SUBJECTS[subject]}</th>}
            <td class="outcome">
              <Icon name={OUTCOMES[outcome]} /> {outcome}
            </td>
            <td class="wrap">
              {source} {path && <span class="code">{path}</span>} {reason && <span class="muted">({reason})</span>}{' '}
              {link && <FileLink link={link} />}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
