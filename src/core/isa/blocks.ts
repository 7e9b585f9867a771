import type { Code } from './code';
import type { Masking } from './exec-mask';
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

function leadersOf(code: Code, transfers: Transfers, { skips, elses }: Masking, entries: readonly number[]): number[] {
  const leaders = new Set([0, ...entries, ...elses]);
  for (const [index, transfer] of transfers) {
    if (transfer.kind !== 'call') leaders.add(index + 1);
    if ('to' in transfer) leaders.add(transfer.to);
  }
  for (const [from, to] of skips) leaders.add(from + 1).add(to);
  return [...leaders].filter((index) => index < code.length).sort((a, b) => a - b);
}

/** In the order of the code. `entries` are the instructions at which a wave may start. */
export function findBlocks(code: Code, transfers: Transfers, masking: Masking, entries: readonly number[]): Block[] {
  const blocks = leadersOf(code, transfers, masking, entries).map((start, index, leaders): Block => ({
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
    else block.skipTo = mnemonic === 's_cbranch_execnz' ? next : startingAt.get(masking.skips.get(last));
  }
  return blocks;
}

export interface Walk {
  /** Each block comes before all that it leads to, but for the jumps back. */
  readonly order: readonly Block[];
  /** Those that no entry leads to come with their own starting points. */
  readonly strays: readonly Block[];
  isAncestor(block: Block, descendant: Block): boolean;
}

/** Depth first, from the entries and then from each block that is left. */
export function walkBlocks(blocks: readonly Block[], entries: readonly Block[]): Walk {
  const [entered, left] = [new Int32Array(blocks.length), new Int32Array(blocks.length)];
  const finished: Block[] = [];
  const strays: Block[] = [];
  let clock = 0;
  for (const root of [...entries, ...blocks]) {
    if (entered[root.index]) continue;
    if (!entries.includes(root)) strays.push(root);
    entered[root.index] = ++clock;
    const path = [root];
    for (let block = path.at(-1); block; block = path.at(-1)) {
      const next = block.successors.find(({ index }) => !entered[index]);
      if (next) {
        entered[next.index] = ++clock;
        path.push(next);
      } else {
        left[block.index] = ++clock;
        finished.push(block);
        path.pop();
      }
    }
  }
  const isAncestor = ({ index: a }: Block, { index: b }: Block): boolean =>
    (entered[a] ?? 0) <= (entered[b] ?? 0) && (left[b] ?? 0) <= (left[a] ?? 0);
  return { order: finished.reverse(), strays, isAncestor };
}
