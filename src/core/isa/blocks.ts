import type { Code } from './code';
import type { Skips } from './exec-mask';
import type { InstructionRange } from './model';
import type { Transfers } from './transfers';

export interface Block extends InstructionRange {
  readonly index: number;
  /** Where the wave can go next. */
  readonly successors: Block[];
  readonly predecessors: Block[];
  /** Where the lanes that are switched off at its end are next seen. It is a successor where a branch leads there. */
  skipTo?: Block;
}

function leadersOf(code: Code, transfers: Transfers, skips: Skips, entries: readonly number[]): number[] {
  const leaders = new Set([0, ...entries]);
  for (const [index, transfer] of transfers) {
    if (transfer.kind !== 'call') leaders.add(index + 1);
    if ('to' in transfer) leaders.add(transfer.to);
  }
  for (const [from, to] of skips) leaders.add(from + 1).add(to);
  return [...leaders].filter((index) => index < code.length).sort((a, b) => a - b);
}

/** In the order of the code. `entries` are the instructions at which a wave may start. */
export function findBlocks(code: Code, transfers: Transfers, skips: Skips, entries: readonly number[]): Block[] {
  const blocks = leadersOf(code, transfers, skips, entries).map((start, index, leaders): Block => ({
    index,
    start,
    end: leaders[index + 1] ?? code.length,
    successors: [],
    predecessors: [],
    skipTo: undefined,
  }));
  const startingAt = new Map<number | undefined, Block>(blocks.map((block) => [block.start, block]));
  for (const block of blocks) {
    const last = block.end - 1;
    const transfer = transfers.get(last);
    const goesOn = !transfer || transfer.kind === 'branch' || transfer.kind === 'call';
    const next = goesOn ? blocks[block.index + 1] : undefined;
    const taken = transfer && 'to' in transfer ? startingAt.get(transfer.to) : undefined;
    for (const successor of new Set([next, taken])) {
      if (!successor) continue;
      block.successors.push(successor);
      successor.predecessors.push(block);
    }
    const mnemonic = code[last]?.decoded.mnemonic;
    if (mnemonic === 's_cbranch_execz') block.skipTo = taken;
    else block.skipTo = mnemonic === 's_cbranch_execnz' ? next : startingAt.get(skips.get(last));
  }
  return blocks;
}

/**
 * The blocks that the roots lead to, each after all that it leads to but for the jumps back. It takes them out of
 * `unseen`, and enters no other.
 */
export function walkFrom(
  roots: Iterable<Block>,
  unseen: Set<Block>,
  way: 'successors' | 'predecessors' = 'successors',
): Block[] {
  const finished: Block[] = [];
  for (const root of roots) {
    const path = unseen.delete(root) ? [{ block: root, tried: 0 }] : [];
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const next = step.block[way][step.tried++];
      if (next && unseen.delete(next)) path.push({ block: next, tried: 0 });
      if (next) continue;
      finished.push(step.block);
      path.pop();
    }
  }
  return finished;
}
