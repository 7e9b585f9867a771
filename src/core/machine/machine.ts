import type { MlirRootFacts } from '../binary/mlir-root';
import type { OpenFile } from '../io/interfaces';
import type { SystemFacts } from './system/facts';

/** `unknown`: a profile did not record this part of the file system. */
export type PathKind = 'file' | 'directory' | 'missing' | 'unknown';

/** What the resolvers need of a device library's contents. Unlike the contents, a profile can hold it. */
export interface LibraryFacts {
  readonly size: number;
  readonly sha256: string;
  readonly isBitcode: boolean;
  /** Such as `LLVM19.1.7`. */
  readonly producer?: string;
  /** The `__oclc_*` variables that it reads or defines. */
  readonly controls: readonly string[];
}

/** What the loader needs of a program or library to find the libraries that it asks for. */
export interface Links {
  readonly machine: number;
  readonly soname?: string | undefined;
  readonly needed: readonly string[];
  readonly rpath: readonly string[];
  /** Where there is one, the loader ignores RPATH. */
  readonly runpath?: readonly string[] | undefined;
}

/** Of the names in the table of header needs: those that a header always uses, and those that it may define. */
export interface HeaderFacts {
  readonly uses: readonly string[];
  readonly provides: readonly string[];
}

/**
 * A machine's file system as its own programs see it: absolute paths and links resolve inside it.
 * Every answer is remembered, so make a new machine to see changes.
 */
export interface MachineFiles {
  kind(path: string): PathKind;
  isExecutable(path: string): boolean;
  /** Sorted names that start with the prefix; undefined when the path is no directory or they are not recorded. */
  list(path: string, prefix?: string): string[] | undefined;
  /** The same names in the order that a program reading the directory meets them. */
  scan(path: string, prefix?: string): string[] | undefined;
  realPath(path: string): string | undefined;
  /** For small files, such as version stamps. */
  readText(path: string): string | undefined;
  describeLibrary(path: string): LibraryFacts | undefined;
  describeLinks(path: string): Links | undefined;
  describeMlirRoot(path: string): MlirRootFacts | undefined;
  describeHeader(path: string): HeaderFacts | undefined;
  /** Undefined where contents are not available, as in a profile. */
  open(path: string): OpenFile | undefined;
}

export interface Gpu {
  /** The KFD topology node, which counts CPUs too. */
  readonly node: number;
  readonly processor: string;
  readonly name?: string;
  /** `GPU-` and 16 hex digits. */
  readonly uuid?: string;
  readonly integrated: boolean;
  readonly renderMinor?: number;
  readonly computeUnits?: number;
}

/** A device file that the runtime opens. */
export interface Device {
  readonly path: string;
  /** `present`: it exists, and whether the user may open it is not known. */
  readonly access: 'granted' | 'denied' | 'present' | 'absent';
}

export const LAYOUTS = ['amd', 'therock', 'distribution', 'conda', 'wheel-core', 'wheel-devel', 'windows-sdk'] as const;
export type Layout = (typeof LAYOUTS)[number];

export interface Install {
  /** With links resolved. */
  readonly root: string;
  readonly layout: Layout;
  readonly version?: string;
  readonly llvmMajor?: number;
  /** The folder of its clang and ld.lld. */
  readonly llvmBin?: string;
  /** The folder of its device libraries. */
  readonly bitcode?: string;
}

export interface Machine {
  readonly kind: 'host' | 'sysroot' | 'profile';
  /** How messages name it: "this machine", "the sysroot", a profile's name. */
  readonly label: string;
  readonly platform: 'linux' | 'wsl' | 'windows' | 'other';
  /** In the runtime's order. Undefined when they cannot be listed, which is not the same as none. */
  readonly gpus: readonly Gpu[] | undefined;
  readonly devices: readonly Device[];
  /** The one that the machine's own environment selects comes first. */
  readonly installs: readonly Install[];
  /** Python's package folders, those of the workspace's virtual environment first. */
  readonly sitePackages: readonly string[];
  /** Allow-listed variables only. */
  readonly env: Readonly<Record<string, string>>;
  readonly files: MachineFiles;
  /** Only the doctor needs it, so it is read on demand. A profile of version 1 has none. */
  readonly system: () => SystemFacts | undefined;
}
