import type { FileSystem, Machine } from '../core';
import type { Problem } from './problems';

/** The slow jobs, which walk a whole folder or read binaries, and so run off the thread that answers the editor. */
export interface Jobs {
  discover: string[];
  audit: Problem[];
}

/** All that the server needs of the machine that it runs on. */
export interface Platform {
  readonly files: FileSystem;
  readonly openHost: (workspaces: readonly string[]) => Machine;
  /** Rejects when the signal cancels the job. */
  readonly run: <J extends keyof Jobs>(job: J, root: string, signal: AbortSignal) => Promise<Jobs[J]>;
}
