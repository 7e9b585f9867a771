import { groupBy } from '../../base/lists';
import type { Code } from './code';
import type { SpillKind } from './model';
import type { ScratchAccess } from './scratch';
import { numberIn } from './syntax';

export interface Spills {
  /** By the index of the instruction. */
  readonly kinds: ReadonlyMap<number, SpillKind>;
  readonly slots: number;
  /** The kernel has private variables too, and only their places in the frame tell them from its spills. */
  readonly isInferred: boolean;
}

function slotsOf({ offset = 0, dwords }: ScratchAccess): number[] {
  return Array.from({ length: dwords }, (_, dword) => (offset >> 2) + dword);
}

/** Alignment, or a spill that the compiler dropped afterwards, leaves so many slots unused. */
const WIDEST_GAP = 3;

/**
 * Variables come first in the frame, so the spills are a run of slots at its end. The compiler's count says how long,
 * unless it copied some stores afterwards; the run then goes on through the slots that are both stored and loaded.
 */
function firstSpillSlot(candidates: readonly ScratchAccess[], stated: number): number {
  const stores = groupBy(candidates.filter(({ isStore }) => isStore).flatMap(slotsOf), (slot) => slot);
  const loaded = new Set(candidates.filter(({ isStore }) => !isStore).flatMap(slotsOf));
  const descending = [...stores.keys()].sort((a, b) => b - a);
  let first = (descending.find((slot) => loaded.has(slot)) ?? -1) + 1;
  let counted = 0;
  for (const slot of descending.filter((slot) => slot < first)) {
    if (counted >= stated || first - slot > WIDEST_GAP + 1) break;
    counted += stores.get((first = slot))?.length ?? 0;
  }
  while (counted > stated && stores.has(first - 1) && loaded.has(first - 1)) first--;
  return first;
}

/** `stated` is the compiler's count. Hand-written kernels have none, and what they keep in scratch is their own. */
export function findSpills(accesses: readonly ScratchAccess[], stated: number | undefined, hasCalls: boolean): Spills {
  const fixed = stated ? accesses.filter(({ offset }) => offset !== undefined) : [];
  // Only the loads of a volatile variable are marked on some processors.
  const variables = new Set(fixed.filter(({ maySpill }) => !maySpill).map(({ offset = 0 }) => offset >> 2));
  const candidates = fixed.filter(({ offset = 0 }) => !variables.has(offset >> 2));
  const stored = candidates.reduce((sum, { isStore, dwords }) => sum + (isStore ? dwords : 0), 0);
  // A variable whose address goes to a function may have only fixed offsets here.
  const hasVariables = accesses.some(({ offset }) => offset === undefined) || (hasCalls && stored > (stated ?? 0));
  const isInferred = candidates.length > 0 && hasVariables;
  const first = isInferred ? firstSpillSlot(candidates, stated ?? 0) : 0;
  const spills = candidates.filter(({ offset = 0 }) => offset >> 2 >= first);
  return {
    kinds: new Map(spills.map(({ index, isStore }) => [index, isStore ? 'store' : 'reload'])),
    slots: new Set(spills.flatMap(slotsOf)).size,
    isInferred,
  };
}

/** SGPRs are spilled to fixed lanes of VGPRs that hold nothing else. */
export function findSgprSpills(code: Code, stated: number | undefined): Map<number, SpillKind> {
  const kinds = new Map<number, SpillKind>();
  if (!stated) return kinds;
  const lanes = new Set<string>();
  code.forEach(({ decoded: { mnemonic, operands } }, index) => {
    if (mnemonic !== 'v_writelane_b32' || numberIn(operands[2]) === undefined) return;
    lanes.add(`${operands[0]} ${operands[2]}`);
    kinds.set(index, 'store');
  });
  code.forEach(({ decoded: { mnemonic, operands } }, index) => {
    if (mnemonic === 'v_readlane_b32' && lanes.has(`${operands[1]} ${operands[2]}`)) kinds.set(index, 'reload');
  });
  return kinds;
}
