import type { JSX } from 'preact';
import type { Libraries } from '../../protocol/inspector';
import { Notice } from '../components/states';
import { fileName, labelOf } from '../format';
import { save } from '../saved-state';
import { ConsumerLink, StatusIcon } from './consumer-table';
import { useLibraries } from './use-libraries';

/** The Device libraries view in a few lines, for the first page. */
export function LibrariesDigest(): JSX.Element {
  const { value, error } = useLibraries();
  return (
    <section class="digest" aria-label="Device-library resolution">
      <div class="toolbar">
        <h1>Device-library resolution</h1>
        <span class="muted fill">{value && subjectOf(value)}</span>
        <button onClick={() => save({ view: 'libraries' })}>Show traces</button>
      </div>
      <div class="page">
        {value ? (
          <Verdicts libraries={value} />
        ) : error ? (
          <Notice icon="error">{error}</Notice>
        ) : (
          <p class="muted">Resolving…</p>
        )}
      </div>
    </section>
  );
}

function subjectOf({ target, machine, environment }: Libraries): string {
  const after = environment.value === environment.choices[0]?.value ? '' : `, after ${labelOf(environment)}`;
  return `${target.value} on ${labelOf(machine)}${after}`;
}

function Verdicts({ libraries: { consumers } }: { libraries: Libraries }): JSX.Element {
  const example = consumers.find(({ installed, libraries }) => installed && libraries.length > 0);
  return (
    <table>
      <tbody>
        {consumers
          .filter(({ installed }, index) => installed || index === 0)
          .map((report) => (
            <tr>
              <td>
                <StatusIcon report={report} /> <ConsumerLink report={report} />
              </td>
              <td class="wrap">
                {report.verdict}{' '}
                {report === example && (
                  <span class="muted code">{report.libraries.map(({ path }) => fileName(path)).join(' ')}</span>
                )}
              </td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
