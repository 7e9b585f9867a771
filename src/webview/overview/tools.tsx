import type { JSX } from 'preact';
import type { ConsumerReport, Libraries, LibrariesQuery, Overview } from '../../protocol/inspector';
import { Notice } from '../components/states';
import { fileName, labelOf } from '../format';
import { useRequest } from '../hooks/use-request';
import { useRevision } from '../hooks/use-revision';
import { act } from '../host';
import { StatusIcon } from '../libraries/consumer-table';
import { save, useSaved } from '../saved-state';
import { Section } from './section';

const TITLE = 'Device libraries';

/** The Device libraries view in a few lines, for the tools that the workspace uses. */
export function Tools({ overview }: { overview: Overview }): JSX.Element {
  const { libraries } = useSaved();
  const query = { ...libraries, target: overview.processor ?? libraries.target };
  const more = { label: 'All tools', onClick: () => save({ view: 'libraries', libraries: query }) };
  if (overview.tools.length > 0) return <UsedTools overview={overview} query={query} more={more} />;
  return (
    <Section title={TITLE} more={more}>
      <p class="muted">Only a GPU compiler needs these, and no file here names one that ROCm Lens knows.</p>
    </Section>
  );
}

interface Props {
  overview: Overview;
  query: LibrariesQuery;
  more: Parameters<typeof Section>[0]['more'];
}

function UsedTools({ overview: { root, tools }, query, more }: Props): JSX.Element {
  const { value, error } = useRequest('libraries', query, { revision: useRevision('settingsChanged') });
  const used = value?.consumers.filter(({ consumer }) => tools.includes(consumer)) ?? [];
  return (
    <Section title={TITLE} note={value && subjectOf(value)} more={more}>
      {error ? <Notice icon="error">{error}</Notice> : !value && <p class="muted">Looking for the tools…</p>}
      <ul class="rows">
        {used.map((report) => (
          <Tool
            report={report}
            onOpen={() => save({ view: 'libraries', libraries: query, consumer: report.consumer })}
          />
        ))}
      </ul>
      {used.some(({ installed, ok }) => !installed || !ok) && (
        <p class="muted">
          If this is built somewhere else, capture that machine and{' '}
          <button class="link" onClick={() => act('start', { command: 'bindMachine', root })}>
            choose it
          </button>
          .
        </p>
      )}
    </Section>
  );
}

function subjectOf({ target, machine, environment }: Libraries): string {
  const after = environment.value === environment.choices[0]?.value ? '' : `, after ${labelOf(environment)}`;
  return `for ${target.value} on ${labelOf(machine)}${after}`;
}

function Tool({ report, onOpen }: { report: ConsumerReport; onOpen: () => void }): JSX.Element {
  const { title, installed, verdict, libraries, problems } = report;
  const warning = problems.find(({ message }) => !verdict.includes(message));
  // The rest only switch options on and off.
  const names = libraries.map(({ path }) => fileName(path)).filter((name) => !name.startsWith('oclc_'));
  return (
    <li>
      <StatusIcon report={report} />
      <div>
        <div class="line">
          <button class="link" title="Show each place where it looks" onClick={onOpen}>
            {title}
          </button>
          {installed ? <span>{verdict}</span> : <span class="muted">Not installed there.</span>}
          {installed && report.ok && <span class="muted code">{names.join(' ')}</span>}
        </div>
        {installed && report.ok && warning && <div class="muted">{warning.message}</div>}
      </div>
    </li>
  );
}
