import { basename, isInside, join, resolvePath } from '../../base/paths';
import type { Span } from '../../base/span';
import type { FileSystem } from '../io/interfaces';
import { optionalText } from '../io/text';
import { type BuildStep, stepsOfRule } from './build-step';
import { type GeneratedCommand, simpleCommands, withResponseFiles } from './generated-commands';

interface MakeRule {
  readonly output: string;
  readonly inputs: string[];
  readonly recipe: string[];
  at: Span;
}

/** Reads the build.make that CMake's Makefile generators write for each target. It is far simpler than Make at large. */
export function makefileSteps(files: FileSystem, folder: string, relocate: (path: string) => string): BuildStep[] {
  const targetFolders = optionalText(files, join(folder, 'CMakeFiles/TargetDirectories.txt'))?.match(/[^\r\n]+/g) ?? [];
  // A custom command is written out again for each target that needs it.
  const made = new Set<string | undefined>();
  return targetFolders.flatMap((targetFolder) => {
    const steps = targetSteps(files, folder, relocate(targetFolder)).filter(
      ({ outputs }) => !made.has(outputs[0] ?? ''),
    );
    for (const { outputs } of steps) made.add(outputs[0]);
    return steps;
  });
}

function targetSteps(files: FileSystem, folder: string, targetFolder: string): BuildStep[] {
  const path = join(targetFolder, 'build.make');
  const flagsFile = join(targetFolder, 'flags.make');
  const text = optionalText(files, path) ?? '';
  const definitions = `${optionalText(files, flagsFile) ?? ''}\n${text}`.matchAll(/^(\w+) = ?(.*)$/gm);
  const variables = new Map([...definitions].map(([, name, value]) => [name, value]));
  const expand = (line: string): string =>
    line.replace(/\$\$|\$\((\w+)\)/g, (_, name?: string) => (name ? (variables.get(name) ?? '') : '$'));
  const read = (file: string): string | undefined => optionalText(files, file);
  return readRules(path, text).flatMap(({ output, inputs, recipe, at }) => {
    const made = resolvePath(folder, output);
    const commands = recipe
      .flatMap((line) => simpleCommands(expand(line), folder))
      .flatMap((command) => linkScript(command, read) ?? [command])
      .map(({ argv, directory, settings }) => ({
        argv: withResponseFiles({ argv, directory }, read),
        directory,
        settings,
        target: basename(targetFolder).replace(/\.dir$/, ''),
      }));
    // CMake rewrites flags.make only when the flags change, and deletes the output of a custom command that changes.
    const isOutdated = (): boolean =>
      isInside(targetFolder, made) &&
      (files.stat(made)?.modifiedMs ?? Infinity) < (files.stat(flagsFile)?.modifiedMs ?? 0);
    const declared = { inputs: inputs.map((input) => resolvePath(folder, input)), outputs: [made] };
    return stepsOfRule(commands, declared).map((step) => ({ ...step, at, isOutdated }));
  });
}

function linkScript(
  { argv, directory }: GeneratedCommand,
  read: (path: string) => string | undefined,
): GeneratedCommand[] | undefined {
  if (argv[2] !== 'cmake_link_script') return undefined;
  const lines = read(resolvePath(directory, argv[3] ?? ''))?.split('\n') ?? [];
  return lines.flatMap((line) => simpleCommands(line, directory));
}

function readRules(file: string, text: string): MakeRule[] {
  const rules = new Map<string, MakeRule>();
  let current: MakeRule | undefined;
  for (const { 0: line, index: start } of text.matchAll(/^[^#\r\n].*/gm)) {
    const at = { file, start, end: start + line.length };
    const [, output, input] = /^([^\t].*?):(?: (.*))?$/.exec(line.replaceAll('\\ ', ' ')) ?? [];
    if (output !== undefined) {
      current = rules.get(output) ?? { output, inputs: [], recipe: [], at };
      if (input !== undefined) current.inputs.push(input);
      rules.set(output, current);
    } else if (!line.startsWith('\t')) current = undefined;
    else if (current && !line.startsWith('\t@')) {
      if (current.recipe.push(line) === 1) current.at = at;
    }
  }
  // The rules that depend on cmake_force preprocess or disassemble a source on request.
  return [...rules.values()].filter(({ recipe, inputs }) => recipe.length > 0 && !inputs.includes('cmake_force'));
}
