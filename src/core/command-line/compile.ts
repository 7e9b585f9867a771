import { AMD_TARGET_FLAG, findFlag, flagsTaking } from '../knowledge/flags';
import { programIs } from '../knowledge/programs';
import { FLAGS_WITH_NEXT_WORD } from '../knowledge/tables/flags';
import { type Argv, programName } from './words';

/**
 * `unknown`: a program that we cannot name, such as `$CXX`, given flags that only a HIP compiler takes. `wrapper`: a
 * project's own driver, which only `parseWrappedCompile` reads.
 */
type Driver = 'clang' | 'hipcc' | 'unknown' | 'wrapper';

export interface Argument {
  readonly text: string;
  /** The word's place in argv. */
  readonly index: number;
}

interface TargetArgument extends Argument {
  /** Where the text starts inside its word. */
  readonly offset: number;
  readonly flag: string;
}

/** What is known of a run of a project's own driver, beyond what a compiler's command line has. */
interface WrapperRun {
  /** Its own options, and the variables that are set for it, as `--name` or `--name=value`. */
  readonly options: readonly Argument[];
  /** Whether the rest of its command line is a compiler's, as with `strace` or `flock`. */
  readonly startsCompiler: boolean;
  /** Whether it is given any flag of a compiler. One that is not must get them elsewhere. */
  readonly takesFlags: boolean;
}

export interface CompileCommand {
  readonly driver: Driver;
  /** The compiler's word, after launchers such as ccache. */
  readonly programIndex: number;
  readonly program: string | undefined;
  /** Options that reach the device compile, a separate value joined on with a space: `-mllvm -foo`, `-x hip`. */
  readonly flags: readonly Argument[];
  /** Options behind `-Xarch_host`. */
  readonly hostFlags: readonly Argument[];
  /** One per list item, as written. */
  readonly targets: readonly TargetArgument[];
  readonly inputs: readonly Argument[];
  readonly output: string | undefined;
  /** Whether it generates AMDGPU code from source, as opposed to compiling for the host or only linking. */
  readonly compilesDeviceCode: boolean;
  /** False when it stops before the link (`-c`, `-S`, `-E`). */
  readonly links: boolean;
  /** False when an unknown word or a response file may hold more flags. */
  readonly complete: boolean;
  readonly wrapper?: WrapperRun;
}

const TARGET_FLAG = new RegExp(`^(${flagsTaking('targets', 'cuda-targets', 'cpu')})=`);
const SOURCE = /\.(?:hip|cu|cpp|cc|cxx|c|cl|ll|bc|[sS])$/;
/** A quick test, by the name of a command's first word. */
export function mayCompile(name: string | undefined): boolean {
  return name === undefined || programIs(name, 'clang', 'hipcc', 'maybe-hip-compiler', 'compiler-cache');
}

/** Undefined when the command is no clang or hipcc run. `name` is the program's, where only its folder is unknown. */
export function parseCompileCommand(argv: Argv, name?: string): CompileCommand | undefined {
  const programIndex = programIs(programName(argv[0] ?? ''), 'compiler-cache') ? 1 : 0;
  const program = argv[programIndex];
  const driver = driverOf(program === undefined ? name : programName(program), argv);
  if (!driver) return undefined;
  const { flags, hostFlags, inputs, complete } = splitArguments(argv, programIndex + 1);
  const command = { flags, inputs, driver };
  const targets = targetsOf(flags);
  return {
    driver,
    flags,
    inputs,
    programIndex,
    program,
    hostFlags,
    targets,
    output: lastFlag(command, /^-o/)?.text.slice(2).trim() || undefined,
    compilesDeviceCode: compilesDeviceCode(command, targets),
    links: !lastFlag(command, /^(?:-c|-S|-E|-M|-MM|-fsyntax-only)$/),
    complete,
  };
}

export function lastFlag({ flags }: Pick<CompileCommand, 'flags'>, pattern: RegExp): Argument | undefined {
  return lastMatch(flags, pattern);
}

function lastMatch(all: readonly Argument[], pattern: RegExp): Argument | undefined {
  for (let index = all.length - 1; index >= 0; index--) if (pattern.test(all[index]?.text ?? '')) return all[index];
  return undefined;
}

