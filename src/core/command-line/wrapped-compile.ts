import { programIs } from '../knowledge/programs';
import { type Argument, type CompileCommand, splitArguments } from './compile';
import { type Argv, programName } from './words';

interface Token {
  readonly text: string | undefined;
  readonly index: number;
}

const SOURCE = /\.(?:hip|cu|cpp|cc|cxx|c|cl)$/;
const OBJECT = /\.(?:o|obj|a|bc)$/;
const IMAGE = /\.(?:hsaco|co|elf|so|out|hipfb|fatbin)$/;
const INTERMEDIATE = /\.(?:o|obj|bc|s|ll)$/;
const NO_CODE = /\.(?:hip|cu|cpp|cc|cxx|c|cl|h|hpp|cuh|inc|d|i|ii|json|ya?ml|csv|txt|log|md|html|stamp)$/;
const TARGET = /^gfx(?:\d{2,3}[\da-f]|[\d-]+-generic)(?::(?:xnack|sramecc)[+-])*$/;
const DEVICE_FLAG =
  /^(?:-x ?hip$|--(?:hip|rocm)-|-nogpu|-fgpu-|-mcode-object-version=|-mllvm --?amdgpu-|--(?:offload-|cuda-device-only|genco)|--?(?:gpu|gfx|amdgpu)[\w-]*=(?!sm_|compute_))/;
const COMPILER_FLAG = /^-(?:O[\dsz]$|[fm][a-z][\w-]+|f(?:PIC|PIE)$|std=|nogpu|x )/;
const HOST_ONLY = /^(?:--?(?:[\w-]*[-=])?)?host(?:-only|-stub|-object)?$/;
const OUTPUT_OPTION = /^--?(?:o|out(?:put)?(?:-(?:file|path|obj|object))?|dest)$/;
const VALUED_OPTION = /^--?(?:gpus?|gfx|(?:offload-|gpu-)?arch|target(?:-id)?|mcpu|cc|cxx|clang|compiler)$/;
const HOLDS_FLAGS = /(?:flags?|opts?|options?|args?)$/;
/** Options that only hand the next word to the compiler. `-mllvm` is put back where it belongs. */
const PASSES_ON = /^(?:--|-mllvm|-X(?:cc|cxx|compiler|hip|device|dev)|--(?:[\w-]*flags?|opt))$/;
const BACKEND_OPTION = /^(?:-mllvm=)?(--?amdgpu-(?!target).*)$/;
const SETTINGS_FILE = /\.(?:json|ya?ml|toml|cfg|conf|ini|rsp|txt|lst|list|flags|args|opts)$/;
const READS_ONLY = /^(?:clang-(?:tidy|scan-deps|check|format)|include-what-you-use|iwyu|cppcheck|hipify|find$)/;

/** `cmake -P`, whose `-D` options are the script's arguments. */
export function runsCMakeScript(argv: Argv): boolean {
  return programIs(programName(argv[0] ?? ''), 'cmake') && argv.includes('-P');
}

/** False for programs that are known to do something else. A driver may well be called `mesh-cc` or `gpu-ld`. */
export function mayBeWrapper(argv: Argv): boolean {
  const name = programName(argv[0] ?? '');
  const isOther =
    programIs(name, 'clang', 'hipcc', 'nvidia', 'inert', 'archiver', 'assembler', 'bitcode-tool') ||
    programIs(name, 'build-tool', 'container-engine', 'ssh', 'python-installer', 'spack', 'submits');
  return isOther ? runsCMakeScript(argv) : !READS_ONLY.test(name);
}

/**
 * Reads a run of an unknown program as a device compile or link, if its arguments and outputs show one. `settings` are
 * the `NAME=value` words before it. `isOutput` tells the files that the build system expects of it.
 */
export function parseWrappedCompile(
  argv: Argv,
  settings: readonly string[] = [],
  isOutput: (path: string) => boolean = () => false,
): CompileCommand | undefined {
  if (!mayBeWrapper(argv)) return undefined;
  const programIndex = scriptIndex(argv);
  const tokens = tokensOf(argv, programIndex, settings);
  const texts = tokens.map(({ text }) => text);
  const split = splitArguments(texts, 0);
  const placed = ({ text, index }: Argument): Argument => ({ text, index: tokens[index]?.index ?? programIndex });
  const flags = split.flags.map(placed);
  const options = flags.filter(({ text }) => /^--[\w-]+(?:=|$)|^-[a-z]+=/.test(text));
  const operands = split.inputs.map(placed);
  const values = options.map(({ text, index }) => ({ text: text.replace(/^[^=]*=?/, ''), index }));
  const files = [...operands, ...values].filter(({ text }) => text !== '');

  const output = outputOf(texts, files, isOutput);
  const among = (type: RegExp): Argument[] => files.filter(({ text }) => type.test(text) && text !== output);
  const [sources, objects] = [among(SOURCE), among(OBJECT)];
  const targets = targetsOf(tokens);
  const compiler = operands.find(({ text }) => programIs(programName(text), 'clang', 'hipcc'));
  const isForDevice =
    targets.length > 0 ||
    flags.some(({ text }) => DEVICE_FLAG.test(text)) ||
    [output ?? '', ...sources.map(({ text }) => text)].some((file) => /\.(?:hip|hsaco)$/.test(file));
  const takesFlags = flags.some(({ text }) => COMPILER_FLAG.test(text));
  const stopsEarly = texts.includes('-c') || texts.includes('-S');
  const makesCode =
    output === undefined
      ? stopsEarly && takesFlags
      : !NO_CODE.test(output) && (IMAGE.test(output) || INTERMEDIATE.test(output) || takesFlags);
  const joinsObjects = sources.length > 0 && operands.some(({ text }) => text.endsWith('.o') && text !== output);
  const links =
    output !== undefined && (joinsObjects || (!stopsEarly && !INTERMEDIATE.test(output) && !output.endsWith('.a')));
  if (!isForDevice || !makesCode || (sources.length === 0 && !(links && objects.length > 0))) return undefined;

  const images = among(IMAGE).filter(({ text }) => !text.endsWith('.so'));
  const isHostHalf = images.length > 0 || texts.some((text) => HOST_ONLY.test(text ?? ''));
  const hidesFlags =
    files.some(({ text }) => SETTINGS_FILE.test(text)) ||
    options.some(({ text }) => /[%*]/.test(text) && HOLDS_FLAGS.test(text.replace(/=.*/s, '')));
  return {
    driver: 'wrapper',
    programIndex,
    program: argv[programIndex],
    flags,
    hostFlags: split.hostFlags.map(placed),
    targets,
    inputs: [...sources, ...objects, ...images],
    output,
    compilesDeviceCode: sources.length > 0 && !isHostHalf,
    links,
    complete: split.complete && !hidesFlags,
    wrapper: { options, takesFlags, startsCompiler: compiler !== undefined && !isValue(argv, compiler.index) },
  };
}

