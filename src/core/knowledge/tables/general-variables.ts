import type { GeneralVariable } from '../schemas/general';
import { SOURCES } from './sources';

const FILES = { inFiles: true, inReports: false };
const REPORTS = { inFiles: false, inReports: true };
const BOTH = { inFiles: true, inReports: true };

/** Variables that are not ROCm's, and that steer its tools all the same. */
export const GENERAL_VARIABLES: readonly GeneralVariable[] = [
  { name: 'PATH', path: 'search', choosesRelease: true, ...BOTH, source: 'environ(7)' },
  { name: 'LD_LIBRARY_PATH', path: 'search', choosesRelease: true, ...BOTH, source: 'ld.so(8)' },
  { name: 'LD_PRELOAD', path: 'search', ...BOTH, source: 'ld.so(8)' },
  { name: 'COMPILER_PATH', path: 'search', ...BOTH, source: SOURCES.clang },
  { name: 'CPATH', path: 'search', ...BOTH, source: SOURCES.clang },
  { name: 'CPLUS_INCLUDE_PATH', path: 'search', ...BOTH, source: SOURCES.clang },
  { name: 'CMAKE_PREFIX_PATH', path: 'search', choosesRelease: true, ...BOTH, source: SOURCES.cmake },
  { name: 'LLVM_DIR', path: 'folder', ...FILES, source: SOURCES.cmake },
  { name: 'MLIR_DIR', path: 'folder', ...FILES, source: SOURCES.cmake },
  { name: /^(?:(?:LLVM|MLIR|Clang|LLD)_ROOT|(?:Clang|LLD)_DIR)$/, ...FILES, source: SOURCES.cmake },
  { name: 'LLVM_PATH', path: 'folder', ...BOTH, source: SOURCES.comgr },
  { name: 'LOADEDMODULES', path: 'search', ...FILES, source: 'Lmod 8.6.19' },
  { name: 'CUDA_PATH', ...REPORTS, source: SOURCES.hipcc },
  { name: 'ARCH', ...FILES, source: SOURCES.flydsl },
  { name: 'CC', ...FILES, source: SOURCES.cmake },
  { name: 'CXX', ...FILES, source: SOURCES.cmake },
  { name: 'CXXFLAGS', ...FILES, source: SOURCES.cmake },
  { name: 'CMAKE_TOOLCHAIN_FILE', ...FILES, source: SOURCES.cmake },
  { name: 'HIPFLAGS', ...FILES, source: SOURCES.cmake },
  { name: 'CMAKE_ARGS', ...FILES, source: 'scikit-build/scikit-build-core' },
  { name: 'AMD_VISIBLE_DEVICES', ...FILES, source: 'ROCm/container-toolkit' },
  {
    name: /^(?:PIP|UV)_(?:\w*INDEX|FIND|CONFIG|CONSTRAINT|TORCH|PRE)/,
    ...FILES,
    source: 'pypa/pip; astral-sh/uv',
  },
  {
    name: 'TORCH_COMMAND',
    holdsInstall: true,
    ...FILES,
    source: 'AUTOMATIC1111/stable-diffusion-webui modules/launch_utils.py; vladmandic/sdnext installer.py',
  },
  { name: 'PYTHONPATH', ...BOTH, source: 'python(1)' },
  { name: 'VIRTUAL_ENV', ...BOTH, source: "Python's venv module" },
  { name: 'CONDA_PREFIX', ...REPORTS, source: 'conda/conda' },
  { name: 'JULIA_DEPOT_PATH', ...REPORTS, source: SOURCES.julia },
  { name: 'HOME', ...REPORTS, source: 'environ(7)' },
  { name: 'USERPROFILE', ...REPORTS, source: SOURCES.julia },
];
