import type { KnownError } from '../../schemas/error';
import { SOURCES } from '../sources';
import {
  CONTAINER,
  DEVICE_EXTRA,
  FIRMWARE,
  GROUPS,
  IGPU,
  MALFORMED_OVERRIDE,
  MASK,
  MIXED,
  MODULES,
  OTHER_TARGET,
  OVERRIDE_NEEDED,
  WRONG_OVERRIDE,
  WSL_RUNTIME,
} from './usual-causes';

/** The errors of the HIP and HSA runtimes, in a program that has been built. */
export const RUNTIME_ERRORS: readonly KnownError[] = [
  {
    id: 'bad-override',
    pattern: /HSA_OVERRIDE_GFX_VERSION\S* .*is invalid/,
    topics: ['malformed-override'],
    meaning: 'The override is not three decimal numbers, so the runtime lists no GPU at all.',
    advice:
      'Write 10.3.0 for gfx1030 or 9.0.10 for gfx90a, with no quotes. To turn it off, unset it: an empty value is invalid too.',
    source: SOURCES.rocr,
  },
  {
    id: 'override-not-understood',
    pattern: /HSA_OVERRIDE_GFX_VERSION[=:] ?["']?(?<value>gfx\w+)/,
    topics: ['malformed-override'],
    meaning: "HSA_OVERRIDE_GFX_VERSION holds {value}, a target's name. The runtime takes only three decimal numbers.",
    advice: 'Write 10.3.0 for gfx1030, 11.0.0 for gfx1100, or 9.0.10 for gfx90a.',
    source: 'ROCm/ROCR-Runtime; ollama/ollama#4614',
  },
  {
    id: 'quotes-in-value',
    // A log quotes a value that holds quotes once more. In a Go map, values have none of their own.
    pattern:
      /(?<variable>HSA_OVERRIDE_GFX_VERSION|ROCR_VISIBLE_DEVICES)(?:="\\?["'][\w.,-]+\\?["']"|:["'][\w.,-]+["'](?: [A-Z_]+:|\]))/,
    topics: ['malformed-override', 'masks'],
    meaning: 'The value of {variable} has quotes in it, so the runtime cannot parse it.',
    advice:
      "Take the quotes out where the program gets the variable, such as its service's unit. A shell removes quotes, but docker run --env-file and a list under Compose's environment keep them.",
    source: `${SOURCES.rocr}; ollama/ollama@6b50f2b9 discover/amd_linux.go`,
  },
  {
    id: 'no-code-for-gpu',
    pattern:
      /no kernel image is available|hipErrorNoBinaryForGpu|No compatible code objects found for|Unable to find code object for all current devices|HIP kernel \S+ has no device code compatible with HIP arch|Cannot find CO in the bundle|Missing CO for these ISAs/i,
    topics: ['built-for', 'override'],
    meaning:
      'The program or one of its libraries holds no code for this GPU. The processor must be equal, and so must xnack and sramecc where the code names them.',
    advice: "'rocm-lens inspect FILE' lists what a binary holds.",
    causes: [OTHER_TARGET, OVERRIDE_NEEDED, IGPU, WRONG_OVERRIDE],
    source: SOURCES.clr,
  },
  {
    id: 'invalid-device-function',
    pattern: /invalid device function|hipErrorInvalidDeviceFunction/,
    topics: ['built-for', 'override'],
    meaning: 'The launched kernel has no code for this GPU.',
    advice: "'rocm-lens inspect FILE' lists the targets of each bundle.",
    causes: [OTHER_TARGET, OVERRIDE_NEEDED, IGPU, WRONG_OVERRIDE],
    source: SOURCES.clr,
  },
  {
    id: 'invalid-kernel-image',
    pattern: /device kernel image is invalid|hipErrorInvalidImage|kpack_load_code_object failed/,
    topics: ['built-for', 'device-extra'],
    meaning: 'The runtime found no usable code for this GPU in the program or wheel.',
    causes: [DEVICE_EXTRA, OTHER_TARGET, IGPU, WRONG_OVERRIDE],
    source: SOURCES.clr,
  },
  {
    id: 'invalid-kernel-file',
    pattern:
      /invalid kernel file|hipErrorInvalidKernelFile|hipErrorSharedObjectInitFailed|shared object initialization failed|HSA_STATUS_ERROR_INVALID_CODE_OBJECT/,
    topics: ['built-for'],
    meaning: "The runtime could not load the program's GPU code.",
    causes: [
      OTHER_TARGET,
      {
        text: 'The code was compiled by a newer ROCm than the runtime that loads it: build and run with one release.',
        topic: 'mixed-versions',
      },
      IGPU,
      DEVICE_EXTRA,
    ],
    source: SOURCES.clr,
  },
  {
    id: 'invalid-device-symbol',
    pattern:
      /invalid device symbol|hipErrorInvalidSymbol|Cannot find Symbol with name|Cannot create GlobalVar Obj|named symbol not found/,
    topics: ['built-for'],
    meaning: 'A kernel or device variable is not in the code that was loaded for this GPU.',
    causes: [
      OTHER_TARGET,
      {
        text: 'Files that share device symbols were not all compiled and linked with -fgpu-rdc, or the kernel is hidden from the device pass by an #ifdef.',
      },
    ],
    source: SOURCES.clr,
  },
  {
    id: 'invalid-isa',
    pattern: /HSA_STATUS_ERROR_(?:INVALID_ISA\b|ILLEGAL_INSTRUCTION)|Illegal (?:opcode|instruction) in command stream/,
    topics: ['override', 'built-for'],
    meaning:
      'The GPU was given code that it cannot run. An override to a processor with other registers or instructions does this.',
    advice: "Unset HSA_OVERRIDE_GFX_VERSION and build for the GPU's own target.",
    source: SOURCES.rocr,
  },
  {
    id: 'gpu-memory-fault',
    pattern:
      /Memory access fault by GPU|Page not present or supervisor privilege|HSA_STATUS_ERROR_MEMORY_(?:APERTURE_VIOLATION|FAULT)/,
    topics: ['override'],
    meaning: 'A kernel touched memory that the GPU has not mapped.',
    causes: [
      WRONG_OVERRIDE,
      FIRMWARE,
      IGPU,
      {
        text: 'A kernel reads past a buffer or is given a host pointer; AMD_SERIALIZE_KERNEL=3 AMD_LOG_LEVEL=3 names it. Code that relies on unified memory needs HSA_XNACK=1 on an Instinct.',
        topic: 'xnack',
        sign: /srun|slurm|MPICH|kokkos/i,
      },
      {
        text: 'GPU buffers go to an MPI that is not GPU-aware (Cray: MPICH_GPU_SUPPORT_ENABLED=1), or GPUs copy to each other without iommu=pt.',
        on: ['linux'],
      },
    ],
    source: SOURCES.rocr,
  },
  {
    id: 'gpu-hang',
    pattern: /HW Exception by GPU|reason ?: ?GPU Hang/,
    topics: ['override'],
    meaning: 'The GPU stopped answering, and the driver reset it.',
    causes: [
      WRONG_OVERRIDE,
      FIRMWARE,
      {
        text: "An override makes an APU run another chip's kernels: use a build for its own target.",
        gpu: /^gfx(?:90c|103[5-7]|1103|115)/,
      },
      {
        text: "The amdgpu driver does not match this ROCm, or the GPU also drives the screen and ran out of memory; 'sudo dmesg' has the details. On an APU, try HSA_ENABLE_SDMA=0 or the kernel option amdgpu.cwsr_enable=0.",
      },
    ],
    source: SOURCES.rocr,
  },
  {
    id: 'memory-in-use',
    pattern: /Memory critical error by agent|Reason: Memory in use/,
    topics: ['containers'],
    meaning: 'The runtime could not map memory for the GPU.',
    causes: [
      {
        text: 'SELinux keeps a container from mapping /dev/kfd: sudo setsebool -P container_use_devices=1, or pass --security-opt label=disable.',
      },
      { text: 'A rootless container lacks --ipc=host or --security-opt seccomp=unconfined.' },
      FIRMWARE,
    ],
    source: 'ROCm/legacy-rocm-build#6182',
  },
  {
    id: 'illegal-address',
    pattern:
      /(?:HIP|ROCm|CUDA) (?:error|failure).*an illegal memory access|hipErrorIllegalAddress|(?:(?:HIP|ROCm) error|\[HIP\]).*unspecified launch failure|hipErrorLaunchFailure/,
    rank: 'symptom',
    topics: ['override'],
    meaning: 'An earlier kernel faulted; the call that reports it is often not the one at fault.',
    advice: 'AMD_SERIALIZE_KERNEL=3 makes the error appear at its own launch.',
    causes: [
      WRONG_OVERRIDE,
      FIRMWARE,
      {
        text: 'A kernel indexes out of bounds, or an attention or quantisation kernel is not made for this GPU: turn that backend off.',
      },
      {
        text: "On Windows, the driver's watchdog ended a long kernel, or the driver is older than the wheel asks for.",
        on: ['windows', 'wsl'],
      },
    ],
    source: SOURCES.clr,
  },
  {
    id: 'device-exception',
    pattern: /HSA_STATUS_ERROR_EXCEPTION|hipErrorAssert|HIP error: device-side assert/,
    rank: 'symptom',
    topics: [],
    meaning: 'A kernel stopped at an assert or a trap.',
    advice:
      "Look above for the assertion. In PyTorch it is usually an index out of range or a NaN, which the same run on the CPU names. If there is none, check that the build is for the GPU's own target.",
    source: SOURCES.rocr,
  },
  {
    id: 'masks-disagree',
    pattern: /HIP_VISIBLE_DEVICES contains more devices than/,
    topics: ['masks'],
    meaning:
      'HIP_VISIBLE_DEVICES chooses among the GPUs that ROCR_VISIBLE_DEVICES left, and here it names more than there are.',
    advice: 'Set only one of the two. Slurm sets ROCR_VISIBLE_DEVICES itself.',
    source: 'torch 2.14.1 torch/cuda/__init__.py',
  },
  {
    id: 'masks-conflict',
    pattern:
      /Please use HIP_VISIBLE_DEVICES instead of ROCR_VISIBLE_DEVICES|Inconsistent (?:values found|GPU visibility).*VISIBLE_DEVICES|Please don't set ROCR_VISIBLE_DEVICES/,
    topics: ['masks'],
    meaning: 'The framework refuses a ROCR_VISIBLE_DEVICES, or device masks that differ.',
    advice:
      'Unset ROCR_VISIBLE_DEVICES, which Slurm sets by itself, and CUDA_VISIBLE_DEVICES. Select GPUs with HIP_VISIBLE_DEVICES alone.',
    source: 'volcengine/verl@b178a3cd; logs quoted in public repositories',
  },
  {
    id: 'invalid-device-ordinal',
    pattern: /invalid device ordinal|hipErrorInvalidDevice\b/,
    topics: ['masks'],
    meaning:
      'The program asks for a device number that it does not have. After a mask, the GPUs are numbered again from 0.',
    advice: 'Use numbers below the count of visible GPUs.',
    causes: [
      {
        text: "Two masks apply one after the other, as HIP_VISIBLE_DEVICES on top of Slurm's ROCR_VISIBLE_DEVICES, or there are more ranks than GPUs: keep one mask.",
        topic: 'masks',
      },
      {
        text: 'No GPU is visible at all, since the user is not in the render group or a container lacks /dev/kfd and /dev/dri.',
        topic: 'devices',
      },
    ],
    source: SOURCES.clr,
  },
  {
    id: 'no-device',
    pattern:
      /no ROCm-capable device is detected|hipErrorNoDevice|No HIP GPUs are available|Could not initialize Tensile host: No devices found|hipGetDeviceCount.*(?:failed|error).*\b100\b|No (?:AMD|HIP|ROCm)(?:[- ]capable)? (?:GPU|device)s? (?:was |were )?(?:found|detected|available)|found 0 ROCm devices/,
    rank: 'symptom',
    topics: ['masks', 'malformed-override', 'override', 'devices'],
    meaning: 'The runtime sees no GPU.',
    advice: "Run 'rocm-lens doctor' in the same shell or container.",
    causes: [
      GROUPS,
      CONTAINER,
      MASK,
      MALFORMED_OVERRIDE,
      WSL_RUNTIME,
      {
        text: 'The GPU is too new or too old for this ROCm or Windows driver, or a job runs on a login node or asked for no GPU (--gpus).',
      },
    ],
    source: SOURCES.clr,
  },
  {
    id: 'kfd-refuses',
    pattern:
      /Unable to open \/dev\/kfd read-write: (?:Cannot allocate memory|Invalid argument|Bad address|Resource temporarily)/,
    topics: ['kernel'],
    meaning: '/dev/kfd is there, but the driver has set up no GPU behind it.',
    advice:
      '\'sudo dmesg | grep -iE "kfd|amdgpu"\' says why: usually a kernel or firmware too old for the GPU, an amdgpu-dkms that did not build, a slot without PCIe atomics, or a GPU that hung and needs a reboot.',
    source: 'ROCm/rocminfo#41',
  },
  {
    id: 'no-driver-access',
    pattern:
      /ROCk module is NOT (?:loaded|live)|Unable to open \/dev\/kfd|\/dev\/(?:kfd|dri\/renderD\d+)["']?:? (?:no such file|permission denied|operation not permitted)|is not (?:a )?member of "?(?:render|video)"? group|Permission denied: '\/dev\/(?:kfd|dri)|kfd driver not loaded/i,
    topics: ['devices'],
    meaning: 'The amdgpu driver is not loaded, or /dev/kfd is missing, or this user may not open it.',
    advice: "Run 'rocm-lens doctor' in the same shell or container.",
    causes: [
      GROUPS,
      CONTAINER,
      {
        text: 'amdgpu did not load: amdgpu-dkms failed to build for this kernel, Secure Boot refuses it, or it is blacklisted in /etc/modprobe.d or by nomodeset.',
        topic: 'kernel',
        on: ['linux'],
        sign: /NOT loaded/,
      },
      {
        text: "WSL has no /dev/kfd: install ROCm's WSL runtime (amdgpu-install --usecase=wsl,rocm --no-dkms, or librocdxg).",
        on: ['wsl'],
      },
    ],
    source: 'ROCm/rocminfo@c6f7a17c; ollama/ollama@6b50f2b9 discover/amd_linux.go',
  },
  {
    id: 'queue-out-of-resources',
    pattern: /aborting with error ?: HSA_STATUS_ERROR_OUT_OF_RESOURCES/i,
    topics: [],
    meaning: "The GPU had no memory left for a kernel's scratch space or queue.",
    advice:
      'Leave some GPU memory free: use a smaller batch or context, a lower memory fraction, or fewer processes on each GPU.',
    source: SOURCES.rocr,
  },
  {
    id: 'hsa-init-failed',
    pattern:
      /HSA_STATUS_ERROR_OUT_OF_RESOURCES|hsa[_ ]init(?:\(\))? failed|HSA_STATUS_ERROR_NOT_INITIALIZED|Failed to initialize (?:the )?HSA/i,
    rank: 'symptom',
    topics: ['devices', 'masks'],
    meaning: 'The HSA runtime could not start. Despite the wording, that is seldom a lack of memory.',
    causes: [
      GROUPS,
      CONTAINER,
      {
        text: "Under WSL, the Windows driver, the ROCm release and the GPU must all be in AMD's WSL matrix; with librocdxg, export HSA_ENABLE_DXG_DETECTION=1.",
        topic: 'wsl',
        on: ['wsl'],
      },
      {
        text: 'HSA_OVERRIDE_GFX_VERSION is malformed or empty, or the GPU is one that this ROCm or kernel does not know.',
        topic: 'malformed-override',
      },
    ],
    source: 'ROCm/legacy-rocm-build#3144, #3561 and #5106',
  },
  {
    id: 'out-of-memory',
    pattern:
      /HIP out of memory|hipErrorOutOfMemory|(?:HIP|ROCm|CUDA) error:? out of memory|hipMalloc\w*.*(?:failed|out of memory)|(?:unable|failed) to allocate ROCm(?:\d|_Host) buffer|hipErrorMemoryAllocation/,
    rank: 'symptom',
    topics: ['selection'],
    meaning: 'An allocation on the GPU failed.',
    causes: [
      {
        text: 'The model, batch or context is too large, or another process holds the memory: shrink it. In PyTorch, try PYTORCH_HIP_ALLOC_CONF=expandable_segments:True.',
      },
      {
        text: 'An APU has only the memory reserved for it: increase that in the BIOS, or the GTT limit with ttm.pages_limit.',
        gpu: /^gfx(?:90c|103[5-7]|1103|115)/,
      },
      IGPU,
      MODULES,
      { text: 'Every rank uses device 0: give each rank its own GPU.', sign: /srun|mpirun|MPICH/ },
    ],
    source: SOURCES.clr,
  },
  {
    id: 'ipc-handle-failed',
    pattern:
      /hipIpc(?:Get|Open)MemHandle.*(?:fail|invalid|error)|Failed to create memory for IPC|IPC memory creation failed/i,
    topics: ['ipc'],
    meaning: 'One process could not share GPU memory with another.',
    causes: [
      {
        text: "HSA_ENABLE_IPC_MODE_LEGACY does not suit the host's driver. Set it to 0 with the kernel's own amdgpu (vLLM's images set 1), and to 1 with an old amdgpu-dkms.",
        topic: 'ipc',
      },
      {
        text: "A container lacks --ipc=host, or a mask hides the peer's GPU. NCCL_P2P_DISABLE=1 avoids the call in RCCL.",
      },
    ],
    source: 'ROCm/rocm-systems#2209; ROCm/rccl-tests#120',
  },
  {
    id: 'no-peer-access',
    pattern: /hipErrorPeerAccess(?:Unsupported|NotEnabled)|peer access is not supported between these two devices/,
    topics: [],
    meaning: "The two GPUs cannot reach each other's memory.",
    advice:
      'Turn on Above 4G Decoding and Resizable BAR, boot with iommu=pt, and hide an integrated GPU. Else do without: NCCL_P2P_DISABLE=1, or -DGGML_CUDA_NO_PEER_COPY=ON for llama.cpp.',
    source: SOURCES.clr,
  },
  {
    id: 'hostcall-unsupported',
    pattern: /atomics not enabled, hostcall not supported/i,
    topics: [],
    meaning:
      'A kernel may use hostcall (printf, assert, malloc, or any kernel built with -O0), which needs PCIe atomics that this slot or virtual machine lacks.',
    advice:
      "Build with optimisation and -DNDEBUG, and with -mprintf-kind=buffered for printf. 'rocm-lens inspect FILE' shows which kernels ask for it.",
    source: SOURCES.clr,
  },
  {
    id: 'illegal-state',
    pattern: /the operation cannot be performed in the present state|hipErrorIllegalState/,
    topics: [],
    meaning:
      'The runtime refused a launch, usually because the kernel needs PCIe atomics that the slot or virtual machine lacks.',
    advice:
      'Put the card in a slot wired to the CPU, or pass atomics through to the VM. AMD_LOG_LEVEL=1 confirms it with "Pcie atomics not enabled".',
    source: SOURCES.clr,
  },
  {
    id: 'driver-too-old',
    pattern:
      /hipErrorInsufficientDriver|(?<!CUDA )driver version is insufficient for runtime version|AMD driver is too old/,
    topics: ['mixed-versions'],
    meaning: 'The driver is older than the HIP runtime needs, or is not loaded.',
    advice:
      "Update amdgpu, or the Adrenalin driver on Windows, or use the ROCm release that goes with it. On a cluster, load a rocm module that the nodes' driver supports, and run on a GPU node.",
    source: `${SOURCES.clr}; ollama/ollama discover`,
  },
  {
    id: 'bad-launch-size',
    pattern:
      /hipErrorInvalidConfiguration|(?:HIP|ROCm|CUDA) error:? invalid configuration argument|hipErrorLaunchOutOfResources|are larger than launch bounds/,
    topics: [],
    meaning: 'A kernel was launched with a size that the GPU or its __launch_bounds__ does not allow.',
    advice:
      'Keep a block at 1024 threads or fewer, shared memory within 64 KB, and no dimension at 0. Code that assumes 32 or 64 lanes for a wavefront gets these wrong: Radeon has 32 and Instinct 64.',
    source: SOURCES.clr,
  },
  {
    id: 'stream-capture',
    pattern:
      /hipErrorStreamCapture\w+|hipErrorCapturedEvent|HIP error: operation (?:not permitted (?:when stream is capturing|on an event last recorded)|failed due to a previous error during capture)/,
    topics: [],
    meaning: 'A call that cannot be recorded was made while a HIP graph was captured.',
    advice:
      'Turn graphs off: --enforce-eager in vLLM, --disable-cuda-graph in SGLang, -DGGML_HIP_GRAPHS=OFF in llama.cpp.',
    source: SOURCES.clr,
  },
  {
    id: 'needs-xnack',
    pattern:
      /requires? HSA_XNACK=1|(?:[Pp]lease set|requires setting|environment variable) HSA_XNACK=1|XNACK is (?:disabled|not enabled)|Could not determine that xnack is enabled/,
    topics: ['xnack'],
    meaning: 'The program relies on unified memory, and XNACK is off.',
    advice:
      'Export HSA_XNACK=1 in the job, and build for the target with :xnack+ or with no xnack suffix. Radeon GPUs from RDNA 2 on have no XNACK.',
    source: 'kokkos/kokkos@28848dfa core/src/HIP; ROCm/llvm-project offload',
  },
  {
    id: 'unsupported-agent',
    pattern: /ROCR: unsupported GPU|Agent creation failed|The GPU node has an unrecognized id|Unsupported HSA device/,
    topics: ['override'],
    meaning: "This ROCm's runtime does not know one of the GPUs, or has dropped it.",
    advice:
      "A new GPU needs a later ROCm, and a Polaris card an earlier one. Under WSL, only the GPUs in AMD's WSL matrix work. If it is the integrated GPU, turn that off in the BIOS.",
    source: `${SOURCES.rocr}; ROCm/legacy-rocm-build#4215`,
  },
  {
    id: 'two-llvms',
    pattern:
      /(?:Option '[^']*' |^\W*)registered more than once|inconsistency in registered CommandLine options|Option (?:'[^']*' )?already exists!|Two passes with the same argument \(-[^)]*\) attempted to be registered|Pass registered multiple times!|Duplicate option categories/,
    topics: ['two-llvms'],
    meaning: "Two copies of LLVM are in one process, often the system's beside the one that ROCm's comgr brings.",
    advice:
      "Take the other LLVM off LD_LIBRARY_PATH and LD_PRELOAD, or hide its symbols. 'rocm-lens check FILE' shows how a binary reaches each.",
    source: 'LLVM 22.1.8',
  },
  {
    id: 'llvm-state-corrupt',
    pattern:
      /Assertion '?Bucket < End'? failed|Assertion failed: \(?Bucket < End\b|LLVM ERROR:.*already registered|Cannot choose between targets/,
    vendor: 'any',
    topics: ['two-llvms'],
    meaning: "LLVM's own data is inconsistent, as when two copies of LLVM share their symbols in one process.",
    advice:
      "A library that exports its own LLVM also reaches ROCm's libLLVM through comgr. Hide its symbols with -Wl,--exclude-libs,ALL, or link both to one LLVM.",
    source: 'LLVM 22.1.8',
  },
  {
    id: 'no-opencl-platform',
    pattern:
      /CL_PLATFORM_NOT_FOUND_KHR|clGetPlatformIDs.*-1001|CL_DEVICE_NOT_FOUND|clGetDeviceIDs\(-1\)|Number of platforms:? 0\b/,
    vendor: 'any',
    topics: ['devices'],
    meaning: 'OpenCL finds no platform or no GPU.',
    causes: [
      {
        text: "ROCm's OpenCL runtime is not installed, or the file in /etc/OpenCL/vendors names a library that is gone: install rocm-opencl-runtime.",
      },
      GROUPS,
      CONTAINER,
    ],
    source: 'ROCm/clr@f9f995c6 opencl',
  },
  {
    id: 'hip-invalid-value',
    pattern:
      /hipErrorInvalidValue|(?:HIP|ROCm) error:? invalid argument|hipErrorNotSupported|(?:HIP|ROCm) error:? operation not supported/,
    rank: 'follow-on',
    topics: ['mixed-versions'],
    meaning: 'HIP rejected an argument or a feature. AMD_LOG_LEVEL=3 names the call.',
    causes: [
      {
        text: 'The feature is missing on this GPU or platform, such as managed memory, or virtual memory for expandable_segments: take that out of PYTORCH_HIP_ALLOC_CONF.',
      },
      OVERRIDE_NEEDED,
      MIXED,
      WRONG_OVERRIDE,
    ],
    source: SOURCES.clr,
  },
  {
    id: 'hip-not-initialised',
    pattern:
      /hipErrorNotInitialized|(?:HIP|ROCm) error:? initialization error|failed to initialize ROCm|hipInit.*(?:failed|error)|HIP error:? unknown error/i,
    rank: 'follow-on',
    topics: ['devices'],
    meaning: 'The HIP runtime could not start.',
    causes: [
      GROUPS,
      CONTAINER,
      MIXED,
      { text: 'The process forked after it had used the GPU: start workers with spawn.' },
    ],
    source: SOURCES.clr,
  },
  {
    id: 'other-hip-error',
    pattern:
      /\b(?:HIP|ROCm) (?:runtime )?(?:[Ee]rror|failure)\b(?::| \d| in file)|Triton Error \[HIP\]|\bhipError(?!_t|Name|String)[A-Z]\w+|HSA_STATUS_ERROR\b/,
    rank: 'follow-on',
    topics: [],
    meaning: 'A call to the runtime failed, with an error that has no single cause. AMD_LOG_LEVEL=3 shows the call.',
    causes: [OTHER_TARGET, WRONG_OVERRIDE, IGPU, MIXED],
    source: SOURCES.clr,
  },
  {
    id: 'crash',
    pattern: /[Ss]egmentation fault|SIGSEGV|segfault at/,
    vendor: 'named',
    rank: 'follow-on',
    topics: ['override'],
    meaning: 'The process crashed. The text does not say why; these are the usual reasons with ROCm.',
    causes: [OVERRIDE_NEEDED, WRONG_OVERRIDE, IGPU, MIXED],
    source: 'AUTOMATIC1111/stable-diffusion-webui; ollama/ollama; ROCm/ROCm',
  },
  {
    id: 'no-amdgpu-ids',
    pattern: /amdgpu\.ids: No such file/,
    rank: 'notice',
    topics: [],
    meaning: "libdrm lacks its list of card names. That is harmless: only the GPU's name is lost.",
    advice:
      'To silence it, link /usr/share/libdrm/amdgpu.ids to the path in the message. If the program fails, the cause is elsewhere.',
    source: 'logs quoted in public repositories',
  },
];
