import { allOptions } from '../../command-line/options';
import { programIs, programNamed } from '../../knowledge/programs';
import type { Assignment, Command, ConfigureArguments } from '../facts/facts';
import { HOLE, Value } from '../facts/value';
import type { Setting } from '../interpreter/process';
import { located, textsOf } from './arguments';
import type { ProgramHandler } from './handler';

const DEFINITION = /^(-C?\s?cmake\.define\.|--config-settings[= ]cmake\.define\.|-D)([A-Za-z_]\w*)(?::[A-Z]+)?=/;

/** Splits CMake's `-DNAME[:TYPE]=value`. */
export function definitionOf(word: Value): Setting | undefined {
  const match = DEFINITION.exec(word.text);
  if (!match) return undefined;
  const { 0: head, 1: option = '', 2: name = '' } = match;
  return { name: word.slice(option.length, option.length + name.length), value: word.slice(head.length) };
}

/** `-DNAME=…` is CMake's for any program but a compiler, since scripts and pip hand it on. */
export const cmake: ProgramHandler = {
  read(process, command) {
    const { name, words, env, scope, at } = command;
    if (programIs(name, 'compiler')) return;
    const variables = new Map<string, Assignment>();
    for (const [index, word] of words.entries()) {
      if (!word.value.text.includes('=')) continue;
      const previous = words[index - 1]?.value;
      const definition = definitionOf(
        previous?.text === '-D' ? Value.concat([previous, word.value], word.at) : word.value,
      );
      if (definition) variables.set(definition.name.text, process.record(located(definition, word), 'cmake'));
    }
    const configures = configureArguments(command);
    const { source, build } = configures ?? {};
    if (source === undefined && variables.size === 0) return;
    const folders = source &&
      build && { listFile: process.locate(`${source}/CMakeLists.txt`), buildFolder: process.locate(build) };
    process.reading.facts.cmakeRuns.push({ variables, options: [], env, scope, at, command, configures, ...folders });
  },
};

/** Undefined unless the command configures a build. */
export function configureArguments({ name, words }: Command): ConfigureArguments | undefined {
  if (!programIs(name, 'cmake')) return undefined;
  const { options, operands } = allOptions(textsOf(words), programNamed(name)?.options);
  if (options.some((option) => /^(?:--build|--install|--version|-[EP])$/.test(option.name))) return undefined;
  const valuesOf = (wanted: string): Value[] =>
    options
      .filter(({ name }) => name === wanted)
      .flatMap(({ index, offset }) => words[index]?.value.slice(offset) ?? []);
  const valueOf = (wanted: string): string | undefined => valuesOf(wanted)[0]?.text;
  // Beside a folder that is spelled out, an unknown word stands for more options.
  const paths = operands.map((index) => words[index]?.value.text);
  const source = valueOf('-S') ?? valueOf('-H') ?? paths.findLast((path) => path !== HOLE) ?? paths.at(-1);
  return {
    source: source || '.',
    build: valueOf('-B') || '.',
    preset: valueOf('--preset'),
    toolchain: valuesOf('--toolchain')[0],
    cacheFiles: valuesOf('-C').map(({ text }) => text),
  };
}
