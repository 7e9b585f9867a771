import { basename, recordedPath } from '../../base/paths';
import { clipped, countOf, hex } from '../../base/prose';
import { demangle, type KernelDetails } from '../binary';
import type { Clues } from './analyze-code';
import type { RegisterLimits } from './budget';
import { arrayCure, INLINE, ldsCure, OPTIMIZE, spillCure } from './cures';
import type { AnalyzedLoop, Budget, Cause, CodeAnalysis, SourcePlace } from './model';
import { ownSources } from './totals';

export interface Evidence extends Clues {
  readonly kernel: KernelDetails;
  readonly code: CodeAnalysis;
  readonly budget: Budget | null;
  readonly limits: RegisterLimits | undefined;
}

const LONGEST_NAME = 80;
const NOWHERE = { at: null, source: null };

/** `tile.hip:12`, or the instruction's address where there are no line tables. */
export function placeName({ instructions }: CodeAnalysis, at: number, source: SourcePlace | null): string {
  return source ? `${basename(recordedPath(source.file))}:${source.line}` : hex(instructions[at]?.address ?? 0);
}

function spillsIn({ stores, reloads }: Pick<AnalyzedLoop, 'stores' | 'reloads'>): string {
  return `${countOf(stores, 'spill')} and ${countOf(reloads, 'reload')}`;
}

function spillCause({ kernel, code, budget, limits }: Evidence): Cause | undefined {
  if (!kernel.vgprSpills) return undefined;
  const { peakAt: at, peakSource: source, spillSlots } = code;
  const where = at === null ? 'at once' : `at ${placeName(code, at, source)}`;
  const peak = at === null ? '' : ` The most are live ${where}.`;
  const limit = budget
    ? `its budget is ${budget.vgprs} VGPRs: ${budget.reason}`
    : 'it needs more VGPRs than it may have';
  const isInScratch = at === null ? kernel.scratch !== 0 : spillSlots > 0;
  if (!isInScratch) {
    if (!kernel.agprs) return undefined;
    const text = `It spills to AGPRs, which costs moves but no memory access, because ${limit}.${peak}`;
    return { kind: 'agpr-spills', text, cure: null, at, source };
  }
  const slots = at === null ? Math.ceil((kernel.scratch ?? 0) / 4) : spillSlots;
  // The budget caps the count, so a peak outside a loop that spills says little of where too much is needed.
  const loop = at !== null && code.instructions[at]?.loopDepth === 0 ? worstLoop(code) : undefined;
  const crowded = loop?.stores ? `in the loop at ${placeName(code, loop.header, loop.source)}` : where;
  const cure = budget && limits ? spillCure(budget, limits, limits.used + slots, crowded) : null;
  return { kind: 'spills', text: `It spills to scratch memory because ${limit}.${peak}`, cure, at, source };
}

function worstLoop({ loops }: CodeAnalysis): AnalyzedLoop | undefined {
  const spills = ({ stores, reloads }: AnalyzedLoop): number => stores + reloads;
  return loops.filter(spills).sort((a, b) => b.depth - a.depth || spills(b) - spills(a))[0];
}

function loopCause({ code }: Evidence): Cause | undefined {
  const loop = worstLoop(code);
  if (!loop) return undefined;
  const place = placeName(code, loop.header, loop.source);
  const nested = loop.depth > 1 ? `, ${loop.depth} loops deep,` : '';
  const text = `The loop at ${place}${nested} has ${spillsIn(loop)} among its ${countOf(loop.instructions, 'instruction')}, so they cost time in every iteration.`;
  const first = code.instructions.findIndex(
    ({ spill }, index) => spill && loop.ranges.some(({ start, end }) => start <= index && index < end),
  );
  return { kind: 'spills-in-loop', text, cure: null, at: first, source: loop.source };
}

