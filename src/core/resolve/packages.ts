import { join } from '../../base/paths';
import { activatedSitePackages, packageFolders } from '../machine/python';
import type { Library } from './resolution';
import type { Search } from './search';

/** The folder of the Python package that `import name` would load. */
export function findPackage(search: Search, name: string): string | undefined {
  const { files, machine, request } = search;
  const folders =
    request.pythonPrefix === undefined
      ? [...activatedSitePackages(files, request.env), ...machine.sitePackages]
      : [...search.folders('PYTHONPATH').map(({ text }) => text), ...packageFolders(files, request.pythonPrefix)];
  const found = folders.map((folder) => join(folder, name)).find((path) => files.kind(path) === 'directory');
  if (found) search.choose('compiler', { source: `the ${name} package`, text: found });
  else
    search.note('compiler', { source: `the ${name} package`, text: '' }, 'rejected', `not found on ${machine.label}`);
  return found;
}

/** For a framework that brings its own device libraries, and so has none without its package. */
export function failWithoutPackage(search: Search, title: string, name: string): void {
  search.doubt();
  search.fail(
    'compiler',
    `${title} is not installed in a Python environment of ${search.machine.label}. Activate the one that has ${name}.`,
  );
}

export function bundledLibraries(search: Search, title: string, folder: string, names: readonly string[]): Library[] {
  search.choose('libraries', { source: `bundled with ${title}`, text: folder });
  return names.map((name) => {
    const path = join(folder, `${name}.bc`);
    if (search.kind(path) === 'file') return search.library(path, 'bundled');
    if (name.startsWith('oclc_isa_')) {
      search.fail('isa', `${title} bundles no ${name}.bc, so this release cannot compile for ${search.target}.`, {
        path,
      });
    } else {
      search.fail('libraries', `${title} links its own ${path}, which is missing. Install the package again.`, {
        path,
      });
    }
    return search.library(path, 'bundled');
  });
}
