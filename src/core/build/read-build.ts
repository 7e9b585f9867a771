import { InputError } from '../../base/input-error';
import { isInside, join, relativePath } from '../../base/paths';
import type { FileSystem } from '../io/interfaces';
import { optionalText, readChunks } from '../io/text';
import { type BuildStep, generatedStep, withoutUnreadFlags } from './build-step';
import { type CacheEntry, readCmakeCache } from './cmake-cache';
import { readCompileCommands } from './compile-commands';
import { commandsOfWords } from './generated-commands';
import { StepGraph } from './link-units';
import { makefileSteps } from './makefile-steps';
import { ninjaSteps } from './ninja-steps';
import type { WrapperCode } from './steps';
import { MAX_WRAPPER_BYTES, withWrapperCode } from './wrapper-code';
import { type Argv, splitCommandLine } from '../command-line/words';

export const CMAKE_CACHE = 'CMakeCache.txt';
export const COMPILE_COMMANDS = 'compile_commands.json';
const NINJA = 'build.ninja';
export const BUILD_FILES: readonly string[] = [CMAKE_CACHE, COMPILE_COMMANDS, NINJA];

export interface Build {
  readonly folder: string;
  readonly cache: ReadonlyMap<string, CacheEntry>;
  /** Where its top CMakeLists.txt is. */
  readonly sourceFolder: string | undefined;
  /** Whether it was copied from where CMake made it, so that its files' times mean nothing. */
  readonly moved: boolean;
  readonly steps: readonly BuildStep[];
  readonly graph: StepGraph;
  readonly problems: readonly { readonly file: string; readonly message: string }[];
}

export function readBuild(files: FileSystem, folder: string): Build {
  const cacheFile = join(folder, CMAKE_CACHE);
  const cache = readCmakeCache(cacheFile, optionalText(files, cacheFile) ?? '');
  const madeIn = cache.get('CMAKE_CACHEFILE_DIR')?.value ?? folder;
  const moved = files.realPath(madeIn) !== files.realPath(folder);
  const relocate = (path: string): string => (isInside(madeIn, path) ? join(folder, relativePath(madeIn, path)) : path);
  const problems: { file: string; message: string }[] = [];
  const attempt = (name: string, read: (path: string) => Iterable<BuildStep>): BuildStep[] => {
    const file = join(folder, name);
    const steps: BuildStep[] = [];
    try {
      if (files.stat(file)) for (const step of read(file)) steps.push(step);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push({ file, message: error.message });
    }
    if (madeIn === folder) return steps;
    return steps.map((step) => ({ ...step, inputs: step.inputs.map(relocate), outputs: step.outputs.map(relocate) }));
  };
  const generated = [
    ...attempt(NINJA, (path) => ninjaSteps(files, path)),
    ...attempt('Makefile', () =>
      makefileSteps(files, folder, relocate).map((step) => (moved ? { ...step, isOutdated: undefined } : step)),
    ),
  ];
  const listed = attempt(COMPILE_COMMANDS, (path) => databaseSteps(files, path));
  const home = cache.get('CMAKE_HOME_DIRECTORY')?.value;
  const sourceFolder = findSource(files, folder, madeIn, home);
  const readWrapper = (path: string): WrapperCode | undefined => {
    const isSource = home && sourceFolder && isInside(home, path) && !isInside(madeIn, path);
    const file = isSource ? join(sourceFolder, relativePath(home, path)) : relocate(path);
    const text = (files.stat(file)?.size ?? 0) > MAX_WRAPPER_BYTES ? undefined : optionalText(files, file);
    return text === undefined ? undefined : { file, text };
  };
  const steps = withWrapperCode(merge(listed, generated), readWrapper);
  return { folder, cache, sourceFolder, moved, steps, graph: new StepGraph(steps), problems };
}

/** A build that was copied with its sources keeps its place beside them. Most others lie right inside theirs. */
function findSource(files: FileSystem, folder: string, madeIn: string, home: string | undefined): string | undefined {
  const recorded = home === undefined ? [] : [join(folder, relativePath(madeIn, home)), home];
  const isSource = (candidate: string): boolean =>
    ['CMakeLists.txt', 'CMakePresets.json'].some((name) => files.stat(join(candidate, name)));
  return [...recorded, folder, join(folder, '..')].find(isSource);
}

function* databaseSteps(files: FileSystem, path: string): Generator<BuildStep> {
  const responses = new Map<string, string | undefined>();
  const readResponse = (file: string): string | undefined => {
    if (!responses.has(file)) responses.set(file, optionalText(files, file));
    return responses.get(file);
  };
  const split = (line: string): Argv => splitCommandLine(withoutUnreadFlags(line));
  for (const { argv, directory, file, output, at } of readCompileCommands(
    path,
    readChunks(files, path),
    readResponse,
    split,
  )) {
    const commands = commandsOfWords(argv, directory);
    const [inputs, outputs] = [file === undefined ? [] : [file], output === undefined ? [] : [output]];
    const steps = commands.map((each) =>
      generatedStep({ argv: each.argv, directory: each.directory, settings: each.settings, inputs, outputs }),
    );
    const step = steps.find(({ kind }) => kind !== 'other') ?? steps.at(-1);
    if (step) yield Object.assign(step, { at });
  }
}

/** A command that both list stands in compile_commands.json, which people read, with the generator's record of it. */
function merge(listed: readonly BuildStep[], generated: readonly BuildStep[]): BuildStep[] {
  if (listed.length === 0 || generated.length === 0) return [...listed, ...generated];
  const byOutput = new Map(generated.map((step) => [step.outputs[0], step]));
  const outputs = new Set(listed.flatMap((step) => step.outputs));
  return [
    ...listed.map((step) => {
      const twin = byOutput.get(step.outputs[0]);
      return twin ? { ...(step.complete ? step : twin), at: step.at, isOutdated: twin.isOutdated } : step;
    }),
    ...generated.filter((step) => !outputs.has(step.outputs[0] ?? '')),
  ];
}
