import { basename } from '../../../base/paths';
import { MLIR_TOOLS } from '../../knowledge/tables/toolchain';
import { BITCODE } from '../../machine/installs';
import { SPIRV_TARGET } from '../../targets/target-id';
import { MLIR_LINKER, setting, spelled, workingRoot } from '../advice';
import { builtInRoot, type MlirFile, mlirOfPackage } from '../built-in-root';
import { checkProcessor, validTarget } from '../clang/checks';
import { majorInPath } from '../clang/compiler';
import { findPackage } from '../packages';
import { anyMlirOpt } from '../programs';
import type { Found, Library, ProblemKind } from '../resolution';
import { append, type Consumer, flagCandidate, type Search, type Candidate, under } from '../search';

export const TOOLKIT_VARIABLES = ['ROCM_PATH', 'ROCM_ROOT', 'ROCM_HOME'];

/** In link order, each with the calls that bring it in. */
const LIBRARIES: readonly (readonly [file: string, calls: RegExp])[] = [
  ['ocml.bc', /^__ocml_|^printf$/],
  ['ockl.bc', /^__ockl_|^printf$/],
  ['hip.bc', /^__atomic_work_item_fence$/],
  ['opencl.bc', /^printf$/],
];

/** Follows llvm-project 0282e8fa, mlir/lib/Target/LLVM/ROCDL/Target.cpp. */
export const mlir: Consumer = {
  name: 'mlir',
  title: 'MLIR',
  resolve(search) {
    const { compiler, pythonPackage, flags = [] } = search.request;
    const program = pythonPackage
      ? findPackage(search, pythonPackage)
      : search.aside(() => (compiler === undefined ? anyMlirOpt(search) : search.program(compiler)))?.text;
    const file = (): MlirFile =>
      pythonPackage ? mlirOfPackage(search, pythonPackage, program) : mlirOfProgram(search, program);
    if (flags.includes(undefined)) search.doubt();
    const options = passOptions(flags);
    const toolkit = options.findLast(({ flag }) => flag === 'toolkit');
    const format = options.findLast(({ flag }) => flag === 'format')?.text ?? 'bin';
    const root = toolkit?.text ? search.choose('root', toolkit) : toolkitFromEnvironment(search, file);
    const extra = options.filter(({ flag }) => flag === 'l').flatMap((option) => linkedFiles(search, option));
    const generatesCode = format !== 'llvm' && format !== 'offloading';
    const found = serialize(search, root, 'MLIR', generatesCode && format !== 'isa' && format !== 'assembly');
    const llvmMajor = program === undefined ? undefined : majorInPath(search.files.realPath(program) ?? program);
    if (llvmMajor && generatesCode) checkProcessor(search, 'MLIR', llvmMajor);
    return {
      ...found,
      libraries: [...extra, ...found.libraries],
      installed: program !== undefined,
      program,
      llvmMajor,
    };
  },
};

function mlirOfProgram(search: Search, path: string | undefined): MlirFile {
  const { compiler = 'mlir-opt', env } = search.request;
  if (path === undefined) return { lacking: `${compiler} is not found` };
  if (MLIR_TOOLS.some(({ name, mayBringToolchain }) => mayBringToolchain && name === basename(path)))
    search.assume(`${basename(path)} is assumed to have no linker and device libraries of its own.`);
  if (!compiler.includes('/') && env.get('PATH').state === 'unknown')
    search.assume(`PATH is not known, and is assumed to lead to ${path}.`);
  return { path };
}

/** From `--gpu-module-to-binary=OPTIONS`, from a pass pipeline, or from bare `name=value` words. */
export function passOptions(flags: readonly (string | undefined)[]): Candidate[] {
  return flags.flatMap((word = '') => {
    const [, own, piped, bare] =
      /^--?gpu-module-to-binary=(.*)|gpu-module-to-binary\s*\{([^}]*)\}|^(?:--)?((?:toolkit|format|l)=.*)/s.exec(
        word,
      ) ?? [];
    const options = (own ?? piped ?? bare ?? '').matchAll(/([\w-]+)=(?:"([^"]*)"|'([^']*)'|(.*?)(?=\s+[\w-]+=|\s*$))/g);
    return [...options].map(([, name = '', ...values]) => flagCandidate(name, values.join('')));
  });
}