function isValue(argv: Argv, index: number): boolean {
  return VALUED_OPTION.test(argv[index - 1] ?? '');
}

/** The word that names the driver: for an interpreter, its script. */
function scriptIndex(argv: Argv): number {
  if (runsCMakeScript(argv)) return argv.indexOf('-P') + 1;
  const name = programName(argv[0] ?? '');
  const script = argv.findIndex(
    (word, index) => index > 0 && /^[^-].*\.(?:py|sh|bash|pl|rb|[cm]?js)$/.test(word ?? ''),
  );
  const interprets = programIs(name, 'python', 'shell', 'uv', 'compiler-cache') || /^(?:perl|ruby|node)$/.test(name);
  if (script > 0 && (interprets || (script === 1 && argv[0] === undefined))) return script;
  return interprets ? argv.findIndex((word, index) => index > 0 && !word?.startsWith('-')) : 0;
}

/** The arguments as a compiler would get them: with flags taken out of the options and variables that carry them. */
function tokensOf(argv: Argv, programIndex: number, settings: readonly string[]): Token[] {
  const isCMake = runsCMakeScript(argv);
  const words: Token[] = settings.map((setting) => ({ text: asOption(setting), index: programIndex }));
  for (const [index, word] of argv.entries()) {
    if (isCMake && /^(?:-D)?\w+[:=]/.test(word ?? '')) words.push({ text: asOption(word ?? ''), index });
    else if (!isCMake && index > programIndex && (word !== undefined || !isValue(argv, index)))
      words.push({ text: word, index });
  }
  return words.flatMap(({ text, index }): Token[] => {
    if (text === undefined) return [{ text, index }];
    const packed = /^--[\w-]+=\s*(-.*)$/s.exec(text)?.[1] ?? (/^\s*-[^DIU]/.test(text) ? text : undefined);
    return (packed?.trim().split(/[\s;]+|,(?=-)/) ?? [text]).flatMap((part) => {
      const backend = BACKEND_OPTION.exec(part)?.[1];
      const parts = backend ? ['-mllvm', backend] : PASSES_ON.test(part) ? [] : [part];
      return parts.map((each) => ({ text: each, index }));
    });
  });
}

function asOption(setting: string): string {
  return setting.replace(
    /^(?:-D)?(\w+)(?::\w+)?=/,
    (_, name: string) => `--${name.toLowerCase().replaceAll('_', '-')}=`,
  );
}

function outputOf(texts: Argv, files: readonly Argument[], isOutput: (path: string) => boolean): string | undefined {
  for (const [index, text = ''] of texts.entries()) {
    const [name = '', value] = text.split(/=(.*)/s);
    if (OUTPUT_OPTION.test(name)) return value ?? texts[index + 1];
  }
  const paths = files.map(({ text }) => text);
  const intermediates = paths.filter((path) => INTERMEDIATE.test(path));
  const images = paths.filter((path) => IMAGE.test(path));
  const only = images.length > 0 ? images : intermediates;
  return paths.find(isOutput) ?? (only.length === 1 ? only[0] : undefined);
}

/** Any option may name them. Of `--arch=gfx942 --target-id=gfx942:xnack+`, the whole ID counts. */
function targetsOf(tokens: readonly Token[]): CompileCommand['targets'] {
  const found = new Map<string, CompileCommand['targets'][number]>();
  for (const { text: word = '', index } of tokens) {
    if (!word.includes('gfx') || /^-[DIUL]/.test(word)) continue;
    const flag = /^[\w-]*=|^-[a-z](?=gfx)/.exec(word)?.[0] ?? '';
    for (const item of word.slice(flag.length).split(/[,;\s]/)) {
      const text = item.replace(/^(?:hip\w*-)?amdgcn-amd-amdhsa--/, '');
      if (TARGET.test(text)) found.set(text, { text, index, offset: word.indexOf(text), flag: flag.replace('=', '') });
    }
  }
  const ids = [...found.keys()];
  return [...found.values()].filter(({ text }) => !ids.some((id) => id.startsWith(`${text}:`)));
}
