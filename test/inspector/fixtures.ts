import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { LLVM_BIN } from '../support/tools';

export const ROCRAND = '/usr/lib/x86_64-linux-gnu/librocrand.so.1.1';

/** Compiles `<output>.hip`, which gets one kernel on each line, under the given symbol names, with line information. */
export function compileKernels(output, names, target = 'gfx90a') {
  const source = `${output}.hip`;
  const kernel = (name, index) =>
    `__attribute__((global)) void k${index}(int *p) __asm__(${JSON.stringify(name)}); ` +
    `__attribute__((global)) void k${index}(int *p) { p[0] = ${index + 1}; }`;
  fs.mkdirSync(path.dirname(output), { recursive: true });
  fs.writeFileSync(source, ['// Kernels', ...names.map(kernel), ''].join('\n'));
  const device = ['--cuda-device-only', '--no-gpu-bundle-output', '-nogpuinc', '-nogpulib', `--offload-arch=${target}`];
  execFileSync(`${LLVM_BIN}/clang`, ['-x', 'hip', '-O2', '-g1', ...device, source, '-o', output]);
  return output;
}
