import { basename } from '../../../base/paths';
import { demangle } from '../../binary';
import type { LibraryChain } from '../report';
import type { LlvmSymbols } from '../../machine/loader/library';
import { LIBLLVM, lineage, type Loaded } from '../../machine/loader/loader';

/** Two libraries of one process that both define LLVM's symbols. */
export interface LlvmPair {
  /** The one that can be changed: not a libLLVM, where only one of them is. */
  readonly exporter: Loaded;
  readonly provider: Loaded;
  /** The names for which the loader binds one's references to the other. Undefined when either cannot be read. */
  readonly collisions: readonly string[] | undefined;
}

const EXAMPLES = 3;

export function symbolsOf(loaded: Loaded): LlvmSymbols | undefined {
  return loaded.found?.library.llvmSymbols();
}

export function isLibLlvm({ name, found }: Loaded): boolean {
  return found !== undefined && LIBLLVM.test(found.library.dynamic?.soname ?? name);
}

export function providesLlvm(loaded: Loaded): boolean {
  if (isLibLlvm(loaded)) return true;
  for (const { strong } of symbolsOf(loaded)?.exports.values() ?? []) if (strong) return true;
  return false;
}

export function llvmVersionOf(loaded: Loaded): string | undefined {
  const library = loaded.found?.library;
  const own = library?.dynamic?.versions.find(({ name, from }) => !from && /^LLVM_\d/.test(name))?.name;
  const names = [own, ...(isLibLlvm(loaded) ? [basename(library?.path ?? ''), loaded.name] : [])];
  return names
    .map((name) => /(?:LLVM[-_]|LLVM\.so\.)((?:[1-9]\d|[3-9])(?:\.\d+)*)/.exec(name ?? '')?.[1])
    .find(Boolean);
}

export function llvmPairs(process: readonly Loaded[]): LlvmPair[] {
  const providers = process.filter(providesLlvm);
  return providers.flatMap((first, index) =>
    providers.slice(index + 1).flatMap((second) => {
      const [exporter, provider] = isLibLlvm(first) && !isLibLlvm(second) ? [second, first] : [first, second];
      const collisions = collisionsOf(exporter, provider);
      const pair = { exporter, provider, collisions };
      return sharesOneLlvm(pair) ? [] : [pair];
    }),
  );
}

/** Clang, MLIR and plugins add names of their own to the namespace of the LLVM that they import from. */
function sharesOneLlvm({ exporter, provider, collisions }: LlvmPair): boolean {
  const importsLlvm = (loaded: Loaded): boolean => Boolean(symbolsOf(loaded)?.imports.length);
  if (!isLibLlvm(provider)) return !collisions?.length || importsLlvm(provider);
  const linksIt = [...exporter.needs.values()].includes(provider);
  // Some of LLVM's own tools hold a part of the libLLVM that they link. A program's copy wins everywhere, so they run.
  if (linksIt && exporter.found?.library.dynamic?.isProgram) return true;
  return !collisions?.length && !isLibLlvm(exporter) && (linksIt || importsLlvm(exporter));
}

/** Inline functions alone are no collision: they are meant to be merged. */
function collisionsOf(a: Loaded, b: Loaded): string[] | undefined {
  const [ours, theirs] = [symbolsOf(a)?.exports, symbolsOf(b)?.exports];
  if (!ours || !theirs) return undefined;
  const strong: string[] = [];
  const weak: string[] = [];
  for (const [name, own] of ours) {
    const other = theirs.get(name);
    // A reference that asks for a version accepts an unversioned definition, but not one of another version.
    if (!other || (own.version && other.version && own.version !== other.version)) continue;
    (own.strong && other.strong ? strong : weak).push(name);
  }
  return strong.length === 0 ? [] : [...strong, ...weak];
}

/** The command-line registry is what aborts first, so its names lead. */
export function exampleNames(names: readonly string[]): string[] {
  const telling = names.filter((name) => /^_ZN4llvm2cl\d/.test(name));
  const chosen = [...(telling.length > 0 ? telling : names)].sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  return [...new Set(chosen.slice(0, EXAMPLES).map(demangle))];
}

export function describeChain(loaded: Loaded): string {
  const notes = { needed: '', dlopen: ' (by dlopen, inferred)', preload: ' (by LD_PRELOAD)' };
  return lineage(loaded)
    .map(({ name, edge }) => name + (edge ? notes[edge] : ''))
    .join(' → ');
}

/** Undefined for a process with no LLVM in it. */
export function chainOf(binary: string, process: readonly Loaded[]): LibraryChain | undefined {
  const shown = new Set(process.filter(providesLlvm).flatMap(lineage));
  const libraries = process.filter((loaded) => shown.has(loaded));
  if (libraries.length === 0) return undefined;
  const pairs = llvmPairs(process);
  const names = [...new Set(pairs.flatMap(({ collisions }) => collisions ?? []))];
  return {
    binary,
    libraries: libraries.map((loaded) => ({
      name: loaded.name,
      path: loaded.found?.library.path,
      parent: loaded.parent && libraries.indexOf(loaded.parent),
      edge: loaded.edge,
      foundBy: loaded.found?.by,
      providesLlvm: isLibLlvm(loaded) || pairs.some(({ exporter, provider }) => [exporter, provider].includes(loaded)),
      llvmExports: symbolsOf(loaded)?.exports.size,
      llvmVersion: llvmVersionOf(loaded),
    })),
    collisions: pairs.every(({ collisions }) => collisions) ? names.length : undefined,
    examples: exampleNames(names),
  };
}

/** The `llvm::` names that a library imports and nothing in the process defines, with the LLVM that should. */
export function unresolvedImports(
  user: Loaded,
  process: readonly Loaded[],
): { provider: Loaded; names: string[] } | undefined {
  const imports = symbolsOf(user)?.imports ?? [];
  if (imports.length === 0) return undefined;
  const reached = new Set([user]);
  for (const loaded of reached) for (const needed of loaded.needs.values()) reached.add(needed);
  const direct = [...user.needs.values()].filter(providesLlvm);
  // A plugin that links no LLVM takes it from the program that loads it.
  const provider =
    direct.find(isLibLlvm) ?? direct[0] ?? [...reached].find((loaded) => loaded !== user && isLibLlvm(loaded));
  const mayDefineThem = (loaded: Loaded): boolean =>
    !symbolsOf(loaded) && /llvm|mlir|clang|lld|polly/i.test(loaded.name);
  if (!provider || [...reached].some(mayDefineThem)) return undefined;
  const names = imports.filter((name) => !process.some((loaded) => symbolsOf(loaded)?.exports.has(name)));
  return { provider, names };
}

export function isTypeinfo(name: string): boolean {
  return name.startsWith('_ZTI');
}

export function importsTypeinfo(loaded: Loaded): boolean {
  return symbolsOf(loaded)?.imports.some(isTypeinfo) === true;
}
