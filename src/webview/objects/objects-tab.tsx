import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ObjectRef, ObjectRow } from '../../protocol/inspector';
import { countOf, groupBy, formatSize } from '../../protocol/listing';
import { DetailsPane, Facts, Section, SmallTable } from '../components/details';
import { type Column, Grid } from '../components/grid';
import { Icon } from '../components/icon';
import { Loaded } from '../components/states';
import { useRequest } from '../hooks/use-request';
import { act } from '../host';
import type { TabProps } from './file-view';
import { TargetSizes } from './target-sizes';

interface ContainerRow {
  readonly container: string;
  readonly format: string;
  readonly bytes: number;
  readonly expanded: boolean;
}

type TreeRow = ContainerRow | ObjectRow;

const COLUMNS: readonly Column<TreeRow>[] = [
  { key: 'name', label: 'Object', width: 220, grow: 2, cell: (row) => <NameCell row={row} /> },
  { key: 'format', label: 'Format', width: 190, grow: 1, cell: ({ format }) => <span class="muted">{format}</span> },
  { key: 'bytes', label: 'Size', width: 90, numeric: true, cell: ({ bytes }) => formatSize(bytes) },
];

export function ObjectsTab({ page: { query, object }, summary, revision, update }: TabProps): JSX.Element {
  const { file, target } = query;
  const [collapsed, setCollapsed] = useState<readonly string[]>([]);
  const rows = useMemo(() => treeOf(summary.objects, target, collapsed), [summary, target, collapsed]);
  const setExpanded = ({ container }: TreeRow, expand: boolean): void =>
    setCollapsed([...collapsed.filter((other) => other !== container), ...(expand ? [] : [container])]);
  const showKernels = (index: number): void =>
    update({ tab: 'kernels', query: { file, object: index }, kernel: undefined });
  const isAlone = summary.objects.length === 1;
  const shown = isAlone ? 0 : object;
  return (
    <>
      <TargetSizes
        targets={summary.targets}
        selected={target}
        onSelect={(next) => update({ query: { ...query, target: next, object: undefined } })}
      />
      <div class="split">
        <Grid
          label="Bundles and objects"
          columns={COLUMNS}
          total={rows.length}
          rowAt={(index) => rows[index]}
          orderKey={target}
          isSelected={(row) => 'object' in row && row.object === shown}
          onSelect={(row, clicked) =>
            'object' in row ? update({ object: row.object }) : clicked && setExpanded(row, !row.expanded)
          }
          onOpen={(row) => ('object' in row ? showKernels(row.object) : setExpanded(row, !row.expanded))}
          onExpand={setExpanded}
        />
        {shown !== undefined && (
          <DetailsPane label="Object details" onClose={isAlone ? undefined : () => update({ object: undefined })}>
            <ObjectFacts
              object={{ file, object: shown }}
              revision={revision}
              onShowKernels={() => showKernels(shown)}
            />
          </DetailsPane>
        )}
      </div>
    </>
  );
}

function treeOf(objects: readonly ObjectRow[], target: string | undefined, collapsed: readonly string[]): TreeRow[] {
  const wanted = objects.filter((row) => target === undefined || row.target === target);
  return [...groupBy(wanted, (row) => row.container)].flatMap(([container, rows]): TreeRow[] => {
    if (!container) return rows;
    const expanded = !collapsed.includes(container);
    const bytes = rows.reduce((sum, row) => sum + row.bytes, 0);
    return [{ container, format: countOf(rows.length, 'object'), bytes, expanded }, ...(expanded ? rows : [])];
  });
}

function NameCell({ row }: { row: TreeRow }): JSX.Element {
  if ('object' in row) return <span class={row.container ? 'code nested' : 'code'}>{row.target}</span>;
  return (
    <span title={row.container}>
      <Icon name={row.expanded ? 'down' : 'right'} label={row.expanded ? 'Expanded' : 'Collapsed'} /> {row.container}
    </span>
  );
}

function ObjectFacts(props: { object: ObjectRef; revision: number; onShowKernels: () => void }): JSX.Element {
  const request = useRequest('object', props.object, { revision: props.revision });
  return (
    <Loaded request={request} activity="Reading the object">
      {({ target, facts, sections, symbols }) => (
        <>
          <div class="actions">
            <h2>{target}</h2>
            <button class="primary" onClick={props.onShowKernels}>
              Show kernels
            </button>
            <button onClick={() => act('showMetadata', props.object)}>Raw metadata</button>
            <button onClick={() => act('extract', props.object)}>Extract…</button>
          </div>
          <div class="sections">
            <Section title="Header" open>
              <Facts facts={facts} />
            </Section>
            <Section title={`Sections (${sections.rows.length})`} open>
              <SmallTable table={sections} />
            </Section>
            <Section title={`Symbols (${symbols.rows.length})`} wide>
              <SmallTable table={symbols} />
            </Section>
          </div>
        </>
      )}
    </Loaded>
  );
}
