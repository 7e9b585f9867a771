import { memoize } from '../../../base/memoize';
import { dirname, resolvePath } from '../../../base/paths';
import type { FileSystem } from '../../io/interfaces';
import { optionalText } from '../../io/text';
import type { DeviceCompile } from './device-compile';

/** Bounds the search in a large project. */
const MOST_FILES_READ = 3_000;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\r\n]+)/gm;

function includeFolders({ args, directory }: DeviceCompile): string[] {
  return args
    .flatMap((word, index) => {
      const joined = /^-(?:I|iquote|isystem)(.*)/.exec(word)?.[1];
      return joined === '' ? (args[index + 1] ?? []) : (joined ?? []);
    })
    .map((folder) => resolvePath(directory, folder));
}

/** The compiles that reach a header through the fewest `#include`s. Conditions and macros are not followed. */
export function includersOf(
  files: FileSystem,
  header: string,
  compiles: readonly DeviceCompile[],
  isOwn: (path: string) => boolean,
): DeviceCompile[] {
  let read = 0;
  const realPath = memoize((path: string) => files.realPath(path));
  const namesIn = memoize((path: string) => {
    const text = ++read > MOST_FILES_READ ? '' : (optionalText(files, path) ?? '');
    return Array.from(text.replace(/\/\*[^]*?\*\//g, '').matchAll(INCLUDE), ([, name = '']) => name);
  });
  const wanted = realPath(header);
  const searches = compiles.map((compile) => ({
    compile,
    folders: includeFolders(compile),
    seen: new Set<string>(),
    last: [compile.source],
  }));
  while (searches.some(({ last }) => last.length > 0)) {
    for (const search of searches) {
      const included = search.last.flatMap((path) =>
        namesIn(path).flatMap((name) => {
          const folder = [dirname(path), ...search.folders].find((each) => realPath(resolvePath(each, name)));
          return (folder && realPath(resolvePath(folder, name))) ?? [];
        }),
      );
      search.last = [...new Set(included)].filter((path) => !search.seen.has(path) && (path === wanted || isOwn(path)));
      for (const path of search.last) search.seen.add(path);
    }
    const found = searches.filter(({ seen }) => wanted !== undefined && seen.has(wanted));
    if (found.length > 0) return found.map(({ compile }) => compile);
  }
  return [];
}
