import type { HeaderNeed, MlirTool } from '../schemas/toolchain';
import { SOURCES } from './sources';

const ROCMLIR = 'ROCm/rocMLIR, its copy of mlir/lib/Target/LLVM/ROCDL/Target.cpp';

/** What is built on MLIR. Any other program that is given `gpu-module-to-binary` is read in the same way. */
export const MLIR_TOOLS: readonly MlirTool[] = [
  { name: 'mlir-opt', source: SOURCES.mlir },
  { name: 'fly-opt', source: 'ROCm/FlyDSL tools/fly-opt/CMakeLists.txt' },
  { name: 'rocmlir-opt', mayBringToolchain: true, source: ROCMLIR },
  { name: 'rocmlir-driver', mayBringToolchain: true, source: ROCMLIR },
  { name: 'mlir', library: '_mlir_libs/libMLIRPythonCAPI.so', source: 'llvm/llvm-project mlir/python/CMakeLists.txt' },
  {
    name: 'flydsl',
    library: '_mlir/_mlir_libs/libFlyPythonCAPI.so',
    compilesKernels: true,
    source: 'ROCm/FlyDSL python/mlir_flydsl/CMakeLists.txt',
  },
];

/** What keeps old HIP headers from compiling with a new clang. The headers on disk say whether they have the need. */
export const HEADER_NEEDS: readonly HeaderNeed[] = [
  {
    name: '__AMDGCN_WAVEFRONT_SIZE',
    llvm: { from: '22' },
    headers: ['hip_runtime.h', 'amd_detail/amd_warp_functions.h', 'amd_detail/amd_device_functions.h'],
    isWavefrontSize: true,
    source: 'clang 22.1.8 with HIP 5.2.3; llvm/llvm-project#157463; ROCm/legacy-rocm-build#6111',
  },
  {
    name: '__ocml_floor_f64',
    llvm: { from: '23' },
    clangHeader: '__clang_hip_libdevice_declares.h',
    headers: ['amd_detail/amd_device_functions.h', 'amd_detail/math_fwd.h', 'amd_detail/device_library_decls.h'],
    source: 'clang 23 with HIP 5.2.3; llvm/llvm-project#204735; ROCm/rocm-systems#2230',
  },
];
