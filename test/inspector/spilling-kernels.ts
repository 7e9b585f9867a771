import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '../support/scratch';
import { LLVM_BIN } from '../support/tools';

const SOURCE = `#define KERNEL extern "C" __attribute__((global)) void
#define THREAD __builtin_amdgcn_workitem_id_x()

KERNEL blur(float *out, const float *in, int rows, int passes) {
  float tile[TILE];
#pragma unroll
  for (int k = 0; k < TILE; k++) tile[k] = in[THREAD + k * 64];
#pragma nounroll
  for (int pass = 0; pass < passes; pass++) {
    float weight = 0;
#pragma nounroll
    for (int row = 0; row < rows; row++) { // inner loop
      weight += in[row * passes + THREAD] * tile[0];
#pragma unroll
      for (int k = 1; k < 24; k++) tile[k] = tile[k] * weight + tile[k - 1];
    }
#pragma unroll
    for (int k = 0; k < TILE; k++) tile[k] = tile[k] * weight + tile[(k + 1) % TILE];
  }
#pragma unroll
  for (int k = 0; k < TILE; k++) out[THREAD + k * 64] = tile[k];
}

KERNEL histogram(float *out, const int *in, int n) {
  float bins[300] = {};
  for (int k = 0; k < n; k++) bins[in[k + THREAD]] += 1;
  out[THREAD] = bins[in[THREAD]];
}

KERNEL copy(float *out, const float *in) { out[THREAD] = in[THREAD]; }
`;

export const SPILLING_TOOLS = {
  [`${LLVM_BIN}/llvm-objdump`]: 'llvm-22',
  [`${LLVM_BIN}/clang`]: 'clang-22',
  [`${LLVM_BIN}/ld.lld`]: 'lld-22',
};

/** The real llvm-objdump, behind a script that counts its runs. */
export function countedObjdump() {
  const folder = scratchFolder({ runs: '' });
  const script = `#!/bin/sh\nprintf . >> '${folder}/runs'\nexec ${LLVM_BIN}/llvm-objdump "$@"\n`;
  fs.writeFileSync(`${folder}/objdump`, script, { mode: 0o755 });
  return { objdump: `${folder}/objdump`, runs: () => fs.readFileSync(`${folder}/runs`, 'utf8').length };
}

export const lineWith = (text) => SOURCE.split('\n').findIndex((line) => line.includes(text)) + 1;

/** `blur` spills in a loop, `histogram` has a private array, and `copy` has neither. The source is blur.hip, beside it. */
export function compileSpilling(output, { target = 'gfx90a', tile = 150, flags = ['-gline-tables-only'] } = {}) {
  const source = path.join(path.dirname(output), 'blur.hip');
  if (!fs.existsSync(source)) fs.writeFileSync(source, SOURCE);
  const device = ['--cuda-device-only', '--no-gpu-bundle-output', '-nogpuinc', '-nogpulib', `--offload-arch=${target}`];
  execFileSync(`${LLVM_BIN}/clang`, ['-x', 'hip', '-O2', `-DTILE=${tile}`, ...device, ...flags, source, '-o', output]);
  return output;
}
