import { SOURCES } from '../sources';
import {
  type Columns,
  group,
  type Kind,
  offer,
  ON_OFF,
  SHARED,
  STRICT_INTEGER,
  SWITCH,
  TEXT,
  USUALLY_OFF,
  USUALLY_ON,
} from './rows';

const ALLOCATOR_SYNTAX = 'Options of the allocator as key:value, with commas: max_split_size_mb:512.';
const ALLOCATOR: Columns = {
  harmful: [
    { value: /(?:^|,)\s*[a-z_]+\s*=/, problem: 'takes key:value, and PyTorch stops on key=value. Write a colon' },
    {
      value: /(?:expandable_segments|pinned_use_\w+)\s*:\s*(?!True|False)\w/,
      problem: 'takes only True or False for a switch, and PyTorch stops on any other spelling. Write True or False',
    },
    {
      value: /max_split_size_mb\s*:\s*1?\d(?!\d)/,
      problem: 'has a max_split_size_mb below 20, on which PyTorch stops. Raise it',
    },
    {
      value: /garbage_collection_threshold\s*:\s*(?:[1-9][\d.]*|0(?:\.0*)?)\s*(?:,|$)/,
      problem:
        'has a garbage_collection_threshold that is not between 0 and 1, on which PyTorch stops. Write one such as 0.8',
    },
  ],
};
const TUNES: Columns = { needs: 'PYTORCH_TUNABLEOP_ENABLED' };
const ONLY_TRUE: Kind = {
  type: 'boolean',
  on: /^TRUE$/,
  otherwise: 'off',
  says: 'is on only for TRUE, in capitals',
  write: ['FALSE', 'TRUE'],
};

