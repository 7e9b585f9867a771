import type { KernelDetails } from '../binary';
import type { Calls } from './calls';
import type { Code } from './code';
import { findDoubts } from './doubts';
import { findFlow } from './flow';
import { findLiveness } from './liveness';
import { findLoops } from './loops';
import type { AnalyzedInstruction, CodeAnalysis } from './model';
import { RegisterSet } from './register-set';
import { registers, SCALAR_REGISTERS } from './registers';
import { findScratchAccesses } from './scratch';
import { findSgprSpills, findSpills } from './spills';
import { describeLines, describeLoops, ownSources } from './totals';

/** Firmware that preloads arguments starts the kernel this far in. */
const PRELOAD_ENTRY = 256;
/** In COMPUTE_PGM_RSRC2: the workgroup's three IDs, and the work-item's. */
const ALL_IDS = (7 << 7) | (2 << 11);

export const NO_CODE: CodeAnalysis = {
  peakVgprs: null,
  peakSgprs: null,
  peakAt: null,
  peakSource: null,
  spillSlots: 0,
  doubts: [],
  lines: [],
  loops: [],
  blocks: [],
  instructions: [],
};

/** The hardware fills up to three VGPRs with the work-item's ID. */
function givenRegisters({ descriptor }: KernelDetails): RegisterSet {
  return RegisterSet.of(registers('v', 0, descriptor ? (descriptor.rsrc2 >> 11) & 3 : 2), SCALAR_REGISTERS);
}

/** Of the instructions with the most live registers, the first of those in the deepest loop. */
function peakOf(instructions: readonly AnalyzedInstruction[]): number {
  return instructions.reduce((best, { liveVgprs, loopDepth }, index) => {
    const peak = instructions[best] as AnalyzedInstruction;
    return (liveVgprs - peak.liveVgprs || loopDepth - peak.loopDepth) > 0 ? index : best;
  }, 0);
}

/** What the causes need besides the analysis. */
export interface Clues {
  /** The instructions that reach private memory by an address computed at run time. */
  readonly indexed: readonly number[];
  readonly calls: readonly number[];
  readonly isUnoptimized: boolean;
}

export const NO_CLUES: Clues = { indexed: [], calls: [], isUnoptimized: false };

/** At -O0 a kernel sets up a frame pointer at once, and asks for its IDs in all three dimensions, used or not. */
function isUnoptimized(code: Code, { descriptor }: KernelDetails): boolean {
  const hasAllIds = ((descriptor?.rsrc2 ?? 0) & ALL_IDS) === ALL_IDS;
  return hasAllIds && code.slice(0, 12).some(({ text }) => text === 's_mov_b32 s33, 0');
}

export function analyzeCode(code: Code, kernel: KernelDetails, calls: Calls): { analysis: CodeAnalysis; clues: Clues } {
  const start = code[0]?.address ?? 0;
  const flow = findFlow(code, kernel.descriptor?.preloadLength ? [start, start + PRELOAD_ENTRY] : [start]);
  const { counts } = findLiveness(flow, calls.effectsIn(flow), givenRegisters(kernel));
  const loops = findLoops(flow.order);
  const depths = new Map(loops.flatMap(({ blocks, depth }) => blocks.map((block) => [block, depth])));
  const usesScratch = kernel.scratch || kernel.descriptor?.scratch || kernel.dynamicStack;
  const accesses = usesScratch ? findScratchAccesses(flow, kernel.descriptor?.wavefrontSize ?? 64) : [];
  const spills = findSpills(accesses, kernel.vgprSpills, flow.hasCalls);
  const sgprSpills = findSgprSpills(code, kernel.sgprSpills);
  const inScratch = new Set(accesses.map(({ index }) => index));

  const instructions: AnalyzedInstruction[] = [];
  for (const block of flow.blocks) {
    const loopDepth = depths.get(block) ?? 0;
    code.slice(block.start, block.end).forEach(({ address, text, source }, offset) => {
      const index = block.start + offset;
      const [spill = null, transfer] = [spills.kinds.get(index), flow.transfers.get(index)];
      const liveAgprs = counts.a[index] ?? 0;
      instructions.push({
        address,
        text,
        liveVgprs: (counts.v[index] ?? 0) + liveAgprs,
        liveAgprs,
        liveSgprs: counts.s[index] ?? 0,
        loopDepth,
        spill,
        source,
        sgprSpill: sgprSpills.get(index),
        privateMemory: (!spill && inScratch.has(index)) || undefined,
        branchTo: transfer && 'to' in transfer ? transfer.to : undefined,
        calls: transfer && 'address' in transfer ? calls.nameAt(transfer.address) : undefined,
      });
    });
  }
  const sources = ownSources(instructions);
  const peakAt = peakOf(instructions);
  const analysis = {
    peakVgprs: instructions[peakAt]?.liveVgprs ?? null,
    peakSgprs: counts.s.reduce((most, count) => Math.max(most, count), 0),
    peakAt,
    peakSource: sources[peakAt] ?? null,
    spillSlots: spills.slots,
    doubts: findDoubts(flow, spills, calls),
    lines: describeLines(instructions, sources),
    loops: describeLoops(code, loops, instructions, sources),
    blocks: flow.blocks.map(({ start, end, successors }) => ({
      start,
      end,
      successors: successors.map(({ index }) => index),
    })),
    instructions,
  };
  const clues = {
    indexed: accesses.filter(({ offset }) => offset === undefined).map(({ index }) => index),
    calls: [...flow.transfers].filter(([, { kind }]) => kind === 'call').map(([index]) => index),
    isUnoptimized: isUnoptimized(code, kernel),
  };
  return { analysis, clues };
}
