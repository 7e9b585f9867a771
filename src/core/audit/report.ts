import type { Finding, Place } from '../findings/finding';

/** What an audit found, and the evidence behind it. Plain data. */
export interface Audit {
  readonly findings: readonly Finding[];
  readonly builds: readonly BuildSummary[];
  /** The binaries that were read. */
  readonly binaries: readonly string[];
  readonly withDeviceCode: readonly string[];
  readonly matrices: readonly FlagMatrix[];
  readonly chains: readonly LibraryChain[];
}

export interface BuildSummary {
  readonly folder: string;
  readonly deviceCompiles: number;
  /** From the configuration down to the binaries, so that a reader sees where a target was lost. */
  readonly targets: readonly TargetRow[];
}

export interface TargetRow {
  readonly stage: 'configuration' | 'cache' | 'commands' | 'binary';
  /** A variable, or the name of a file. */
  readonly label: string;
  readonly at: Place;
  readonly targets: readonly string[];
}

/** The device compiles of one image, or with `binary` its kernels, grouped by the flags that they have. */
export interface FlagMatrix {
  readonly image: string;
  readonly basis: 'link' | 'target' | 'folder' | 'binary';
  readonly flags: readonly string[];
  /** Largest first. */
  readonly groups: readonly CommandGroup[];
}

export interface CommandGroup {
  readonly count: number;
  /** In a table of kernels, the row of device functions that kernels call. */
  readonly areFunctions?: boolean;
  /** The first few of its commands. */
  readonly examples: readonly { readonly source: string; readonly at: Place }[];
  /** One per flag. `missing` is an absence that a finding reports. */
  readonly cells: readonly ('present' | 'absent' | 'missing')[];
}

/** The part of a binary's dependencies that leads to each copy of LLVM. */
export interface LibraryChain {
  readonly binary: string;
  /** A tree in load order; the first is the binary itself. */
  readonly libraries: readonly ChainLibrary[];
  /** How many symbols two of them both define. Undefined when a library's symbols cannot be read. */
  readonly collisions: number | undefined;
  /** A few of those symbols, demangled. */
  readonly examples: readonly string[];
}

export interface ChainLibrary {
  readonly name: string;
  /** Undefined when the loader would not find it. */
  readonly path: string | undefined;
  /** The index of the library that loads it. */
  readonly parent: number | undefined;
  /** `dlopen` is inferred: no ELF entry records it. */
  readonly edge: 'needed' | 'dlopen' | 'preload' | undefined;
  /** The search rule that found it, such as `RUNPATH` or `ld.so.conf`. */
  readonly foundBy: string | undefined;
  readonly providesLlvm: boolean;
  /** The `llvm::` symbols that it exports. */
  readonly llvmExports: number | undefined;
  readonly llvmVersion: string | undefined;
}

/** A declaration or call of a device library's function, beside the types that it should have. */
export interface TypeComparison {
  readonly kind: 'declaration' | 'call';
  /** The file that defines the function. Without one, a call is held against its own declaration. */
  readonly library?: string;
  readonly rows: readonly TypeRow[];
}

/** The result or one parameter. A side that has no such parameter is undefined. */
export interface TypeRow {
  readonly part: string;
  readonly written: string | undefined;
  readonly expected: string | undefined;
  readonly differs: boolean;
}
