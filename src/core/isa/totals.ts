import { append } from '../../base/lists';
import { memoize } from '../../base/memoize';
import type { Unit } from '../knowledge/schemas/instruction';
import type { Block } from './blocks';
import type { Code } from './code';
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
    if (weight > 0) loopDepth = instructions[showAt]?.loopDepth ?? 0;
    return { weight, line: { ...(sources[showAt] as SourcePlace), ...totals, loopDepth, showAt } };
  });
  return weighed.sort((a, b) => b.weight - a.weight || b.line.peakVgprs - a.line.peakVgprs).map(({ line }) => line);
}

function rangesOf({ blocks }: Loop): InstructionRange[] {
  const ranges: { start: number; end: number }[] = [];
  for (const { start, end } of blocks) {
    const last = ranges.at(-1);
    if (last?.end === start) last.end = end;
    else ranges.push({ start, end });
  }
  return ranges;
}

/** The test on which a loop is left carries the line of its `for` or `while`. Gives its index. */
function exitTestOf(code: Code, { header, blocks }: Loop): number {
  const inside = new Set(blocks);
  const ends = [...header.predecessors.filter((block) => inside.has(block)), header];
  const leaves = ({ successors }: Block): boolean => successors.some((block) => !inside.has(block));
  const { start, end } = ends.find(leaves) ?? blocks.find(leaves) ?? header;
  const compare = code[end - 1]?.text.startsWith('s_cbranch_scc') ? 's_cmp' : 'v_cmp';
  const test = code.slice(start, end).findLastIndex(({ text }) => text.startsWith(compare));
  return test < 0 ? end - 1 : start + test;
}

export function describeLoops(
  code: Code,
  loops: readonly Loop[],
  instructions: readonly AnalyzedInstruction[],
  sources: readonly (SourcePlace | null)[],
): AnalyzedLoop[] {
  const numbers = new Map<Loop | undefined, number>(loops.map((loop, number) => [loop, number]));
  return loops.map((loop) => {
    const ranges = rangesOf(loop);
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
    return {
      header: loop.header.start,
      ranges,
      depth: loop.depth,
      parent: numbers.get(loop.parent) ?? null,
      source: sources[exitTestOf(code, loop)] ?? null,
      ...totalsOf(instructions, indexes),
      mix,
    };
  });
}
