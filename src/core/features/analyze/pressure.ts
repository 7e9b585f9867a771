import { type PackedNumbers, packNumbers } from '../../../base/packed-numbers';
import { countOf } from '../../../base/prose';
import { placeName } from '../../isa/causes';
import type { AnalyzedInstruction, Cause, InstructionRange, KernelAnalysis, Totals } from '../../isa/model';
import { ownSources } from '../../isa/totals';
import { describeMix, hottestLoops, isBudgetInCause } from './report';

const MOST_LINES = 200;

export type PressureMark = 'store' | 'reload' | 'private' | 'sgpr';

const MARKS: Readonly<Record<PressureMark, (instruction: AnalyzedInstruction) => unknown>> = {
  store: ({ spill }) => spill === 'store',
  reload: ({ spill }) => spill === 'reload',
  private: ({ privateMemory }) => privateMemory,
  sgpr: ({ sgprSpill }) => sgprSpill,
};

/** An instruction to go to. */
export interface PressurePlace {
  /** Its index. */
  readonly at: number;
  /** `tile.hip:12`, or an address. */
  readonly name: string;
  /** The line that `name` gives. For inlined code or a loop, it may not be the instruction's own. */
  readonly source: Cause['source'];
}

export interface PressureCause {
  readonly kind: Cause['kind'];
  readonly text: string;
  readonly cure: string | null;
  readonly place: PressurePlace | null;
}

export interface HotSpot extends Omit<Totals, 'peakAt'> {
  readonly place: PressurePlace;
  readonly depth: number;
}

export interface HotLoop extends HotSpot {
  readonly ranges: readonly InstructionRange[];
  readonly mix: string;
}

/** Each series has a number for each instruction. */
export interface PressureCurve {
  readonly series: Readonly<Record<'addresses' | 'vgprs' | 'agprs' | 'sgprs' | 'files' | 'lines', PackedNumbers>>;
  /** What the series `files` counts in, from 1. */
  readonly files: readonly string[];
  /** The indexes of the instructions of each kind, in order. */
  readonly marks: Readonly<Record<PressureMark, PackedNumbers>>;
  readonly peak: PressurePlace;
}

/** A kernel's analysis, worded and made small for a page. It holds no instruction's text. */
export interface PressureReport extends Pick<KernelAnalysis, 'doubts' | 'missing'> {
  /** What there is to say of the spills and the budget that no cause says. */
  readonly summary: string;
  readonly causes: readonly PressureCause[];
  readonly budget: number | null;
  /** Null without a disassembly. */
  readonly curve: PressureCurve | null;
  /** Both are hottest first, and only the hottest of the lines are here. */
  readonly lines: readonly HotSpot[];
  readonly loops: readonly HotLoop[];
}

function summaryOf(kernel: KernelAnalysis): string {
  if (isBudgetInCause(kernel)) return '';
  const { figures, budget, instructions } = kernel;
  // The compiler's count leaves out the functions that a kernel calls.
  const mayHideSpills = figures.scratch && instructions.some(({ text }) => /^s_(?:swap_?pc|call)_/.test(text));
  const none = mayHideSpills
    ? 'It spills no VGPRs itself, but the functions that it calls may.'
    : figures.sgprSpills
      ? 'No VGPRs are spilled.'
      : 'No spills.';
  const sentences = [
    figures.vgprSpills === 0 && none,
    budget && `The budget is ${countOf(budget.vgprs, 'VGPR')}: ${budget.reason}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function placeOf(kernel: KernelAnalysis, at: number, source: Cause['source']): PressurePlace {
  return { at, name: placeName(kernel, at, source), source: source && { file: source.file, line: source.line } };
}

function curveOf(kernel: KernelAnalysis): PressureCurve | null {
  const { instructions, peakAt, peakSource } = kernel;
  if (peakAt === null) return null;
  const sources = ownSources(instructions);
  const files = [...new Set(sources.map((source) => source?.file))].filter((file) => file !== undefined);
  const numbers = new Map(files.map((file, index) => [file, index + 1]));
  const series = (valueOf: (instruction: AnalyzedInstruction) => number): PackedNumbers =>
    packNumbers(instructions.map(valueOf));
  const indexes = instructions.map((_, index) => index);
  const marks = (kind: PressureMark): PackedNumbers =>
    packNumbers(indexes.filter((index) => MARKS[kind](instructions[index] as AnalyzedInstruction)));
  return {
    series: {
      addresses: series(({ address }) => address),
      vgprs: series(({ liveVgprs }) => liveVgprs),
      agprs: series(({ liveAgprs }) => liveAgprs),
      sgprs: series(({ liveSgprs }) => liveSgprs),
      files: packNumbers(sources.map((source) => (source && numbers.get(source.file)) ?? 0)),
      lines: packNumbers(sources.map((source) => source?.line ?? 0)),
    },
    files,
    marks: { store: marks('store'), reload: marks('reload'), private: marks('private'), sgpr: marks('sgpr') },
    peak: placeOf(kernel, peakAt, peakSource),
  };
}

function hotSpot(totals: Totals, place: PressurePlace, depth: number): HotSpot {
  const { instructions, peakVgprs, stores, reloads, privateAccesses } = totals;
  return { place, depth, instructions, peakVgprs, stores, reloads, privateAccesses };
}

export function describePressure(kernel: KernelAnalysis): PressureReport {
  const { causes, budget, lines, loops, doubts, missing } = kernel;
  return {
    summary: summaryOf(kernel),
    causes: causes.map(({ kind, text, cure, at, source }) => ({
      kind,
      text,
      cure: cure?.text ?? null,
      place: at === null || at < 0 ? null : placeOf(kernel, at, source),
    })),
    budget: budget?.vgprs ?? null,
    curve: curveOf(kernel),
    lines: lines.slice(0, MOST_LINES).map((line) => hotSpot(line, placeOf(kernel, line.showAt, line), line.loopDepth)),
    loops: hottestLoops(loops).map((loop) => ({
      ...hotSpot(loop, placeOf(kernel, loop.header, loop.source), loop.depth),
      ranges: loop.ranges,
      mix: describeMix(loop),
    })),
    doubts,
    missing,
  };
}
