// Questions about a listing. They need no editor.
import { countBefore, groupBy } from '../../base/lists';
import { perObject } from '../../base/memoize';
import type { KernelListing, LineRange, ListedInstruction, MarkKind, SourceLine } from '../../core';

export interface Occurrence {
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly isRead: boolean;
  readonly isWritten: boolean;
}

function onLine<T extends { readonly line: number }>(sorted: readonly T[], line: number): T | undefined {
  const found = sorted[countBefore(sorted, (item) => item.line < line)];
  return found?.line === line ? found : undefined;
}

export function instructionOn({ instructions }: KernelListing, line: number): ListedInstruction | undefined {
  return onLine(instructions, line);
}

export function instructionAtAddress(listing: KernelListing, address: number): ListedInstruction | undefined {
  return listing.instructions.find((instruction) => instruction.address === address);
}

export function marksOn({ marks }: KernelListing, line: number): MarkKind[] {
  const kinds = Object.keys(marks) as MarkKind[];
  return kinds.filter((kind) => marks[kind].some(({ first, last }) => first <= line && line <= last));
}

/** The branches that go where the branch on a line goes, or to the label or the instruction on it. */
export function branchesTo(listing: KernelListing, line: number): ListedInstruction[] {
  if (line <= listing.heading) return [];
  const next = listing.instructions.find((instruction) => instruction.line >= line);
  const target = next?.line === line ? (next.to ?? line) : next?.line;
  return listing.instructions.filter(({ to }) => to !== undefined && to === target);
}

/** The register at a place, and all uses of any part of it, in order. */
export function registerAt(
  listing: KernelListing,
  line: number,
  character: number,
): { start: number; end: number; occurrences: Occurrence[] } | undefined {
  const here = instructionOn(listing, line);
  if (!here) return undefined;
  const at = character - here.column;
  const named = listing.uses[here.uses]?.find(
    ([start, end, , , , isImplicit]) => !isImplicit && start <= at && at <= end,
  );
  if (!named) return undefined;
  const matching = listing.uses.map((uses) => uses.filter(([, , first, end]) => first < named[3] && named[2] < end));
  const occurrences: Occurrence[] = [];
  for (const { line, column, uses } of listing.instructions) {
    for (const [start, end, , , access] of matching[uses] ?? []) {
      occurrences.push({
        line,
        start: column + start,
        end: column + end,
        isRead: access !== 'w',
        isWritten: access !== 'r',
      });
    }
  }
  return { start: here.column + named[0], end: here.column + named[1], occurrences };
}

/** The innermost place of a line, and then the user's own where that is in a system header. */
export function sourcesAt({ sources, ownSources }: KernelListing, line: number): SourceLine[] {
  return [sources, ownSources].flatMap((each) => onLine(each, line) ?? []);
}

const byFile = perObject(({ sources, ownSources }: KernelListing) =>
  groupBy([...sources, ...ownSources], ({ file }) => file),
);

export function recordedFiles(listing: KernelListing): string[] {
  return [...byFile(listing).keys()];
}

/** The instructions that come from some lines of a recorded file, which count from 1. */
export function linesFrom(listing: KernelListing, file: string, { first, last }: LineRange): LineRange[] {
  const lines = (byFile(listing).get(file) ?? [])
    .filter(({ line, sourceLine }) => first <= sourceLine && sourceLine <= last && instructionOn(listing, line))
    .map(({ line }) => line)
    .sort((a, b) => a - b);
  const runs: { first: number; last: number }[] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && run.last >= line - 1) run.last = line;
    else runs.push({ first: line, last: line });
  }
  return runs;
}
