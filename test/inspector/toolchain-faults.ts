import fs from 'node:fs';
import path from 'node:path';
import { BUILD, BUILD_TOOLS, kernels, NO_ROCM, project } from '../audit/support/toolchain';
import { PRELOAD } from '../rules/support/device-builds';
import { FIND, listFile, llvmPrefix } from '../rules/support/llvm-projects';
import { wrappedProject } from '../rules/support/wrapped-build';
import { mlirLibrary } from '../support/mlir-stubs';
import { scratchFolder } from '../support/scratch';

export const OCKL = '/usr/lib/x86_64-linux-gnu/amdgcn/bitcode/ockl.bc';
export const FAULT_TOOLS = {
  ...BUILD_TOOLS,
  'g++': 'g++',
  [OCKL]: 'rocm-device-libs',
  '/usr/include/hip/hip_runtime.h': 'libamdhip64-dev',
};

export const ON_HOST = { '.rocm-lens.json': JSON.stringify({ version: 1, machines: [{ profile: 'host' }] }) };

export const WRONG_CALL = `target triple = "amdgcn-amd-amdhsa"

declare i64 @__ockl_hsa_signal_store(i64, i64, i32)

define amdgpu_kernel void @ring(i64 %signal) {
  %old = call i64 @__ockl_hsa_signal_store(i64 %signal, i64 1, i32 3)
  ret void
}
`;

const HIP = 'clang++-22 -x hip -fgpu-rdc -fPIC -nogpuinc -nogpulib --offload-arch=gfx942';

/** A workspace with each fault that a script or a source shows before anything is built. */
export function faultyScripts() {
  const [venv, noRtti, older] = [scratchFolder({ 'pyvenv.cfg': '' }), llvmPrefix('OFF'), llvmPrefix('ON', '17.0.6')];
  mlirLibrary(`${venv}/lib/python3.12/site-packages/flydsl/_mlir/_mlir_libs/libFlyPythonCAPI.so`, '/build/wheel');
  return scratchFolder({
    ...ON_HOST,
    'signal.ll': WRONG_CALL,
    'fly/run.sh': `. ${venv}/bin/activate\nexport FLYDSL_GPU_ARCH=gfx90a\npython3 fly.py\n`,
    'fly/fly.py': 'import flydsl.compiler as flyc\n',
    'jit/rtti.sh': `cmake -S . -B build -DLLVM_DIR=${noRtti}/lib/cmake/llvm\n`,
    'jit/CMakeLists.txt': listFile(`${FIND}\nadd_library(jit SHARED jit.cpp)`),
    'jit/jit.cpp': '#include "llvm/Pass.h"\nstruct Mine : llvm::ModulePass { ~Mine(); };\nMine::~Mine() {}\n',
    'pass/version.sh': `cmake -S . -B build -DLLVM_DIR=${older}/lib/cmake/llvm\n`,
    'pass/CMakeLists.txt': listFile(`${FIND}
if(LLVM_VERSION_MAJOR LESS 20)
  message(FATAL_ERROR "LLVM 20 or later is needed")
endif()`),
    'maths/headers.sh': `clang++-22 --offload-arch=gfx90a -mcode-object-version=5 --rocm-device-lib-path=${path.dirname(OCKL)} tail.hip\n`,
    'maths/tail.hip': '#include <hip/hip_runtime.h>\n__global__ void tail(float *x) { *x = erfcf(*x); }\n',
    'loop/loop.sh': `for name in add halve; do
  ${HIP} ${PRELOAD} -c $name.hip -o $name.o
done
${HIP} -c router.hip -o router.o
clang++-22 --hip-link -fgpu-rdc --offload-arch=gfx942 -shared add.o halve.o router.o -o libmesh.so
`,
  });
}

/** Those, beside a failed build through a driver of its own, and a library in which one kernel has no preloading. */
export function faultyWorkspace() {
  const built = wrappedProject(PRELOAD, '-fvisibility=hidden');
  built.attempt(BUILD);
  const library = project(kernels('gather', 'router'))
    .run(`hip='clang++ -x hip ${NO_ROCM} -O2 -fPIC --offload-arch=gfx942 -c'
    $hip ${PRELOAD} gather.hip -o gather.o; $hip router.hip -o router.o; g++ -shared gather.o router.o -o libslow.so`);
  fs.cpSync(library.at('libslow.so'), built.at('shipped/libslow.so'));
  fs.cpSync(faultyScripts(), built.at(), { recursive: true });
  return built.at();
}
