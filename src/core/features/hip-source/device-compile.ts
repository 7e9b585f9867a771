import { InputError } from '../../../base/input-error';
import { basename, resolvePath } from '../../../base/paths';
import { lastFlag, parseCompileCommand } from '../../command-line/compile';
import { expandResponseFiles } from '../../command-line/response-files';
import { type Argv, programName, splitWords } from '../../command-line/words';
import type { FileSystem } from '../../io/interfaces';
import { optionalText } from '../../io/text';
import { programIs } from '../../knowledge/programs';
import { withoutOutputFlags } from './device-flags';
import {
  appendedFlags,
  configsOf,
  refuseHiddenOutput,
  refuseShellSyntax,
  type Variables,
  variablesFor,
  withoutAppendedOutput,
} from './hidden-flags';

/** An entry of compile_commands.json, with its response files not yet read. */
export interface DatabaseEntry {
  readonly database: string;
  readonly source: string;
  readonly directory: string;
  readonly argv: Argv;
  readonly output: string | undefined;
}

/** A compile of one source's device code. It lacks only `-o` and a file. */
export interface DeviceCompile {
  readonly database: string;
  readonly source: string;
  /** What the build makes of it, which tells the entries of one source apart. */
  readonly object: string | undefined;
  readonly targets: readonly string[];
  readonly directory: string;
  /** Set on top of the editor's own variables. */
  readonly env: Variables;
  readonly program: string;
  /** With the words of response files in their place, so that these are all that the compiler is told. */
  readonly args: readonly string[];
  /** The text of each file that `--config` names, which the compiler reads itself. */
  readonly configs: Readonly<Record<string, string>>;
  /** The build links device code across files, and this compile cannot. */
  readonly isRelocatable: boolean;
}

const ASSIGNMENT = /^(\w+)=(.*)$/s;
const OPERATOR = /^(?:&&|\|\|?|;)$/;
const REDIRECTION = /^[\d&]?>/;

function isCompiler(word: string | undefined): boolean {
  return !ASSIGNMENT.test(word ?? '') && programIs(programName(word ?? ''), 'compiler');
}

/** The words from the compiler on, what is set for it, and where it runs. Launchers are left out. */
function compilerRun(
  files: FileSystem,
  { argv, directory }: DatabaseEntry,
): {
  words: Argv;
  env: Record<string, string>;
  directory: string;
} {
  const env: Record<string, string> = {};
  // As in `cd ../clang` and `-I /usr/include/c++`.
  const isFolder = (word = '', index: number): boolean =>
    (word.includes('/') || /^(?:cd|chdir)$/.test(argv[index - 1] ?? '')) &&
    files.stat(resolvePath(directory, word))?.kind === 'directory';
  let start = argv.findIndex((word, index) => isCompiler(word) && !isFolder(word, index));
  // A script of the project's own may stand for the compiler.
  if (start < 0)
    start = argv.findIndex(
      (word = '') => !ASSIGNMENT.test(word) && !programIs(programName(word), 'compiler-cache', 'wrapper'),
    );
  for (const [index, word = ''] of argv.slice(0, start).entries()) {
    const [, name, value = ''] = ASSIGNMENT.exec(word) ?? [];
    if (name) env[name] = value;
    if (word === 'cd' || word === 'chdir') directory = resolvePath(directory, argv[index + 1] ?? '.');
  }
  const rest = argv.slice(start);
  const end = rest.findIndex((word = '') => OPERATOR.test(word) || REDIRECTION.test(word));
  return { words: end < 0 ? rest : rest.slice(0, end), env, directory };
}

/** Throws InputError for an entry that compiles no HIP, or that cannot be run as it stands. */
export function deviceCompileOf(files: FileSystem, entry: DatabaseEntry, inherited: Partial<Variables>): DeviceCompile {
  const { database, source } = entry;
  const subject = `The command for ${basename(source)} in ${database}`;
  const { words, env: own, directory } = compilerRun(files, entry);
  const expanded = expandResponseFiles(words, (name) => {
    const text = optionalText(files, resolvePath(directory, name));
    return text === undefined ? undefined : splitWords(text);
  });
  const [program = '', ...rest] = expanded.filter((word) => word !== undefined);
  if (expanded.includes(undefined)) {
    throw new InputError(
      `${subject} has a $ or \` that only a shell can expand, and no shell is run. Write its value there instead.`,
    );
  }
  const unread = rest.find((word) => word.startsWith('@'));
  if (unread !== undefined) {
    throw new InputError(
      `${subject} needs the response file ${resolvePath(directory, unread.slice(1))}, which cannot be read. Build once, so that it is written.`,
    );
  }
  const name = programName(program);
  if (/clang-cl/.test(name))
    throw new InputError(
      `${subject} runs clang-cl, whose options ROCm Lens cannot rewrite. Configure with clang++ or hipcc.`,
    );
  const driver = programIs(name, 'compiler') && !programIs(name, 'maybe-hip-compiler') ? program : 'clang';
  const isHipcc = parseCompileCommand([driver, ...rest])?.driver === 'hipcc';
  const variables = variablesFor(isHipcc, own, inherited);
  const appended = isHipcc ? appendedFlags(variables) : [];
  const command = parseCompileCommand([driver, ...rest, ...appended]);
  if (!command?.compilesDeviceCode) {
    throw new InputError(
      `${subject} runs ${name}, and compiles no code for an AMD GPU. Configure the project for HIP, with this file as a HIP source.`,
    );
  }
  const isRelocatable = /^-f(?!no)/.test(lastFlag(command, /^-f(?:no-)?(?:gpu|cuda)-rdc$/)?.text ?? '');
  const realPath = (path: string): string => files.realPath(path) ?? path;
  const args = [
    ...withoutOutputFlags(rest, (word) => realPath(resolvePath(directory, word)) === realPath(source)),
    ...['-c', '--cuda-device-only', '-gline-tables-only', '-Wno-unused-command-line-argument'],
    // Functions and variables of other files stay undefined.
    ...(isRelocatable ? ['-Xoffload-linker', '--noinhibit-exec'] : []),
  ];
  if (isHipcc) refuseShellSyntax(subject, args, variables);
  const configs = configsOf(files, [...args, ...appended], directory);
  refuseHiddenOutput(subject, configs, variables);
  return {
    database,
    source,
    object: entry.output ?? command.output,
    targets: command.targets.map(({ text }) => text),
    directory,
    env: isHipcc ? withoutAppendedOutput(variables) : variables,
    program,
    args,
    configs,
    isRelocatable,
  };
}
