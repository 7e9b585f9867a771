import type { Block } from './blocks';
import type { Code } from './code';
import { overlaps, type Registers } from './registers';

/** The index of the last instruction of a block, before `end`, that writes any of the registers. */
export function lastWrite(code: Code, block: Block, wanted: Registers, end = block.end): number | undefined {
  for (let index = end - 1; index >= block.start; index--) {
    if (code[index]?.decoded.writes.some((range) => overlaps(range, wanted))) return index;
  }
  return undefined;
}

/** The indexes of the instructions whose value the registers can hold before `end`, which lies in the block. */
export function reachingWrites(code: Code, block: Block, wanted: Registers, end = block.end): number[] {
  const own = lastWrite(code, block, wanted, end);
  if (own !== undefined) return [own];
  const found: number[] = [];
  const seen = new Set(block.predecessors);
  for (const earlier of seen) {
    const write = lastWrite(code, earlier, wanted);
    if (write !== undefined) found.push(write);
    else for (const next of earlier.predecessors) seen.add(next);
  }
  return found;
}