export const PYTORCH = [
  ...group(['pytorch'], SOURCES.pytorch, [
    [
      'PYTORCH_ROCM_ARCH',
      { type: 'targets', reader: 'PyTorch', separators: '; ,', verbatim: true, emptyItemAt: '; ' },
      'Target IDs separated by semicolons or spaces.',
      {
        note: 'It counts when PyTorch or an extension is built.',
        misspellings: /^(?:PY)?TORCH_(?:ROCM|HIP)_ARCH(?:S|_LIST|ITECTURES?)?$/,
        onlyForChildren: true,
        setByImages: true,
      },
    ],
  ]),
  ...group(['torch'], 'pytorch/pytorch@009e6da9 c10/core/AllocatorConfig.cpp; torch 2.14.1', [
    [
      'PYTORCH_HIP_ALLOC_CONF',
      TEXT,
      ALLOCATOR_SYNTAX,
      {
        ...ALLOCATOR,
        note: 'Recent releases take PYTORCH_CUDA_ALLOC_CONF first, then this, then PYTORCH_ALLOC_CONF.',
        misspellings: /^(?:TORCH_HIP_ALLOC_CONF|PYTORCH_HIP_ALLOC_CONFIG|PYTORCH_ROCM_ALLOC_CONF(?:IG)?)$/,
      },
    ],
    ['PYTORCH_CUDA_ALLOC_CONF', TEXT, ALLOCATOR_SYNTAX, { ...ALLOCATOR, ...SHARED }],
    ['PYTORCH_ALLOC_CONF', TEXT, ALLOCATOR_SYNTAX, { ...ALLOCATOR, ...SHARED, note: 'Older releases do not read it.' }],
    ['PYTORCH_NO_HIP_MEMORY_CACHING', ON_OFF, '1 frees GPU memory at once instead of keeping it, which is slow.'],
    ['PYTORCH_NO_CUDA_MEMORY_CACHING', ON_OFF, '1 frees GPU memory at once instead of keeping it.', SHARED],
  ]),
  ...group(['torch'], 'pytorch/pytorch aten/src/ATen; torch 2.14.1 c10/util/env.h', [
    [
      'TORCH_ROCM_AOTRITON_ENABLE_EXPERIMENTAL',
      USUALLY_OFF,
      '1 allows flash and memory-efficient attention on GPUs where they are still experimental.',
      {
        misspellings: /^(?:(?:PYTORCH_ROCM|TORCH|ROCM)_AOTRITON_ENABLE_EXPERIMENTAL|TORCH_ROCM_AOTRITON_EXPERIMENTAL)$/,
      },
    ],
    ['TORCH_ROCM_FA_PREFER_CK', USUALLY_OFF, "1 prefers Composable Kernel's flash attention to AOTriton's."],
    ['TORCH_BLAS_PREFER_HIPBLASLT', SWITCH, '1 multiplies matrices with hipBLASLt, 0 with rocBLAS.'],
    ['PYTORCH_MIOPEN_SUGGEST_NHWC', SWITCH, '1 hands channels-last tensors to MIOpen as they are.'],
    ['TORCHINDUCTOR_CK_DIR', TEXT, "The Composable Kernel sources for torch.compile's CK back end."],
  ]),
  ...group(
    ['torch'],
    'pytorch/pytorch aten/src/ATen/cuda/tunable/Tunable.cpp',
    [
      [
        'PYTORCH_TUNABLEOP_ENABLED',
        USUALLY_OFF,
        '1 picks the fastest GEMM for each shape, by timing them on first use.',
        { misspellings: /^(?:TORCH_TUNABLE_?OP_ENABLED?|PYTORCH_TUNABLE_OP_ENABLE)$/ },
      ],
      ['PYTORCH_TUNABLEOP_TUNING', USUALLY_ON, '0 uses the saved results and times nothing new.', TUNES],
      ['PYTORCH_TUNABLEOP_FILENAME', TEXT, "The file of results; the GPU's index is added, or replaces %d."],
      [
        'PYTORCH_TUNABLEOP_RECORD_UNTUNED',
        USUALLY_OFF,
        '1 lists the shapes that have no result, to tune later.',
        TUNES,
      ],
      ['PYTORCH_TUNABLEOP_UNTUNED_FILENAME', TEXT, 'The file for that list.'],
      ['PYTORCH_TUNABLEOP_VERBOSE', STRICT_INTEGER, 'How much tuning logs; 0 is nothing.', offer('0 1 2 3')],
      ['PYTORCH_TUNABLEOP_VERBOSE_FILENAME', TEXT, 'out, err or a file for that log.'],
      [
        'PYTORCH_TUNABLEOP_NUMERICAL_CHECK',
        TEXT,
        'The tolerances that a candidate must meet, as 1e-5_1e-5; 0 is no check.',
        {
          harmful: [
            { value: /^1$/, problem: 'takes two tolerances in a current PyTorch, which stops on 1. Write 1e-5_1e-5' },
          ],
        },
      ],
      ['PYTORCH_TUNABLEOP_ROCBLAS_ENABLED', USUALLY_ON, "0 leaves rocBLAS's kernels out of tuning."],
      ['PYTORCH_TUNABLEOP_HIPBLASLT_ENABLED', USUALLY_ON, "0 leaves hipBLASLt's kernels out of tuning."],
      [
        'PYTORCH_TUNABLEOP_MAX_TUNING_DURATION_MS',
        STRICT_INTEGER,
        'Milliseconds to time each candidate; 30 by default.',
      ],
      ['PYTORCH_TUNABLEOP_MAX_TUNING_ITERATIONS', STRICT_INTEGER, 'Runs of each candidate; 100 by default.'],
      ['PYTORCH_TUNABLEOP_MAX_WARMUP_DURATION_MS', STRICT_INTEGER, 'Milliseconds to warm each candidate up.'],
      ['PYTORCH_TUNABLEOP_MAX_WARMUP_ITERATIONS', STRICT_INTEGER, 'Runs to warm each candidate up.'],
      ['PYTORCH_TUNABLEOP_ICACHE_FLUSH_ENABLED', USUALLY_ON, '0 keeps the instruction cache between timed runs.'],
      [
        'PYTORCH_TUNABLEOP_ROTATING_BUFFER_SIZE',
        STRICT_INTEGER,
        'MiB of inputs to cycle through, so caches stay cold.',
      ],
    ],
    SHARED,
  ),
  ...group(['flash-attn'], 'Dao-AILab/flash-attention@0251105a setup.py, flash_attn/flash_attn_interface.py', [
    [
      'FLASH_ATTENTION_TRITON_AMD_ENABLE',
      ONLY_TRUE,
      'Uses the Triton back end instead of Composable Kernel.',
      { note: 'It counts both when the package is built and when it is imported.', onlyForChildren: true },
    ],
    [
      'FLASH_ATTENTION_TRITON_AMD_AUTOTUNE',
      ON_OFF,
      'Tunes the Triton kernels on first use.',
      { source: SOURCES.aiter },
    ],
    ['FLASH_ATTENTION_SKIP_CUDA_BUILD', ONLY_TRUE, 'Builds the package without its compiled kernels.', SHARED],
    ['FLASH_ATTENTION_FORCE_BUILD', ONLY_TRUE, 'Builds from source without looking for a wheel.', SHARED],
  ]),
  ...group(
    ['torch'],
    'pytorch/pytorch@47463127 docs/source/notes/hip.md; torch 2.14.1 ATen/Context.h, _inductor/config.py',
    [
      ['HIPBLAS_WORKSPACE_CONFIG', TEXT, "hipBLAS's workspace as :KiB:count, such as :4096:2. :0:0 gives it none."],
      ['CUBLAS_WORKSPACE_CONFIG', TEXT, 'The BLAS workspace as :KiB:count. It counts for hipBLAS too.', SHARED],
      ['TORCH_LINALG_PREFER_HIPSOLVER', USUALLY_OFF, '1 prefers hipSOLVER for linear algebra.'],
      ['TORCHINDUCTOR_ORIGAMI', ON_OFF, "0 tunes Triton GEMMs without Origami's short list."],
      ['TORCHINDUCTOR_ORIGAMI_TOPK', STRICT_INTEGER, 'The length of that list; 6 by default.'],
    ],
  ),
  ...group(
    ['torch'],
    'pytorch/pytorch@16c9a182 docs/source/cuda_environment_variables.md',
    [
      ['TORCH_ALLOW_TF32_CUBLAS_OVERRIDE', ON_OFF, '1 allows TF32 in matrix products, whatever the program sets.'],
      ['TORCH_CUBLAS_WORKSPACE_CACHE', ON_OFF, '1 keeps a BLAS workspace for each handle and stream.'],
      ['TORCH_CUBLASLT_UNIFIED_WORKSPACE', ON_OFF, '1 lets BLAS and BLASLt share such a workspace.'],
    ],
    SHARED,
  ),
];
