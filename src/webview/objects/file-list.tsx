import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatSize } from '../../base/format-size';
import { countOf } from '../../base/prose';
import { wordMatcher } from '../../base/word-matcher';
import type { FileEntry, Sort } from '../../protocol/inspector';
import { TextBox } from '../components/controls';
import { BinaryPicker } from '../components/file-link';
import { type Column, Grid } from '../components/grid';
import { Icon } from '../components/icon';
import { Loaded, Message } from '../components/states';
import { TargetTags } from '../components/tags';
import { figure, fileName, folderName } from '../format';
import { useRequest } from '../hooks/use-request';
import { useRevision } from '../hooks/use-revision';
import { act } from '../host';
import { navigate, save, useSaved } from '../saved-state';

type FileColumn = 'label' | 'targets' | 'objects' | 'bytes';

const COLUMNS: readonly Column<FileEntry, FileColumn>[] = [
  { key: 'label', label: 'File', width: 200, grow: 1, cell: (entry) => <FileCell entry={entry} /> },
  { key: 'targets', label: 'Targets', width: 200, grow: 2, cell: (entry) => <TargetsCell entry={entry} /> },
  { key: 'objects', label: 'Objects', width: 70, numeric: true, cell: ({ objects }) => figure(objects) },
  { key: 'bytes', label: 'Size', width: 90, numeric: true, cell: ({ bytes }) => formatSize(bytes) },
];

const NARROW_COLUMNS = COLUMNS.slice(0, 2).map((column) => ({ ...column, width: 120, grow: 1 }));

/** Every file that holds GPU code. */
export function FileList(): JSX.Element {
  const { fileFilter } = useSaved();
  const files = useRequest('files', null, { revision: useRevision('catalogChanged') });
  return (
    <>
      <div class="toolbar">
        <h1>Code objects</h1>
        <span class="muted fill">{files.value && totalsOf(files.value)}</span>
        <TextBox label="Filter by file or target" value={fileFilter} onChange={(text) => save({ fileFilter: text })} />
        <BinaryPicker title="Inspect" prompt="Open file…" onPick={(file) => navigate({ view: 'objects', file })} />
        <button onClick={() => act('addFolder', null)}>Add folder…</button>
      </div>
      <Loaded request={files} activity="Looking for GPU code">
        {(entries) => (entries.length > 0 ? <FileGrid entries={entries} filter={fileFilter} /> : <NoFiles />)}
      </Loaded>
    </>
  );
}

function totalsOf(entries: readonly FileEntry[]): string {
  const objects = entries.reduce((sum, entry) => sum + entry.objects, 0);
  return entries.length === 0 ? '' : `${countOf(objects, 'object')} in ${countOf(entries.length, 'file')}`;
}

function NoFiles(): JSX.Element {
  return (
    <Message title="No AMDGPU code in this workspace yet">
      <p>
        Programs, libraries, wheels and code objects appear here as soon as a build writes them. For kernels that Triton
        or another JIT has compiled, add its cache folder.
      </p>
    </Message>
  );
}

function FileGrid({ entries, filter }: { entries: readonly FileEntry[]; filter: string }): JSX.Element {
  const [sort, onSort] = useState<Sort<FileColumn>>();
  const rows = useMemo(() => sorted(matching(entries, filter), sort), [entries, filter, sort]);
  if (rows.length === 0) return <Message title="No file matches the filter" />;
  return (
    <Grid
      label="Files with GPU code"
      columns={COLUMNS}
      narrowColumns={NARROW_COLUMNS}
      total={rows.length}
      rowAt={(index) => rows[index]}
      sorting={{ sort, onSort }}
      onOpen={({ path }) => navigate({ view: 'objects', file: path })}
    />
  );
}

function matching(entries: readonly FileEntry[], filter: string): FileEntry[] {
  return entries.filter(wordMatcher(filter, ({ label, targets }) => `${label} ${targets.join(' ')}`));
}

function sorted(entries: FileEntry[], sort: Sort<FileColumn> | undefined): FileEntry[] {
  if (!sort) return entries;
  const order = (a: FileEntry, b: FileEntry): number => {
    const [left, right] = [a[sort.by], b[sort.by]];
    return typeof left === 'number' ? left - Number(right) : String(left).localeCompare(String(right));
  };
  return entries.sort(sort.descending ? (a, b) => order(b, a) : order);
}

function FileCell({ entry: { label, path } }: { entry: FileEntry }): JSX.Element {
  return (
    <span title={path}>
      <span class="link">{fileName(label)}</span> <span class="muted">{folderName(label)}</span>
    </span>
  );
}

function TargetsCell({ entry: { targets, problem } }: { entry: FileEntry }): JSX.Element {
  return (
    <span title={problem ?? targets.join('\n')}>
      {problem && <Icon name="warning" label="Damaged" />}
      <TargetTags targets={targets} />
      {targets.length === 0 && <span class="muted"> {problem}</span>}
    </span>
  );
}
