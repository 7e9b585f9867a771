import { execFileSync } from 'node:child_process';
import { LLVM_BIN } from '../../support/tools';

export const CLANG = `${LLVM_BIN}/clang++`;
export const TOOLS = { [CLANG]: 'clang-22', [`${LLVM_BIN}/lld`]: 'lld-22', [`${LLVM_BIN}/llvm-objdump`]: 'llvm-22' };

/** All of HIP that the tests' kernels need. The real headers take seconds to compile. */
export const PRELUDE = `#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __launch_bounds__(n) __attribute__((amdgpu_flat_work_group_size(1, n)))
`;
export const BARE = ['-nogpuinc', '-nogpulib', '-O2', '-include', 'prelude.h'];

/** Keeps N values live through a loop, and so spills when N is over its budget. */
export const HEAVY_BODY = `{
  int i = __builtin_amdgcn_workitem_id_x();
  float acc[N];
#pragma unroll
  for (int k = 0; k < N; k++) acc[k] = in[i + k * 64];
#pragma nounroll
  for (int t = 0; t < n; t++) {
    float x = in[t * n + i];
#pragma unroll
    for (int k = 0; k < N; k++) acc[k] = acc[k] * x + acc[(k + 1) % N];
  }
#pragma unroll
  for (int k = 0; k < N; k++) out[i + k * 64] = acc[k];
}`;

export function compile(cwd, source, output, ...flags) {
  const targets = flags.some((flag) => flag.startsWith('--offload-arch')) ? [] : ['--offload-arch=gfx906'];
  const side = output.endsWith('.o') ? [] : ['--cuda-device-only'];
  execFileSync(CLANG, ['-x', 'hip', ...BARE, ...targets, ...side, ...flags, '-c', source, '-o', output], { cwd });
}

/** The line, from 1, that has the text. */
export function lineWith(source, text) {
  return source.slice(0, source.indexOf(text)).split('\n').length;
}
