import { basename, dirname, join } from '../../../base/paths';
import type { CMakeRun, Facts } from '../../config/facts/facts';
import { HOLE, type Value } from '../../config/facts/value';
import type { CMakeGraph } from '../../config/languages/cmake/graph/graph';
import { readGraph } from '../../config/languages/cmake/graph/walk';
import { mentionsRocm } from '../../knowledge/mentions';
import type { RuleContext } from '../context';
import { derived } from '../derived';
import { mayInheritCompiler } from './inherited-compiler';
import { foldersAbove } from '../surroundings';
import { factsOfNeighbour, neighboursIn } from './neighbours';

/** A CMake project as one run would configure it, or as any might. */
export interface Configuration {
  readonly graph: CMakeGraph;
  /** The folder whose targets and calls this check answers for. */
  readonly focus: string;
  readonly run: CMakeRun | undefined;
  /** Whether the run's options and environment are all in sight, or, with no run, nothing around names a compiler. */
  readonly isWhole: boolean;
  /** Whether some run of this project is known. */
  readonly hasRuns: boolean;
  /** Whether a run that names no C++ compiler may get one from its surroundings. */
  readonly inheritsCompiler?: boolean;
}

interface KnownRun {
  readonly run: CMakeRun;
  readonly script: Facts;
}

const MAX_RUNS = 4;
const NAMES_COMPILER = /hipcc|\bCXX\b|CXX_COMPILER|CXX_?FLAGS|toolchain|module load/i;
const MAY_HOLD_OPTIONS = new RegExp(
  `^(?:-D)?${HOLE}+(?:=|$)|^-C|^--(?:toolchain|preset)|TOOLCHAIN_FILE|PROJECT_INCLUDE`,
);

/** For a CMakeLists.txt, its project under the runs beside it; for a script or presets, the projects that they configure. */
export const configurationsOf = derived((context: RuleContext): Configuration[] => {
  const { facts } = context;
  if (basename(facts.file) === 'CMakeLists.txt') return ofListFile(context);
  return distinct(runsIn(facts)).flatMap((known) => configured(context, known, undefined) ?? []);
});

function runsIn(script: Facts): KnownRun[] {
  if (script.cmakeCalls.length > 0) return [];
  const isForNvidia = ({ variables, env }: CMakeRun): boolean =>
    [variables.get('HIP_PLATFORM'), variables.get('CMAKE_HIP_PLATFORM'), env.bindings.get('HIP_PLATFORM')].some(
      (each) => each?.value?.text.startsWith('nv'),
    );
  return script.cmakeRuns
    .filter((run) => run.listFile && !run.scope.site.windows && !isForNvidia(run))
    .map((run) => ({ run, script }));
}

function distinct(runs: readonly KnownRun[]): KnownRun[] {
  const keyOf = ({ run: { listFile, variables, env, scope } }: KnownRun): string =>
    JSON.stringify([
      listFile,
      scope.site.kind,
      env.bindings.get('CXX')?.value?.text,
      ...[...variables.values()].flatMap(({ name, value }) =>
        /BUILD_TYPE|PREFIX/.test(name) ? [] : [name, value.text],
      ),
    ]);
  return [...new Map(runs.map((known) => [keyOf(known), known])).values()].slice(0, MAX_RUNS);
}

/** The outermost project that reaches the file decides, since it may supply what the file lacks. */
function ofListFile(context: RuleContext): Configuration[] {
  const { facts, workspace } = context;
  const focus = dirname(facts.file);
  const folders = foldersAbove(context, facts.file);
  for (const folder of folders.toReversed()) {
    const listFile = join(folder, 'CMakeLists.txt');
    if (!/^\s*project\s*\(/im.test(workspace.read(listFile) ?? '')) continue;
    const graph = readGraph({ workspace, listFile, focus, given: new Map(), keepsDefaults: false });
    if (!graph) return [];
    if (!graph.files.has(facts.file)) continue;
    const runs = neighboursIn(context, folder)
      .filter(({ file, text }) => /cmake/i.test(basename(file) + text))
      .flatMap((neighbour) => factsOfNeighbour(context, neighbour) ?? [])
      .flatMap(runsIn)
      .filter(({ run }) => run.listFile === listFile);
    const isNamed = (each: string): boolean =>
      neighboursIn(context, each).some(({ text }) => NAMES_COMPILER.test(text));
    const hasRuns = runs.length > 0;
    return [
      ...distinct(runs).flatMap((known) => configured(context, known, focus) ?? []),
      { graph, focus, run: undefined, hasRuns, isWhole: !hasRuns && !folders.some(isNamed) },
    ];
  }
  return [];
}

function configured(context: RuleContext, known: KnownRun, folder: string | undefined): Configuration | undefined {
  const { workspace } = context;
  const { run, script } = known;
  const listFile = run.listFile ?? '';
  const focus = folder ?? dirname(listFile);
  const isWhole = showsAll(known);
  const given = new Map<string, Value>([...run.variables].map(([name, { value }]) => [name, value]));
  const graph = readGraph({ workspace, listFile, focus, given, keepsDefaults: isWhole });
  const isForHip = graph && [...graph.files.values()].some(mentionsRocm);
  if (!isForHip) return undefined;
  const isNamed = run.variables.has('CMAKE_CXX_COMPILER') || run.env.bindings.has('CXX');
  const inheritsCompiler = isWhole && !isNamed && mayInheritCompiler(context, script, run.scope);
  return { graph, focus, run, isWhole, hasRuns: true, inheritsCompiler };
}

function showsAll({ run, script }: KnownRun): boolean {
  const { command, env, variables, buildFolder } = run;
  if (env.opaque || script.assignments.some(({ name }) => name === 'CMAKE_TOOLCHAIN_FILE')) return false;
  // A preset's other fields are not recorded.
  if (!command) return variables.has('CMAKE_CXX_COMPILER') || env.bindings.has('CXX');
  const source = run.configures?.source;
  // A preset may name any build folder.
  const usesPreset = (other: CMakeRun): boolean => other.configures?.preset !== undefined;
  const reusesCache = script.cmakeRuns
    .slice(0, script.cmakeRuns.indexOf(run))
    .some((other) => (other.buildFolder === buildFolder || usesPreset(other)) && other.listFile === run.listFile);
  return (
    !reusesCache &&
    !command.words.slice(1).some(({ value }) => value.text !== source && MAY_HOLD_OPTIONS.test(value.text))
  );
}
