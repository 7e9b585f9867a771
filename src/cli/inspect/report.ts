import type { Binary, CodeObject, Kernel, KernelArgument, KernelDetails, RunVerdict } from '../../core';

/** What the options add to one kernel. */
export interface KernelExtras {
  readonly arguments?: readonly KernelArgument[];
  readonly disassembly?: string;
}

export type KernelList =
  | { readonly detailed: false; readonly kernels: readonly Kernel[] }
  | { readonly detailed: true; readonly kernels: readonly KernelDetails[] };

export interface ObjectView {
  readonly path: string;
  readonly object: CodeObject;
  /** Undefined unless the options ask for kernels. */
  readonly list: KernelList | undefined;
  readonly extras: ReadonlyMap<Kernel, KernelExtras>;
}

export interface FileView {
  readonly path: string;
  /** Undefined when the file could not be read. */
  readonly binary: Binary | undefined;
  readonly objects: readonly CodeObject[];
  readonly problems: readonly string[];
  readonly runsOn: readonly (RunVerdict & { readonly gpu: string })[] | undefined;
}

/** Bytes are valid only until the report's next call. */
export type Piece = string | Uint8Array;

/** Gives the output piece by piece, so that no library is ever in memory whole. A file's objects come before it. */
export interface Report {
  object(view: ObjectView): Piece[];
  file(view: FileView): string;
  end(): string;
}
