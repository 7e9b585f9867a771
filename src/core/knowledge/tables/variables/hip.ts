import { SOURCES } from '../sources';
import { type Columns, droppedIn, group, INTEGER, MASK, offer, REPORTED, SHARED, since, TEXT } from './rows';

export const HIP_MASK = 'HIP_VISIBLE_DEVICES';
export const CUDA_MASK = 'CUDA_VISIBLE_DEVICES';

const FLAGS = `${SOURCES.clr} rocclr/utils/flags.hpp`;
const BOOL = {
  type: 'boolean',
  on: /^true$|^\s*[-+]?0*[1-9]/,
  otherwise: 'off',
  says: 'is on only for 1 or a lower-case true',
} as const;
const MASK_SYNTAX =
  'Comma-separated indices into the GPUs that ROCR_VISIBLE_DEVICES left, with no spaces. Empty or -1 hides all.';
const GONE: Columns = { note: 'ROCm 6.4 reads it, and the newest sources do not.' };
const LOGS: Columns = { needs: 'AMD_LOG_LEVEL' };

export const HIP = [
  ...group(['hip'], FLAGS, [
    [HIP_MASK, MASK, MASK_SYNTAX, { misspellings: /^HIP_(?:VISIBLE_GPUS?|DEVICES_VISIBLE)$/ }],
    [
      CUDA_MASK,
      MASK,
      MASK_SYNTAX,
      { readBy: ['cuda', 'hip'], note: 'HIP reads it only when HIP_VISIBLE_DEVICES is unset.', shared: true },
    ],
    [
      'AMD_LOG_LEVEL',
      { type: 'integer', words: { error: '1', warn: '2', warning: '2', info: '3', debug: '4' } },
      '0 none, 1 errors, 2 warnings, 3 info, 4 debug; in recent releases, 5 and 6 add more detail.',
      offer('0 1 2 3 4 5 6'),
    ],
    [
      'AMD_LOG_MASK',
      INTEGER,
      'A sum of bits, in decimal, that picks the kinds of message to log.',
      {
        ...LOGS,
        harmful: [
          {
            value: /^0x0*[1-9a-f]/i,
            problem: 'is read as a decimal number, so a value in hex is 0 and hides the log. Write it in decimal',
          },
        ],
      },
    ],
    ['AMD_LOG_LEVEL_FILE', TEXT, 'Logs to this file, with the process ID added, instead of stderr.', LOGS],
    ['AMD_LOG_LEVEL_SIZE', INTEGER, 'The most MB that the log file may take; 2048 by default.'],
    [
      'GPU_ENABLE_PAL',
      INTEGER,
      'On Windows, 0 makes HIP go through the HSA runtime instead of PAL, in builds that have both.',
    ],
    ['AMD_SERIALIZE_KERNEL', INTEGER, '1 waits before each kernel, 2 after it, 3 both.', offer('0 1 2 3')],
    ['AMD_SERIALIZE_COPY', INTEGER, '1 waits before each copy, 2 after it, 3 both.', offer('0 1 2 3')],
    ['HIP_LAUNCH_BLOCKING', INTEGER, '1 makes each kernel launch wait for the kernel.', offer('0 1')],
    ['GPU_MAX_HW_QUEUES', INTEGER, 'Hardware queues per GPU and process; 4 by default.'],
    ['HIP_FORCE_DEV_KERNARG', BOOL, 'Puts kernel arguments in device memory.', since('5.7')],
    ['AMD_DIRECT_DISPATCH', BOOL, 'Submits work from the calling thread instead of a worker thread.'],
    ['AMD_OPT_FLUSH', INTEGER, '0 fences at system scope after every kernel; 1 at device scope where it can.'],
    ['AMD_CPU_AFFINITY', BOOL, "Resets the CPU affinity of the runtime's own threads."],
    ['HIP_HOST_COHERENT', INTEGER, '1 makes pinned host memory coherent with the GPU.', offer('0 1')],
    ['HIP_HIDDEN_FREE_MEM', INTEGER, 'MB to leave out of the free memory that HIP reports.'],
    ['HIP_INITIAL_DM_SIZE', INTEGER, 'The first size, in bytes, of the heap for malloc in kernels; 8 MiB by default.'],
    ['HIP_MEM_POOL_SUPPORT', BOOL, 'Offers memory pools, as hipMallocAsync needs.'],
    ['HIP_MEM_POOL_USE_VM', BOOL, 'Builds memory pools on virtual memory management.', since('5.7')],
    ['HIP_VMEM_MANAGE_SUPPORT', BOOL, 'Offers the calls for virtual memory management.', since('6.1')],
    ['HIP_USE_RUNTIME_UNBUNDLER', BOOL, 'Takes code objects out of bundles in the runtime instead of comgr.', GONE],
    ['GPU_DUMP_CODE_OBJECT', BOOL, 'Writes each code object that is loaded to a file.'],
    ['GPU_DEBUG_ENABLE', BOOL, 'Gathers more for a debugger, at some cost in speed.', since('6.1')],
    ['GPU_FLUSH_ON_EXECUTION', BOOL, 'Submits each command to the GPU at once.'],
    ['GPU_FORCE_QUEUE_PROFILING', BOOL, 'Times the commands of every queue.'],
    ['GPU_FORCE_BLIT_COPY_SIZE', INTEGER, 'Copies of up to this many KB run as kernels.'],
    ['GPU_STAGING_BUFFER_SIZE', INTEGER, 'MiB of the buffer that copies of pageable memory go through.'],
    ['GPU_PINNED_XFER_SIZE', INTEGER, 'MiB of host memory to pin at a time for a copy.'],
    ['GPU_PINNED_MIN_XFER_SIZE', INTEGER, 'The smallest copy, in MiB, for which host memory is pinned.'],
    ['GPU_RESOURCE_CACHE_SIZE', INTEGER, 'MB of freed memory to keep for reuse.'],
    ['GPU_MAX_REMOTE_MEM_SIZE', INTEGER, 'The largest buffer, in KiB, that may go to host memory in place of VRAM.'],
    ['GPU_NUM_MEM_DEPENDENCY', INTEGER, 'How many buffers are tracked to order kernels; 256 by default.'],
    ['GPU_STREAMOPS_CP_WAIT', BOOL, "Lets the GPU's command processor do a stream's waits on memory."],
    ['GPU_ENABLE_COOP_GROUPS', BOOL, 'Allows cooperative launches.'],
    ['GPU_ENABLE_WAVE32_MODE', BOOL, 'Compiles at run time for waves of 32, where the GPU has them.'],
    ['GPU_ENABLE_WGP_MODE', BOOL, 'Compiles at run time for workgroup processors, where the GPU has them.'],
    ['ROC_GLOBAL_CU_MASK', TEXT, 'The compute units of every queue, as bits in hex: 0xf keeps four.'],
    ['ROC_ACTIVE_WAIT_TIMEOUT', INTEGER, 'Microseconds to spin before sleeping on an interrupt.'],
    ['ROC_CPU_WAIT_FOR_SIGNAL', BOOL, 'Waits on the CPU for the signals that a command depends on.'],
    ['ROC_SYSTEM_SCOPE_SIGNAL', BOOL, 'Uses signals that the whole system sees, with interrupts.'],
    ['ROC_ENABLE_LARGE_BAR', BOOL, 'Lets the CPU reach all VRAM directly, where the board allows it.'],
    ['ROC_USE_FGS_KERNARG', BOOL, 'Keeps kernel arguments in fine-grained memory, where the GPU allows it.'],
    ['ROC_SKIP_KERNEL_ARG_COPY', BOOL, 'Lets the runtime skip its copy of kernel arguments.'],
    ['ROC_P2P_SDMA_SIZE', INTEGER, 'The smallest copy between GPUs, in KB, that uses a DMA engine.'],
    ['ROC_AQL_QUEUE_SIZE', INTEGER, 'Packets in a hardware queue; 16384 by default.'],
    ['ROC_SIGNAL_POOL_SIZE', INTEGER, 'How many signals a queue starts with.'],
    ['HSA_KERNARG_POOL_SIZE', INTEGER, "Bytes in a queue's pool of kernel arguments."],
    [
      'DEBUG_CLR_GRAPH_PACKET_CAPTURE',
      BOOL,
      "Records a graph's packets once, for faster launches.",
      { ...since('6.0'), ...GONE },
    ],
    ['DEBUG_CLR_LIMIT_BLIT_WG', INTEGER, 'The most workgroups of a kernel that copies memory.', since('6.1')],
    [
      'DEBUG_HIP_GRAPH_DOT_PRINT',
      BOOL,
      'Writes each graph as a Graphviz file; recently, 2 does so at launch.',
      since('6.2'),
    ],
    ['DEBUG_HIP_FORCE_GRAPH_QUEUES', INTEGER, "How many streams run a graph's branches; 4 by default."],
  ]),
  ...group(['hiprtc'], FLAGS, [
    ['HIPRTC_COMPILE_OPTIONS_APPEND', TEXT, 'Compiler flags, separated by spaces.', since('6.0')],
    ['HIPRTC_LINK_OPTIONS_APPEND', TEXT, 'Linker flags, separated by spaces.', since('6.0')],
    ['HIPRTC_USE_RUNTIME_UNBUNDLER', BOOL, 'Takes bitcode out of bundles in hiprtc instead of comgr.'],
  ]),
  ...group(['opencl'], FLAGS, [
    ['GPU_DEVICE_ORDINAL', TEXT, 'Comma-separated GPU indices.', { note: 'HIP ignores it.', ...REPORTED }],
    [
      'ROC_ENABLE_PRE_VEGA',
      BOOL,
      'Let OpenCL use gfx8 cards, such as the RX 580. HIP never needed it.',
      {
        ...droppedIn('6.0'),
        loss: 'OpenCL leaves out gfx8 cards such as the RX 580, and needs an older ROCm for them; HIP never needed it',
        source: 'ROCm/clr@077311153',
      },
    ],
  ]),
  // Scripts for mining and for OpenCL on AMD's other drivers set these too.
  ...group(
    ['hip', 'opencl'],
    FLAGS,
    [
      ['GPU_MAX_HEAP_SIZE', INTEGER, 'The percentage of VRAM that the heap may take; 100 by default.'],
      ['GPU_SINGLE_ALLOC_PERCENT', INTEGER, 'The percentage of VRAM that one allocation may take.'],
      ['GPU_MAX_WORKGROUP_SIZE', INTEGER, 'The most work-items in a workgroup; 0 keeps the default.'],
      ['AMD_OCL_BUILD_OPTIONS', TEXT, 'Options that replace those of every OpenCL compile.', { readBy: ['opencl'] }],
      ['AMD_OCL_BUILD_OPTIONS_APPEND', TEXT, 'Options added to every OpenCL compile.', { readBy: ['opencl'] }],
      ['AMD_OCL_LINK_OPTIONS', TEXT, 'Options that replace those of every OpenCL link.', { readBy: ['opencl'] }],
      ['AMD_OCL_LINK_OPTIONS_APPEND', TEXT, 'Options added to every OpenCL link.', { readBy: ['opencl'] }],
      ['AMD_OCL_WAIT_COMMAND', BOOL, 'Waits for each command that is submitted.', { readBy: ['opencl'] }],
      ['GPU_FORCE_64BIT_PTR', INTEGER, 'Forced 64-bit pointers in OpenCL kernels.', droppedIn('6.0')],
      ['GPU_USE_SYNC_OBJECTS', BOOL, 'Waited on sync objects instead of polling.', droppedIn('6.0')],
      ['GPU_ENABLE_LARGE_ALLOCATION', BOOL, 'Allowed single allocations above 4 GB.', droppedIn('6.0')],
      ['GPU_MAX_COMMAND_QUEUES', INTEGER, 'Limited the command queues of a process.', droppedIn('6.0')],
      [
        'GPU_MAX_ALLOC_PERCENT',
        TEXT,
        'A percentage.',
        { readBy: [], replacedBy: 'GPU_SINGLE_ALLOC_PERCENT', source: 'ROCm/clr@0fc8ceaa7' },
      ],
    ],
    SHARED,
  ),
  ...group(['hip'], 'ROCm/rocm-systems@01d42af3 projects/clr/rocclr/utils/flags.hpp', [
    ['AMD_LOG_ASYNC', BOOL, 'Gathers the log in memory and writes it from another thread.', LOGS],
    ['HIP_SKIP_ABORT_ON_GPU_ERROR', INTEGER, '0 aborts the process on a GPU error.', offer('0 1')],
    ['HIP_MAX_SIGNAL_WAIT', INTEGER, 'Seconds after which a wait for the GPU is ended; 0 waits for ever.'],
    ['HIP_FORCE_SPIRV_CODEOBJECT', BOOL, "Runs a program's SPIR-V even where it has code for the GPU."],
    ['HSA_LOCAL_MEMORY_ENABLE', BOOL, "Allows the use of the GPU's own memory."],
    ['PAL_ALWAYS_RESIDENT', BOOL, 'With PAL, makes memory resident as soon as it is allocated.'],
    ['PAL_PREPINNED_MEMORY_SIZE', INTEGER, 'With PAL, KB of host memory to pin in advance; 64 by default.'],
    ['REMOTE_ALLOC', BOOL, 'Puts the global heap in host memory.', SHARED],
    ['DEBUG_HIP_DYNAMIC_QUEUES', INTEGER, 'How streams get hardware queues: 0 fixed, 1 by load, 2 by load and pipe.'],
    ['DEBUG_HIP_IGNORE_STREAM_PRIORITY', BOOL, 'Gives every stream the same priority.'],
    ['DEBUG_HIP_MEM_POOL_VMHEAP', BOOL, 'Backs memory pools with virtual memory.'],
    ['DEBUG_HIP_GRAPH_BATCH_SIZE', INTEGER, 'How many nodes of a graph are submitted together; 256 by default.'],
    [
      'HIP_FORCE_QUEUE_PROFILING',
      TEXT,
      "Timed the commands of every queue. HIP's manual still lists it.",
      { readBy: [], replacedBy: 'GPU_FORCE_QUEUE_PROFILING', source: 'ROCm/clr@dd49cf0fa' },
    ],
  ]),
];
