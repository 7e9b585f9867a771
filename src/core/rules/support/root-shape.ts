import { HOLE } from '../../config/model/value';
import type { PathSetting } from './path-settings';

export interface RootMistake {
  /** Completes "NAME …". */
  readonly message: string;
  readonly mended?: string;
}

const ROOT = String.raw`^(.*/rocm(?:-[\d.]+)?)`;
const BELOW_ROOT = new RegExp(
  `${ROOT}/(?:bin|lib|lib64|include|llvm|llvm/bin|lib/llvm|lib/llvm/bin|amdgcn|amdgcn/bitcode|bin/hipcc)/?$`,
);
const ABOVE_BITCODE = new RegExp(`^(/opt/rocm(?:-[\\d.]+)?)(?:/amdgcn|/lib)?/?$`);
const ABOVE_BIN = new RegExp(`${ROOT}/(llvm|lib/llvm)(?:/bin/clang(?:\\+\\+)?)?/?$`);

/** What a path's spelling alone shows to be wrong. */
export function rootMistake({ name, role, value: { text } }: PathSetting): RootMistake | undefined {
  if (/_rocm_sdk_core\/?$/.test(text) && role === 'root' && /^(?:ROCM_HOME|ROCM_PATH|--rocm-path)$/.test(name)) {
    const lacks =
      name === 'ROCM_HOME'
        ? "the maths libraries' headers, so building an extension stops on hipblas/hipblas.h"
        : 'the amdgcn and llvm links, so clang finds no device library and MLIR no linker';
    return {
      message: `names the _rocm_sdk_core wheel, which lacks ${lacks}. Use the development root, which "rocm-sdk path --root" prints.`,
    };
  }
  if (role !== 'program' && name !== 'HIP_DEVICE_LIB_PATH' && new RegExp(`^/[^:]+:[/${HOLE}]|^${HOLE}:/`).test(text)) {
    return {
      message: 'is one folder, not a list: its readers take the colon as part of the name.',
      mended: text.includes(HOLE) ? undefined : text.split(':')[0],
    };
  }
  if (name === 'HIP_DEVICE_LIB_PATH' && /^\/[^:]+:\//.test(text))
    return {
      message: 'is one folder, not a list: clang takes the colon as part of the name and finds no device library.',
    };
  const [, root, llvm] =
    { root: BELOW_ROOT, bitcode: ABOVE_BITCODE, bin: ABOVE_BIN, program: /$^/ }[role].exec(text) ?? [];
  if (!root) return undefined;
  const mended = { root, bitcode: `${root}/amdgcn/bitcode`, bin: `${root}/${llvm}/bin`, program: root }[role];
  const wanted = {
    root: 'the install root, to which tools append paths such as llvm/bin/ld.lld and amdgcn/bitcode',
    bitcode: 'the folder that holds the .bc files, or clang finds no device library',
    bin: 'the folder that holds clang++, or hipcc finds no compiler',
    program: '',
  }[role];
  return { message: `must name ${wanted}. Write ${mended.replaceAll(HOLE, '…')}.`, mended };
}

/** Before ROCm 5.2 each component had a folder of its own under the root; 6.0 removed them. */
export const OLD_LAYOUT =
  /^(.*\/rocm(?:-[\d.]+)?)\/(?:hip|hcc|hsa|miopen|rccl|roc(?:blas|rand|fft|sparse|solver|prim|thrust)|hip(?:blas|rand|fft|sparse|cub|solver))(?=\/|$)/;

export function isOldLayout(path: string): boolean {
  return /^\/opt\//.test(path) && OLD_LAYOUT.test(path);
}
