import { mangledNames } from '../../base/mangled-name';
import { basename, isAbsolute, recordedPath, sharedEnding } from '../../base/paths';
import { escapeRegExp } from '../../base/regexp';
import type { Disassembly } from '../../core';

/** Two folders and a name are not shared by chance, as `src/main.hip` is. */
const TELLING_ENDING = 3;

export interface SourceFiles {
  /** Every file of the workspace that has this name. */
  named(name: string): Promise<readonly string[]>;
  textOf(path: string): string | undefined;
}

export interface SourceMatch {
  /** The files that may be the source. Several mean a tie. */
  readonly paths: readonly string[];
  /** Whether more than the end of a path speaks for them. */
  readonly isSure: boolean;
}

interface Candidate {
  readonly path: string;
  /** How many names at the end of its path are those of the recorded one. */
  readonly shared: number;
  readonly hasKernel: boolean;
}

/** Finds a file that a kernel's line table names, also after a build in a container or on another machine. */
export async function searchSource(file: string, listing: Disassembly, files: SourceFiles): Promise<SourceMatch> {
  const recorded = recordedPath(file);
  const lastLine = listing.sources.reduce(
    (last, source) => (source.file === file ? Math.max(last, source.sourceLine) : last),
    0,
  );
  const candidateAt = (path: string): Candidate[] => {
    const lines = files.textOf(path)?.split('\n').length;
    // The recorded file is the source even when it has been cut short since the build.
    if (lines === undefined || (lines < lastLine && path !== recorded)) return [];
    const shared = path === recorded ? Infinity : sharedInAnyCase(recorded, path);
    return [{ path, shared, hasKernel: leadsToKernel(recorded, path, listing, files) }];
  };
  const inPlace = isAbsolute(recorded) ? candidateAt(recorded) : [];
  const moved = inPlace[0]?.hasKernel ? [] : await files.named(basename(recorded));
  const ranked = [...inPlace, ...moved.filter((path) => path !== recorded).flatMap(candidateAt)].sort(byEvidence);
  const [best] = ranked;
  if (!best) return { paths: [], isSure: false };
  const isSure = best.hasKernel || best.shared >= TELLING_ENDING;
  const offered = isSure ? ranked.filter((other) => byEvidence(best, other) === 0) : ranked;
  return { paths: offered.map(({ path }) => path), isSure };
}

function byEvidence(a: Candidate, b: Candidate): number {
  return Number(b.hasKernel) - Number(a.hasKernel) || (a.shared === b.shared ? 0 : b.shared - a.shared);
}

function sharedInAnyCase(recorded: string, path: string): number {
  return sharedEnding(recorded.toLowerCase(), path.toLowerCase());
}

/** Whether the move that takes `recorded` to `path` takes any of the kernel's files to one that names the kernel. */
function leadsToKernel(recorded: string, path: string, { text, sources }: Disassembly, files: SourceFiles): boolean {
  const symbol = /^[\da-f]+ <(.*)>:$/m.exec(text)?.[1] ?? '';
  const name = symbol.startsWith('_Z') ? mangledNames(symbol)?.names.at(-1) : symbol;
  if (!name) return false;
  const definition = new RegExp(String.raw`\b${escapeRegExp(name)}\s*[(<]`);
  const others = [...new Set(sources.map(({ file }) => recordedPath(file)))];
  const [from, to] = [recorded.split('/'), path.split('/')];
  // Each shared folder may be the top of what was moved.
  for (let depth = 1; depth <= sharedInAnyCase(recorded, path); depth++) {
    const [oldTop = '', newTop = ''] = [from, to].map((names) => [...names.slice(0, -depth), ''].join('/'));
    const movedWithIt = others.flatMap((other) =>
      other.startsWith(oldTop) ? newTop + other.slice(oldTop.length) : [],
    );
    if (movedWithIt.some((file) => definition.test(files.textOf(file) ?? ''))) return true;
  }
  return false;
}
