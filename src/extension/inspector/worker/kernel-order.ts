import type { KernelColumn, KernelFlag, Sort } from '../../../protocol/inspector';
import type { KernelEntry } from './kernel-table';
import { compareTargets } from './summary';

type KeyOf = (entry: KernelEntry) => number | undefined;

const WORST_FIRST: Record<KernelFlag, Sort<KernelColumn>[]> = {
  spills: [
    { by: 'vgprSpills', descending: true },
    { by: 'sgprSpills', descending: true },
  ],
  scratch: [{ by: 'scratch', descending: true }],
  lowOccupancy: [{ by: 'occupancy', descending: false }],
};

/** The order of a filtered table until the user picks one; its first key counts most. */
export function worstFirst(flags: readonly KernelFlag[]): Sort<KernelColumn>[] {
  return flags.flatMap((flag) => WORST_FIRST[flag]);
}

/** Unknown figures come last in both directions; equal ones keep their order. */
export function sortKernels(entries: KernelEntry[], { by, descending }: Sort<KernelColumn>): KernelEntry[] {
  const keyOf = keyFor(by, entries);
  const keyed = entries.map((entry) => {
    const key = keyOf(entry);
    return { entry, key: key === undefined ? Number.MAX_VALUE : descending ? -key : key };
  });
  return keyed.sort((a, b) => a.key - b.key).map(({ entry }) => entry);
}

function keyFor(column: KernelColumn, entries: KernelEntry[]): KeyOf {
  if (column === 'target') return rankBy(entries, ({ target }) => target, compareTargets);
  if (column === 'title')
    return rankBy(
      entries,
      ({ name }) => name,
      (a, b) => (a.title < b.title ? -1 : 1),
    );
  return (entry) => entry[column];
}

/** Orders the distinct values once, since names are long and most of them recur. */
function rankBy<T>(entries: KernelEntry[], valueOf: (entry: KernelEntry) => T, compare: (a: T, b: T) => number): KeyOf {
  const ranks = new Map([...new Set(entries.map(valueOf))].sort(compare).map((value, rank) => [value, rank]));
  return (entry) => ranks.get(valueOf(entry));
}
