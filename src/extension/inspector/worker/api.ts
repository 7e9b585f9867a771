import type { JitCache, KernelAnalysis, KernelListing } from '../../../core';
import type {
  FileEntry,
  InspectorEvent,
  KernelQuery,
  KernelRef,
  ObjdumpChoice,
  ObjectRef,
  PressureApi,
  ReadApi,
} from '../../../protocol/inspector';
import type { Params, Result } from '../../../protocol/rpc';
import type { HipSourceApi } from './hip-source';

/** What the editor knows and the webview does not. */
export interface Workspace {
  readonly roots: readonly string[];
  /** The text of files with unsaved changes, by path. */
  readonly unsaved: Readonly<Record<string, string>>;
  /** While it stays the same, so do the configuration files, and they need not be read again. */
  readonly generation: number;
}

export type FoundFile = Omit<FileEntry, 'label'>;

export interface CardChoice {
  /** What a binding holds. */
  readonly name: string;
  readonly label: string;
  readonly processor: string;
  /** The processor's best known cards, where the name is only the processor's. */
  readonly examples?: string;
  readonly isOwn?: boolean;
}

export interface CardChoices {
  readonly cards: readonly CardChoice[];
  /** The card that the text names beyond doubt. */
  readonly meant?: string;
  /** Why there are no cards. */
  readonly problem?: string;
}

export interface SaveAs {
  readonly destination: string;
  /** Where the worker writes until the file is whole. */
  readonly draft: string;
}

type WorkspaceReads = {
  [M in keyof ReadApi]: (params: Params<ReadApi, M> & { workspace: Workspace }) => Result<ReadApi, M>;
};

type PressureReads = {
  [M in keyof PressureApi]: (params: Params<PressureApi, M> & ObjdumpChoice) => Result<PressureApi, M>;
};

export interface WorkerApi extends WorkspaceReads, PressureReads, HipSourceApi {
  ping(params: null): void;
  /** Each path is a file, a folder, or gone. */
  scan(params: { paths: readonly string[] }): FoundFile[];
  changesIn(params: { paths: readonly string[] }): InspectorEvent['kind'][];
  /** With nothing typed, all of them. */
  cards(params: { typed: string }): CardChoices;
  jitCaches(params: null): JitCache[];
  writeKernels(params: KernelQuery & SaveAs & { format: 'csv' | 'json' }): number;
  metadata(params: ObjectRef): string;
  objectFileName(params: ObjectRef): string;
  writeObject(params: ObjectRef & SaveAs): void;
  analysis(params: KernelRef & { objdump: string | undefined }): KernelAnalysis;
  disassembly(params: KernelRef & { objdump: string | undefined }): KernelListing;
  instructionHover(params: {
    line: string;
    column: number;
    target: string;
  }): { start: number; end: number; markdown: string } | null;
}
