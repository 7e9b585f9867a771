import type { JSX } from 'preact';
import type { FileEntry, Overview, OverviewCommand } from '../../protocol/inspector';
import { FolderControls } from '../compatibility/folder-controls';
import { NoFolder, Notices, Summary, VERDICTS } from '../compatibility/parts';
import { Icon } from '../components/icon';
import { Loaded } from '../components/states';
import { type Request, useRequest } from '../hooks/use-request';
import { useRevision } from '../hooks/use-revision';
import { act } from '../host';
import { useSaved } from '../saved-state';
import { CodeObjects } from './code-objects';
import { Packages } from './packages';
import { Section } from './section';
import { Tasks } from './tasks';
import { Tools } from './tools';

/** The inspector's first page: whether the workspace runs on its GPU and what to do, then what it builds and with what. */
export function OverviewView(): JSX.Element {
  const { root } = useSaved().compatibility;
  const [settings, catalog] = [useRevision('settingsChanged'), useRevision('catalogChanged')];
  // The search for binaries can take long, so the first answer does without them.
  const files = useRequest('files', null, { revision: catalog });
  const binaries = files.value?.map(({ path }) => path);
  const request = useRequest('overview', { root, binaries }, { revision: settings + catalog });
  return (
    <>
      <div class="toolbar">
        {request.value && <GpuControls overview={request.value} />}
        <span class="fill" />
        <FolderControls root={root} />
      </div>
      <Loaded request={request} activity="Checking the workspace">
        {(overview) => (overview ? <Page overview={overview} files={files} /> : <NoFolder />)}
      </Loaded>
    </>
  );
}

function GpuControls({ overview: { root, gpu, ownCard } }: { overview: Overview }): JSX.Element {
  const choose = (): void => act('start', { command: 'chooseGpu', root });
  if (gpu === null)
    return (
      <button class="primary" onClick={choose}>
        Choose GPU…
      </button>
    );
  return (
    <>
      <span class="field">
        <span>{ownCard ? "This machine's GPU" : 'GPU'}</span>
        <button title="Choose the GPU that the workspace runs on" onClick={choose}>
          {gpu} <Icon name="down" />
        </button>
      </span>
      {ownCard && (
        <button
          class="primary"
          title="Save this card in .rocm-lens.json, for the Problems view and the command line too"
          onClick={() => act('bindCard', { root, gpu: ownCard })}
        >
          Use for this workspace
        </button>
      )}
    </>
  );
}

function Page({ overview, files }: { overview: Overview; files: Request<readonly FileEntry[]> }): JSX.Element {
  const { root, verdict, summary, tasks, components, notices } = overview;
  const link = (command: OverviewCommand, label: string): JSX.Element => (
    <button class="link" onClick={() => act('start', { command, root })}>
      {label}
    </button>
  );
  return (
    <div class="page compatibility overview">
      <Summary icon={verdict === 'doubtful' ? 'warning' : VERDICTS[verdict].icon}>{summary}</Summary>
      {tasks.length > 0 && <Tasks key={root} tasks={tasks} />}
      {components.length > 0 && <Packages overview={overview} />}
      <Notices notices={notices} />
      <CodeObjects overview={overview} files={files} />
      <Tools overview={overview} />
      <Section title="More help">
        <p class="links">
          {link('explain', 'Explain an error…')}
          {link('doctor', "Check this machine's driver and ROCm")}
          {link('getStarted', 'Take the tour')}
        </p>
      </Section>
    </div>
  );
}
