import { resolvePath } from '../../base/paths';
import { expandResponseFiles } from '../command-line/response-files';
import { type Argv, programName, splitCommandLine } from '../command-line/words';
import { isScriptOption, unwrap } from '../command-line/wrappers';
import { mayBeWrapper } from '../command-line/wrapped-compile';
import { programIs } from '../knowledge/programs';
import type { BuildCommand } from './steps';

/** Gives a response file's text, or undefined when it cannot be read. */
export type ResponseFiles = (path: string) => string | undefined;

/** One program run of a generated command line. */
export type GeneratedCommand = Required<Pick<BuildCommand, 'argv' | 'directory'>> & Pick<BuildCommand, 'settings'>;

const MAX_NESTING = 8;
const LIST_FILE = /^(?:--[\w-]+=@?)?([^-@].*\.(?:rsp|txt|lst|list|flags|args|opts))$/;
const NAMES_CODE = /(?:^|=)gfx\d|\.(?:hip|cu|cpp|cc|cxx)$/;
const REDIRECTION = /^(?:\d?>>?|-o|--out(?:put)?)$/;

/** The programs that a generated command line runs, with `cd` applied and wrappers such as `cmake -E env` removed. */
export function simpleCommands(line: string, directory: string, depth = 0): GeneratedCommand[] {
  return commandsOfWords(splitCommandLine(line), directory, depth);
}

export function commandsOfWords(line: Argv, directory: string, depth = 0): GeneratedCommand[] {
  const commands: GeneratedCommand[] = [];
  for (const words of splitAtOperators(line)) {
    const command = withoutWrappers({ argv: words, directory });
    const [program = '', option, operand] = command.argv;
    if (program === 'cd') directory = resolvePath(directory, command.argv.at(-1) ?? '.');
    else if (runsScript(program, option) && operand && depth < MAX_NESTING) {
      const { settings } = command;
      const inner = simpleCommands(operand, command.directory, depth + 1);
      commands.push(...(settings ? inner.map((each) => ({ settings, ...each })) : inner));
    } else if (command.argv.length > 0 && program !== ':') commands.push(command);
  }
  return commands;
}

export function withResponseFiles({ argv, directory }: GeneratedCommand, read: ResponseFiles): Argv {
  return expandResponseFiles(withListFilesMarked(argv), (path) => {
    const text = read(resolvePath(directory, path));
    return text === undefined ? undefined : splitCommandLine(text);
  });
}

/** A project's own driver may take a response file as the value of an option. This spells it `@file`. */
export function withListFilesMarked(argv: Argv): Argv {
  if (!mayBeWrapper(argv) || programIs(programName(argv[0] ?? ''), 'cmake', 'linker', 'host-compiler')) return argv;
  if (!argv.some((word) => NAMES_CODE.test(word ?? ''))) return argv;
  return argv.map((word, index) =>
    word === undefined || REDIRECTION.test(argv[index - 1] ?? '') || word.startsWith('--out')
      ? word
      : word.replace(LIST_FILE, '@$1'),
  );
}

export function withoutWrappers({ argv, directory }: GeneratedCommand): GeneratedCommand {
  const settings: string[] = [];
  for (;;) {
    const [first = ''] = argv;
    const wrapped = unwrap(programName(first), argv);
    if (wrapped?.subcommand === '-E chdir') directory = resolvePath(directory, argv[wrapped.start - 1] ?? '.');
    if (!wrapped && !/^\w+=/.test(first))
      return settings.length > 0 ? { argv, directory, settings } : { argv, directory };
    if (!wrapped) settings.push(first);
    argv = argv.slice(wrapped?.start ?? 1);
  }
}

function runsScript(program: string, option: string | undefined): boolean {
  const name = programName(program);
  return (programIs(name, 'shell') && isScriptOption(option)) || /^cmd(?:\.exe)? \/c$/i.test(`${name} ${option}`);
}

function splitAtOperators(words: Argv): Argv[] {
  const commands: (string | undefined)[][] = [[]];
  for (const word of words) {
    if (word !== undefined && word.length <= 2 && /^[&|;]+$/.test(word)) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands;
}
