import type { JSX } from 'preact';
import type { ConsumerReport, TraceStep } from '../../protocol/inspector';
import { TextBox } from '../components/controls';
import { Facts } from '../components/details';
import { FileLink } from '../components/file-link';
import { Icon, type IconName } from '../components/icon';
import { Notice } from '../components/states';
import { fileName, folderName } from '../format';
import { useSaved } from '../saved-state';
import { refineLibraries } from './use-libraries';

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

export function ConsumerDetails({ report }: { report: ConsumerReport }): JSX.Element {
  const { title, target, program, llvmMajor, problems } = report;
  return (
    <section class="consumer" aria-label={`How ${title} resolves`}>
      <h2>
        {title} for {target}{' '}
        <span class="muted">
          {program} {llvmMajor && `(LLVM ${llvmMajor})`}
        </span>
      </h2>
      {problems.map(({ fatal, message, link }) => (
        <Notice icon={fatal ? 'error' : 'warning'}>
          {message} {link && <FileLink link={link} />}
        </Notice>
      ))}
      {report.ok && report.assumption && <Notice icon="unknown">{report.assumption}</Notice>}
      <Parts report={report} />
      <div class="columns">
        <LinkOrder report={report} />
        <Trace steps={report.trace} />
      </div>
      <PulledIn report={report} />
    </section>
  );
}

/** The parts that must go together, each with its release. */
function Parts({ report }: { report: ConsumerReport }): JSX.Element | null {
  const { root, rootBuiltInto, headers, llvmMajor, libraries } = report;
  const producers = [...new Set(libraries.flatMap(({ producer }) => producer?.replace(/^LLVM/, 'LLVM ') ?? []))];
  const parts = [
    ['Built-in ROCm path', rootBuiltInto && `${root || 'empty'}, read from ${rootBuiltInto}`],
    ['HIP headers', headers && `${headers.version ?? 'unknown release'} in ${headers.folder}, from ${headers.source}`],
    ['Compiler', headers && llvmMajor && `LLVM ${llvmMajor}`],
    ['Bitcode written by', headers && producers.join(', ')],
  ] as const;
  const facts = parts.flatMap(([label, value]) => (value ? [[label, value] as const] : []));
  return facts.length > 0 ? <Facts facts={facts} /> : null;
}

function PulledIn({ report: { pulledIn } }: { report: ConsumerReport }): JSX.Element {
  const { symbols = '' } = useSaved().libraries;
  return (
    <>
      <h3>What does a call pull in?</h3>
      <p>
        <TextBox
          label="Functions to follow"
          placeholder="such as __ocml_erfc_f32"
          value={symbols}
          onChange={(text) => refineLibraries({ symbols: text })}
        />
      </p>
      {pulledIn && <pre tabIndex={0}>{pulledIn}</pre>}
    </>
  );
}

function LinkOrder({ report: { libraries, generatesControls } }: { report: ConsumerReport }): JSX.Element {
  const folders = new Set(libraries.map(({ path }) => folderName(path)));
  return (
    <div>
      <h3>Files, in link order</h3>
      {folders.size < 2 && <p class="muted wrap">{[...folders][0] ?? 'None.'}</p>}
      <ol class="link-order" aria-label="Files, in link order">
        {libraries.map(({ path, exists, reason, producer }) => (
          <li title={[path, producer].filter(Boolean).join('\n')}>
            <span class="code">{folders.size < 2 ? fileName(path) : path}</span>{' '}
            {exists ? <span class="muted">{reason}</span> : <span class="costly">missing</span>}
          </li>
        ))}
      </ol>
      {generatesControls && <p class="muted">It defines the __oclc_* controls itself.</p>}
    </div>
  );
}

function Trace({ steps }: { steps: readonly TraceStep[] }): JSX.Element {
  return (
    <div class="trace">
      <h3>Trace of each place tried</h3>
      <table aria-label="Trace">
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
    </div>
  );
}
