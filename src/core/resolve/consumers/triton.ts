import { dirname, join } from '../../../base/paths';
import { DEFAULT_ROOT } from '../../machine/installs';
import { libraryFolders, newestFirst } from '../../machine/search';
import { MLIR_LINKER, spelled } from '../advice';
import { validTarget } from '../clang/checks';
import { askHipconfig } from '../hip-paths';
import { bundledLibraries, failWithoutPackage, findPackage } from '../packages';
import { type Consumer, type Search, type Candidate, under } from '../search';
import { CORE_WHEEL } from '../../machine/launchers';

const RUNTIME = 'libamdhip64.so';

/** Follows triton/backends/amd of the 3.8.0 wheel, and triton-lang/triton 003da478 for releases that run ld.lld. */
export const triton: Consumer = {
  name: 'triton',
  title: 'Triton',
  resolve(search) {
    validTarget(search);
    const program = findPackage(search, 'triton');
    if (program === undefined) {
      failWithoutPackage(search, 'Triton', 'triton');
      return { installed: false, libraries: [] };
    }
    const backend = join(program, 'backends/amd');
    const libraries = bundledLibraries(search, 'Triton', join(backend, 'lib'), libraryNames(search));
    search.ignores('libraries', ['ROCM_PATH', 'HIP_DEVICE_LIB_PATH'], 'Triton links only its own bitcode');
    const linksInProcess = !/TRITON_HIP_LLD_PATH|path_to_rocm_lld/.test(
      search.text(join(backend, 'compiler.py')) ?? '',
    );
    if (linksInProcess) search.choose('linker', { source: 'the lld built into Triton', text: '' });
    if (linksInProcess) search.ignores('linker', ['TRITON_HIP_LLD_PATH'], 'this Triton does not read it');
    const linker = linksInProcess ? undefined : findLinker(search, backend);
    search.aside(() => findRuntime(search, program));
    return { installed: true, program, linker, linksInProcess, libraries, generatesControls: true };
  },
};

function libraryNames(search: Search): string[] {
  const asan = search.variable('libraries', 'TRITON_ENABLE_ASAN')?.text ?? '';
  if (/^(?:1|true|on|yes|y)$/i.test(asan)) return ['asanrtl', 'ocml', 'ockl'];
  const { symbols } = search.request;
  return ['ocml', 'ockl'].filter((name) => symbols?.some((symbol) => symbol.includes(name)) ?? true);
}

function findLinker(search: Search, backend: string): string | undefined {
  const linker = search.firstExisting('linker', [
    search.variable('linker', 'TRITON_HIP_LLD_PATH'),
    { source: 'bundled with Triton', text: join(backend, MLIR_LINKER) },
    { source: 'the default ROCm folder', text: join(DEFAULT_ROOT, MLIR_LINKER) },
    { source: 'the system', text: '/usr/bin/ld.lld' },
  ]);
  if (!linker) {
    const message =
      'This Triton runs ld.lld and finds none; it does not read ROCM_PATH for it. Name the program in TRITON_HIP_LLD_PATH.';
    search.fail('linker', message, {
      cause: search.peek('TRITON_HIP_LLD_PATH'),
      path: join(DEFAULT_ROOT, MLIR_LINKER),
    });
  }
  return linker && search.absolute(linker.text);
}

function findRuntime(search: Search, program: string): void {
  const given = search.variable('runtime', 'TRITON_LIBHIP_PATH');
  if (given) {
    const faultOf = (path: string): string | undefined =>
      path.endsWith(RUNTIME) && search.exists(path) ? undefined : `is no ${RUNTIME}`;
    if (search.first('runtime', [given], faultOf)) return;
    search.fail(
      'runtime',
      `${spelled(given)} is not a ${RUNTIME}, and Triton then looks nowhere else. Name the file itself.`,
      { cause: given, path: given.text },
    );
    return;
  }
  const files = runtimeFolders(search, program).map((folder) => under(folder, RUNTIME));
  if (search.firstExisting('runtime', [loadedByPytorch(search, dirname(program)), ...files])) return;
  search.doubt(); // The loader's cache may know other folders.
  search.warn(
    'runtime',
    `Triton finds no ${RUNTIME}, so it can compile but not launch. Name the file in TRITON_LIBHIP_PATH.`,
  );
}

/** Triton first takes a copy that the process has loaded, of any version. PyTorch for ROCm's wheels loads theirs. */
function loadedByPytorch(search: Search, packages: string): Candidate | undefined {
  const [text] = newestFirst(search.files, join(packages, CORE_WHEEL, 'lib'), RUNTIME);
  return text && search.exists(join(packages, 'torch/_rocm_init.py'))
    ? { source: 'loaded by PyTorch', text }
    : undefined;
}

function runtimeFolders(search: Search, program: string): Candidate[] {
  const configured = askHipconfig(search)?.root;
  return [
    { source: 'bundled with Triton', text: join(program, 'backends/amd/lib') },
    { source: 'bundled with PyTorch', text: join(dirname(program), 'torch/lib') },
    ...search.folders('LD_LIBRARY_PATH'),
    ...search.folders('HIP_PATH').map((root) => under(root, 'lib')),
    ...(configured ? [under(configured, 'lib')] : []),
    ...search.folders('ROCM_PATH').map((root) => under(root, 'lib')),
    ...libraryFolders('/usr')
      .filter((text) => search.exists(text))
      .map((text) => ({ source: "the loader's folders", text })),
    { source: 'the default ROCm folder', text: join(DEFAULT_ROOT, 'lib') },
  ];
}
