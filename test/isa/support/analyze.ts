import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { analyzeBinary, openBinary, openObjdump } from '../../../src/core';
import { nodeFileSystem } from '../../../src/node/file-system';
import { nodeProcessRunner } from '../../../src/node/process-runner';
import { scratchFolder } from '../../support/scratch';
import { LLVM_BIN } from '../../support/tools';

export const ISA_TOOLS = { 'clang-22': 'clang-22', 'ld.lld-22': 'lld-22', [`${LLVM_BIN}/llvm-objdump`]: 'llvm-22' };

export const DEVICE_ONLY = [
  '-x',
  'hip',
  '--cuda-device-only',
  '--no-gpu-bundle-output',
  '-nogpuinc',
  '-nogpulib',
  '-O2',
];

/** As HIP's headers define them. */
export const HIP_WORDS = `#define __global__ extern "C" __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __launch_bounds__(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define LANE __builtin_amdgcn_workitem_id_x()
`;

export function tool(program, args, options = {}) {
  return execFileSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe', ...options });
}

/** Gives the path of the code object. */
export function compile(source, target, flags = ['-gline-tables-only']) {
  const folder = scratchFolder({ 'words.h': HIP_WORDS, 'kernel.hip': source });
  const args = [...DEVICE_ONLY, `--offload-arch=${target}`, '-include', 'words.h', ...flags];
  tool('clang-22', [...args, 'kernel.hip', '-o', 'kernel.co'], { cwd: folder });
  return path.join(folder, 'kernel.co');
}

/** Links assembly, and gives the path of the code object. */
export function assemble(text, target) {
  const folder = scratchFolder({ 'kernel.s': text });
  const flags = ['-triple=amdgcn-amd-amdhsa', `-mcpu=${target}`, '-filetype=obj'];
  tool(`${LLVM_BIN}/llvm-mc`, [...flags, 'kernel.s', '-o', 'kernel.o'], { cwd: folder });
  tool('ld.lld-22', ['-shared', 'kernel.o', '-o', 'kernel.co'], { cwd: folder });
  return path.join(folder, 'kernel.co');
}

export async function analyzeFile(file, query = {}, run = nodeProcessRunner) {
  const objdump = openObjdump({ files: nodeFileSystem, run, env: {} }, '--objdump', `${LLVM_BIN}/llvm-objdump`);
  const binary = await openBinary(nodeFileSystem, fs.realpathSync(file));
  const kernels = [];
  for await (const kernel of analyzeBinary(binary, file, query, () => objdump)) kernels.push(kernel);
  binary.close();
  return kernels;
}

/** A kernel with no metadata, as people write them by hand. */
export async function analyzeAssembly(body, target = 'gfx942') {
  const split = /^gfx9(0a|4|5)/.test(target) ? '.amdhsa_accum_offset 64' : '';
  const text = `.text\n.globl hand\n.p2align 8\n.type hand,@function\nhand:\n${body}\n.rodata\n.p2align 6
.amdhsa_kernel hand\n.amdhsa_next_free_vgpr 128\n.amdhsa_next_free_sgpr 32\n${split}\n.end_amdhsa_kernel\n`;
  return (await analyzeFile(assemble(text, target)))[0];
}

/** Keeps `values` floats live around a loop, which is on line 6. Their update is on line 9. */
export function tileKernel(values, attributes = '', name = 'tile') {
  return `__global__ ${attributes} void ${name}(float* out, const float* in, int rounds) {
  float sums[${values}];
#pragma unroll
  for (int k = 0; k < ${values}; k++) sums[k] = in[LANE + k * 64];
#pragma nounroll
  for (int round = 0; round < rounds; round++) {
    float scale = in[round * rounds + LANE];
#pragma unroll
    for (int k = 0; k < ${values}; k++) sums[k] = sums[k] * scale + sums[(k + 1) % ${values}];
  }
#pragma unroll
  for (int k = 0; k < ${values}; k++) out[LANE + k * 64] = sums[k];
}
`;
}
