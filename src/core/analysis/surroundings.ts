import { basename, dirname, isInside, join } from '../../base/paths';
import type { FileContext } from './context';
import type { Facts } from '../config/facts/facts';
import { formatOfPath } from '../config/formats';
import { isConfiguration } from '../config/formats/format';
import { ENVIRONMENT_NAMES, type InstalledPython, readInstalled, sitePackagesOf } from '../packages/installed';

const MAX_NEIGHBOURS = 300;
const SCRIPT_FOLDER =
  /script|docker|deploy|install|setup|requirements|container|common|^(?:bin|src|app)$|^docs?$|rocm|amd/i;
const README = /^(?:readme|install)[^/]*\.(?:md|rst|txt|adoc)$/i;

type Place = Pick<FileContext, 'root' | 'workspace'>;

/** A file's folder, and each above it up to the root. */
export function foldersAbove({ root }: Place, file: string): string[] {
  const folders = [dirname(file)];
  for (let folder = dirname(file); folder !== root && isInside(root, folder);) folders.push((folder = dirname(folder)));
  return folders;
}

/** The configuration and READMEs beside a file, above it, and in the folders of scripts there. */
export function neighboursOf(place: Place, { file, traits }: Pick<Facts, 'file' | 'traits'>): string[] {
  const pathsIn = (folder: string): string[] => place.workspace.list(folder).map((name) => join(folder, name));
  const near = foldersAbove(place, file).flatMap(pathsIn);
  const below = near
    .filter((path) => !basename(path).includes('.') && SCRIPT_FOLDER.test(basename(path)))
    .flatMap(pathsIn);
  const isRead = (path: string): boolean =>
    README.test(basename(path)) || (isConfiguration(formatOfPath(path)) && !path.endsWith('.lock'));
  return [...new Set([...near, ...below])]
    .filter((path) => path !== file && (!traits.has(path) || path.endsWith('.toml')) && isRead(path))
    .slice(0, MAX_NEIGHBOURS);
}

export function isReadme(path: string): boolean {
  return README.test(basename(path));
}

export function environmentAt({ workspace }: Place, prefix: string): InstalledPython | undefined {
  const sitePackages = sitePackagesOf(workspace, prefix);
  return sitePackages === undefined ? undefined : readInstalled(workspace, sitePackages);
}

/** The environment of the project that a file belongs to. */
export function environmentNear(place: Place, file: string): InstalledPython | undefined {
  for (const folder of foldersAbove(place, file)) {
    const names = place.workspace.list(folder);
    for (const name of ENVIRONMENT_NAMES.filter((each) => names.includes(each.split('/')[0] ?? ''))) {
      const found = environmentAt(place, join(folder, name));
      if (found) return found;
    }
  }
  return undefined;
}
