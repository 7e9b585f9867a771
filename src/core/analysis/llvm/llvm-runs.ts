import { dirname, isInside, join, resolvePath } from '../../../base/paths';
import { CMAKE_CACHE } from '../../build/read-build';
import type { Env, Facts, Scope } from '../../config/facts/facts';
import { HOLE, Value } from '../../config/facts/value';
import type { RuleContext } from '../context';
import { derived } from '../derived';
import { factsOfNeighbour } from '../hip-builds/neighbours';
import { type BuildRun, runOfCMake, runOfCommand, runsOfInstall } from '../projects/build-runs';
import { foldersAbove, isReadme, neighboursOf } from '../surroundings';
import { placeOf } from '../values';
import { LLVM_PACKAGES } from './find-llvm';
import { withLlvmConfig } from './llvm-config';
import { configsUnder } from './llvm-package';
import { followLlvmProject, type Given, type LlvmProject, type LlvmRun, SELECTING_VARIABLES } from './llvm-project';
import { packageFilesOf } from './package-files';

/** The part of a run that no machine changes. */
interface WrittenRun {
  readonly script: Facts;
  readonly listFile: string;
  readonly options: readonly (Given & { readonly name: string })[];
  readonly env: Env;
  readonly scope: Scope;
  readonly complete: boolean;
  readonly cacheFiles?: readonly string[];
}

interface OwnProject {
  readonly listFile: string;
  readonly runs: readonly WrittenRun[];
  /** Whether the scripts around it speak of an LLVM or its flags, perhaps in a run that we cannot follow. */
  readonly mayChooseLlvm: boolean;
}

const MAX_RUNS = 8;
const UNKNOWN_ITEM = new RegExp(`(?<=^|:)${HOLE}(?=:|$)`, 'g');
const MAY_CONFIGURE = /\bcmake\b|CMAKE_|cacheVariables|(?:LLVM|MLIR|Clang)_(?:DIR|ROOT)/;

/** The projects that a script or preset gives an LLVM; for CMake code that looks for one, its own project. */
export function llvmProjectsOf(context: RuleContext): LlvmProject[] {
  const { facts } = context;
  const finds = facts.writtenCalls.some(
    ({ name, args, at }) =>
      name === 'find_package' && at.file === facts.file && LLVM_PACKAGES.includes(args[0]?.text.text ?? ''),
  );
  const runs = finds
    ? runsOfOwnProject(context)
    : runsInFile(context)
        .map((run) => toRun(context, run))
        .filter(leadsToLlvm);
  return runs.slice(0, MAX_RUNS).flatMap((run) => followLlvmProject(run) ?? []);
}

/** Spares every other project the walk. */
function leadsToLlvm({ given, files, cacheFiles = [] }: LlvmRun): boolean {
  if (cacheFiles.length > 0) return true;
  return [...given].some(([name, { value, at }]) => {
    if (/LLVM|MLIR|Clang|CMAKE_TOOLCHAIN_FILE/.test(name)) return true;
    // The project may take its LLVM from a variable of its own.
    const folders = at ? value.text.split(/[:;]/) : [];
    return folders.some(
      (folder) => folder.startsWith('/') && files.sees(folder) && configsUnder(files, 'LLVM', folder).length > 0,
    );
  });
}

