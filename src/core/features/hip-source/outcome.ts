import { groupBy } from '../../../base/lists';
import { basename } from '../../../base/paths';
import { clipped, countOf, listOf } from '../../../base/prose';
import type { Binary } from '../../binary';
import type { BinaryDiff, Change } from '../../kernels/diff/changes';
import { KernelTable } from '../../kernels/table';
import { compareTargets } from '../../kernels/targets';
import type { DeviceCompile } from './device-compile';

const MOST_KERNELS = 3;
const TELLING: readonly Change['category'][] = [
  'targets',
  'kernels',
  'spills',
  'scratch',
  'occupancy',
  'registers',
  'lds',
];

function withoutParameters(title: string): string {
  return clipped(title.replaceAll('(anonymous namespace)::', '').replace(/\([^]*/, ''), 50);
}

function firstOf(items: readonly string[], separator: string): string {
  const more = items.length - MOST_KERNELS;
  return items.slice(0, MOST_KERNELS).join(separator) + (more > 0 ? `${separator}and ${more} more` : '');
}

function describeKernels(binary: Binary): string {
  const table = new KernelTable(binary);
  const { kernels } = table.select({});
  if (kernels.length === 0)
    return 'no kernel was compiled. A template is compiled only where it is launched or instantiated.';
  const spilling = kernels
    .filter(({ vgprSpills }) => vgprSpills)
    .sort((a, b) => (b.vgprSpills ?? 0) - (a.vgprSpills ?? 0));
  const names = [...new Set(spilling.map(({ name }) => name))].map((name) => withoutParameters(table.demangled(name)));
  const count = countOf(new Set(kernels.map(({ name }) => name)).size, 'kernel');
  const targets = listOf([...new Set(kernels.map(({ target }) => target))].sort(compareTargets));
  return `${count} for ${targets}. ${names.length === 0 ? 'No VGPR spills.' : `VGPR spills in ${firstOf(names, ', ')}.`}`;
}

/** Each kernel's figures on the target of its most important change. */
function describeChanges({ changes, new: { targets } }: BinaryDiff): string {
  const telling = changes.filter(({ category }) => TELLING.includes(category));
  const kernels = [...groupBy(telling, ({ subject }) => subject)].map(([subject, all]) => {
    const target = all[0]?.targets?.[0];
    const own = all.filter((change) => target === undefined || change.targets?.includes(target));
    const summaries = own
      .sort((a, b) => TELLING.indexOf(a.category) - TELLING.indexOf(b.category))
      .map(({ summary }) => summary);
    const isEverywhere = own.every((change) => (change.targets ?? targets).length === targets.length);
    return `${withoutParameters(subject)}${isEverywhere ? '' : ` on ${target}`}: ${summaries.slice(0, 4).join(', ')}`;
  });
  return kernels.length === 0
    ? 'No figure has changed since the last time.'
    : `Since the last time, ${firstOf(kernels, '; ')}.`;
}

/** What a compile gave, in a few sentences. `diff` is against the last one, if any. */
export function describeOutcome(
  { source, isRelocatable }: DeviceCompile,
  binary: Binary,
  diff: BinaryDiff | undefined,
): string {
  return [
    `${basename(source)}: ${describeKernels(binary)}`,
    diff && describeChanges(diff),
    isRelocatable && 'Compiled without -fgpu-rdc: a kernel that calls into other files may differ once linked.',
  ]
    .filter(Boolean)
    .join(' ');
}
