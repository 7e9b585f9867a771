import { basename, dirname, join } from '../../../base/paths';
import type { Span } from '../../../base/span';
import { Value } from '../../config/facts/value';
import { decidedText, isOn } from '../../config/languages/cmake/graph/conditions';
import { variablesAfter } from '../../config/languages/cmake/graph/walk';
import type { FolderReader } from '../../io/interfaces';
import { libraryFolders } from '../../machine/search';

/** The files in which CMake looks for packages. */
export interface PackageFiles extends FolderReader {
  /** False where nothing is known of them. */
  sees(path: string): boolean;
}

/** An LLVM, as its LLVMConfig.cmake describes it. */
export interface LlvmPackage {
  readonly file: string;
  readonly version: string | undefined;
  readonly hasRtti: boolean | undefined;
  /** What a project gets of the variables that we ask about. */
  readonly variables: ReadonlyMap<string, string>;
  /** The line that sets a variable. */
  lineOf(name: string): Span;
}

export interface VersionRequest {
  readonly version: string;
  readonly exact: boolean;
}

const VARIABLES = [
  'PACKAGE_VERSION',
  'VERSION',
  'VERSION_MAJOR',
  'VERSION_MINOR',
  'VERSION_PATCH',
  'ENABLE_RTTI',
  'ENABLE_EH',
];

export function configIn(files: PackageFiles, name: string, folder: string): string | undefined {
  return files.list(folder).includes(`${name}Config.cmake`) ? join(folder, `${name}Config.cmake`) : undefined;
}

/** The configuration files that `find_package` meets under one prefix. */
export function configsUnder(files: PackageFiles, name: string, prefix: string): string[] {
  const named = (folder: string): string[] =>
    files.list(folder).flatMap((each) => (each.toLowerCase().startsWith(name.toLowerCase()) ? join(folder, each) : []));
  const withCMake = (folder: string): string[] => [folder, join(folder, 'cmake')];
  const roots = [prefix, ...named(prefix)];
  const libraries = roots.flatMap((root) => [...libraryFolders(root), join(root, 'share')]);
  return [
    ...roots.flatMap(withCMake),
    ...libraries.flatMap((folder) => [...named(join(folder, 'cmake')), ...named(folder).flatMap(withCMake)]),
  ].flatMap((folder) => configIn(files, name, folder) ?? []);
}

export function readLlvmPackage(files: PackageFiles, file: string): LlvmPackage | undefined {
  const text = files.read(file);
  if (text === undefined) return undefined;
  const variable = variablesAfter(file, text);
  const variables = new Map<string, string>();
  for (const name of VARIABLES.map((each) => `LLVM_${each}`)) {
    const value = decidedText(variable(name));
    if (value !== undefined) variables.set(name, value);
  }
  const rtti = variables.get('LLVM_ENABLE_RTTI');
  return {
    file,
    version: variables.get('LLVM_PACKAGE_VERSION') ?? variables.get('LLVM_VERSION_MAJOR'),
    hasRtti: rtti === undefined ? undefined : isOn(rtti),
    variables,
    lineOf(name) {
      const { index = 0, 0: line = '' } = new RegExp(String.raw`set\s*\(\s*${name}\b[^)]*\)`, 'i').exec(text) ?? {};
      return { file, start: index, end: index + line.length };
    },
  };
}

/** Asks the package's version file, as CMake does. Without one, it refuses every version. */
export function accepts(
  files: PackageFiles,
  llvm: LlvmPackage,
  { version, exact }: VersionRequest,
): boolean | undefined {
  const names = ['Version', '-version'].map((ending) => basename(llvm.file).replace('.cmake', `${ending}.cmake`));
  const name = names.find((each) => files.list(dirname(llvm.file)).includes(each));
  if (name === undefined) return false;
  const file = join(dirname(llvm.file), name);
  const text = files.read(file);
  if (text === undefined) return undefined;
  const [lowest = '', highest] = version.split('...');
  const [major = '', minor = '0', patch = '0'] = lowest.split('.');
  const given = Object.entries({
    PACKAGE_FIND_VERSION: lowest,
    PACKAGE_FIND_VERSION_MAJOR: major,
    PACKAGE_FIND_VERSION_MINOR: minor,
    PACKAGE_FIND_VERSION_PATCH: patch,
    PACKAGE_FIND_VERSION_RANGE: highest ? version : '',
    PACKAGE_VERSION_COMPATIBLE: 'FALSE',
    PACKAGE_VERSION_EXACT: 'FALSE',
  }).map(([key, value]) => [key, Value.implied(value, { file, start: 0, end: 0 })] as const);
  const variable = variablesAfter(file, text, new Map(given));
  const answer = decidedText(variable(exact ? 'PACKAGE_VERSION_EXACT' : 'PACKAGE_VERSION_COMPATIBLE'));
  if (answer !== undefined) return isOn(answer);
  // CMake's SameMajorVersion and SameMinorVersion files take the version apart with patterns.
  if (highest || !llvm.version || !text.includes('CVF_VERSION_MAJOR')) return undefined;
  return parseInt(llvm.version, 10) === Number(major) ? (text.includes('CVF_VERSION_MINOR') ? undefined : true) : false;
}
