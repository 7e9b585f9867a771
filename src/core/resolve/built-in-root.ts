import { basename, dirname, join } from '../../base/paths';
import { MLIR_TOOLS } from '../knowledge/tables/toolchain';
import { DEFAULT_ROOT } from '../machine/installs';
import { LIBLLVM, type Loaded, Loader } from '../machine/loader/loader';
import { foldersOf, newestFirst } from '../machine/search';
import type { Candidate, Search } from './search';

/** The program or library from which a tool starts, or why there is none to read. */
export type MlirFile = { readonly path: string; readonly libraryPath?: string } | { readonly lacking: string };

type Reading = { readonly path: string; readonly holder: Loaded; readonly file: string } | { readonly why: string };

const SOURCE = 'the default built into MLIR';

/** The file of a Python package that holds its MLIR, or loads it. */
export function mlirOfPackage(search: Search, name: string, folder: string | undefined): MlirFile {
  if (folder === undefined) return { lacking: `the ${name} package is not found` };
  const library = join(folder, MLIR_TOOLS.find((tool) => tool.name === name)?.library ?? '');
  // The extension modules ask for the name that has a version.
  const path = [...newestFirst(search.files, dirname(library), `${basename(library)}.`), library].find(
    (file) => search.files.kind(file) === 'file',
  );
  return path === undefined ? { lacking: `${library} is not found` } : { path };
}

/** The root that MLIR takes when nothing names one. It is fixed when LLVM is built, so it is read from the code. */
export function builtInRoot(search: Search, start: MlirFile): Candidate {
  const reading = 'lacking' in start ? { why: start.lacking } : read(search, start.path, start.libraryPath);
  if ('why' in reading) {
    const fallback = { source: SOURCE, text: DEFAULT_ROOT };
    search.assume(`MLIR's built-in ROCm path cannot be read, as ${reading.why}; ${DEFAULT_ROOT} is assumed.`);
    search.note('root', fallback, 'assumed', `it is fixed when LLVM is built, and cannot be read, as ${reading.why}`);
    return fallback;
  }
  const { path, holder, file } = reading;
  const by = holder.found?.by;
  const setting = by === 'LD_LIBRARY_PATH' ? search.peek(by) : undefined;
  if (by) search.choose('compiler', { ...setting, source: by, text: file }, 'the library that holds MLIR');
  const root = { source: SOURCE, text: path, builtInto: file };
  return search.choose('root', root, `${path ? '' : 'empty; '}read from ${file}`);
}

function read(search: Search, start: string, ownFolder?: string): Reading {
  const { machine, files, request } = search;
  const entry = request.env.get('LD_LIBRARY_PATH');
  const given = entry.state === 'set' ? entry.text.split(':').filter(Boolean) : [];
  const libraryPath = [ownFolder ?? [], ...given].flat().map((folder) => search.absolute(folder));
  const loader = new Loader(machine, {
    LD_LIBRARY_PATH: libraryPath.join(':'),
    LD_PRELOAD: search.peek('LD_PRELOAD')?.text,
  });
  const isPathKnown = entry.state !== 'unknown' && foldersOf(libraryPath.join(':')).length === libraryPath.length;
  // The first definition in load order is the one that is called.
  for (const loaded of loader.atStart(start)) {
    const { name, found } = loaded;
    if (!found && /mlir/i.test(name)) return { why: `${name} is not found on ${machine.label}` };
    if (!found || LIBLLVM.test(name)) continue;
    const file = found.library.path;
    const facts = files.describeMlirRoot(file);
    if (!facts)
      return { why: machine.kind === 'profile' ? `the profile does not record ${file}` : `${file} cannot be opened` };
    if (facts.unreadable) return { why: `${file} ${facts.unreadable}` };
    if (facts.path === undefined) continue;
    const mayBeAnother = !isPathKnown || libraryPath.some((folder) => files.kind(join(folder, name)) === 'unknown');
    if (found.by?.startsWith('assumed') || (found.by && found.by !== 'RPATH' && mayBeAnother))
      search.assume(`The loader is assumed to take ${file}; LD_LIBRARY_PATH decides.`);
    return { path: facts.path, holder: loaded, file };
  }
  return { why: `neither ${start} nor a library that it loads shows it` };
}
