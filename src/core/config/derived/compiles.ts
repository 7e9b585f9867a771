import { type Argv, type CompileCommand, parseCompileCommand } from '../../commands/compile';
import { isInert } from '../commands/programs';
import { type CMakeRun, type Command, knownSetting, type Word } from '../model/facts';
import { HOLE, type Value } from '../model/value';
import { derived } from './derived';

export interface Compile extends CompileCommand {
  readonly command: Command;
  /** What the indexes point into: the command's words, and for hipcc those that the environment appends. */
  readonly words: readonly Word[];
}

const MAY_BE_FLAGS = new RegExp(`^(?:-{0,2}${HOLE}+|${HOLE}+-.*)$`, 's');

/** A word with a hole stays when its known part shows that it is one path or one flag. */
export function argvOf(words: readonly Word[]): Argv {
  return words.map(({ value: { text } }) => (text.includes(HOLE) && MAY_BE_FLAGS.test(text) ? undefined : text));
}

/** The commands that are more than shell housekeeping. */
export const programRuns = derived(({ commands }) => commands.filter(({ name }) => !isInert(name)));

export const compilesOf = derived((facts): Compile[] =>
  programRuns(facts).flatMap((command) => {
    const words = command.name === 'hipcc' ? [...command.words, ...appendedWords(command)] : command.words;
    const compile = parseCompileCommand(argvOf(words), command.name);
    const forNvidia = knownSetting(command.env, 'HIP_PLATFORM')?.text.startsWith('nv');
    return compile && !forNvidia ? [{ ...compile, command, words }] : [];
  }),
);

function appendedWords({ env }: Command): Word[] {
  const flags = env.bindings.get('HIPCC_COMPILE_FLAGS_APPEND')?.value?.words() ?? [];
  return flags.map((value) => ({ value, at: value.at }));
}

/** The flags that a CMake run hands to clang: those of the HIP language, and of C++ when its compiler is a clang. */
export function clangFlagsOf({ variables }: CMakeRun): Value[] {
  const cxxIsClang = /clang\+\+[-\d]*$/.test(variables.get('CMAKE_CXX_COMPILER')?.value.text ?? '');
  return ['CMAKE_HIP_FLAGS', ...(cxxIsClang ? ['CMAKE_CXX_FLAGS'] : [])].flatMap(
    (name) => variables.get(name)?.value.words() ?? [],
  );
}
