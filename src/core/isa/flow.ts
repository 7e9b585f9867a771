import { type Block, findBlocks, type Walk, walkBlocks } from './blocks';
import { type Code, indexAt } from './code';
import { findMasking, type Masking } from './exec-mask';
import { findTransfers, type Transfers } from './transfers';

/** How a wave can move through a kernel or function. */
export interface Flow {
  readonly code: Code;
  readonly transfers: Transfers;
  readonly masking: Masking;
  readonly blocks: readonly Block[];
  readonly entries: readonly Block[];
  /** Blocks that only a call or a computed jump can reach. Without either, such blocks are dead code. */
  readonly hiddenEntries: readonly Block[];
  readonly walk: Walk;
}

/** `addresses` are those at which a wave may start. */
export function findFlow(code: Code, addresses: readonly number[]): Flow {
  const starts = addresses.flatMap((address) => indexAt(code, address) ?? []);
  const transfers = findTransfers(code);
  const masking = findMasking(code, transfers);
  const blocks = findBlocks(code, transfers, masking, starts);
  const entries = blocks.filter(({ start }) => starts.includes(start));
  const walk = walkBlocks(blocks, entries);
  const hasHiddenPaths = [...transfers.values()].some(({ kind }) => kind === 'unknown-jump' || kind === 'call');
  return { code, transfers, masking, blocks, entries, hiddenEntries: hasHiddenPaths ? walk.strays : [], walk };
}
