import { dirname, join, resolvePath } from '../../../base/paths';
import { compareVersions } from '../../../base/versions';
import { decidedText } from '../../config/languages/cmake/graph/conditions';
import type { Call } from '../../config/languages/cmake/graph/graph';
import { impliedItem, type Item, textOf, unknownItem } from '../../config/languages/cmake/graph/items';
import type { WalkState } from '../../config/languages/cmake/graph/walk';
import {
  accepts,
  configIn,
  configsUnder,
  type LlvmPackage,
  type PackageFiles,
  readLlvmPackage,
  type VersionRequest,
} from './llvm-package';

/** A folder that `find_package` searches. */
interface SearchFolder {
  /** The variable or keyword that gives it. Undefined for the system's folders. */
  readonly source: string | undefined;
  readonly item: Item;
  /** Whether the file must lie in the folder itself. */
  readonly isExact?: boolean;
  /** Where the item leads to MLIR or its like: the folder of the LLVM beside that. */
  readonly beside?: string;
}

export interface FoundLlvm extends SearchFolder {
  readonly llvm: LlvmPackage;
}

export interface LlvmSearch {
  readonly call: Call;
  readonly request: VersionRequest | undefined;
  /** `unknown`: the search comes to a folder or a choice that we cannot see. */
  readonly found: FoundLlvm | 'none' | 'unknown';
  /** Those of another version that it passes over. */
  readonly refused: readonly FoundLlvm[];
}

/** Each of these looks for the LLVM beside it. */
export const LLVM_PACKAGES: readonly string[] = ['LLVM', 'MLIR', 'Clang', 'LLD'];
const SYSTEM_PREFIXES = ['/usr/local', '/usr', '/opt'];
const ROOTS = ['CMAKE_FIND_ROOT_PATH', 'CMAKE_SYSROOT'];
const KEYWORD = /^[A-Z_]+$/;

