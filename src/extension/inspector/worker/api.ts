import type { Disassembly, JitCache } from '../../../core';
import type {
  FileEntry,
  InspectorEvent,
  KernelQuery,
  KernelRef,
  ObjectRef,
  ReadApi,
} from '../../../protocol/inspector';
import type { Params, Result } from '../../../protocol/rpc';

/** What the editor knows and the webview does not. */
export interface Workspace {
  readonly roots: readonly string[];
  /** The text of files with unsaved changes, by path. */
  readonly unsaved: Readonly<Record<string, string>>;
  /** While it stays the same, so do the configuration files, and they need not be read again. */
  readonly generation: number;
}

export type FoundFile = Omit<FileEntry, 'label'>;

/** By name, since a kernel's place in its object changes from build to build. */
export interface NamedKernel extends ObjectRef {
  readonly name: string;
}

type WorkspaceReads = {
  [M in keyof ReadApi]: (params: Params<ReadApi, M> & { workspace: Workspace }) => Result<ReadApi, M>;
};

export interface WorkerApi extends WorkspaceReads {
  ping(params: null): void;
  /** Each path is a file, a folder, or gone. */
  scan(params: { paths: readonly string[] }): FoundFile[];
  changesIn(params: { paths: readonly string[] }): InspectorEvent['kind'][];
  jitCaches(params: null): JitCache[];
  writeKernels(params: KernelQuery & { format: 'csv' | 'json'; destination: string }): number;
  metadata(params: ObjectRef): string;
  objectFileName(params: ObjectRef): string;
  writeObject(params: ObjectRef & { destination: string }): void;
  nameKernel(params: KernelRef): { name: string; title: string; target: string };
  disassembly(params: NamedKernel & { objdump: string | undefined }): Disassembly;
}

/** Where a worker writes until the file is whole. */
export function draftOf(destination: string): string {
  return `${destination}.rocm-lens-draft`;
}
