import { join } from '../../../base/paths';
import { BITCODE, DEFAULT_ROOT, holdsOcml, WINDOWS_SDKS } from '../../machine/installs';
import { findProgram, foldersOf, libraryFolders, newestFirst } from '../../machine/search';
import { spelled, workingBitcode, workingRoot } from '../advice';
import { validTarget } from '../clang/checks';
import { hasWave32, isaLibrary } from '../clang/link-list';
import { askHipconfig } from '../hip-paths';
import type { Library } from '../resolution';
import { append, type Consumer, type Search, type Candidate, under } from '../search';

const RELEASED_ORDER = ['hc', 'hip', 'irif', 'ockl', 'opencl', 'ocml'];

/** Follows JuliaGPU/AMDGPU.jl 58dd394a (2.8.0), src/discovery and src/compiler/device_libs.jl. */
export const amdgpuJl: Consumer = {
  name: 'amdgpu-jl',
  title: 'AMDGPU.jl',
  resolve(search) {
    const target = validTarget(search);
    const inDepots = (folder: string): string[] =>
      depots(search).flatMap((depot) => newestFirst(search.files, join(depot, folder)));
    const [program] = inDepots('packages/AMDGPU');
    const artifacts = inDepots('artifacts');
    const runtime = findRuntime(search);
    const linker = findLinker(search, runtime, artifacts);
    const folder = findBitcode(search, runtime, artifacts);
    const libraries =
      folder && target ? linkList(search, folder, languageOrder(search, program), target.processor) : [];
    return {
      installed: program !== undefined,
      program,
      root: runtime && search.absolute(runtime.root),
      linker,
      libraries,
    };
  },
};

/** An empty item of JULIA_DEPOT_PATH stands for the default. */
function depots(search: Search): string[] {
  const variable = (name: string): string | undefined => search.peek(name)?.text ?? search.machine.env[name];
  const homes = foldersOf(variable('HOME') ?? variable('USERPROFILE'));
  return [...foldersOf(variable('JULIA_DEPOT_PATH')), ...homes.map((home) => join(home, '.julia'))];
}

type Runtime = Candidate & { readonly root: string };

/** The folder that holds the HIP library. */
function findRuntime(search: Search): Runtime | undefined {
  const given = search.variable('root', 'ROCM_PATH');
  const windows = search.files
    .list(WINDOWS_SDKS)
    ?.slice(0, 1)
    .map((name) => join(WINDOWS_SDKS, name));
  const fixed = (windows ?? [DEFAULT_ROOT, '/usr']).map((text) => ({ source: 'a fixed root', text }));
  const isCore = (folder: string): boolean => /\/core-[^/]*\/lib$/.test(folder);
  const holdsRuntime = (folder: string): boolean =>
    search.exists(append(folder, 'libamdhip64.so')) ||
    (isCore(folder) && search.names(folder, 'libamdhip64.so.').length > 0) ||
    (windows !== undefined && search.names(folder, 'amdhip64').length > 0);
  const folderIn = (root: string): string | undefined =>
    [root, append(root, 'lib'), append(root, 'bin'), ...libraryFolders(root).slice(1)]
      .concat(newestFirst(search.files, search.absolute(root), 'core-').map((core) => join(core, 'lib')))
      .find(holdsRuntime);
  const root = search.first('root', [given, askHipconfig(search)?.root, ...fixed], (path) =>
    folderIn(path) ? undefined : 'has no libamdhip64.so',
  );
  if (root) return { ...root, text: folderIn(root.text) ?? root.text, root: root.text };
  const suggestion = workingRoot(search, given?.text ?? '');
  const message = `AMDGPU.jl finds no libamdhip64.so, so it loads with no GPU. Set ROCM_PATH to ${suggestion ?? 'the root of a ROCm install'}.`;
  search.fail('root', message, {
    cause: given,
    path: given?.text,
    suggestion,
    remedy: { variable: 'ROCM_PATH', text: suggestion },
  });
  return undefined;
}

