import { countOf } from '../../base/prose';
import type { RegisterLimits } from './budget';
import type { Budget, SourceChange, Cure } from './model';

/** Below 256 threads, each wave of a block has a SIMD to itself and nothing more is won. */
const BLOCK_SIZES = [512, 256, 128, 64];

/** Given more registers, the compiler reorders the code to use more, and with an exact fit still spills a few. */
const HEADROOM = 1.35;

interface Step {
  readonly changes: readonly SourceChange[];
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

/** Such a request would hold the budget down whatever the size of the blocks, which are to have `threads`. */
function looserRequest({ setBy }: Budget, limits: RegisterLimits, threads: number, need: number): Step | undefined {
  if (setBy === 'register-limit') {
    return {
      changes: [{ kind: 'remove-register-limit' }],
      text: 'remove amdgpu_num_vgpr',
      vgprs: limits.forThreads(threads),
    };
  }
  const waves = firstEnough(limits.waveCounts(threads).toReversed(), (count) => limits.forWaves(count), need);
  if (setBy !== 'waves-per-eu' || waves === undefined) return undefined;
  const text = `ask for ${countOf(waves, 'wave')} per SIMD, with no amdgpu_num_vgpr`;
  return {
    changes: [{ kind: 'waves-per-eu', waves }, { kind: 'remove-register-limit' }],
    text,
    vgprs: limits.forWaves(waves),
  };
}

function smallerBlocks(limits: RegisterLimits, need: number): (Step & { threads: number }) | undefined {
  const now = limits.forThreads(limits.threads);
  const threads = firstEnough(BLOCK_SIZES, (size) => limits.forThreads(size), need);
  if (now >= need || threads === undefined || limits.forThreads(threads) <= now) return undefined;
  const text = limits.hasRequiredSize
    ? `lower its required workgroup size (reqd_work_group_size) to ${threads} threads`
    : `declare the kernel with __launch_bounds__(${threads}) and launch at most ${threads} threads a block`;
  return { changes: [{ kind: 'launch-bounds', threads }], text, vgprs: limits.forThreads(threads), threads };
}

function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * `need` is what the kernel uses now: its registers and one for each slot of its spills. `where` names the place
 * that needs too many.
 */
export function spillCure(budget: Budget, limits: RegisterLimits, need: number, where: string): Cure {
  const wanted = need * HEADROOM;
  const blocks = smallerBlocks(limits, wanted);
  const request = looserRequest(budget, limits, blocks?.threads ?? limits.threads, wanted);
  const steps = [request, blocks].filter((step) => step !== undefined);
  const changes = steps.flatMap((step) => step.changes);
  const vgprs = steps[0]?.vgprs ?? Math.min(budget.vgprs, limits.used);
  const raise = `${capitalized(steps.map(({ text }) => text).join(', and '))}. That raises the budget to ${vgprs} VGPRs`;
  if (steps.length > 0 && vgprs >= wanted) {
    return { text: `${raise}, which should end the spills; fewer waves then fit.`, changes };
  }
  const registers = Math.max(need - vgprs, limits.granule);
  const fewer = `keep ${need > vgprs ? `about ${registers} ` : ''}fewer 32-bit values live ${where}, with a smaller tile or less unrolling.`;
  return {
    text:
      steps.length > 0
        ? `${raise}, which cuts the spills and may end them. If some are left, ${fewer}`
        : capitalized(fewer),
    changes: [...changes, { kind: 'fewer-values', registers }],
  };
}

/** Each thread needs a copy of its own there. Undefined where not even the smallest block's copies fit. */
function inSharedMemory(bytes: number, limits: RegisterLimits): Cure | undefined {
  const threads = [limits.threads, ...BLOCK_SIZES].find(
    (size) => size <= limits.threads && size * bytes <= limits.spareLds,
  );
  if (threads === undefined) return undefined;
  const text = `move the array to __shared__ memory with a copy for each thread: ${countOf(threads * bytes, 'byte')} for blocks of up to ${countOf(threads, 'thread')}.`;
  return { text, changes: [{ kind: 'shared-memory', threads }] };
}

/** `spare` is the VGPRs that the budget leaves for an array of so many `registers`. */
export function arrayCure(registers: number, spare: number, limits: RegisterLimits | undefined): Cure {
  const shared = limits && inSharedMemory(registers * 4, limits);
  if (registers <= spare) {
    const text = `Make every index a constant, with #pragma unroll on loops of a fixed count.${shared ? ` Or ${shared.text}` : ''}`;
    return { text, changes: [{ kind: 'constant-indexes' }] };
  }
  const tooLarge = `In registers it would take ${countOf(registers, 'VGPR')}, and the budget leaves ${Math.max(0, spare)}.`;
  if (shared) return { ...shared, text: `${capitalized(shared.text)} ${tooLarge}` };
  const text = `Make the array smaller, and then its indexes constant. ${tooLarge} A copy for each thread does not fit in __shared__ memory either.`;
  return { text, changes: [{ kind: 'smaller-array' }, { kind: 'constant-indexes' }] };
}

export const OPTIMIZE: Cure = {
  text: 'Compile with -O2 or -O3, and analyze that build.',
  changes: [{ kind: 'optimize' }],
};

export const INLINE: Cure = {
  text: 'Declare the function __forceinline__. Its variables can then stay in registers, and any spills that are left show here.',
  changes: [{ kind: 'inline' }],
};

export function ldsCure(bytes: number, waves: number): Cure {
  return {
    text: `Use ${countOf(bytes, 'byte')} less __shared__ memory to reach ${countOf(waves, 'wave')} per SIMD.`,
    changes: [{ kind: 'less-lds', bytes }],
  };
}
