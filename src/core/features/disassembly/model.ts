import type { Disassembly, SourceLine } from '../../binary/disassemble';

/** Lines of a listing, counted from 0; both ends are included. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
}

export type MarkKind = 'spill' | 'reload' | 'private' | 'sgpr-spill' | 'sgpr-reload' | 'peak';

/** A loop, or one piece of it. */
export interface ListedLoop extends LineRange {
  readonly name: string;
  readonly detail: string;
  readonly inner: readonly ListedLoop[];
}

export interface ListingLink {
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly to: number;
}

/** A register or a range of them, where an instruction names or implies it. A tuple, since there are very many. */
export type RegisterUse = readonly [
  start: number,
  end: number,
  /** Two uses are of the same register if these ranges overlap. */
  firstHalf: number,
  endHalf: number,
  access: 'r' | 'w' | 'rw',
  isImplicit?: true,
];

export interface ListedInstruction {
  readonly line: number;
  readonly address: number;
  /** Where its text starts. The columns of its uses count from here. */
  readonly column: number;
  /** An index into `uses`, which instructions of the same text share. */
  readonly uses: number;
  /** The line of the instruction that a branch goes to. */
  readonly to?: number;
}

/** A kernel's disassembly with its analysis, as plain data for an editor. */
export interface KernelListing extends Disassembly {
  readonly title: string;
  readonly target: string;
  /** The line with the kernel's symbol. The causes and cures are above it. */
  readonly heading: number;
  readonly instructions: readonly ListedInstruction[];
  readonly uses: readonly (readonly RegisterUse[])[];
  /** For code from a system header, the nearest line of the user's own. */
  readonly ownSources: readonly SourceLine[];
  readonly marks: Readonly<Record<MarkKind, readonly LineRange[]>>;
  readonly loops: readonly ListedLoop[];
  readonly links: readonly ListingLink[];
}
