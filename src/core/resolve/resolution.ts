import type { Environment, Origin } from '../machine/environment';
import type { Machine } from '../machine/machine';

/** What a compiler says of itself when asked for its version and resource directory. */
export interface CompilerFacts {
  readonly llvmMajor: number;
  readonly vendor: 'amd' | 'debian' | 'other';
  readonly folder?: string;
  readonly resourceDir?: string;
}

export interface ResolveRequest {
  readonly machine: Machine;
  readonly env: Environment;
  /** A target ID. By default the first in the flags, else clang's own default. */
  readonly target?: string;
  /** The consumer's program: a path, or a name to look for on PATH. */
  readonly compiler?: string;
  readonly compilerFacts?: CompilerFacts;
  /** The words after the program. One that is not known is undefined. */
  readonly flags?: readonly (string | undefined)[];
  /** Where relative paths start. Without it they are unknown. */
  readonly cwd?: string;
  /** The functions that the module calls and does not define. By default, one of ocml's. */
  readonly symbols?: readonly string[];
  /** The Python environment that runs, when it is not the one that the variables or the machine give. */
  readonly pythonPrefix?: string;
  /** For `mlir`: the Python package that runs it, in the place of a program. */
  readonly pythonPackage?: string;
}

/** What put a value forward. A default has neither a variable nor a flag. */
export interface Cause {
  readonly variable?: string;
  /** Without its value: `--rocm-path`, `toolkit`, `CMAKE_HIP_COMPILER`. */
  readonly flag?: string;
  /** The line that set the variable. */
  readonly origin?: Origin;
  /** Of MLIR's default: the program or library that it was read from. */
  readonly builtInto?: string;
}

export type Aspect = 'compiler' | 'root' | 'libraries' | 'linker' | 'headers' | 'runtime';

/** `ignored`: it is set, and this consumer does not read it. `undecided`: we cannot see it. */
export type Outcome = 'chosen' | 'rejected' | 'unset' | 'ignored' | 'assumed' | 'undecided';

export interface Step extends Cause {
  readonly subject: Aspect;
  readonly source: string;
  readonly path?: string;
  readonly outcome: Outcome;
  readonly reason?: string;
}

export type ProblemKind =
  | Aspect
  | 'target'
  | 'flag'
  | 'isa'
  | 'abi'
  | 'sanitizer'
  | 'mixed'
  | 'headers-too-old'
  | 'headers-hidden'
  | 'bitcode-too-new'
  | 'bitcode-too-old'
  | 'bitcode-damaged';

export interface Problem extends Cause {
  readonly kind: ProblemKind;
  /** Whether it makes the resolution fail. Headers and the contents of files do not. */
  readonly fatal: boolean;
  /** False when an unknown variable, word or path, or an assumption, could make it go away. */
  readonly certain: boolean;
  /** Whole sentences: what is wrong, which tool trips on it, and what to do. */
  readonly message: string;
  /** A path that it depends on, and that cannot be seen on this machine. */
  readonly unseen?: string;
  /** The path that the tool tries. */
  readonly path?: string;
  /** A value for the variable or flag that would work on this machine. */
  readonly suggestion?: string;
  /** What the message advises to set. It has been tried on the model. */
  readonly remedy?: Remedy;
}

export interface Remedy {
  /** A variable, or a flag as `Cause` spells it. */
  readonly variable?: string;
  readonly flag?: string;
  readonly text: string;
}

export interface Library {
  readonly path: string;
  readonly exists: boolean;
  /** Why it is linked. */
  readonly reason: string;
  readonly sha256?: string;
  readonly producer?: string;
}

/** Where a compile finds hip/hip_runtime.h. */
export interface Headers {
  readonly folder: string;
  /** Major and minor. */
  readonly version?: string;
  /** What put the folder in the search. */
  readonly source: string;
}

/** What a model finds, beside its trace and problems. */
export interface Found {
  /** False when the consumer itself is not on the machine; the rest then says what it would do. */
  readonly installed: boolean;
  /** The program that compiles or, for a framework, its package. */
  readonly program?: string;
  readonly llvmMajor?: number;
  readonly root?: string;
  readonly linker?: string;
  readonly linksInProcess?: boolean;
  /** In link order. */
  readonly libraries: readonly Library[];
  /** Whether it defines the `__oclc_*` variables itself, so that it links no control file. */
  readonly generatesControls?: boolean;
  readonly headers?: Headers;
  /** The file that `root` was read from, when that is MLIR's default. */
  readonly rootBuiltInto?: string;
}

export interface Resolution extends Found {
  readonly consumer: string;
  readonly title: string;
  readonly target: string;
  readonly ok: boolean;
  /** Whether `ok` holds whatever the unknown variables, words and paths are, and rests on no assumption. */
  readonly certain: boolean;
  /** What could not be read, and what was taken in its place. */
  readonly assumption?: string;
  /** One sentence, and one more for what qualifies it. */
  readonly verdict: string;
  /** Of the ocml and ockl that it links: equal digests mean the same build of the device libraries. */
  readonly digest?: string;
  /** Of the names and contents of all the files that it links, in order. */
  readonly linkDigest?: string;
  readonly problems: readonly Problem[];
  readonly trace: readonly Step[];
}
