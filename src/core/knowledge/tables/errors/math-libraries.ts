import type { KnownError } from '../../schemas/error';
import { IGPU, MIXED, OVERRIDE_NEEDED, WRONG_OVERRIDE } from './usual-causes';

/** The errors of rocBLAS, hipBLASLt, MIOpen and RCCL. */
export const MATH_LIBRARY_ERRORS: readonly KnownError[] = [
  {
    id: 'no-tensile-library',
    pattern:
      /(?:Cannot read|Could not load) \S*(?: \S+){0,3}?TensileLibrary(?:[^]{0,100}?GPU arch ?: ?|_lazy_)(?<target>gfx[\da-f]+)|(?:Cannot read|Could not load|[Mm]issing) .*TensileLibrary|TensileLibrary\S* ?(?:No such file|not found|Illegal seek)/,
    topics: ['override', 'no-override', 'mixed-versions'],
    meaning: [
      'rocBLAS or hipBLASLt has no kernels for {target} in its library folder.',
      'rocBLAS or hipBLASLt has no kernels for this GPU in its library folder.',
    ],
    advice: ['Install a build that has them. {shipped}', 'Install a build that has them.'],
    causes: [
      {
        text: [
          'On Linux, run those of a near relative with HSA_OVERRIDE_GFX_VERSION={override}, set where the program itself gets it. AMD does not support that.',
          'On Linux, an RX 6000 can run with HSA_OVERRIDE_GFX_VERSION=10.3.0 and a 780M with 11.0.0; other GPUs have no such relative.',
        ],
        on: ['linux', 'wsl'],
        gpu: /^gfx(?:103[1-6]|110[1-3]|115)/,
        topic: 'no-override',
      },
      IGPU,
      {
        text: "Windows ignores the override: put Tensile files for this GPU into rocblas\\library, or use AMD's wheels for its family.",
        on: ['windows'],
      },
      {
        text: 'The rocblas/library folder was not shipped beside the library: name it in ROCBLAS_TENSILE_LIBPATH (hipBLASLt: HIPBLASLT_TENSILE_LIBPATH, or TORCH_BLAS_PREFER_HIPBLASLT=0).',
        sign: /rocblaslt error/,
      },
      WRONG_OVERRIDE,
    ],
    source: 'ROCm/rocBLAS@b520bc83; ROCm/hipBLASLt@7d9fb683',
  },
  {
    id: 'tensile-init-failed',
    pattern:
      /Could not initialize Tensile (?:host|library)(?!: No devices)|rocBLAS error.*(?:No Tensile solution|hipModuleLoad)|hipModuleLoad failed/,
    rank: 'symptom',
    topics: ['mixed-versions', 'override'],
    meaning: 'rocBLAS could not load its kernels.',
    causes: [
      {
        text: 'Its rocblas/library folder is missing or from another release: reinstall rocBLAS, or correct ROCBLAS_TENSILE_LIBPATH.',
      },
      OVERRIDE_NEEDED,
      IGPU,
    ],
    source: 'ROCm/rocBLAS@b520bc83 library/src/tensile_host.cpp',
  },
  {
    id: 'hipblaslt-unsupported',
    pattern:
      /Attempting to use hipBLASLt on an? unsupported architecture(?!! Overriding)|HIPBLAS_STATUS_\w+ when calling '? ?hipblasLt|hipblasLtMatmul\w*.*(?:failed|error)/,
    topics: [],
    meaning: 'PyTorch chose hipBLASLt, which has no kernel for this GPU or data type.',
    advice: 'Export TORCH_BLAS_PREFER_HIPBLASLT=0 (and DISABLE_ADDMM_CUDA_LT=1), or install a torch for a later ROCm.',
    source: 'logs quoted in public repositories',
  },
  {
    id: 'hipblaslt-fallback',
    pattern: /unsupported architecture! Overriding blas backend/,
    rank: 'notice',
    topics: [],
    meaning: 'PyTorch uses hipBLAS, since hipBLASLt does not cover this GPU. That is harmless.',
    advice: 'TORCH_BLAS_PREFER_HIPBLASLT=0 silences it.',
    source: 'logs quoted in public repositories',
  },
  {
    id: 'blas-out-of-memory',
    pattern: /HIPBLAS_STATUS_ALLOC_FAILED|rocblas_status_memory_error/,
    rank: 'symptom',
    topics: [],
    meaning: 'The BLAS library could not get its workspace.',
    causes: [
      { text: "The GPU's memory is full: use a smaller model or batch, or end what else uses it." },
      OVERRIDE_NEEDED,
      MIXED,
    ],
    source: 'ROCm/hipBLAS@27cf7beb; ROCm/rocBLAS@b520bc83',
  },
  {
    id: 'blas-failed',
    pattern:
      /(?:HIPBLAS|HIPSOLVER|HIPSPARSE)_STATUS_(?!SUCCESS)[A-Z_]+|roc(?:blas|sparse)_status_(?:internal_error|arch_mismatch|not_implemented|invalid_\w+)|HIPFFT_(?:INTERNAL_ERROR|PARSE_ERROR|EXEC_FAILED)|ROCm error: CUBLAS_STATUS_\w+/,
    rank: 'symptom',
    topics: ['built-for'],
    meaning:
      "A call to one of ROCm's math libraries failed, usually because it has no kernel for this GPU or data type.",
    causes: [OVERRIDE_NEEDED, WRONG_OVERRIDE, IGPU, MIXED],
    source: 'ROCm/hipBLAS@27cf7beb; ROCm/rocBLAS@b520bc83',
  },
  {
    id: 'miopen-database',
    pattern:
      /Internal error while accessing SQLite database|MIOpen.*(?:database is locked|disk I\/O error|readonly database|Cannot open database|no such column)|sqlite_db\.cpp.*(?:error|Timeout)|(?:Permission denied|Read-only file system).*\.(?:config|cache)\/miopen|\/miopen\b.*(?:Permission denied|Read-only file system)/,
    topics: ['miopen-cache'],
    meaning:
      'MIOpen cannot use its cache, which lies in the home folder: jobs share it over a network file system, it is read-only, or another release wrote it.',
    advice:
      'Delete ~/.cache/miopen and ~/.config/miopen. Give each job a writable, node-local folder in MIOPEN_USER_DB_PATH and MIOPEN_CUSTOM_CACHE_DIR.',
    source: 'ROCm/MIOpen@2d1fd997 src/include/miopen/sqlite_db.hpp; olcf/olcf-user-docs',
  },
  {
    id: 'kernel-compile-failed',
    pattern:
      /HIPRTC_ERROR_COMPILATION|Code object build failed|MIOpen.*Error \[(?:BuildHip|BuildOcl|BuildAsm|Compile)\]/,
    rank: 'symptom',
    topics: ['gcc'],
    meaning: "A kernel failed to compile at run time. The compiler's own error is near this line.",
    causes: [
      {
        text: 'The machine or image has no C++ headers: install libstdc++-N-dev (g++), or on Windows the Visual Studio build tools.',
      },
      {
        text: "MIOpen's kernel does not build for this GPU in this release: update the wheel, or avoid MIOpen with torch.backends.cudnn.enabled = False.",
      },
      MIXED,
    ],
    source: 'ROCm/MIOpen#3956; ROCm/legacy-rocm-build#2355 and #5941',
  },
  {
    id: 'miopen-no-solver',
    pattern:
      /No suitable algorithm was found to execute the required convolution|No invoker was registered for|MIOpen.*No solver found/,
    topics: ['override'],
    meaning: 'MIOpen has no kernel for this convolution on this GPU.',
    advice:
      "Delete ~/.cache/miopen and ~/.config/miopen, unset MIOPEN_DEBUG_* and MIOPEN_FIND_* settings, and use a build for the GPU's own target. torch.backends.cudnn.enabled = False avoids MIOpen.",
    source: 'ROCm/MIOpen@2d1fd997',
  },
  {
    id: 'miopen-failed',
    pattern: /miopenStatus(?!Success)[A-Z]\w+|MIOPEN failure \d+|MIOpen Error:/,
    rank: 'follow-on',
    topics: [],
    meaning: 'A call to MIOpen failed. MIOPEN_ENABLE_LOGGING=1 shows why.',
    causes: [
      {
        text: 'Its cache in the home folder is stale, shared or read-only: delete ~/.cache/miopen, and set MIOPEN_USER_DB_PATH and MIOPEN_CUSTOM_CACHE_DIR to a writable local folder.',
      },
      {
        text: "It compiles kernels at run time, and the C++ headers (libstdc++-N-dev, or Visual Studio's) are missing.",
      },
      OVERRIDE_NEEDED,
      WRONG_OVERRIDE,
    ],
    source: 'ROCm/MIOpen@2d1fd997',
  },
  {
    id: 'miopen-no-tuning',
    pattern:
      /Missing system database file|Unable to read system database file|\[ParseAndLoadDb\] File is unreadable|MIOpen.*Warning \[(?:IsEnoughWorkspace|GetSolutionsFallback)\]/,
    rank: 'notice',
    topics: [],
    meaning:
      'MIOpen has no tuning data for this GPU, so it searches and compiles at first use. That is slow once, and no failure.',
    advice: 'MIOPEN_FIND_MODE=FAST shortens the search. Keep ~/.cache/miopen between runs.',
    source: 'ROCm/MIOpen@2d1fd997',
  },
  {
    id: 'duplicate-gpu',
    pattern: /Duplicate GPU detected ?: rank/,
    vendor: 'any',
    topics: ['masks'],
    meaning: 'Two ranks chose the same GPU.',
    advice:
      "Start no more ranks than GPUs, and select the device by the local rank. With Slurm's --gpus-per-task, each rank sees only its own, as device 0.",
    source: 'ROCm/rccl@0cbce2a7 src/init.cc',
  },
  {
    id: 'shared-memory-too-small',
    pattern:
      /Error while (?:creating|attaching to) shared memory segment|failed to extend \/dev\/shm\/[nr]ccl|insufficient shared memory \(shm\)/,
    vendor: 'any',
    topics: [],
    meaning: '/dev/shm is too small; a container has 64 MB by default.',
    advice: 'Pass --ipc=host or --shm-size=16g (Compose: ipc: host).',
    source: 'ROCm/rccl@0cbce2a7 src/misc/shmutils.cc; pytorch/pytorch',
  },
  {
    id: 'rccl-network',
    pattern: /no socket interface found|NCCL WARN (?:socketStartConnect|NET\/(?:OFI|IB|Socket)|Call to ibv_\w+ failed)/,
    vendor: 'any',
    topics: [],
    meaning: 'RCCL cannot reach the other ranks over the network.',
    advice:
      'Name the interface in NCCL_SOCKET_IFNAME (hsn0 on Slingshot). The aws-ofi-rccl plugin must be built for the loaded ROCm and libfabric. A container needs --network=host, /dev/infiniband and --ulimit memlock=-1.',
    source: 'ROCm/rccl@0cbce2a7 src/bootstrap.cc; olcf/olcf-user-docs',
  },
  {
    id: 'rccl-failed',
    pattern:
      /nccl(?:UnhandledCuda|System|Internal)Error|[NR]CCL error|unhandled (?:cuda|system) error|Watchdog caught collective operation timeout/,
    vendor: 'any',
    rank: 'follow-on',
    topics: ['ipc'],
    meaning: 'A collective call failed or hung. NCCL_DEBUG=INFO shows the first error.',
    causes: [
      { text: 'Peer-to-peer copies do not work on this board: boot with iommu=pt, or set NCCL_P2P_DISABLE=1.' },
      {
        text: 'HSA_ENABLE_IPC_MODE_LEGACY does not suit the driver (try 0), or a container lacks --ipc=host.',
        topic: 'ipc',
      },
      {
        text: 'RCCL has no code for one of the GPUs, often an integrated one: hide it with HIP_VISIBLE_DEVICES.',
        topic: 'selection',
      },
      { text: 'Between nodes, NCCL_SOCKET_IFNAME names the wrong interface.' },
    ],
    source: 'ROCm/rccl@0cbce2a7; ROCm/vllm#390',
  },
  {
    id: 'rccl-system-setting',
    pattern: /Missing "(?<setting>iommu=pt|HSA_FORCE_FINE_GRAIN_PCIE=1)" from|NUMA auto balancing enabled/,
    rank: 'notice',
    topics: [],
    meaning: [
      'RCCL warns that {setting} is not set, without which several GPUs may hang or be slow.',
      'RCCL warns that NUMA balancing makes its speed vary.',
    ],
    advice:
      "iommu=pt goes on the kernel's command line, an HSA_ variable into the environment, and kernel.numa_balancing=0 into sysctl.",
    source: 'ROCm/rccl@0cbce2a7 src/init.cc',
  },
];
