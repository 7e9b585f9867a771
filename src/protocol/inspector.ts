import type { BinaryDiff } from '../core';
import type { AuditReport, Link } from './inspector-audit';
import type { CardSpec, CompatibilityMatrix, CompatibilityReport } from './inspector-compatibility';
import type { Libraries, LibrariesQuery } from './inspector-libraries';
import type {
  Choice,
  FileEntry,
  FileSummary,
  KernelId,
  KernelReport,
  ObjectId,
  ObjectRow,
  KernelPage,
  KernelQuery,
  KernelRef,
  ObjectDetails,
  ObjectRef,
  RunsOn,
  RunsOnQuery,
} from './inspector-objects';
import type { Overview } from './inspector-overview';
import type { InstructionRef, PressureApi } from './inspector-pressure';

export type { BinaryDiff, Change, DiffSide } from '../core';
export type * from './inspector-audit';
export type * from './inspector-compatibility';
export type * from './inspector-libraries';
export type * from './inspector-objects';
export type * from './inspector-overview';
export type * from './inspector-pressure';

export type Route =
  | { readonly view: 'overview'; readonly root?: string }
  | { readonly view: 'compatibility'; readonly root?: string }
  | {
      readonly view: 'objects';
      readonly filter?: string;
      readonly file?: string;
      readonly object?: ObjectId;
      readonly kernel?: KernelId;
      /** Gives the kernel's details, and so its chart, most of the room. */
      readonly enlarge?: boolean;
    }
  | { readonly view: 'libraries' }
  | { readonly view: 'audit'; readonly path?: string }
  | { readonly view: 'compare'; readonly before?: string; readonly after?: string };

/** Sent by the extension unasked. The webview answers by asking again for what it shows. */
export interface InspectorEvent {
  readonly kind:
    'routeWaiting' | 'catalogChanged' | 'watchedFileChanged' | 'settingsChanged' | 'buildChanged' | 'objdumpChanged';
}

/** What the webview asks and a worker answers. */
export interface ReadApi {
  summary(params: { file: string }): FileSummary;
  objects(params: { file: string; target?: string }): readonly ObjectRow[];
  kernels(params: KernelQuery & { offset: number; count: number; locate?: KernelId }): KernelPage;
  kernel(params: KernelRef): KernelReport;
  object(params: ObjectRef): ObjectDetails;
  runsOn(params: RunsOnQuery): RunsOn;
  libraries(params: LibrariesQuery): Libraries;
  /** These three are null in a window without a folder. `binaries` are the files with GPU code, once they are known. */
  overview(params: { root?: string; binaries?: readonly string[] }): Overview | null;
  compatibility(params: { root?: string; gpu?: string }): CompatibilityReport | null;
  compatibilityMatrix(params: { root?: string; cards?: readonly CardSpec[] }): CompatibilityMatrix | null;
  audit(params: { path?: string }): AuditReport;
  compare(params: { before: string; after: string }): BinaryDiff;
}

export const OVERVIEW_COMMANDS = ['chooseGpu', 'bindMachine', 'explain', 'doctor', 'getStarted'] as const;
export type OverviewCommand = (typeof OVERVIEW_COMMANDS)[number];

/** What the webview asks of the editor. */
interface EditorApi {
  takeRoute(params: null): Route | undefined;
  folders(params: null): readonly Choice[];
  files(params: null): readonly FileEntry[];
  watchFiles(params: { files: readonly string[] }): void;
  /** Looks at the machine and the settings anew. */
  refresh(params: null): void;
  pickBinary(params: { title: string }): string | undefined;
  pickCard(params: { title: string }): string | undefined;
  bindCard(params: { root: string; gpu: string }): void;
  addFolder(params: null): void;
  /** Runs the command of this name for a folder. */
  start(params: { command: OverviewCommand; root?: string }): void;
  openLink(params: Link): void;
  openRule(params: { rule: string }): void;
  exportKernels(params: { query: KernelQuery; format: 'csv' | 'json' }): void;
  extract(params: ObjectRef): void;
  showMetadata(params: ObjectRef): void;
  disassemble(params: { kernel: KernelRef; title: string }): void;
  showInstruction(params: InstructionRef): void;
}

export type InspectorApi = ReadApi & PressureApi & EditorApi;
