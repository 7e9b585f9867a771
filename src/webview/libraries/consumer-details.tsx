import type { JSX } from 'preact';
import type { ConsumerReport } from '../../protocol/inspector';
import { TextBox } from '../components/controls';
import { FileLink } from '../components/file-link';
import { Prose } from '../components/prose';
import { Notice } from '../components/states';
import { fileName, folderName } from '../format';
import { useSaved } from '../saved-state';
import { Parts, Trace } from './toolchain';
import { refineLibraries } from './use-libraries';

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
          <Prose text={message} /> {link && <FileLink link={link} />}
        </Notice>
      ))}
      {report.ok && report.assumption && <Notice icon="unknown">{report.assumption}</Notice>}
      <Parts toolchain={report} />
      <div class="columns">
        <LinkOrder report={report} />
        <div class="traced">
          <h3>Trace of each place tried</h3>
          <Trace steps={report.trace} />
        </div>
      </div>
      <PulledIn report={report} />
    </section>
  );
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
