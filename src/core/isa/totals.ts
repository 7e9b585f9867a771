import { append } from '../../base/lists';
import { memoize } from '../../base/memoize';
import type { Unit } from '../knowledge/schemas/instruction';
import type { Block } from './blocks';
import type { Flow } from './flow';
import type { Loop } from './loops';
import type { AnalyzedInstruction, AnalyzedLine, AnalyzedLoop, InstructionRange, SourcePlace, Totals } from './model';

/** The compiler's, HIP's and the C++ library's own headers. */
const SYSTEM_HEADER = /[\\/]include[\\/](hip|c\+\+)[\\/]|[\\/]lib[\\/]clang[\\/]|[\\/](ocml|ockl)[\\/]/;
/** How much more often an instruction is taken to run for each loop around it. */
const LOOP_WEIGHT = 8;

/** For each instruction, its line or else the last one before it that is outside the system's headers. */
export function ownSources(instructions: readonly AnalyzedInstruction[]): (SourcePlace | null)[] {
  const isOwn = memoize((file: string) => !SYSTEM_HEADER.test(file));
  let own = instructions.find(({ source }) => source && isOwn(source.file))?.source;
  return instructions.map(({ source }) => {
    if (source && isOwn(source.file)) own = source;
    return own ?? source;
  });
}

export function spillWeight({ spill, loopDepth }: AnalyzedInstruction): number {
  return spill ? LOOP_WEIGHT ** loopDepth : 0;
}

function totalsOf(instructions: readonly AnalyzedInstruction[], indexes: readonly number[]): Totals {
  const totals = { instructions: indexes.length, peakVgprs: -1, peakAt: 0, stores: 0, reloads: 0, privateAccesses: 0 };
  for (const index of indexes) {
    const { liveVgprs = 0, spill, privateMemory } = instructions[index] ?? {};
    if (liveVgprs > totals.peakVgprs) [totals.peakVgprs, totals.peakAt] = [liveVgprs, index];
    if (spill === 'store') totals.stores++;
    if (spill === 'reload') totals.reloads++;
    if (privateMemory) totals.privateAccesses++;
  }
  return totals;
}

export function describeLines(
  instructions: readonly AnalyzedInstruction[],
  sources: readonly (SourcePlace | null)[],
): AnalyzedLine[] {
  const byLine = new Map<string, number[]>();
  sources.forEach((source, index) => source && append(byLine, `${source.line} ${source.file}`, index));
  const weighed = [...byLine.values()].map((indexes) => {
    const totals = totalsOf(instructions, indexes);
    let [weight, heaviest, showAt, loopDepth] = [0, 0, totals.peakAt, 0];
    for (const index of indexes) {
      const instruction = instructions[index] as AnalyzedInstruction;
      const own = spillWeight(instruction);
      if (own > heaviest) [heaviest, showAt] = [own, index];
      weight += own;
      loopDepth = Math.max(loopDepth, instruction.loopDepth);
    }
    return { weight, line: { ...(sources[showAt] as SourcePlace), ...totals, loopDepth, showAt } };
  });
  return weighed.sort((a, b) => b.weight - a.weight || b.line.peakVgprs - a.line.peakVgprs).map(({ line }) => line);
}

export function depthOf(loop: Loop | undefined): number {
  return loop ? 1 + depthOf(loop.parent) : 0;
}

function rangesOfLoops(blocks: readonly Block[], innermost: ReadonlyMap<Block, Loop>): Map<Loop, InstructionRange[]> {
  const ranges = new Map<Loop, { start: number; end: number }[]>();
  const add = (loop: Loop | undefined, block: Block): void => {
    if (!loop) return;
    add(loop.parent, block);
    const last = ranges.get(loop)?.at(-1);
    if (last?.end === block.start) last.end = block.end;
    else append(ranges, loop, { start: block.start, end: block.end });
  };
  for (const block of blocks) add(innermost.get(block), block);
  return ranges;
}

export function describeLoops(
  { code, blocks }: Flow,
  innermost: ReadonlyMap<Block, Loop>,
  instructions: readonly AnalyzedInstruction[],
  sources: readonly (SourcePlace | null)[],
): AnalyzedLoop[] {
  const loops = [...rangesOfLoops(blocks, innermost)];
  const numbers = new Map<Loop | undefined, number>(loops.map(([loop], number) => [loop, number]));
  return loops.map(([loop, ranges]) => {
    const indexes: number[] = [];
    const mix: Partial<Record<Unit, number>> = {};
    for (const { start, end } of ranges) {
      for (let index = start; index < end; index++) {
        const { spill, privateMemory } = instructions[index] ?? {};
        const unit = spill || privateMemory ? 'scratch' : (code[index]?.decoded.unit ?? 'other');
        mix[unit] = (mix[unit] ?? 0) + 1;
        indexes.push(index);
      }
    }
    // The branch that leaves a loop carries the line of its `for` or `while`.
    const isInside = ({ start }: Block): boolean => ranges.some((range) => range.start <= start && start < range.end);
    const exit = [...loop.latches, loop.header].find(({ successors }) => !successors.every(isInside));
    return {
      header: loop.header.start,
      ranges,
      depth: depthOf(loop),
      parent: numbers.get(loop.parent) ?? null,
      source: sources[(exit ?? loop.latches[0] ?? loop.header).end - 1] ?? null,
      ...totalsOf(instructions, indexes),
      mix,
    };
  });
}