/** The top CMakeLists.txt above a file, and how the scripts and presets around that configure it. */
const ownProjectOf = derived((context: RuleContext): OwnProject | undefined => {
  const { facts, workspace } = context;
  const listFile = foldersAbove(context, facts.file)
    .map((folder) => join(folder, 'CMakeLists.txt'))
    .findLast((file) => /^\s*project\s*\(/im.test(workspace.read(file) ?? ''));
  if (!listFile) return undefined;
  const scripts = neighboursOf(context, { file: listFile, traits: new Map() })
    .filter((file) => !isReadme(file) && !/CMake(?:Lists|Cache)\.txt$|\.cmake$/.test(file))
    .map((file) => ({ file, text: workspace.read(file) ?? '' }))
    .filter(({ text }) => MAY_CONFIGURE.test(text))
    .slice(0, MAX_RUNS);
  return {
    listFile,
    runs: scripts
      .flatMap((script) => factsOfNeighbour(context, script) ?? [])
      .flatMap((script) => runsIn(context, script))
      .filter((run) => run.listFile === listFile),
    mayChooseLlvm: scripts.some(({ text }) => /LLVM_|PREFIX_PATH|rtti/.test(text)),
  };
});

/** Those of the scripts and presets around it; where there are none, one with no options. */
function runsOfOwnProject(context: RuleContext): LlvmRun[] {
  const { facts, workspace } = context;
  const project = ownProjectOf(context);
  if (!project) return [];
  const { listFile, runs, mayChooseLlvm } = project;
  const scope = facts.cmakeRuns[0]?.scope;
  if (runs.length > 0 || !scope || mayChooseLlvm) return runs.map((run) => toRun(context, run));
  const folder = dirname(listFile);
  // The audit answers for a build, which knows the options that it was given.
  const isBuilt = workspace
    .list(folder)
    .some((name) => /^LLVM_DIR:\w+=\//m.test(workspace.read(join(folder, name, CMAKE_CACHE)) ?? ''));
  if (isBuilt) return [];
  return [
    toRun(context, {
      script: facts,
      listFile,
      options: [],
      env: { bindings: new Map(), opaque: false },
      scope,
      complete: false,
    }),
  ];
}

const runsInFile = derived((context: RuleContext): WrittenRun[] => runsIn(context, context.facts));

function runsIn(context: RuleContext, script: Facts): WrittenRun[] {
  if (script.writtenCalls.length > 0) return [];
  const byCMake = script.cmakeRuns.flatMap((run): WrittenRun[] => {
    const { command, configures, variables, env, scope } = run;
    const parsed = runOfCMake(run);
    const listFile = command ? (parsed?.listFile ?? listFileIn(context, parsed?.folder)) : run.listFile;
    // A preset is judged in its own file.
    if (!listFile || configures?.preset !== undefined) return [];
    const toolchain = configures?.toolchain ?? run.toolchainFile;
    const options = [
      ...(toolchain ? [{ name: 'CMAKE_TOOLCHAIN_FILE', value: toolchain }] : []),
      ...[...variables.values()].map((each) => ({ name: each.name, value: each.value, at: placeOf(each) })),
    ];
    const cacheFiles = configures?.cacheFiles.map((path) => resolvePath(command?.cwd ?? `/${HOLE}`, path));
    return [{ script, listFile, options, env, scope, complete: parsed?.complete ?? true, cacheFiles }];
  });
  const mayBuild = script.assignments.some(({ name }) => /LLVM|MLIR|Clang|CMAKE_/.test(name));
  const byPip = mayBuild
    ? [...script.pythonSteps.flatMap(runsOfInstall), ...script.commands.flatMap((each) => runOfCommand(each) ?? [])]
    : [];
  return [...byCMake, ...byPip.flatMap((run) => ofPythonBuild(context, script, run))].filter(
    ({ scope }) => !scope.site.windows,
  );
}

function listFileIn({ root, workspace }: RuleContext, folder: string | undefined): string | undefined {
  const isThere = folder && isInside(root, folder) && workspace.list(folder).includes('CMakeLists.txt');
  return isThere ? join(folder, 'CMakeLists.txt') : undefined;
}

function ofPythonBuild(
  context: RuleContext,
  script: Facts,
  { tool, folder, options, ...rest }: BuildRun,
): WrittenRun[] {
  const listFile = tool === 'python' ? listFileIn(context, folder) : undefined;
  if (!listFile) return [];
  const given = [...options.values()].map(({ name, nameAt, value }) => ({ name, value, at: value.editable ?? nameAt }));
  // A setup script may pass options of its own.
  const complete = rest.complete && !context.workspace.list(dirname(listFile)).includes('setup.py');
  return [{ ...rest, script, listFile, options: given, complete }];
}

function toRun(
  context: RuleContext,
  { script, listFile, options, env, scope, complete, cacheFiles }: WrittenRun,
): LlvmRun {
  const { workspace } = context;
  const machine = context.machineFor(scope);
  const given = new Map<string, Given>(options.map((option) => [option.name, option]));
  const nowhere = { file: listFile, start: 0, end: 0 };
  for (const name of new Set([...env.bindings.keys(), ...SELECTING_VARIABLES, 'PATH'])) {
    const binding = env.bindings.get(name);
    const inherited = env.opaque && name.endsWith('PATH') ? HOLE : machine?.env[name];
    // In a search path, an item that is wholly unknown is taken for what was inherited.
    const isList = name.endsWith('PATH') && binding?.value?.text !== HOLE;
    const written = isList ? binding?.value?.replace(UNKNOWN_ITEM, () => inherited ?? '') : binding?.value;
    if (written) given.set(`ENV{${name}}`, { value: written, at: binding?.assignment && placeOf(binding.assignment) });
    else if (!binding && inherited !== undefined)
      given.set(`ENV{${name}}`, { value: Value.implied(inherited, nowhere) });
  }
  for (const [name, { value, at }] of given)
    if (value.known === undefined && /_(?:DIR|ROOT|PREFIX_PATH)\b/.test(name))
      given.set(name, { value: withLlvmConfig(value, script, machine), at });
  const flags = given.get('CMAKE_CXX_FLAGS') ?? given.get('ENV{CXXFLAGS}');
  if (flags) given.set('CMAKE_CXX_FLAGS', flags);
  const files = packageFilesOf(context, script, scope);
  const isPartial = !complete || flags?.value.text.includes(HOLE) === true;
  const hidesFlags = isPartial && script.writtenCalls.length === 0 && speaksOfRtti(script);
  return { listFile, given, files, workspace, isCertain: complete, hidesFlags, cacheFiles };
}

const speaksOfRtti = derived(({ assignments, commands }): boolean =>
  [...assignments, ...commands.flatMap(({ words }) => words)].some(({ value }) =>
    /no-rtti|-rtti$|--cxxflags/.test(value.text),
  ),
);