/** The flag that asks for the address sanitizer in device code, unless a later one takes it back. */
export function deviceAsanFlag(command: Pick<CompileCommand, 'flags'>): Argument | undefined {
  const flag = lastFlag(command, /^-fsanitize=(?:.*,)?address(?:,|$)|^-fno-sanitize=(?:.*,)?(?:address|all)(?:,|$)/);
  if (!flag?.text.startsWith('-fsanitize')) return undefined;
  return lastFlag(command, /^-f(?:no-)?gpu-sanitize$/)?.text === '-fno-gpu-sanitize' ? undefined : flag;
}

function driverOf(name: string | undefined, argv: Argv): Driver | undefined {
  if (programIs(name, 'clang')) return 'clang';
  if (programIs(name, 'hipcc')) return 'hipcc';
  if (name !== undefined && !programIs(name, 'maybe-hip-compiler')) return undefined;
  return argv.some((word) => AMD_TARGET_FLAG.test(word ?? '')) ? 'unknown' : undefined;
}

/** Sorts a compiler's arguments, from the word `first` on. */
export function splitArguments(
  argv: Argv,
  first: number,
): Pick<CompileCommand, 'flags' | 'hostFlags' | 'inputs' | 'complete'> {
  const flags: Argument[] = [];
  const hostFlags: Argument[] = [];
  const inputs: Argument[] = [];
  let complete = true;
  for (let index = first; index < argv.length; index++) {
    const text = argv[index];
    if (text === undefined || text.startsWith('@')) complete = false;
    else if (text === '-Xarch_host') hostFlags.push({ text: argv[++index] ?? '', index });
    else if (text.startsWith('-Xarch_')) continue;
    else if (FLAGS_WITH_NEXT_WORD.has(text)) flags.push({ text: `${text} ${argv[++index] ?? ''}`, index });
    else (text.startsWith('-') && text !== '-' ? flags : inputs).push({ text, index });
  }
  return { flags, hostFlags, inputs, complete };
}

function isAmdgpuTriple(command: Pick<CompileCommand, 'flags'>): boolean {
  return lastFlag(command, /^(?:-target |--target=|-fopenmp-targets=)amd(?:gcn|gpu)/) !== undefined;
}

function targetsOf(flags: readonly Argument[]): TargetArgument[] {
  const targets: TargetArgument[] = [];
  for (const { text, index } of flags) {
    const flag = TARGET_FLAG.exec(text)?.[1];
    if (!flag) continue;
    const namesHostCpu =
      findFlag(flag)?.takes === 'cpu' && !text.includes('=gfx') && !(flag === '-mcpu' && isAmdgpuTriple({ flags }));
    if (namesHostCpu) continue;
    let offset = flag.length + 1;
    for (const item of text.slice(offset).split(',')) {
      if (item) targets.push({ text: item, index, offset, flag });
      offset += item.length + 1;
    }
  }
  if (!lastMatch(flags, /^--no-offload-arch=/)) return targets;
  const removedAfter = (target: TargetArgument): boolean =>
    flags.some(
      ({ text, index }) =>
        index > target.index &&
        text.startsWith('--no-offload-arch=') &&
        text.split(/[=,]/).some((item) => item === target.text || item === 'all'),
    );
  return targets.filter((target) => !removedAfter(target));
}

function compilesDeviceCode(
  command: Pick<CompileCommand, 'flags' | 'inputs' | 'driver'>,
  targets: TargetArgument[],
): boolean {
  if (lastFlag(command, /^--(?:cuda|offload)-host-only$/)) return false;
  if (targets.length > 0 && targets.every(({ text }) => /^(?:sm|compute)_/.test(text))) return false;
  const language = lastFlag(command, /^-x/)?.text.slice(2).trim();
  const has = (pattern: RegExp): boolean => lastMatch(command.inputs, pattern) !== undefined;
  if (language === 'hip' || has(/\.hip$/)) return true;
  if (command.driver === 'hipcc') return language !== 'c++' && has(/\.(?:cu|cpp|cc|cxx)$/);
  const openMp = targets.length > 0 && lastFlag(command, /^-fopenmp/) !== undefined;
  return has(SOURCE) && (isAmdgpuTriple(command) || openMp || (command.driver === 'unknown' && language === undefined));
}
