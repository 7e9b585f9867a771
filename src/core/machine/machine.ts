import type { OpenFile } from '../io/interfaces';

/** `unknown`: a profile did not record this part of the file system. */
export type PathKind = 'file' | 'directory' | 'missing' | 'unknown';

/** A machine's file system as its own programs see it: absolute paths and links resolve inside it. */
export interface MachineFiles {
  kind(path: string): PathKind;
  isExecutable(path: string): boolean;
  /** Sorted names; undefined when the path is no directory or its contents are not recorded. */
  list(path: string): string[] | undefined;
  realPath(path: string): string | undefined;
  /** For small files, such as version stamps. */
  readText(path: string): string | undefined;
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
}

export interface Install {
  /** With links resolved. */
  readonly root: string;
  readonly layout: string;
  readonly version?: string;
  readonly llvmMajor?: number;
}

export interface Machine {
  /** How messages name it: "this machine", "the sysroot", a profile's name. */
  readonly label: string;
  readonly platform: 'linux' | 'wsl' | 'windows' | 'other';
  /** In the runtime's order. Undefined when they cannot be listed, which is not the same as none. */
  readonly gpus: readonly Gpu[] | undefined;
  readonly installs: readonly Install[];
  /** Allow-listed variables only. */
  readonly env: Readonly<Record<string, string>>;
  readonly files: MachineFiles;
}
