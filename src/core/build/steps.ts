import { resolvePath } from '../../base/paths';
import { type CompileCommand, lastFlag, parseCompileCommand } from '../command-line/compile';
import { type Argv, programName } from '../command-line/words';
import { parseWrappedCompile } from '../command-line/wrapped-compile';
import { programIs } from '../knowledge/programs';

/** One program run of a build, from a script, a Makefile, CMake text or a generated build file. */
export interface BuildCommand {
  readonly argv: Argv;
  /** The program's name, where only its folder is unknown. */
  readonly name?: string;
  /** The `NAME=value` words before it. */
  readonly settings?: readonly string[];
  /** What its relative paths start from. */
  readonly directory?: string;
  /** The build target that it belongs to, where the build system says so. */
  readonly target?: string;
  /** What the build system declares that it reads and writes; used where argv does not tell. */
  readonly inputs?: readonly string[];
  readonly outputs?: readonly string[];
  /** The outputs of a rule, which any of its commands may write. */
  readonly expected?: readonly string[];
}

/** The text of a project's own driver, with its comments blanked. It is only searched, never run. */
export interface WrapperCode {
  readonly file: string;
  readonly text: string;
}

/** `compile` makes device code from source; `assemble` makes it from AMDGPU assembly. */
type StepKind = 'compile' | 'assemble' | 'backend' | 'archive' | 'link' | 'host' | 'other';

export interface Step {
  readonly kind: StepKind;
  /** Whether it makes an executable, a shared library or a code object. A compile can do so in the same run. */
  readonly links: boolean;
  readonly compile?: CompileCommand;
  /** Options that reach the linker, when it links. */
  readonly linkerFlags: readonly string[];
  /** Sources come first. In a path, `*` is a shell's pattern, and `%` a part that is not known. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly directory: string;
  readonly target: string | undefined;
  /** False when an unknown word may hold more flags or inputs. */
  readonly complete: boolean;
  readonly wrapperCode?: WrapperCode;
}

type StepParts = Pick<Step, 'kind' | 'links' | 'inputs'> & Partial<Pick<Step, 'linkerFlags'>>;

const LINKED = /\.(?:o|obj|a|so)$/;
const OBJECT = /\.(?:o|obj|a|bc)$/;

export function isAssembly(path: string): boolean {
  return /\.(?:[sS]|asm|amdgcn)$/.test(path);
}

export function stepOf(command: BuildCommand): Step {
  const { argv, directory = '/', target } = command;
  const edited = exportsInPlace(command);
  if (edited) return editOf(command, edited);
  const compile = compileOf(command);
  const output = compile ? compile.output : outputOf(command);
  const reading = compile ? readDriver(compile) : readTool(command, output);
  const declared = reading.kind === 'other' || !compile?.complete;
  const resolve = (path: string): string => resolvePath(directory, path);
  const named = output === undefined ? defaultOutputs(compile) : [output];
  const written = ((named.length === 0 || reading.kind === 'other' ? command.outputs : undefined) ?? named).map(
    resolve,
  );
  const inputs = [...reading.inputs, ...((declared || reading.links ? command.inputs : undefined) ?? [])].map(resolve);
  return {
    kind: reading.kind,
    links: reading.links,
    compile,
    linkerFlags: reading.linkerFlags ?? [],
    inputs: [...new Set(inputs)].filter((path) => !written.includes(path)),
    outputs: written,
    directory,
    target,
    complete: compile?.complete ?? argv.slice(1).every((word) => word !== undefined && !word.startsWith('@')),
  };
}

/** Whether text gives symbols a `.globl`, and leaves them preemptible. */
export function addsBareExport(text: string): boolean {
  return /\.globa?l\b/.test(text) && !/\.(?:hidden|protected)\b/.test(text);
}

/** The assembly that `sed -i` or `perl -i` adds exports to. */
function exportsInPlace(command: BuildCommand): string | undefined {
  const { argv } = command;
  const edits =
    /^(?:sed|perl)$/.test(nameOf(command)) && argv.some((word) => /^-[a-zE]*i|^--in-place/.test(word ?? ''));
  return edits && addsBareExport(argv.join(' ')) ? argv.findLast((word) => isAssembly(word ?? '')) : undefined;
}

/** A step that changes a file where it lies. */
export function editOf({ directory = '/', target }: Pick<BuildCommand, 'directory' | 'target'>, file: string): Step {
  const paths = [resolvePath(directory, file)];
  return {
    kind: 'other',
    links: false,
    linkerFlags: [],
    inputs: paths,
    outputs: paths,
    directory,
    target,
    complete: true,
  };
}

/** A compiler by its name, or else any program by its arguments and outputs. */
function compileOf({
  argv,
  name,
  settings,
  directory = '/',
  outputs,
  expected,
}: BuildCommand): CompileCommand | undefined {
  const direct = parseCompileCommand(argv, name);
  if (direct && (direct.driver !== 'unknown' || (direct.compilesDeviceCode && !hasScript(direct)))) return direct;
  const isOutput = (path: string): boolean =>
    (expected ?? outputs ?? []).some((output) => resolvePath(directory, output) === resolvePath(directory, path));
  const wrapped = parseWrappedCompile(argv, settings, isOutput);
  const isKnown = direct !== undefined || programIs(nameOf({ argv, name }), 'linker', 'host-compiler');
  if (!direct && isKnown && !wrapped?.targets.length) return undefined;
  return wrapped?.compilesDeviceCode || !isKnown ? wrapped : direct;
}

