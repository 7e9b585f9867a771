import type { Occupancy } from '../../targets/occupancy';

/** What the metadata says of a kernel. A figure that it leaves out is undefined, never 0. */
export interface Kernel {
  /** As the linker sees it, so mangled for C++. */
  name: string;
  /** Includes the AGPRs on processors that have them. */
  vgprs: number | undefined;
  agprs: number | undefined;
  sgprs: number | undefined;
  /** Bytes per workgroup, without what a launch adds. */
  lds: number | undefined;
  /** Bytes per lane; a lower bound with `dynamicStack`. */
  scratch: number | undefined;
  vgprSpills: number | undefined;
  sgprSpills: number | undefined;
  kernargSize: number | undefined;
  wavefrontSize: number | undefined;
  maxWorkgroupSize: number | undefined;
  requiredWorkgroupSize: readonly number[] | undefined;
  uniformWorkgroupSize: boolean | undefined;
  dynamicStack: boolean | undefined;
  /** `init` and `fini` kernels are made by the compiler. */
  kind: string | undefined;
}

/** What the hardware is given at launch. Hand-written metadata can contradict it. */
export interface KernelDescriptor {
  readonly lds: number;
  readonly scratch: number;
  readonly kernargSize: number;
  /** Rounded up to the unit of the encoding; undefined where that unit is not known. */
  readonly vgprs: number | undefined;
  readonly wavefrontSize: number;
  /** Undefined before gfx10. */
  readonly workgroupProcessorMode: boolean | undefined;
  readonly dynamicStack: boolean;
  /** Dwords of arguments that are preloaded into SGPRs, and where they start. */
  readonly preloadLength: number;
  readonly preloadOffset: number;
  readonly rsrc1: number;
  readonly rsrc2: number;
  readonly rsrc3: number;
}

export interface KernelDetails extends Readonly<Kernel> {
  /** Whether it may call the host, as printf and assert do. */
  readonly hostcall: boolean | undefined;
  readonly descriptor: KernelDescriptor | undefined;
  readonly codeSize: number | undefined;
  readonly occupancy: Occupancy | undefined;
}

export interface KernelArgument {
  readonly name: string | undefined;
  readonly typeName: string | undefined;
  readonly offset: number | undefined;
  readonly size: number | undefined;
  /** Such as `global_buffer`; the runtime fills those that start with `hidden_`. */
  readonly valueKind: string | undefined;
  readonly addressSpace: string | undefined;
  readonly access: string | undefined;
}

export function kernelNamed(name: string): Kernel {
  return {
    name,
    vgprs: undefined,
    agprs: undefined,
    sgprs: undefined,
    lds: undefined,
    scratch: undefined,
    vgprSpills: undefined,
    sgprSpills: undefined,
    kernargSize: undefined,
    wavefrontSize: undefined,
    maxWorkgroupSize: undefined,
    requiredWorkgroupSize: undefined,
    uniformWorkgroupSize: undefined,
    dynamicStack: undefined,
    kind: undefined,
  };
}

export function hasSpills({ vgprSpills, sgprSpills }: Kernel): boolean {
  return Boolean(vgprSpills) || Boolean(sgprSpills);
}

/** The compiler adds kernels of its own to run constructors and destructors. */
export function isUsersKernel({ kind }: Kernel): boolean {
  return kind !== 'init' && kind !== 'fini';
}
