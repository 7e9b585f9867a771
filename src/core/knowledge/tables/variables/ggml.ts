import { SOURCES } from '../sources';
import { group, IF_SET, INTEGER, offer, TEXT } from './rows';

export const GGML = [
  ...group(
    ['ggml'],
    `${SOURCES.ggml}/src/ggml-cuda`,
    [
      ['GGML_CUDA_ENABLE_UNIFIED_MEMORY', IF_SET, 'Allocates managed memory, so that a model can spill into host RAM.'],
      ['GGML_CUDA_DISABLE_GRAPHS', IF_SET, 'Launches each kernel by itself instead of in a graph.'],
      ['GGML_CUDA_DISABLE_FUSION', INTEGER, '1 runs each operation as its own kernel.'],
      ['GGML_CUDA_GRAPH_OPT', INTEGER, '1 reorders a graph to run its branches side by side.'],
      ['GGML_CUDA_NO_PINNED', IF_SET, 'Uses no pinned host memory.'],
      ['GGML_CUDA_REGISTER_HOST', IF_SET, 'Pins the host buffers that a program already has.'],
      ['GGML_CUDA_P2P', IF_SET, "Lets GPUs reach each other's memory directly."],
      ['GGML_CUDA_DEVICES', INTEGER, 'How many GPUs to pretend there are. It is a count, not a list of GPUs.'],
      [
        'GGML_CUDA_ALLREDUCE',
        TEXT,
        'What adds up results across GPUs; nccl on Linux by default.',
        offer('nccl internal none'),
      ],
      ['GGML_CUDA_CUBLAS_COMPUTE_TYPE', TEXT, 'The type that BLAS products compute in.', offer('auto f32 f16 bf16')],
    ],
    { shared: true, note: "The HIP back end keeps CUDA's names." },
  ),
  ...group(
    ['ggml'],
    `${SOURCES.ggml}/src`,
    [
      [
        'GGML_OP_OFFLOAD_MIN_BATCH',
        INTEGER,
        'The smallest batch for which weights in host RAM go to the GPU; 32 by default.',
      ],
      ['GGML_BACKEND_PATH', TEXT, 'One more back-end library to load.'],
      ['GGML_SCHED_DEBUG', INTEGER, 'Above 0, prints which back end runs each part of a graph.'],
      ['GGML_DISABLE_VULKAN', IF_SET, 'Leaves out the Vulkan back end.'],
      ['GGML_VK_VISIBLE_DEVICES', TEXT, "Comma-separated indices of the GPUs for Vulkan, which ignores HIP's masks."],
    ],
    { shared: true },
  ),
];
