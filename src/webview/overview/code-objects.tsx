import type { JSX } from 'preact';
import { countOf } from '../../base/prose';
import type { BuiltCode, FileEntry, Overview } from '../../protocol/inspector';
import { FileLink } from '../components/file-link';
import { Icon, type IconName } from '../components/icon';
import { Notice } from '../components/states';
import { TargetTags } from '../components/tags';
import { fileName, withoutNamespaces } from '../format';
import type { Request } from '../hooks/use-request';
import { navigate } from '../saved-state';
import { Section } from './section';

const FILES_SHOWN = 4;

type Runs = NonNullable<BuiltCode['files'][number]['runs']>;

/** A file for another GPU is no fault by itself. */
const ICONS: Record<Runs['verdict'], IconName> = { yes: 'ok', depends: 'unknown', partly: 'warning', no: 'skipped' };

interface Props {
  overview: Overview;
  files: Request<readonly FileEntry[]>;
}

export function CodeObjects({ overview: { built }, files }: Props): JSX.Element {
  const count = built ? built.files.length + built.unread + built.installed : 0;
  const more = { label: count > 0 ? 'All files' : 'Open a file', onClick: () => navigate({ view: 'objects' }) };
  return (
    <Section title="Code objects" note={built && noteOn(built)} more={more}>
      {files.error ? (
        <Notice icon="error">{files.error}</Notice>
      ) : !built ? (
        <p class="muted">Looking for GPU code… {files.progress?.message}</p>
      ) : count === built.installed ? (
        <p class="muted">Nothing is built here. Programs and libraries with GPU code appear as a build writes them.</p>
      ) : (
        <>
          <Spills built={built} />
          <Files built={built} entries={files.value ?? []} />
        </>
      )}
    </Section>
  );
}

function noteOn({ files, unread, installed }: BuiltCode): string {
  const parts = [
    files.length > 0 && countOf(files.length, 'file'),
    files.length > 0 && files.every(({ spilling }) => spilling === 0) && 'no VGPR spills',
    unread > 0 && `${unread} too large or damaged to sum up here`,
    installed > 0 && `${installed} in installed packages`,
  ];
  return parts.filter(Boolean).join(', ');
}

function Spills({ built: { worst } }: { built: BuiltCode }): JSX.Element {
  return (
    <ul class="rows" aria-label="Kernels that spill">
      {worst.map(({ file, id, title, vgprSpills = 0 }) => (
        <li>
          <Icon name="warning" label="Spills" />
          <div class="line">
            <button
              class="link wrap"
              title={`${title}\nShow where and why it spills`}
              onClick={() => navigate({ view: 'objects', file, kernel: id, enlarge: true })}
            >
              {withoutNamespaces(title).replace(/\(.*/, '')}
            </button>
            <span>spills {countOf(vgprSpills, 'VGPR')}</span>
            <span class="muted">
              on {id.target}, in {fileName(file)}
            </span>
          </div>
        </li>
      ))}
    </ul>
  );
}

interface FilesProps {
  built: BuiltCode;
  entries: readonly FileEntry[];
}

function Files({ built, entries }: FilesProps): JSX.Element {
  // Those with a condition come first, since the page's answer points to them.
  const rank = ({ runs }: BuiltCode['files'][number]): number =>
    ['yes', 'partly', 'depends'].indexOf(runs?.verdict ?? '');
  const shown = built.files.toSorted((a, b) => rank(b) - rank(a)).slice(0, FILES_SHOWN);
  return (
    <ul class="rows" aria-label="Files with GPU code">
      {shown.map(({ file, runs }) => {
        const { label = fileName(file), targets = [] } = entries.find(({ path }) => path === file) ?? {};
        return (
          <li>
            <Icon name={runs ? ICONS[runs.verdict] : 'skipped'} />
            <div class="line">
              <FileLink link={{ file, label }} />
              <span>
                <TargetTags targets={targets} />
              </span>
              {runs && (
                <span class="muted" title={runs.summary}>
                  {runs.summary.split(/[.:] /)[0]}
                </span>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