function findLinker(search: Search, runtime: Runtime | undefined, artifacts: readonly string[]): string | undefined {
  const folders = [
    ...(runtime ? [under(runtime, 'llvm/bin'), under(runtime, 'bin')] : []),
    askHipconfig(search)?.clangFolder,
  ];
  const own = findProgram(
    search.files,
    artifacts.flatMap((folder) => [join(folder, 'tools'), join(folder, 'bin')]),
    'lld',
  );
  const candidates = [
    ...folders.map((folder) => folder && under(folder, 'ld.lld')),
    own ? { source: 'its LLD artifact', text: own } : undefined,
  ];
  const linker = search.first('linker', candidates, (path) =>
    search.executable(path) ? undefined : 'is not a program',
  );
  if (linker) return search.executable(linker.text);
  search.doubt();
  search.note(
    'linker',
    { source: 'its LLD artifact', text: '' },
    'assumed',
    'not found; Julia installs it with the package',
  );
  return undefined;
}

function findBitcode(
  search: Search,
  runtime: Runtime | undefined,
  artifacts: readonly string[],
): Candidate | undefined {
  const artifact = artifacts.map((folder) => join(folder, BITCODE)).find((folder) => holdsOcml(search.files, folder));
  if (artifact) {
    const chosen = search.choose('libraries', { source: 'its ROCmDeviceLibs artifact', text: artifact });
    search.ignores('libraries', ['HIP_DEVICE_LIB_PATH', 'DEVICE_LIB_PATH'], 'the artifact comes first');
    return chosen;
  }
  search.doubt();
  search.note(
    'libraries',
    { source: 'its ROCmDeviceLibs artifact', text: '' },
    'rejected',
    'not found in any Julia depot',
  );
  const root = search.peek('ROCM_PATH');
  const inside = (base: Candidate | undefined, ...names: string[]): Candidate[] =>
    base?.text ? names.map((name) => under(base, name)) : [];
  const named = (): Candidate | undefined => {
    const setting =
      search.variable('libraries', 'HIP_DEVICE_LIB_PATH') ?? search.variable('libraries', 'DEVICE_LIB_PATH');
    return setting && search.choose('libraries', setting, 'taken unchecked');
  };
  const folder =
    search.firstExisting('libraries', inside(root, BITCODE, `lib/llvm/${BITCODE}`)) ??
    named() ??
    search.firstExisting('libraries', inside(runtime, BITCODE, `llvm/${BITCODE}`));
  if (folder && holdsOcml(search.files, search.absolute(folder.text))) return folder;
  const suggestion = workingBitcode(search, folder?.text);
  const fault = folder ? `${spelled(folder)} holds no ocml.bc` : 'It finds no device libraries';
  const message = `AMDGPU.jl has no ROCmDeviceLibs artifact here. ${fault}, so calls to __ocml_* stay undefined. Set HIP_DEVICE_LIB_PATH to ${suggestion ?? 'the folder that holds ocml.bc'}.`;
  search.fail('libraries', message, {
    cause: folder,
    path: folder?.text,
    suggestion: folder?.derived ? undefined : suggestion,
    remedy: { variable: 'HIP_DEVICE_LIB_PATH', text: suggestion },
  });
  return undefined;
}

/** The installed package's own list, so that a release which reorders it is followed. */
function languageOrder(search: Search, program: string | undefined): string[] {
  const source = program && search.text(join(program, 'src/compiler/device_libs.jl'));
  const list = /[([]\s*((?:"\w+"\s*,\s*)*"ocml"(?:\s*,\s*"\w+")*)\s*,?\s*[)\]]/.exec(source ?? '')?.[1];
  return list?.includes('"ockl"') ? (list.match(/\w+/g) ?? []) : RELEASED_ORDER;
}

/** It passes over a file that is missing. */
function linkList(search: Search, folder: Candidate, languages: readonly string[], processor: string): Library[] {
  const isa = isaLibrary(processor);
  const controls = [
    'abi_version_500',
    'finite_only_off',
    'unsafe_math_off',
    'correctly_rounded_sqrt_on',
    'daz_opt_off',
  ];
  const wave = `oclc_wavefrontsize64_${hasWave32(processor) ? 'off' : 'on'}`;
  return [...languages, isa, ...controls.map((name) => `oclc_${name}`), wave].flatMap((name) => {
    const path = ['.bc', '.amdgcn.bc']
      .map((suffix) => append(folder.text, name + suffix))
      .find((file) => search.exists(file));
    if (path)
      return search.library(
        path,
        languages.includes(name) ? 'on demand' : name === isa || name === wave ? processor : 'always',
      );
    if (name === isa) {
      const message = `${folder.text} has no ${isa}.bc. AMDGPU.jl skips it, so __oclc_ISA_version stays undefined on ${processor}. Update the package.`;
      search.warn('isa', message, { cause: folder, path: append(folder.text, `${isa}.bc`) });
    }
    return [];
  });
}