/** Follows `find_package` of one of `LLVM_PACKAGES`, in the order of CMake 3.25. */
export function findLlvm(files: PackageFiles, call: Call, state: WalkState): LlvmSearch {
  const words = call.items.map(({ value }) => value.text);
  const [name = '', second = ''] = words;
  const isOwnModule = (state.variable('CMAKE_MODULE_PATH')?.items ?? []).some(({ value }) =>
    files.list(resolvePath(call.directory.folder, value.text)).includes(`Find${name}.cmake`),
  );
  const unknown: LlvmSearch = { call, request: undefined, found: 'unknown', refused: [] };
  const isConfig = words.some((word) => /^(?:CONFIG|NO_MODULE|HINTS|PATHS)$/.test(word));
  if ((isOwnModule && !isConfig) || words.some((word) => /^(?:NAMES|CONFIGS|PATH_SUFFIXES|MODULE)$/.test(word)))
    return unknown;
  if (call.items[1] && textOf(call.items[1]) === undefined) return unknown;
  const folders = foldersOf(name, call, state);
  if (name === 'LLVM') {
    const request = /^\d/.test(second) ? { version: second, exact: words.includes('EXACT') } : undefined;
    return { call, request, ...search(files, call, folders, (llvm) => !request || accepts(files, llvm, request)) };
  }
  for (const folder of folders) {
    const [config, other] = configsAt(files, call, name, folder) ?? [undefined, 'unseen'];
    if (other !== undefined || (config && /^\d/.test(second))) break;
    if (!config) continue;
    // It asks for the very version that it was built with, and hints at its neighbour.
    const own = /set\s*\(\s*LLVM_VERSION\s+"?([\d.]+)/.exec(files.read(config) ?? '')?.[1];
    const hint = { ...folder, beside: join(dirname(dirname(config)), 'llvm') };
    const fits = ({ version }: LlvmPackage): boolean => !own || !version || compareVersions(version, own) === 0;
    const inner = foldersOf('LLVM', { ...call, items: [] }, state, [hint]);
    return { ...unknown, found: search(files, call, inner, fits).found };
  }
  return unknown;
}

function foldersOf(
  name: string,
  call: Call,
  { variable }: WalkState,
  hints: readonly SearchFolder[] = [],
): SearchFolder[] {
  const of = (source: string, isExact = false): SearchFolder[] => {
    const contents = variable(source);
    const items = contents?.exact ? contents.items : [unknownItem(call.at)];
    const isEnvironment = source.startsWith('ENV{');
    return items
      .flatMap((item) => (isEnvironment ? item.value.split(':').map((value) => ({ ...item, value })) : item))
      .filter(({ value }) => value.text !== '' && !value.text.endsWith('-NOTFOUND'))
      .map((item) => ({ source: isEnvironment ? source.slice(4, -1) : source, item, isExact }));
  };
  const after = (keyword: string): SearchFolder[] => {
    const start = call.items.findIndex(({ value }) => value.text === keyword) + 1;
    const rest = start === 0 ? [] : call.items.slice(start);
    const end = rest.findIndex(({ value }) => KEYWORD.test(value.text) && value.text !== 'ENV');
    return rest.slice(0, end < 0 ? undefined : end).flatMap((item, index, all) => {
      if (item.value.text === 'ENV') return [];
      return all[index - 1]?.value.text === 'ENV' ? of(`ENV{${item.value.text}}`) : { source: keyword, item };
    });
  };
  const unless = (keyword: string, folders: SearchFolder[]): SearchFolder[] =>
    call.items.some(({ value }) => value.text === keyword || value.text === 'NO_DEFAULT_PATH') ? [] : folders;
  // Policy CMP0074.
  const readsRoot = compareVersions(decidedText(variable('CMAKE_POLICY_VERSION')) ?? '0', '3.12') >= 0;
  const system = SYSTEM_PREFIXES.map((path) => ({ source: undefined, item: impliedItem(path, call.at) }));
  // A toolchain file may move the rest of the search under another root.
  const isMoved = ROOTS.some((root) => variable(root)?.items.length);
  return [
    ...of(`${name}_DIR`, true),
    ...(isMoved ? [{ source: undefined, item: unknownItem(call.at) }] : []),
    ...unless('NO_PACKAGE_ROOT_PATH', readsRoot ? [...of(`${name}_ROOT`), ...of(`ENV{${name}_ROOT}`)] : []),
    ...unless('NO_CMAKE_PATH', of('CMAKE_PREFIX_PATH')),
    ...unless('NO_CMAKE_ENVIRONMENT_PATH', [...of(`ENV{${name}_DIR}`), ...of('ENV{CMAKE_PREFIX_PATH}')]),
    ...hints,
    ...after('HINTS'),
    ...unless('NO_SYSTEM_ENVIRONMENT_PATH', of('ENV{PATH}')),
    ...unless('NO_CMAKE_SYSTEM_PATH', system),
    ...after('PATHS'),
  ];
}

/** Undefined where they cannot be seen. */
function configsAt(
  files: PackageFiles,
  call: Call,
  name: string,
  { source, item, isExact, beside }: SearchFolder,
): string[] | undefined {
  const written = beside ?? textOf(item);
  const path =
    written && resolvePath(call.directory.folder, source === 'PATH' ? written.replace(/\/s?bin\/?$/, '/') : written);
  if (!path || written.startsWith('~') || !files.sees(path)) return undefined;
  return isExact || beside ? [configIn(files, name, path) ?? []].flat() : configsUnder(files, name, path);
}

function search(
  files: PackageFiles,
  call: Call,
  folders: readonly SearchFolder[],
  fits: (llvm: LlvmPackage) => boolean | undefined,
): Pick<LlvmSearch, 'found' | 'refused'> {
  const refused: FoundLlvm[] = [];
  for (const folder of folders) {
    const configs = configsAt(files, call, 'LLVM', folder);
    const accepted: LlvmPackage[] = [];
    for (const config of configs ?? []) {
      const llvm = readLlvmPackage(files, config);
      const verdict = llvm && fits(llvm);
      if (verdict === undefined || !llvm) return { found: 'unknown', refused: [] };
      if (verdict) accepted.push(llvm);
      else refused.push({ ...folder, llvm });
    }
    const [llvm] = accepted;
    if (!configs) return { found: 'unknown', refused };
    if (!llvm) continue;
    // Among several under one prefix, CMake takes whichever the folder lists first.
    const isClear = accepted.every(({ version, hasRtti }) => version === llvm.version && hasRtti === llvm.hasRtti);
    return isClear ? { found: { ...folder, llvm }, refused } : { found: 'unknown', refused: [] };
  }
  return { found: 'none', refused };
}
