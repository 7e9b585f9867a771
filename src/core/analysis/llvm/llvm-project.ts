import { dirname, join, resolvePath } from '../../../base/paths';
import type { Span } from '../../../base/span';
import type { Value } from '../../config/facts/value';
import { decidedText, isOn } from '../../config/languages/cmake/graph/conditions';
import type { Call, CMakeGraph } from '../../config/languages/cmake/graph/graph';
import { impliedItem, implies, isDoubtful } from '../../config/languages/cmake/graph/items';
import { observeGraph, type WalkState } from '../../config/languages/cmake/graph/walk';
import type { FolderReader } from '../../io/interfaces';
import { findLlvm, type FoundLlvm, LLVM_PACKAGES, type LlvmSearch } from './find-llvm';
import { type PackageFiles, readLlvmPackage } from './llvm-package';

/** A value that a configure run starts with. One that is not written in a file to change has no place. */
export interface Given {
  readonly value: Value;
  readonly at?: Span;
}

/** One way in which a CMake project is configured. */
export interface LlvmRun {
  readonly listFile: string;
  /** By name; that of a variable of the environment is `ENV{NAME}`. */
  readonly given: ReadonlyMap<string, Given>;
  readonly files: PackageFiles;
  readonly workspace: FolderReader;
  /** False when options that we do not see may choose another LLVM. */
  readonly isCertain: boolean;
  /** Whether flags that we do not see may turn RTTI off. */
  readonly hidesFlags?: boolean;
  /** The files of `cmake -C`. */
  readonly cacheFiles?: readonly string[];
  readonly buildFolder?: string;
  /** Of a configured build: the folder of the LLVMConfig.cmake that CMake read, as its generator recorded it. */
  readonly loaded?: Value;
}

/** A call that leaves the RTTI flag of a target to LLVM's own CMake code. */
export interface ManagedCall {
  readonly call: Call;
  /** The variable that turns RTTI on all the same, and where it is set. */
  readonly forcedBy?: { readonly name: string; readonly at: Span };
}

/** A project that takes an LLVM, as one run configures it. */
export interface LlvmProject {
  readonly run: LlvmRun;
  readonly graph: CMakeGraph | undefined;
  /** The search that decides. */
  readonly search: LlvmSearch;
  /** The first error that the project itself raises about its LLVM, with the test that leads there. */
  readonly stop?: { readonly about: 'rtti' | 'version' | 'found'; readonly at: Span; readonly message: string };
  readonly managed: readonly ManagedCall[];
}

export const SELECTING_VARIABLES = [
  'CMAKE_PREFIX_PATH',
  ...LLVM_PACKAGES.flatMap((name) => [`${name}_DIR`, `${name}_ROOT`]),
];
const FORCES_RTTI = ['LLVM_REQUIRES_RTTI', 'LLVM_REQUIRES_EH', 'LLVM_ENABLE_RTTI'];
const LLVM_MODULE =
  /(?:^|\/)(?:Add(?:LLVM|MLIR\w*|Clang)|Handle(?:LLVM\w+)|TableGen|LLVM-Config|MLIRDetectPythonEnv)(?:\.cmake)?$/;
const MANAGES_FLAGS =
  /^(?:llvm_update_compile_flags|llvm_add_library|add_(?:llvm|mlir|clang)_\w*(?:library|executable|tool|plugin))$/;

/** Undefined for a project that does not look for an LLVM, or whose search meets none that anyone chose. */
export function followLlvmProject(run: LlvmRun): LlvmProject | undefined {
  const { listFile, workspace, files } = run;
  const managed: ManagedCall[] = [];
  let search: LlvmSearch | undefined;
  let stop: LlvmProject['stop'];
  let hasProject = false;
  let isToolchainRead = true;
  const observe = (call: Call, state: WalkState): boolean => {
    // Spares the walk of the project's other folders.
    if (search && !isFruitless(search) && !meetsChosenLlvm(search)) return true;
    const { name, items } = call;
    const [first = '', second = ''] = items.map(({ value }) => value.text);
    if (name === 'cmake_minimum_required' || (name === 'cmake_policy' && first === 'VERSION'))
      state.bind('CMAKE_POLICY_VERSION', [impliedItem(second.replace(/.*\.\.\./, ''), call.at)]);
    if (name === 'project' && !hasProject) {
      hasProject = true;
      isToolchainRead = readToolchain(call, state);
    }
    if (name === 'message' && search) stop ??= stopOf(call, state, search);
    if (MANAGES_FLAGS.test(name)) managed.push({ call, forcedBy: forcedRtti(state) });
    if (name === 'find_package' && LLVM_PACKAGES.includes(first) && !stop && (!search || isFruitless(search))) {
      search = withLoaded(run, findLlvm(files, call, state));
      bindFound(search, state);
    }
    return name === 'include' && LLVM_MODULE.test(first);
  };
  const unset = [...SELECTING_VARIABLES.flatMap((name) => [name, `ENV{${name}}`]), 'ENV{PATH}'];
  const given = new Map([...run.given].map(([name, { value }]) => [name, value]));
  const graph = observeGraph(
    { workspace, listFile, focus: dirname(listFile), given, unset, keepsDefaults: true, cacheFiles: run.cacheFiles },
    observe,
  );
  if (!search || !meetsChosenLlvm(search)) return undefined;
  const isRead = isToolchainRead && (run.cacheFiles ?? []).every((file) => workspace.read(file) !== undefined);
  // What is not read may set any flag, and unless a build has recorded the choice, select another LLVM.
  const followed = isRead ? run : { ...run, hidesFlags: true, isCertain: run.buildFolder !== undefined };
  return { run: followed, graph, search, stop, managed };
}

