import type { Unit } from '../knowledge/schemas/instruction';

export interface SourcePlace {
  readonly file: string;
  /** From 1. */
  readonly line: number;
}

export type SpillKind = 'store' | 'reload';

/** Counts are of the registers that are live before it runs. */
export interface AnalyzedInstruction {
  readonly address: number;
  /** As llvm-objdump prints it, without its comment. */
  readonly text: string;
  /** With the AGPRs. */
  readonly liveVgprs: number;
  readonly liveAgprs: number;
  /** The numbered ones: `vcc` and `exec` are not counted. */
  readonly liveSgprs: number;
  readonly loopDepth: number;
  /** Of a vector register, to or from scratch memory. */
  readonly spill: SpillKind | null;
  /** The innermost place, which for inlined code may be in a header. */
  readonly source: SourcePlace | null;
  /** Of an SGPR, to or from a lane of a VGPR. */
  readonly sgprSpill?: SpillKind;
  /** It uses scratch memory and is no spill: an array, or an argument on the stack. */
  readonly privateMemory?: true;
  /** The index of the instruction that a branch goes to. */
  readonly branchTo?: number;
  /** The symbol of the function that it calls. */
  readonly calls?: string;
}

/** Indexes of instructions; `end` is past the last. */
export interface InstructionRange {
  readonly start: number;
  readonly end: number;
}

export interface AnalyzedBlock extends InstructionRange {
  /** Indexes of blocks. */
  readonly successors: readonly number[];
}

/** What a loop or a source line adds up to. */
export interface Totals {
  readonly instructions: number;
  readonly peakVgprs: number;
  /** The index of the first instruction with that many. */
  readonly peakAt: number;
  readonly stores: number;
  readonly reloads: number;
  readonly privateAccesses: number;
}

/** Its totals include the loops inside it. */
export interface AnalyzedLoop extends Totals {
  /** The index of the instruction at which it is entered. */
  readonly header: number;
  /** Compilers move blocks, so a loop can be in several pieces. In order. */
  readonly ranges: readonly InstructionRange[];
  /** From 1. */
  readonly depth: number;
  /** The index of the loop around it, which comes earlier in the list. */
  readonly parent: number | null;
  readonly source: SourcePlace | null;
  readonly mix: Readonly<Partial<Record<Unit, number>>>;
}

/** Code inlined from a system header counts for the nearest line of the user's own. */
export interface AnalyzedLine extends Totals, SourcePlace {
  /** That of its deepest spill, else of its deepest instruction. */
  readonly loopDepth: number;
  /** The index of the instruction to show for it: its deepest spill, else its peak. */
  readonly showAt: number;
}

export type BudgetSetter =
  'assumed-workgroup' | 'workgroup' | 'waves-per-eu' | 'register-limit' | 'lds' | 'hardware' | 'descriptor';

export interface Budget {
  /** With the AGPRs. */
  readonly vgprs: number;
  readonly setBy: BudgetSetter;
  /** What sets it, to follow "the budget is N VGPRs: ". */
  readonly reason: string;
}

export type SourceChange =
  | { readonly kind: 'launch-bounds'; readonly threads: number }
  | { readonly kind: 'waves-per-eu'; readonly waves: number }
  | { readonly kind: 'remove-register-limit' }
  | { readonly kind: 'fewer-values'; readonly registers: number }
  | { readonly kind: 'constant-indexes' }
  | { readonly kind: 'shared-memory'; readonly threads: number }
  | { readonly kind: 'smaller-array' | 'optimize' | 'inline' }
  | { readonly kind: 'less-lds'; readonly bytes: number };

export interface Cure {
  readonly text: string;
  /** All of them are needed. */
  readonly changes: readonly SourceChange[];
}

export interface Cause {
  readonly kind:
    | 'unoptimized'
    | 'calls'
    | 'spills'
    | 'spills-in-loop'
    | 'agpr-spills'
    | 'sgpr-spills'
    | 'private-array'
    | 'occupancy';
  readonly text: string;
  readonly cure: Cure | null;
  /** The index of the instruction that shows it best. */
  readonly at: number | null;
  readonly source: SourcePlace | null;
}

/** What the binary states. Null where it does not. */
export interface StatedFigures {
  readonly vgprs: number | null;
  readonly agprs: number | null;
  readonly sgprs: number | null;
  /** What the descriptor asks the hardware for, with the AGPRs. */
  readonly allocatedVgprs: number | null;
  readonly vgprSpills: number | null;
  readonly sgprSpills: number | null;
  readonly scratch: number | null;
  readonly lds: number | null;
  readonly occupancy: number | null;
  readonly maxOccupancy: number | null;
}

/** What the instructions show. With no disassembly the lists are empty and the peaks null. */
export interface CodeAnalysis {
  readonly peakVgprs: number | null;
  readonly peakSgprs: number | null;
  /** The index of an instruction at the peak, and its line in the user's own source. */
  readonly peakAt: number | null;
  readonly peakSource: SourcePlace | null;
  /** The dwords of scratch memory that hold spills, for each lane. */
  readonly spillSlots: number;
  /** Why the counts may be off, a sentence each. */
  readonly doubts: readonly string[];
  /** Hottest first: by spills, those in deep loops most, and then by peak. Empty without line tables. */
  readonly lines: readonly AnalyzedLine[];
  /** Outer before inner, in the order of the code. */
  readonly loops: readonly AnalyzedLoop[];
  readonly blocks: readonly AnalyzedBlock[];
  readonly instructions: readonly AnalyzedInstruction[];
}

/** Plain data, so that it can go to another process. */
export interface KernelAnalysis extends CodeAnalysis {
  /** As the linker sees it. */
  readonly name: string;
  /** Demangled where that is possible. */
  readonly title: string;
  readonly target: string;
  /** Its path inside an archive or wheel. */
  readonly member: string | null;
  readonly figures: StatedFigures;
  readonly budget: Budget | null;
  /** The costliest first. */
  readonly causes: readonly Cause[];
  /** What the analysis lacked, and how to supply it, a sentence each. */
  readonly missing: readonly string[];
}
