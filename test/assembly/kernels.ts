import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { LLVM_BIN } from '../support/tools';

export const TOOLS = {
  [`${LLVM_BIN}/llvm-objdump`]: 'llvm-22',
  [`${LLVM_BIN}/clang`]: 'clang-22',
  [`${LLVM_BIN}/ld.lld`]: 'lld-22',
};

const SOURCE = `#include "include/hip/math.h"
extern "C" __attribute__((global, amdgpu_num_vgpr(24))) void blur(float *out, const float *in, int n) {
  int lane = __builtin_amdgcn_workitem_id_x();
  float sums[32];
  _Pragma("unroll") for (int k = 0; k < 32; k++) sums[k] = in[lane + k * 64];
  _Pragma("nounroll") for (int row = 0; row < n; row++) {
    _Pragma("nounroll") for (int step = 0; step < n; step++) {
      float x = root(in[row * step + lane]);
      _Pragma("unroll") for (int k = 0; k < 32; k++) sums[k] = sums[k] * x + sums[(k + 1) % 32];
    }
    out[row] = sums[0];
  }
  _Pragma("unroll") for (int k = 0; k < 32; k++) out[lane + k * 64] = sums[k];
}
extern "C" __attribute__((global)) void pick(int *out, int n) {
  int table[300];
  _Pragma("nounroll") for (int k = 0; k < 300; k++) table[k] = out[k];
  out[0] = table[out[n]];
}
`;

/** `blur` spills in two nested loops, and `pick` has a private array. */
export function compileSpillingKernels(folder, flags = []) {
  const root = '__attribute__((device)) inline float root(float x) { return __builtin_amdgcn_sqrtf(x); }\n';
  fs.mkdirSync(`${folder}/include/hip`, { recursive: true });
  fs.writeFileSync(`${folder}/include/hip/math.h`, root);
  fs.writeFileSync(`${folder}/blur.hip`, SOURCE);
  const device = ['--cuda-device-only', '--no-gpu-bundle-output', '-nogpuinc', '-nogpulib', '--offload-arch=gfx1100'];
  execFileSync(`${LLVM_BIN}/clang`, [
    '-O2',
    '-g1',
    ...device,
    ...flags,
    `${folder}/blur.hip`,
    '-o',
    `${folder}/blur.hsaco`,
  ]);
  return `${folder}/blur.hsaco`;
}

/** Writes `NAME.s` around the code, and gives the path of its code object. */
export function assembleKernel(folder, name, code) {
  const text = `.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"
.text
.globl ${name}
.p2align 8
.type ${name},@function
${name}:
${code}
.rodata
.p2align 6
.amdhsa_kernel ${name}
  .amdhsa_next_free_vgpr 16
  .amdhsa_next_free_sgpr 16
  .amdhsa_accum_offset 12
.end_amdhsa_kernel
`;
  fs.writeFileSync(`${folder}/${name}.s`, text);
  const flags = ['--target=amdgcn-amd-amdhsa', '-mcpu=gfx90a'];
  execFileSync(`${LLVM_BIN}/clang`, [...flags, `${folder}/${name}.s`, '-o', `${folder}/${name}.hsaco`]);
  return `${folder}/${name}.hsaco`;
}
