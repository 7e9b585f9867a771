import { type Block, findBlocks, walkFrom } from './blocks';
import { type Code, indexAt, isPadding } from './code';
import { findConstants } from './constants';
import { findSkips } from './exec-mask';
import { reachingWrites } from './reaching';
import { registersIn } from './syntax';
import { findTransfers, type Transfers } from './transfers';

/** How a wave can move through a kernel or function. */
export interface Flow {
  readonly code: Code;
  readonly transfers: Transfers;
  readonly hasCalls: boolean;
  readonly blocks: readonly Block[];
  readonly entries: readonly Block[];
  /** Blocks that only a call or a computed jump can reach. Without either, such blocks are dead code. */
  readonly hiddenEntries: readonly Block[];
  /** Those that can run, each before all that it leads to but for the jumps back. */
  readonly order: readonly Block[];
}

/** A function's address is often made once, far from the calls, so it has to be sought along the paths to each. */
function withCallees(code: Code, transfers: Transfers, blocks: readonly Block[]): Transfers {
  const all = new Map(transfers);
  for (const [index, { kind }] of transfers) {
    const [pointer] = kind === 'call' ? registersIn(code[index]?.decoded.operands[1] ?? '') : [];
    const block = pointer && blocks.find(({ end }) => index < end);
    if (!block) continue;
    const writes = reachingWrites(code, block, { start: pointer.start, end: pointer.start + 2 }, index);
    const [first, ...others] = writes.map((write) => findConstants(code).written.get(write));
    const isKnown = first?.isAddress && others.every((other) => other?.value === first.value);
    if (isKnown) all.set(index, { kind: 'call', address: first.value });
  }
  return all;
}

/** `addresses` are those at which a wave may start. */
export function findFlow(code: Code, addresses: readonly number[]): Flow {
  const starts = addresses.flatMap((address) => indexAt(code, address) ?? []);
  const transfers = findTransfers(code);
  const blocks = findBlocks(code, transfers, findSkips(code, transfers), starts);
  const entries = blocks.filter(({ start }) => starts.includes(start));
  const unseen = new Set(blocks);
  const finished = walkFrom(entries, unseen);
  const kinds = new Set(Array.from(transfers.values(), ({ kind }) => kind));
  const hasCalls = kinds.has('call');
  const hasHiddenPaths = hasCalls || kinds.has('unknown-jump');
  const isEntry = ({ predecessors, start, end }: Block): boolean =>
    predecessors.length === 0 && !code.slice(start, end).every(isPadding);
  const hiddenEntries = hasHiddenPaths ? [...unseen].filter(isEntry) : [];
  const order = [...finished, ...walkFrom(hiddenEntries, unseen)].reverse();
  return { code, transfers: withCallees(code, transfers, blocks), hasCalls, blocks, entries, hiddenEntries, order };
}
