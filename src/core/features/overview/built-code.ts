import { groupBy } from '../../../base/lists';
import type { Binary } from '../../binary';
import { gpuFor } from '../../kernels/gpus';
import { KernelTable } from '../../kernels/table';
import { type RunVerdict, willItRun } from '../../runtime/will-it-run';
import { type KernelRow, kernelRow } from '../inspect/kernel-report';

const KERNELS_KEPT = 5;
const BEST_FIRST: readonly RunVerdict['verdict'][] = ['yes', 'depends', 'partly', 'no'];

export type SpillingKernel = Pick<KernelRow, 'id' | 'title' | 'vgprSpills'>;

/** A binary of the workspace, in a few words. */
export interface BuiltFile {
  readonly file: string;
  /** Undefined without a GPU, or for a file whose code lies elsewhere. */
  readonly runs: Pick<RunVerdict, 'verdict' | 'summary'> | undefined;
  /** How many kernels spill vector registers, on any target. Spilled scalar registers reach no memory. */
  readonly spilling: number;
  /** The worst first, each on its worst target. */
  readonly worst: readonly SpillingKernel[];
}

/** `gpu` is a target ID. Any of the workspace's overrides may hold when the file is run, so the best one counts. */
export function describeBuilt(binary: Binary, gpu: string | undefined, overrides: readonly string[]): BuiltFile {
  const verdicts =
    gpu === undefined || binary.objects.every(({ target }) => target === undefined)
      ? []
      : [undefined, ...overrides].map((override) => willItRun(binary.objects, gpuFor(gpu, { override })));
  const [best] = verdicts.sort((a, b) => BEST_FIRST.indexOf(a.verdict) - BEST_FIRST.indexOf(b.verdict));
  const table = new KernelTable(binary);
  const { kernels } = table.select({ only: ['spills'], sort: { by: 'vgprSpills' } });
  const spilling = [
    ...groupBy(
      kernels.filter(({ vgprSpills }) => vgprSpills),
      ({ name }) => name,
    ).values(),
  ];
  const worst = spilling
    .slice(0, KERNELS_KEPT)
    .flatMap(([kernel]) => (kernel ? kernelRow(table, kernel) : []))
    .map(({ id, title, vgprSpills }) => ({ id, title, vgprSpills }));
  return {
    file: binary.path,
    runs: best && { verdict: best.verdict, summary: best.summary },
    spilling: spilling.length,
    worst,
  };
}