/** CMake reads it in the first `project()`. False when there is one that we cannot read. */
function readToolchain({ directory }: Call, { variable, readFile }: WalkState): boolean {
  const named = variable('CMAKE_TOOLCHAIN_FILE') ?? variable('ENV{CMAKE_TOOLCHAIN_FILE}');
  const path = named ? decidedText(named) : '';
  return path === '' || (path !== undefined && readFile(resolvePath(directory.folder, path)));
}

/** A build does not keep the environment that it was configured in, which the search may depend on. */
function withLoaded({ files, loaded }: LlvmRun, search: LlvmSearch): LlvmSearch {
  const { found, call } = search;
  if (!loaded || (typeof found === 'object' && found.isExact)) return search;
  const llvm = readLlvmPackage(files, join(loaded.text, 'LLVMConfig.cmake'));
  const item = { value: loaded, at: call.at, when: call.when };
  return llvm ? { ...search, found: { source: 'find_package', item, llvm }, refused: [] } : search;
}

export function isRequired({ items }: Call): boolean {
  return items.some(({ value }) => value.text === 'REQUIRED');
}

/** A project may try one version after another. */
function isFruitless({ found, call }: LlvmSearch): boolean {
  return found === 'none' && !isRequired(call);
}

function meetsChosenLlvm(search: LlvmSearch): boolean {
  return namedLlvm({ search }) !== undefined || search.refused.length > 0;
}

function bindFound({ found, call }: LlvmSearch, { bind }: WalkState): void {
  if (found === 'unknown') return;
  const set = (name: string, text: string): void => bind(name, [impliedItem(text, call.at)]);
  set('LLVM_FOUND', found === 'none' ? '0' : '1');
  if (found === 'none') return;
  for (const [name, text] of found.llvm.variables) set(name, text);
  // CMake sets these from the version file.
  if (found.llvm.version && !found.llvm.variables.has('LLVM_VERSION')) set('LLVM_VERSION', found.llvm.version);
}

function forcedRtti({ variable }: WalkState): ManagedCall['forcedBy'] {
  const name = FORCES_RTTI.find((each) => isOn(decidedText(variable(each)) ?? ''));
  const at = name && variable(name)?.items[0]?.at;
  return name && at ? { name, at } : undefined;
}

function stopOf({ when, items }: Call, { conditions }: WalkState, { call }: LlvmSearch): LlvmProject['stop'] {
  if (isDoubtful(when) || !implies(call.when, when)) return undefined;
  const message = items
    .slice(1)
    .map(({ value }) => value.text)
    .join('');
  const tests = [
    ['rtti', /LLVM_ENABLE_RTTI/],
    ['version', /LLVM_(?:PACKAGE_)?VERSION/],
    ['found', /LLVM_FOUND/],
  ] as const;
  for (const [about, pattern] of tests) {
    const test = conditions.find(({ args }) => args.some(({ text }) => pattern.test(text.text)));
    if (test) return { about, at: test.at, message };
  }
  return undefined;
}

/** The LLVM that it gets, unless that is only the system's: whoever configures it may well name another. */
export function namedLlvm({ search: { found } }: Pick<LlvmProject, 'search'>): FoundLlvm | undefined {
  return typeof found === 'object' && found.source !== undefined ? found : undefined;
}

/** Where a script, a preset or the project chooses this LLVM. Undefined when a build's cache or the machine does. */
export function placeOfChoice({ given, loaded }: LlvmRun, { item: { value, at } }: FoundLlvm): Span | undefined {
  if (value === loaded) return undefined;
  const sources = [...given.values()].filter(
    (each) => each.value.text.includes(value.text) && each.value.isFrom(value.at),
  );
  if (sources.length > 0) return sources[0]?.at && (value.editable ?? sources[0].at);
  return value.editable ?? at;
}