/** As in `$PYTHON tools/compile.py`. */
function hasScript({ inputs: [first] }: CompileCommand): boolean {
  return first?.index === 1 && /\.(?:py|sh|pl)$/.test(first.text);
}

function defaultOutputs(compile: CompileCommand | undefined): string[] {
  if (!compile || compile.links) return [];
  const type = lastFlag(compile, /^-S$/) ? '.s' : '.o';
  if (compile.inputs.length === 0) return lastFlag(compile, /^-c$/) ? [`%${type}`] : [];
  return compile.inputs.map(({ text }) => programName(text).replace(/\.\w+$/, type));
}

function readDriver(compile: CompileCommand): StepParts {
  const linkerFlags = compile.flags.flatMap(({ text }) =>
    /^-(?:Wl,|Xlinker |Xoffload-linker )/.test(text) ? text.split(/[, ]/).slice(1) : [text],
  );
  const files = compile.inputs.map(({ text }) => text).sort((a, b) => Number(LINKED.test(a)) - Number(LINKED.test(b)));
  const embedded = embeddedImage(compile) ?? [];
  const inputs = [...files, ...linkerFlags.filter((word) => !word.startsWith('-') && OBJECT.test(word))].concat(
    embedded,
  );
  const links =
    compile.links && !lastFlag(compile, compile.wrapper ? /^-r$/ : /^(?:-r|--(?:cuda|offload)-device-only)$/);
  return { kind: driverKind(compile, files, links), links, inputs, linkerFlags: links ? linkerFlags : [] };
}

/** The device half of a source that is compiled for the host alone. */
export function embeddedImage(compile: CompileCommand | undefined): string | undefined {
  if (!compile || compile.compilesDeviceCode) return undefined;
  const option = compile.flags.findIndex(({ text }) => text === '-Xclang -fcuda-include-gpubinary');
  if (option >= 0) return compile.flags[option + 1]?.text.replace('-Xclang ', '');
  return compile.wrapper && compile.inputs.find(({ text }) => /\.(?:hsaco|co|elf|hipfb|fatbin)$/.test(text))?.text;
}

function driverKind(compile: CompileCommand, files: readonly string[], links: boolean): StepKind {
  if (lastFlag(compile, /^(?:-E|-M|-MM|-fsyntax-only|--version|-###)$/)) return 'other';
  const assembles = lastFlag(compile, /^-x ?assembler/) !== undefined || files.some(isAssembly);
  const forDevice = compile.compilesDeviceCode || compile.targets.some(({ flag }) => flag === '-mcpu');
  const hasSource = files.some((file) => !isAssembly(file) && !/\.(?:o|obj|a|so|bc|ll)$/.test(file));
  if (assembles && forDevice && (!hasSource || !compile.compilesDeviceCode)) return 'assemble';
  if (compile.compilesDeviceCode && (hasSource || files.length === 0)) return 'compile';
  return links ? 'link' : hasSource || assembles ? 'host' : 'backend';
}

function nameOf({ argv, name }: BuildCommand): string {
  return argv[0] === undefined ? (name ?? '') : programName(argv[0]);
}

function outputOf(command: BuildCommand): string | undefined {
  const { argv } = command;
  if (programIs(nameOf(command), 'archiver')) return argv.find((word) => word?.endsWith('.a'));
  const option = argv.findLastIndex((word) => word === '-o' || word === '--output' || word === '>');
  if (option >= 0) return argv[option + 1];
  return argv.map((word) => /^(?:-o=|--?output=|\/out:)(.+)/i.exec(word ?? '')?.[1]).find(Boolean);
}

function readTool(command: BuildCommand, output: string | undefined): StepParts {
  const name = nameOf(command);
  const words = command.argv.slice(1).filter((word) => word !== undefined);
  const inputs = words
    .flatMap((word) => (/^--?inputs?=/.test(word) ? word.replace(/^[^=]*=/, '').split(',') : [word]))
    .filter((word) => !word.startsWith('-') && word.includes('.') && word !== output);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (programIs(name, 'archiver')) return { kind: 'archive', links: false, inputs };
  if (programIs(name, 'bitcode-tool')) return { kind: 'backend', links: false, inputs };
  if (programIs(name, 'assembler'))
    return { kind: has(/amdgcn|(?:^|=)gfx\d/) ? 'assemble' : 'host', links: false, inputs };
  const unnamedLinker = name === '' && output !== undefined && has(OBJECT);
  if (!programIs(name, 'linker', 'host-compiler') && !unnamedLinker) return { kind: 'other', links: false, inputs };
  if (has(/^-[cSE]$/) && !programIs(name, 'linker')) return { kind: 'host', links: false, inputs };
  if (has(/^(?:-r|--relocatable)$/)) return { kind: 'backend', links: false, inputs };
  return { kind: 'link', links: true, inputs, linkerFlags: words.flatMap((word) => word.split(',')) };
}