function linkedFiles(search: Search, option: Candidate): Library[] {
  return option.text.split(',').map((path) => {
    if (search.kind(path) !== 'file') {
      search.fail('libraries', `MLIR cannot link l=${path}, which is not a file.`, { cause: option, path });
    }
    return search.library(path, 'the l option');
  });
}

/** The first variable that is set wins, even if it is empty or names nothing. */
export function toolkitFromEnvironment(search: Search, file: () => MlirFile): Candidate {
  for (const name of TOOLKIT_VARIABLES) {
    const given = search.variable('root', name, 'counts');
    if (given) return search.choose('root', given, 'the first one that is set is used, even if it does not exist');
  }
  return builtInRoot(search, file());
}

/** What gpu-module-to-binary takes from a root. `tool` names it in messages. */
export function serialize(search: Search, root: Candidate, tool: string, links: boolean): Omit<Found, 'installed'> {
  if (validTarget(search)?.processor === SPIRV_TARGET)
    search.fail('target', `${tool} needs a gfx processor as its chip.`);
  search.ignores('root', ['HIP_PATH', 'HIP_DEVICE_LIB_PATH'], `not read by ${tool}`);
  const fail = (kind: ProblemKind, path: string, error: string): void => {
    const suggestion = workingRoot(search, root.text, links);
    const advice = suggestion
      ? `Set ${root.variable ?? root.flag ?? 'ROCM_PATH'} to ${suggestion}.`
      : `Set ROCM_PATH to a folder that holds ${BITCODE} and ${MLIR_LINKER}; links to them will do.`;
    const message = `${faultWith(root, tool, path)}, so it stops with "${error}". ${advice}`;
    search.fail(search.exists(root.text) ? kind : 'root', message, {
      cause: root,
      path: root.builtInto && !root.text ? undefined : path,
      suggestion,
      remedy: setting(root, 'ROCM_PATH', suggestion),
    });
  };
  const libraries = standardLibraries(search, under(root, BITCODE), fail);
  const linker = links ? under(root, MLIR_LINKER) : undefined;
  const faultOf = (path: string): string | undefined =>
    root.text && search.executable(path) ? undefined : 'is not a program';
  if (linker && !search.first('linker', [linker], faultOf)) {
    fail('linker', linker.text, root.text ? 'lld invocation failed' : 'invalid ROCm path');
  }
  return {
    root: search.absolute(root.text),
    rootBuiltInto: root.builtInto,
    linker: linker && search.absolute(linker.text),
    libraries,
    generatesControls: true,
  };
}

function faultWith(root: Candidate, tool: string, path: string): string {
  const needs = `needs ${path}, which is not there`;
  if (root.variable || root.flag) return `With ${spelled(root)}, ${tool} ${needs}`;
  if (root.builtInto === undefined) return `With no ROCM_PATH, ${tool} ${needs}`;
  const start = `With no ROCM_PATH, ${tool} takes the ROCm path built into ${basename(root.builtInto)}`;
  return root.text ? `${start}, ${root.text}. It ${needs}` : `${start}, which is empty`;
}

function standardLibraries(
  search: Search,
  folder: Candidate,
  fail: (kind: ProblemKind, path: string, error: string) => void,
): Library[] {
  const { symbols = ['__ocml_*'] } = search.request;
  const libraries = LIBRARIES.flatMap(([file, calls]) => {
    const call = symbols.find((symbol) => calls.test(symbol));
    return call === undefined ? [] : search.library(append(folder.text, file), `for ${call}`);
  });
  if (libraries.length === 0) {
    search.note('libraries', folder, 'ignored', 'the module calls no device library');
    return [];
  }
  // With an empty root the folder is relative, and no working folder is likely to have it.
  if (folder.builtInto && folder.text === BITCODE && search.request.cwd === undefined) {
    fail('libraries', folder.text, 'ROCm amdgcn bitcode path … does not exist');
    return libraries;
  }
  const isFolder = search.first('libraries', [folder], (path) =>
    search.kind(path) === 'directory' ? undefined : 'is not a folder',
  );
  const lacking = libraries.find(({ path }) => search.kind(path) !== 'file');
  if (!isFolder) fail('libraries', folder.text, 'ROCm amdgcn bitcode path … does not exist');
  else if (lacking) fail('libraries', lacking.path, 'bitcode library path … does not exist');
  return libraries;
}
