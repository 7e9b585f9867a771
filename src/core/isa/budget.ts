import { countOf } from '../../base/prose';
import type { KernelDetails } from '../binary';
import { hardwareOf } from '../knowledge/processors';
import type { Hardware } from '../knowledge/tables/hardware';
import type { Occupancy } from '../targets/occupancy';
import { WaveLimits } from '../targets/wave-limits';
import type { Budget } from './model';

/** What clang takes a HIP kernel's blocks to be without `__launch_bounds__`. */
const ASSUMED_THREADS = 1024;

/** How many vector registers a kernel may have, as the compiler works it out. All counts include the AGPRs. */
export class RegisterLimits {
  private constructor(
    private readonly hardware: Hardware,
    private readonly usage: Occupancy['usage'],
    /** gfx908 has a second file of the same size, and its kernels state the size of one. */
    private readonly files: number,
    /** The kernel names its one size of workgroup, as OpenCL's can. */
    readonly hasRequiredSize: boolean,
  ) {}

  static of(
    processor: string | undefined,
    { occupancy, requiredWorkgroupSize }: KernelDetails,
  ): RegisterLimits | undefined {
    const hardware = processor === undefined ? undefined : hardwareOf(processor);
    return (
      hardware &&
      occupancy &&
      new RegisterLimits(hardware, occupancy.usage, filesOf(hardware), requiredWorkgroupSize !== undefined)
    );
  }

  get threads(): number {
    return this.usage.workgroupSize;
  }

  /** All that one wave can name. */
  get most(): number {
    return this.hardware.maxVgprs + this.hardware.maxAgprs;
  }

  /** The bytes of LDS that a workgroup could still take. */
  get spareLds(): number {
    return this.hardware.maxLds - this.usage.lds;
  }

  get used(): number {
    return (this.usage.vgprs ?? this.usage.allocatedVgprs) * this.files;
  }

  get granule(): number {
    return new WaveLimits(this.hardware, this.usage).vectorRegisters.granule * this.files;
  }

  /** The waves of one workgroup that share a SIMD. */
  wavesOf(threads: number): number {
    return new WaveLimits(this.hardware, { ...this.usage, workgroupSize: threads }).wavesIn(1);
  }

  forWaves(waves: number): number {
    return Math.min(this.most, new WaveLimits(this.hardware, this.usage).budgetFor(waves).vgprs * this.files);
  }

  forThreads(threads: number): number {
    return this.forWaves(this.wavesOf(threads));
  }

  /** From the fewest that a workgroup of this size allows. */
  waveCounts(threads = this.threads): number[] {
    const fewest = this.wavesOf(threads);
    return Array.from({ length: this.hardware.maxWavesPerSimd - fewest + 1 }, (_, more) => fewest + more);
  }
}

function filesOf({ agprFile }: Hardware): number {
  return agprFile === 'separate' ? 2 : 1;
}

export function allocatedVgprsOf(processor: string | undefined, { descriptor }: KernelDetails): number | undefined {
  const hardware = processor === undefined ? undefined : hardwareOf(processor);
  return hardware && descriptor?.vgprs && descriptor.vgprs * filesOf(hardware);
}

function workgroupBudget(limits: RegisterLimits, { requiredWorkgroupSize }: KernelDetails): Budget {
  const { threads, most } = limits;
  const vgprs = limits.forThreads(threads);
  if (vgprs === most) return { vgprs, setBy: 'hardware', reason: 'a wave can have no more on this GPU' };
  const count = countOf(threads, 'thread');
  return threads === ASSUMED_THREADS && !requiredWorkgroupSize
    ? {
        vgprs,
        setBy: 'assumed-workgroup',
        reason: `the compiler leaves room for blocks of ${count}, as no __launch_bounds__ makes them smaller`,
      }
    : { vgprs, setBy: 'workgroup', reason: `the compiler leaves room for blocks of ${count}, as the kernel asks` };
}

/** The binary does not record such a request, but a kernel that spills has used all that it was allowed. */
function requestedBudget(limits: RegisterLimits): Budget {
  const { used } = limits;
  const waves = limits.waveCounts().findLast((count) => limits.forWaves(count) >= used);
  if (waves === undefined || limits.forWaves(waves) - used > 1) {
    const reason = 'it spills with registers to spare, as when amdgpu_num_vgpr sets a limit';
    return { vgprs: used, setBy: 'register-limit', reason };
  }
  const reason = `that is what each of ${waves} waves per SIMD gets, as amdgpu_waves_per_eu, the second number of __launch_bounds__ or amdgpu_num_vgpr can ask`;
  return { vgprs: limits.forWaves(waves), setBy: 'waves-per-eu', reason };
}

export function budgetOf(processor: string | undefined, kernel: KernelDetails, isUnoptimized: boolean): Budget | null {
  const limits = RegisterLimits.of(processor, kernel);
  // Compilers state a count of spills, even of none.
  if (!limits || kernel.vgprSpills === undefined) {
    const vgprs = allocatedVgprsOf(processor, kernel);
    return vgprs ? { vgprs, setBy: 'descriptor', reason: 'its kernel descriptor asks for that many' } : null;
  }
  const budget = workgroupBudget(limits, kernel);
  if (isUnoptimized) return budget;
  if (kernel.vgprSpills > 0) {
    // Only matrix instructions and moves can use AGPRs, so a kernel can run out of VGPRs with AGPRs to spare.
    const isFull = limits.used > budget.vgprs - limits.granule || (kernel.vgprs ?? 0) - (kernel.agprs ?? 0) >= 255;
    const hasFullHalf =
      Boolean(kernel.agprs) && ((kernel.vgprs ?? 0) - (kernel.agprs ?? 0)) * 2 >= budget.vgprs - limits.granule;
    return isFull || hasFullHalf ? budget : requestedBudget(limits);
  }
  const { limitedBy = [], waves = 1, usage } = kernel.occupancy ?? {};
  const free = limits.forWaves(waves);
  if (!usage || !limitedBy.includes('lds') || free >= budget.vgprs) return budget;
  const reason = `its ${countOf(usage.lds, 'byte')} of LDS allow ${countOf(waves, 'wave')} per SIMD, and more registers than this would allow fewer`;
  return { vgprs: free, setBy: 'lds', reason };
}
