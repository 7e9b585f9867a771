import picomatch from 'picomatch';
import { basename, dirname, join, resolvePath } from '../../../base/paths';
import type { MachineFiles } from '../machine';
import { libraryFolders } from '../search';

/** What distributions build into their loaders. */
export const DEFAULT_FOLDERS = ['/', '/usr'].flatMap(libraryFolders);

/** The folders from which ldconfig fills the loader's cache, in order. */
export function configuredFolders(files: MachineFiles, path = '/etc/ld.so.conf', seen = new Set<string>()): string[] {
  if (seen.has(path)) return [];
  seen.add(path);
  const lines = (files.readText(path) ?? '').split('\n').map((line) => line.replace(/#.*/, '').trim());
  return lines.flatMap((line) => {
    if (!/^include\s/.test(line)) return line.startsWith('/') ? [line] : [];
    const patterns = line.split(/\s+/).slice(1);
    return patterns
      .flatMap((pattern) => matchingFiles(files, resolvePath(dirname(path), pattern)))
      .flatMap((included) => configuredFolders(files, included, seen));
  });
}

function matchingFiles(files: MachineFiles, pattern: string): string[] {
  const folder = dirname(pattern);
  const names = (files.list(folder) ?? []).filter((name) => picomatch.isMatch(name, basename(pattern) || '*'));
  return names.map((name) => join(folder, name));
}
