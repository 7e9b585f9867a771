import type { KnownError } from '../../schemas/error';
import { SOURCES } from '../sources';

/** The errors of MLIR, hipcc, and the frameworks that look for ROCm's tools. */
export const TOOL_ERRORS: readonly KnownError[] = [
  {
    id: 'lld-invocation-failed',
    pattern: /lld invocation failed/,
    topics: ['mlir-linker'],
    meaning:
      'MLIR ran exactly <root>/llvm/bin/ld.lld, which is missing or failed. The root is the first that is set of ROCM_PATH, ROCM_ROOT and ROCM_HOME, else a path fixed when LLVM was built. PATH is not searched.',
    advice:
      'Set ROCM_PATH to a folder that holds llvm/bin/ld.lld and amdgcn/bitcode. For Python wheels, that is what `rocm-sdk path --root` prints.',
    source: SOURCES.mlir,
  },
  {
    id: 'mlir-no-bitcode',
    pattern:
      /(?:ROCm amdgcn bitcode|bitcode library) path: (?:amdgcn.*?|(?<path>.*?)) does not exist|invalid ROCm path, please set a valid path/,
    topics: ['mlir-libraries'],
    meaning: [
      'MLIR needs {path}. It looks only in <root>/amdgcn/bitcode, and does not read HIP_DEVICE_LIB_PATH.',
      "MLIR's root is empty: it takes the first of ROCM_PATH, ROCM_ROOT and ROCM_HOME that is set, even to nothing.",
    ],
    advice:
      'Set ROCM_PATH to a folder that holds llvm/bin/ld.lld and amdgcn/bitcode. For Python wheels, that is what `rocm-sdk path --root` prints.',
    source: SOURCES.mlir,
  },
  {
    id: 'bad-hip-platform',
    pattern: /Unexpected HIP_PLATFORM|unknown HIP_PLATFORM|HIP_PLATFORM=hcc is deprecated/,
    topics: ['platform'],
    meaning: 'HIP_PLATFORM is neither amd nor nvidia.',
    advice: 'Write HIP_PLATFORM=amd.',
    source: SOURCES.hipcc,
  },
  {
    id: 'hipcc-ran-nvcc',
    pattern:
      /nvcc fatal\s*: (?:Unknown option '-*(?:offload-arch|amdgpu-target|fgpu-rdc|fno-gpu-rdc)|Value '(?:hip|gfx\w+)' is not defined|Unsupported gpu architecture '(?:compute_)?gfx)|sh: (?:\d+: |line \d+: )?\S*cuda\/bin\/nvcc: (?:not found|No such file)/,
    topics: ['hipcc', 'platform'],
    meaning: 'Flags for an AMD GPU reached nvcc. With no HIP_PLATFORM, hipcc turns to nvcc when it finds no clang++.',
    advice: 'Set HIP_PLATFORM=amd.',
    source: SOURCES.hipcc,
  },
  {
    id: 'hipcc-no-clang',
    pattern:
      /bin\/(?:amd)?clang(?:\+\+)?(?:-\d+)?"?: (?:not found|No such file)|Hip Clang Compiler not found|Device not supported - Defaulting to AMD/,
    topics: ['hipcc'],
    meaning:
      'hipcc cannot find clang. It looks in HIP_CLANG_PATH, else under ROCM_PATH or HIP_PATH, so a wrong value there hides the compiler.',
    advice: 'Unset those variables, or point them at the install that hipcc belongs to.',
    source: SOURCES.hipcc,
  },
  {
    id: 'file-in-old-hip-folder',
    pattern: /(?<root>\/opt\/rocm[\d.-]*)\/hip\/(?!bin\/)\S*"?:? (?:not found|No such file|does not exist)/,
    topics: ['headers', 'rocm-changes'],
    meaning: 'A tool looks under {root}/hip, which ROCm 6.0 removed: its contents are directly under the root.',
    advice: 'Unset HIP_PATH, also in your profile, or set it to {root}. Change any other path that names that folder.',
    source: 'ROCm/ROCm docs/conceptual/file-reorg.md',
  },
  {
    id: 'pytorch-no-root',
    pattern: /ROCM_HOME environment variable is not set/,
    topics: ['pytorch'],
    meaning:
      "PyTorch's extension builder found no ROCm in ROCM_HOME, in ROCM_PATH, above the hipcc on PATH, or in /opt/rocm. Its wheel has no compiler.",
    advice: "Install ROCm's development packages, and set ROCM_PATH to their root.",
    source: SOURCES.pytorch,
  },
  {
    id: 'triton-no-runtime',
    pattern: /cannot locate libamdhip64\.so|TRITON_LIBHIP_PATH .* does not point to a valid/,
    topics: ['triton'],
    meaning: 'Triton cannot find the HIP runtime library.',
    advice: 'Set TRITON_LIBHIP_PATH to the libamdhip64.so that PyTorch loads, or ROCM_PATH to its root.',
    source: SOURCES.triton,
  },
  {
    id: 'triton-no-linker',
    pattern: /ROCm linker \S*ld\.lld not found/,
    topics: ['triton'],
    meaning: 'This Triton runs ld.lld, and looks for it in fixed places. It does not read ROCM_PATH for that.',
    advice: 'Name the program in TRITON_HIP_LLD_PATH, or update Triton, which now links in process.',
    source: SOURCES.triton,
  },
];
