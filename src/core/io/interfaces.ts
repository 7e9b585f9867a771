/** Random access to the bytes of a file, or of something inside one. */
export interface ByteSource {
  readonly size: number;
  /**
   * Returns fewer bytes than asked only at the end of the source. `into` is a buffer of at least that length which
   * the source may fill, instead of allocating one.
   */
  read(offset: number, length: number, into?: Uint8Array): Uint8Array;
}

export interface OpenFile extends ByteSource {
  close(): void;
}

/** `other` is a FIFO, socket or device: never opened, since a read could block. */
type EntryKind = 'file' | 'directory' | 'link' | 'other';

interface FileStat {
  readonly kind: Exclude<EntryKind, 'link'>;
  readonly size: number;
  readonly modifiedMs: number;
  readonly executable: boolean;
}

export interface DirectoryEntry {
  readonly name: string;
  readonly kind: EntryKind;
}

/** Paths are absolute and use `/` on every platform (`C:/work/a.sh` on Windows). */
export interface FileSystem {
  /** Follows links. Undefined when nothing can be reached at the path. */
  stat(path: string): FileStat | undefined;
  /** Sorted by name. Undefined when the path is no readable directory. */
  list(path: string): DirectoryEntry[] | undefined;
  /** Undefined when the path is no link. */
  readLink(path: string): string | undefined;
  realPath(path: string): string | undefined;
  /** Only where names have no case: the one spelling of a path that core uses. */
  readonly spelled?: (path: string) => string;
  /** Throws InputError. */
  read(path: string): Uint8Array;
  /** Throws InputError. */
  open(path: string): OpenFile;
}

export interface ProcessRequest {
  readonly program: string;
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly cwd?: string;
  readonly input?: string | Uint8Array;
  readonly timeoutMs?: number;
  /** It may print megabytes. */
  readonly hasLongOutput?: boolean;
}

export interface ProcessResult {
  /** Null when a signal or the time limit ended the program. */
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program with no shell. Rejects with InputError when it cannot start. */
export type ProcessRunner = (request: ProcessRequest) => Promise<ProcessResult>;

/** Enough to look around a folder. What cannot be read is empty or undefined. */
export interface FolderReader {
  list(folder: string): readonly string[];
  read(file: string): string | undefined;
}
