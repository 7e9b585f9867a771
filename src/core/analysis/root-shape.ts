import { HOLE } from '../config/facts/value';
import type { PathSetting } from './path-settings';
import { DEVEL_WHEEL } from '../machine/launchers';

interface RootMistake {
  /** Completes "NAME …". */
  readonly message: string;
  readonly mended?: string;
}

interface Level {
  /** Its groups are the root and, for the compiler, the LLVM folder. */
  readonly wrong: RegExp;
  readonly right: string;
  readonly wanted: string;
}

const ROOT = String.raw`^(.*/rocm(?:-[\d.]+)?(?:/core(?:-[\d.]+)?)?|.*/${DEVEL_WHEEL})`;
const A_FILE = String.raw`(?:/[\w.+-]+)?`;
const LEVELS: Partial<Record<PathSetting['role'], Level>> = {
  root: {
    wrong: new RegExp(
      `${ROOT}/(?:lib|lib64|include|(?:lib/)?llvm|amdgcn|lib(?:64)?/lib\\w+\\.so[\\d.]*|(?:bin|(?:lib/)?llvm/bin|amdgcn/bitcode)${A_FILE})/?$`,
    ),
    right: '$1',
    wanted: 'the install root, to which tools append paths such as llvm/bin/ld.lld and amdgcn/bitcode',
  },
  bitcode: {
    // Outside /opt, a folder named rocm may be the user's own copy of the files.
    wrong:
      /^(?:(\/opt\/rocm(?:-[\d.]+)?(?:\/core(?:-[\d.]+)?)?|.*\/_rocm_sdk_devel)(?:\/lib|\/bin)?|(.*)\/amdgcn(?:\/bitcode\/[\w.-]+\.bc)?)\/?$/,
    right: '$1$2/amdgcn/bitcode',
    wanted: 'the folder that holds the .bc files, or no device library is found',
  },
  bin: {
    wrong: new RegExp(`${ROOT}/((?:lib/)?llvm)(?:/bin/(?:amd)?clang(?:\\+\\+)?(?:-\\d+)?)?/?$`),
    right: '$1/$2/bin',
    wanted: 'the folder that holds clang++, or hipcc finds no compiler',
  },
};
const NO_LINKS = 'the amdgcn and llvm links, so clang finds no device library and MLIR no linker';
const CORE_WHEEL_LACKS = new Map([
  ['ROCM_HOME', "the maths libraries' headers, so building an extension stops on hipblas/hipblas.h"],
  ['ROCM_PATH', NO_LINKS],
  ['--rocm-path', NO_LINKS],
]);
const LIST = new RegExp(`^/[^:]+:[/${HOLE}]|^${HOLE}:/`);

/** What a path's spelling alone shows to be wrong. */
export function rootMistake({ name, role, value: { text, known } }: PathSetting): RootMistake | undefined {
  const level = LEVELS[role];
  const lacks = /_rocm_sdk_core\/?$/.test(text) && CORE_WHEEL_LACKS.get(name);
  if (lacks)
    return {
      message: `names the _rocm_sdk_core wheel, which lacks ${lacks}. Use the development root, which "rocm-sdk path --root" prints.`,
    };
  if (level && LIST.test(text))
    return {
      message: 'is one folder, not a list: tools take the colon as part of the name.',
      mended: known?.split(':')[0],
    };
  if (!level?.wrong.test(text)) return undefined;
  const mended = text.replace(level.wrong, level.right);
  return { message: `must name ${level.wanted}. Write ${mended}.`, mended };
}

/** Before ROCm 5.2 each component had a folder of its own under the root; 6.0 removed them. */
export const OLD_LAYOUT =
  /^(.*\/rocm(?:-[\d.]+)?)\/(?:hip|hcc|hsa|miopen|rccl|roc(?:blas|rand|fft|sparse|solver|prim|thrust)|hip(?:blas|rand|fft|sparse|cub|solver))(?=\/|$)/;

export function isOldLayout(path: string): boolean {
  return (path.startsWith('/opt/') || path.startsWith(`${HOLE}/rocm-`)) && OLD_LAYOUT.test(path);
}
