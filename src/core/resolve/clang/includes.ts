import { splitPathList } from '../../machine/search';
import { append, type Candidate, flagCandidate, under } from '../search';
import { type Driver, sysrootOf } from './roots';

/** A folder in which `#include <…>` looks. */
export interface IncludeFolder extends Candidate {
  /** `user` is -I and CPATH, and `default` the folders that clang has by itself. */
  readonly group: 'user' | 'system' | 'default' | 'after';
}

const DEFAULT_FOLDERS = ['/usr/local/include', '/usr/include/x86_64-linux-gnu', '/include', '/usr/include'];

/** In the order of clang's groups, with repeats. `root` is the HIP root, whose folder comes after the system's. */
export function includeFolders(driver: Driver, root: Candidate | undefined): IncludeFolder[] {
  const { search, device } = driver;
  const sysroot = sysrootOf(driver);
  const flags = (pattern: RegExp): Candidate[] =>
    device.options.flatMap(({ text, nextWord = '', cause }) => {
      const [, flag, value] = pattern.exec(text) ?? [];
      if (flag === undefined) return [];
      const folder = value || nextWord;
      const setting = flagCandidate(flag, sysroot && flag === '-I' ? folder.replace(/^=/, sysroot) : folder);
      return cause ? { source: flag, ...cause, text: setting.text, derived: true } : setting;
    });
  const variable = (name: string): Candidate[] => {
    if (search.request.env.get(name).state === 'unknown') search.variable('headers', name);
    const setting = search.peek(name);
    const items = setting?.text ? splitPathList(setting.text) : [];
    return items.flatMap((text) => (setting && text ? { ...setting, text } : []));
  };
  const hasDefaults = search.machine.platform !== 'windows' && !device.has('-nostdinc', '-nostdlibinc');
  const groups: [IncludeFolder['group'], Candidate[]][] = [
    ['user', [...flags(/^(-I|--include-directory(?==|$))(?: |(?<=y)=)?(.*)/s), ...variable('CPATH')]],
    ['system', flags(/^(-isystem)(?!-after) ?(.*)/s)],
    ['system', [...flags(/^(-cxx-isystem) ?(.*)/s), ...variable('CPLUS_INCLUDE_PATH')]],
    [
      'default',
      hasDefaults ? DEFAULT_FOLDERS.map((path) => ({ source: 'a system folder', text: sysroot + path })) : [],
    ],
    ['after', [...(root ? [under(root, 'include')] : []), ...flags(/^(-idirafter) ?(.*)/s)]],
  ];
  return groups.flatMap(([group, folders]) => folders.map((folder) => ({ ...folder, group })));
}

/** Clang drops a -I that names a folder of a later group, so `-I$ROCM_PATH/include` does not come first. */
export function isDropped(driver: Driver, folder: IncludeFolder, all: readonly IncludeFolder[]): boolean {
  const real = folder.group === 'user' ? realFolder(driver, folder.text) : undefined;
  return real !== undefined && all.some(({ group, text }) => group !== 'user' && realFolder(driver, text) === real);
}

export function realFolder({ search }: Driver, folder: string): string | undefined {
  return search.files.realPath(search.absolute(folder));
}

export function holdsHip({ search }: Driver, folder: string): boolean {
  return search.kind(append(folder, 'hip/hip_runtime.h')) === 'file';
}

/** The folder whose hip/hip_runtime.h is taken. */
export function takenFolder(driver: Driver, all: readonly IncludeFolder[]): IncludeFolder | undefined {
  return all.find((folder) => holdsHip(driver, folder.text) && !isDropped(driver, folder, all));
}

/** The flag with which hipcc and HIP's CMake targets name a root's headers. Both leave /usr/include out. */
export function systemInclude(root: string | undefined): string[] {
  return root && root !== '/usr' ? [`-isystem${append(root, 'include')}`] : [];
}
