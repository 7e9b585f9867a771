import { countOf } from '../../base/prose';
import type { RegisterLimits } from './budget';
import type { Budget, SourceChange, Cure } from './model';

/** Below 256 threads, each wave of a block has a SIMD to itself and nothing more is won. */
const BLOCK_SIZES = [512, 256, 128, 64];

interface Step {
  readonly change: SourceChange;
  readonly text: string;
  readonly vgprs: number;
}

/** The first of the choices that gives enough, or else the first that gives the most. */
function firstEnough(
  choices: readonly number[],
  vgprsFor: (choice: number) => number,
  need: number,
): number | undefined {
  const wanted = Math.min(need, Math.max(...choices.map(vgprsFor)));
  return choices.find((choice) => vgprsFor(choice) >= wanted);
}

function looserRequest({ setBy }: Budget, limits: RegisterLimits, need: number): Step | undefined {
  if (setBy === 'register-limit') {
    const vgprs = limits.forThreads(limits.threads);
    return { change: { kind: 'remove-register-limit' }, text: 'remove amdgpu_num_vgpr', vgprs };
  }
  const waves = firstEnough(limits.waveCounts().toReversed(), (count) => limits.forWaves(count), need);
  if (setBy !== 'waves-per-eu' || waves === undefined) return undefined;
  const text = `ask for ${countOf(waves, 'wave')} per SIMD`;
  return { change: { kind: 'waves-per-eu', waves }, text, vgprs: limits.forWaves(waves) };
}

function smallerBlocks(limits: RegisterLimits, need: number): Step | undefined {
  const now = limits.forThreads(limits.threads);
  const threads = firstEnough(BLOCK_SIZES, (size) => limits.forThreads(size), need);
  if (now >= need || threads === undefined || limits.forThreads(threads) <= now) return undefined;
  const text = `declare the kernel with __launch_bounds__(${threads}) and launch at most ${threads} threads a block`;
  return { change: { kind: 'launch-bounds', threads }, text, vgprs: limits.forThreads(threads) };
}

function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * `need` is the most that the kernel can want: its registers and a register for each slot of its spills. `where` names
 * the place of the peak.
 */
export function spillCure(budget: Budget, limits: RegisterLimits, need: number, where: string): Cure {
  const blocks = smallerBlocks(limits, need);
  const request = looserRequest(budget, limits, need);
  // A request for waves would hold the budget down whatever the block size.
  const waves = blocks?.change.kind === 'launch-bounds' ? limits.wavesOf(blocks.change.threads) : undefined;
  const lowered: Step | undefined =
    request?.change.kind === 'waves-per-eu' && waves !== undefined
      ? { ...request, change: { kind: 'waves-per-eu', waves }, text: `ask for ${countOf(waves, 'wave')} per SIMD` }
      : request;
  const steps = [lowered, blocks].filter((step) => step !== undefined);
  const vgprs = Math.max(budget.vgprs, ...steps.map((step) => step.vgprs));
  const changes = steps.map(({ change }) => change);
  const raise = `${capitalized(steps.map(({ text }) => text).join(', and '))}. That raises the budget to ${vgprs} VGPRs`;
  if (steps.length > 0 && vgprs >= need)
    return { text: `${raise}, which should end the spills; fewer waves then fit.`, changes };
  // Under a budget that it does not fill, the kernel is short of one kind of register.
  const registers = need - (steps.length > 0 ? vgprs : Math.min(vgprs, limits.used));
  const fewer = `keep up to ${registers} fewer 32-bit values live ${where}, with a smaller tile or less unrolling.`;
  return {
    text: steps.length > 0 ? `${raise}, and cuts the spills. If some are left, ${fewer}` : capitalized(fewer),
    changes: [...changes, { kind: 'fewer-values', registers }],
  };
}

/** `spare` is what the budget leaves for an array of so many `registers`. */
export function arrayCure(registers: number, spare: number): Cure {
  if (registers > spare) {
    const text = `Move the array to __shared__ memory. In registers it would take ${registers} VGPRs, and the budget leaves ${Math.max(0, spare)}.`;
    return { text, changes: [{ kind: 'shared-memory' }] };
  }
  const text =
    'Make every index a constant, with #pragma unroll on loops of a fixed count, or move the array to __shared__ memory.';
  return { text, changes: [{ kind: 'constant-indexes' }] };
}

export function ldsCure(bytes: number, waves: number): Cure {
  return {
    text: `Use ${countOf(bytes, 'byte')} less __shared__ memory to reach ${countOf(waves, 'wave')} per SIMD.`,
    changes: [{ kind: 'less-lds', bytes }],
  };
}
