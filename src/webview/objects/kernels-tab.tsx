import type { JSX } from 'preact';
import { countOf } from '../../base/prose';
import type { KernelFilter, KernelPage, KernelQuery } from '../../protocol/inspector';
import { TextBox, Toggle } from '../components/controls';
import { Grid } from '../components/grid';
import { Icon } from '../components/icon';
import { Loaded, Message, Problems } from '../components/states';
import { figure } from '../format';
import { useKernelPages } from '../hooks/use-kernel-pages';
import { act } from '../host';
import type { TabProps } from './file-view';
import { kernelColumns, narrowKernelColumns } from './kernel-columns';
import { KernelPane } from './kernel-pane';
import { isSameId } from './same-id';
import { TargetSizes } from './target-sizes';
import { useEffect } from 'preact/hooks';

const FLAGS: readonly { flag: KernelFilter; label: string; hint: string }[] = [
  { flag: 'spills', label: 'Spills', hint: 'Kernels that spill vector or scalar registers' },
  { flag: 'scratch', label: 'Scratch', hint: 'Kernels that use private memory' },
  { flag: 'low-occupancy', label: 'Low occupancy', hint: 'Kernels that leave most of the wave slots of a SIMD empty' },
  { flag: 'hostcall', label: 'Hostcall', hint: 'Kernels that may call the host, as printf and assert do' },
];

export function KernelsTab({ page: { query, kernel }, summary, revision, update }: TabProps): JSX.Element {
  const { file, sort } = query;
  const { first, rowAt, onRange } = useKernelPages(query, revision, kernel);
  const located = first.value?.located;
  useEffect(() => void (located && update({ kernel: located.id })), [JSON.stringify(located)]);
  const refine = (change: Partial<KernelQuery>): void => update({ query: { ...query, ...change } });
  const grid = (total: number): JSX.Element => (
    <Grid
      label="Kernels"
      columns={kernelColumns(summary.targets)}
      narrowColumns={narrowKernelColumns(summary.targets)}
      startAt={located?.index}
      total={total}
      rowAt={rowAt}
      onRange={onRange}
      orderKey={JSON.stringify(query)}
      sorting={{ sort, onSort: (next) => refine({ sort: next }) }}
      isSelected={(row) => isSameId(row.id, kernel)}
      onSelect={(row) => update({ kernel: row.id })}
      onOpen={({ id, title }) => act('disassemble', { kernel: { file, ...id }, title })}
    />
  );
  return (
    <>
      <TargetSizes
        targets={summary.targets}
        selected={query.target}
        onSelect={(target) => refine({ target, object: undefined })}
      />
      <KernelFilters query={query} page={first.value} refine={refine} />
      <Loaded request={first} activity="Reading kernels">
        {({ matched, total, problems }) => (
          <>
            <Problems problems={problems.filter((problem) => !summary.problems.includes(problem))} />
            <div class="split">
              {matched > 0 ? (
                grid(matched)
              ) : (
                <NoKernels total={total} onClear={() => update({ query: { file, sort } })} />
              )}
              {kernel && (
                <KernelPane
                  kernel={{ file, ...kernel }}
                  revision={revision}
                  onSelect={(next) => update({ kernel: next })}
                />
              )}
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

interface FiltersProps {
  query: KernelQuery;
  page: KernelPage | undefined;
  refine: (change: Partial<KernelQuery>) => void;
}

function KernelFilters({ query, page, refine }: FiltersProps): JSX.Element {
  const { search = '', only = [], object } = query;
  return (
    <div class="toolbar filters">
      <TextBox label="Search kernels" value={search} onChange={(text) => refine({ search: text })} />
      {FLAGS.map(({ flag, label, hint }) => (
        <Toggle
          key={flag}
          title={hint}
          pressed={only.includes(flag)}
          onChange={(on) => refine({ only: on ? [...only, flag] : only.filter((other) => other !== flag) })}
        >
          {label} <span class="muted">{page && figure(page.counts[flag])}</span>
        </Toggle>
      ))}
      {object !== undefined && (
        <Toggle pressed title="Show the kernels of every object" onChange={() => refine({ object: undefined })}>
          One object <Icon name="close" />
        </Toggle>
      )}
      <span class="muted fill count" role="status">
        {page && `${page.matched < page.total ? `${figure(page.matched)} of ` : ''}${countOf(page.total, 'kernel')}`}
      </span>
      {(['csv', 'json'] as const).map((format) => (
        <button
          key={format}
          class="link"
          disabled={!page?.matched}
          onClick={() => act('exportKernels', { query, format })}
        >
          Export {format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}

function NoKernels({ total, onClear }: { total: number; onClear: () => void }): JSX.Element {
  return total > 0 ? (
    <Message title="No kernel matches">
      <button onClick={onClear}>Clear the filters</button>
    </Message>
  ) : (
    <Message title="No kernels are listed in this file">
      <p>Bitcode gets its register counts only when it is linked, and a code object may hold only data or functions.</p>
    </Message>
  );
}
