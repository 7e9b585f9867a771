import { basename, join } from '../../../base/paths';
import { FALLBACK_TARGET } from '../../knowledge/tables/processors';
import { HEADER_NEEDS, MLIR_TOOLS } from '../../knowledge/tables/toolchain';
import { environmentOf } from '../../machine/environment';
import { hipVersionIn } from '../../machine/hip-headers';
import { BITCODE } from '../../machine/installs';
import type { Install, Machine, MachineFiles } from '../../machine/machine';
import { type Profile, profileOf } from '../../machine/profile';
import { libraryFolders, pathFolders } from '../../machine/search';
import { compareConsumers } from '../../resolve/compare';
import { consumerOfPackage, resolve } from '../../resolve/resolve';
import { checkMachine } from './checks';

const PROGRAMS = ['clang', 'amdclang', 'hipcc', 'hipconfig', 'lld', 'ld.lld', 'rocm', 'cmake'];
const LIBRARIES = ['libamd', 'libhsa', 'libhip', 'librocblas', 'libLLVM'];
const COMPILER = /^(?:(?:amd)?clang(?:\+\+)?|hipcc)(?:-\d+)?(?:\.exe)?$/;
/**
 * A machine remembers what it is asked, and a profile is that memory. So this asks what the doctor and the resolvers would ask,
 * for each compiler and each install. Folders outside an install are listed only for ROCm's own names.
 */
export function captureProfile(machine: Machine, name?: string): Profile {
  const { files, env, installs } = machine;
  const folders = [...pathFolders(env.PATH), ...pathFolders(undefined), ...installs.flatMap(programFolders)];
  const programs = [...new Set(folders)].flatMap((folder) => visit(files, folder, PROGRAMS));
  const compilers = programs.filter((path) => COMPILER.test(basename(path)));
  const mlirNames = MLIR_TOOLS.flatMap((tool) => (tool.library ? [] : tool.name));
  const mlirTools = [...new Set(folders)].flatMap((folder) => visit(files, folder, mlirNames));
  for (const folder of ['/usr/include', '/usr/local/include']) surveyHeaders(files, folder);
  for (const folder of [...libraryFolders('/usr'), ...pathFolders(env.LD_LIBRARY_PATH ?? '')])
    visit(files, folder, LIBRARIES);
  for (const install of installs) surveyInstall(files, install);
  for (const root of [undefined, ...installs.map((install) => install.root)]) {
    const request = {
      machine,
      env: environmentOf({ ...env, ROCM_PATH: root, HIP_DEVICE_LIB_PATH: undefined }),
      target: FALLBACK_TARGET,
    };
    compareConsumers(request);
    for (const compiler of compilers)
      resolve(basename(compiler).includes('hipcc') ? 'hipcc' : 'clang', { ...request, compiler });
    for (const compiler of mlirTools) resolve('mlir', { ...request, compiler });
  }
  // A script may unset the variables that hide MLIR's built-in path here.
  const unrooted = {
    machine,
    env: environmentOf({ ...env, ROCM_PATH: undefined, ROCM_ROOT: undefined, ROCM_HOME: undefined }),
  };
  for (const compiler of mlirTools) resolve('mlir', { ...unrooted, compiler });
  for (const { name: pythonPackage, library } of MLIR_TOOLS)
    if (library) resolve(consumerOfPackage(pythonPackage), { ...unrooted, pythonPackage });
  const { resolutions } = compareConsumers({ machine, env: environmentOf(env), target: FALLBACK_TARGET });
  for (const { path } of resolutions.flatMap(({ libraries }) => libraries.slice(0, 1)))
    surveyBitcode(files, join(path, '..'));
  checkMachine(machine, environmentOf(env));
  return profileOf(machine, name);
}

function programFolders({ root, llvmBin }: Install): string[] {
  return [join(root, 'bin'), ...(llvmBin ? [llvmBin] : [])];
}

function visit(files: MachineFiles, folder: string, prefixes: readonly string[]): string[] {
  const paths = prefixes.flatMap((prefix) => files.list(folder, prefix) ?? []).map((name) => join(folder, name));
  return paths.filter((path) => files.kind(path) !== 'missing');
}

function surveyInstall(files: MachineFiles, { root, layout, llvmBin, bitcode }: Install): void {
  if (layout !== 'distribution' && layout !== 'conda') {
    for (const folder of ['.', 'amdgcn', 'llvm', 'lib/llvm']) visit(files, join(root, folder), ['']);
  }
  for (const folder of [...libraryFolders(root), ...(llvmBin ? [join(llvmBin, '../lib')] : [])])
    visit(files, folder, LIBRARIES);
  for (const folder of libraryFolders(root)) {
    for (const name of ['hip', 'hip-lang']) visit(files, join(folder, 'cmake', name), [`${name}-config.cmake`]);
  }
  for (const folder of [bitcode ?? [], join(root, BITCODE)].flat()) surveyBitcode(files, folder);
  surveyHeaders(files, join(root, 'include'));
}

function surveyHeaders(files: MachineFiles, include: string): void {
  hipVersionIn(files, include);
  for (const file of HEADER_NEEDS.flatMap(({ headers }) => headers)) files.describeHeader(join(include, 'hip', file));
}

function surveyBitcode(files: MachineFiles, folder: string): void {
  for (const path of visit(files, folder, [''])) if (path.endsWith('.bc')) files.describeLibrary(path);
}
