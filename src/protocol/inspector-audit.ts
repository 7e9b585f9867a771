import type { CommandGroup, FlagMatrix, LibraryChain, Resolution, Severity, TargetRow, TypeComparison } from '../core';

export type { ChainLibrary, LibraryChain, TypeComparison } from '../core';

/** A line of a text file, or a binary, which opens in the inspector. */
export interface Link {
  readonly file: string;
  readonly line?: number;
  readonly label: string;
  /** For a binary with no device code, of which the inspector has nothing to show. */
  readonly isPlain?: boolean;
}

export type TraceStep = Omit<Resolution['trace'][number], 'origin'> & { readonly link?: Link };

/** The parts that a tool puts together, and how it came by them. */
export interface Toolchain extends Pick<
  Resolution,
  'title' | 'program' | 'llvmMajor' | 'root' | 'rootBuiltInto' | 'headers' | 'libraries'
> {
  readonly trace: readonly TraceStep[];
}

export interface AuditFinding {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly link: Link;
  /** Other lines with the very same message. */
  readonly repeats: readonly Link[];
  readonly evidence: readonly { readonly link: Link; readonly message: string }[];
  readonly types?: TypeComparison;
  readonly toolchain?: Toolchain;
}

export interface AuditedBuild {
  readonly label: string;
  readonly targets: readonly (Omit<TargetRow, 'at'> & { readonly link: Link })[];
}

export interface AuditMatrix extends Omit<FlagMatrix, 'groups'> {
  /** The script, build file or binary that it was read from. */
  readonly source: string;
  readonly groups: readonly (Omit<CommandGroup, 'examples'> & { readonly examples: readonly Link[] })[];
}

/** The core's audit, with its offsets turned into lines. */
export interface AuditReport {
  readonly binaries: number;
  readonly findings: readonly AuditFinding[];
  readonly builds: readonly AuditedBuild[];
  readonly matrices: readonly AuditMatrix[];
  readonly chains: readonly LibraryChain[];
}