function arrayCause({ kernel, code, indexed, budget, limits }: Evidence): Cause | undefined {
  const depthAt = (index: number): number => code.instructions[index]?.loopDepth ?? 0;
  // An array is mostly filled in a loop, and it is the loads that show how it is used.
  const isLoad = (index: number): number => Number(code.instructions[index]?.text.includes('_load_'));
  const [at] = indexed.toSorted((a, b) => isLoad(b) - isLoad(a) || depthAt(b) - depthAt(a));
  if (at === undefined || kernel.vgprSpills === undefined) return undefined;
  const source = ownSources(code.instructions)[at] ?? null;
  const count = code.instructions.filter(({ privateMemory }) => privateMemory).length;
  const text = `An array is indexed at run time at ${placeName(code, at, source)}, so it is kept in scratch memory instead of registers. Loads and stores of such data take ${countOf(count, 'instruction')}.`;
  const registers = Math.ceil((kernel.scratch ?? 0) / 4) - code.spillSlots;
  const cure = arrayCure(registers, (budget?.vgprs ?? Infinity) - (code.peakVgprs ?? 0), limits);
  return { kind: 'private-array', text, cure, at, source };
}

/** A function's spills and variables are on the stack, and are not among the kernel's own count. */
function callCause({ kernel, code, calls, indexed }: Evidence): Cause | undefined {
  const isOwn = (index: number): boolean => !code.instructions[index]?.calls?.startsWith('__');
  const at = calls.find(isOwn) ?? calls[0];
  if (at === undefined || !(kernel.scratch || kernel.dynamicStack) || code.spillSlots > 0 || indexed.length > 0)
    return undefined;
  const name = code.instructions[at]?.calls;
  const source = ownSources(code.instructions)[at] ?? null;
  const callee = name === undefined ? 'through a pointer' : `to ${clipped(demangle(name), LONGEST_NAME)}`;
  const text = `Its scratch memory is the stack of the functions that it calls, whose spills are not in its count. There is a call ${callee} at ${placeName(code, at, source)}.`;
  return {
    kind: 'calls',
    text,
    cure: name !== undefined && isOwn(at) && !kernel.dynamicStack ? INLINE : null,
    at,
    source,
  };
}

function sgprCause({ kernel, code }: Evidence): Cause | undefined {
  if (!kernel.sgprSpills) return undefined;
  const inLoops = code.instructions.filter(({ sgprSpill, loopDepth }) => sgprSpill && loopDepth > 0).length;
  const first = code.instructions.findIndex(({ sgprSpill, loopDepth }) => sgprSpill && (loopDepth > 0 || !inLoops));
  const moves = inLoops > 0 ? `, ${inLoops} of them inside loops` : '';
  const text = `It has more values that are the same in all lanes than SGPRs, and spills ${kernel.sgprSpills} to lanes of VGPRs. That costs moves${moves}, but no memory access.`;
  const place = first < 0 ? NOWHERE : { at: first, source: ownSources(code.instructions)[first] ?? null };
  return { kind: 'sgpr-spills', text, cure: null, ...place };
}

function ldsCause({ kernel: { occupancy } }: Evidence): Cause | undefined {
  const next = occupancy?.next;
  if (!occupancy?.limitedBy.includes('lds') || !next?.shedLds || next.shedVgprs || next.shedSgprs) return undefined;
  const { residentWaves, maxWaves, usage } = occupancy;
  const text = `Its ${countOf(usage.lds, 'byte')} of LDS, and not its registers, limit it to ${residentWaves} of ${maxWaves} waves per SIMD.`;
  return { kind: 'occupancy', text, cure: ldsCure(next.shedLds, next.waves), ...NOWHERE };
}

export function findCauses(evidence: Evidence): Cause[] {
  if (evidence.isUnoptimized) {
    const text = 'It was compiled without optimisation, which keeps its variables in scratch memory.';
    return [{ kind: 'unoptimized', text, cure: OPTIMIZE, ...NOWHERE }];
  }
  return [spillCause, loopCause, arrayCause, callCause, sgprCause, ldsCause].flatMap((find) => find(evidence) ?? []);
}
