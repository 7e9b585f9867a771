import { intendedVariable } from './misspellings';
import { MLIR_TOOLS } from './tables/toolchain';
import { findVariable, isRocmOnly } from './variables';

/** Cheap tests of whether a text can have to do with ROCm. The variables in them come from the table. */

/** In front of the readers, a miss would lose a finding and a false hit costs little. */
const LOOSE_WORDS =
  /(?<![Pp])[Rr][Oo][Cc][MmRr]|HSA_|hsa_|HIP(?:CC|_|\b)|\bhip(?:[cf]c|_|\b)|-l(?:hip|roc)(?:blas|fft|sparse|solver|rand)|gfx\d|AMDGPU|amd(?:gpu|gcn|clang|hip|\.com\/)|offload-arch|gpu-module-to-binary|rocdl|mods:\w+-amd|\/dev\/kfd/;

/** In front of the server, `procmail` and `hip` must not count. */
const STRICT_WORDS =
  /(?<![a-z])[Rr][Oo][Cc][Mm]|\b(?:ROCR|HSA|HIP)_[A-Z]|AMDGPU|amdg(?:pu|cn)|amd\.com\/gpu|hip(?:cc|\/hip_)|gfx\d{2,3}[\da-f]|gfx[\d-]+-generic|--offload-arch|\brocdl\b|\/dev\/kfd|__oc(?:ml|kl|lc)_|\bLANGUAGES\b.{0,40}\bHIP\b|\((?:hip|HIP)[ )]/;

/** Which LLVM a build takes matters to the compilers and runtimes that sit on ROCm, and few of their files name it. */
const CHOOSES_LLVM =
  /(?:LLVM|MLIR|Clang)_(?:DIR|ROOT)\b|(?:find_package|FIND_PACKAGE)\s*\(\s*(?:LLVM|MLIR|Clang|LLD)\b|CMAKE_PREFIX_PATH.{0,200}(?:llvm|LLVM)|(?:-l|\/lib)(?:LLVM|MLIR)/;

const COMPILING_PACKAGE = new RegExp(
  MLIR_TOOLS.flatMap(({ name, compilesKernels }) => (compilesKernels ? name : [])).join('|'),
  'i',
);

/** Such a package matters to the command that starts Python, and not to a notebook or a build that only names it. */
function mayRunCompilingPackage(text: string): boolean {
  return COMPILING_PACKAGE.test(text) && /\bpython[\d.]*\b/.test(text);
}

/** Whether a name in capitals, or of Open MPI, passes the test. Each is tried without the `-D` or `-e` of an option. */
export function someName(text: string, test: (name: string, start: number) => boolean): boolean {
  for (const { 0: word, index } of text.matchAll(/OMPI_MCA_\w+|[A-Z][A-Z\d_]{5,}/g)) {
    const skipped = word[0] === 'D' && text[index - 1] === '-' ? 1 : 0;
    if (test(word.slice(skipped), index + skipped)) return true;
  }
  return false;
}

/** Whether it is one of ROCm's variables, shared ones included, or a near miss of one. */
export function isKnownOrMisspelled(name: string): boolean {
  return findVariable(name) !== undefined || intendedVariable(name) !== undefined;
}

export function mentionsRocm(text: string): boolean {
  return LOOSE_WORDS.test(text) || someName(text, isRocmOnly);
}

/** On a machine with AMD GPUs alone, a shared name such as CUDA's mask is ours too. */
export function mentionsGpuSetting(text: string): boolean {
  return (
    LOOSE_WORDS.test(text) ||
    CHOOSES_LLVM.test(text) ||
    mayRunCompilingPackage(text) ||
    someName(text, isKnownOrMisspelled)
  );
}

/** Whether the text shows that a workspace uses ROCm. */
export function namesRocm(text: string): boolean {
  return STRICT_WORDS.test(text) || COMPILING_PACKAGE.test(text) || someName(text, isRocmOnly);
}
