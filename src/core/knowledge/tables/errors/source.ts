import type { KnownError } from '../../schemas/error';
import { SOURCES } from '../sources';
import { CXX_HEADERS } from './usual-causes';

/** The errors of compiling HIP source: headers, the wrong compiler, and what ROCm releases changed. */
export const SOURCE_ERRORS: readonly KnownError[] = [
  {
    id: 'no-cxx-headers',
    pattern:
      /'(?:cmath|cstdlib|cstddef|cstdint|iostream|type_traits|limits|utility|algorithm|vector|string|memory|new|array|atomic|cassert|cstring|cstdio|initializer_list|bits\/c\+\+config\.h)' file not found|Could not find standard C\+\+ header|(?:cannot find|unable to find library) -lstdc\+\+/,
    vendor: 'any',
    topics: ['gcc'],
    meaning: "ROCm's clang brings no C++ library, and does not find the system's.",
    causes: [
      CXX_HEADERS,
      { text: "On Windows, install Visual Studio's C++ build tools, and run from their prompt.", on: ['windows'] },
    ],
    source: 'clang 15.0.6; ROCm/legacy-rocm-build#5941',
  },
  {
    id: 'old-cxx-library',
    pattern:
      /'(?:filesystem|optional|variant|string_view|charconv|span|concepts|bit|compare|ranges|numbers|source_location|format|version)' file not found|undefined (?:symbol:|reference to) '?std::(?:filesystem|__throw_bad_array_new_length|__cxx11|__exception_ptr)/,
    vendor: 'any',
    topics: ['gcc'],
    meaning: "Clang uses the system's GCC library, which is older than the code or the other objects need.",
    advice:
      'Name a newer one with --gcc-toolchain=DIR or --gcc-install-dir=DIR, for compiling and linking; loading a gcc module is not enough.',
    source: 'clang 19.1.7',
  },
  {
    id: 'include-order',
    pattern: /'(?:stdlib|math|stddef|limits)\.h' file not found|fatal error: (?:stdlib|math)\.h: No such file/,
    vendor: 'any',
    topics: ['gcc'],
    meaning:
      'An #include_next failed, usually because /usr/include came early through -isystem, as with a ROCm installed in /usr.',
    advice:
      'Take /usr/include out of -isystem, CPATH and CPLUS_INCLUDE_PATH, and do not set ROCM_PATH=/usr for a ROCm that lies elsewhere.',
    source: 'clang 19.1.7',
  },
  {
    id: 'new-cxx-library',
    pattern:
      /reference to __host__ function '__glibcxx_assert_fail'|include\/c\+\+\/1[2-9]\S*:\d+:\d+: error|use of undeclared identifier 'noinline'|__float128 is not supported on this target/,
    vendor: 'named',
    topics: ['gcc'],
    meaning: "The C++ library of this GCC is too new for ROCm's clang.",
    advice:
      'Update ROCm, or pass --gcc-install-dir with an older GCC. For __glibcxx_assert_fail, pass -U_GLIBCXX_ASSERTIONS.',
    source: 'clang 19.1.7; llvm/llvm-project clang/lib/Headers',
  },
  {
    id: 'no-hip-runtime',
    pattern:
      /cannot find HIP runtime|hip\/(?:hip_\w+|hiprtc|amd_detail\/\w+|hcc_detail\/\w+)\.h['"]?:? (?:file not found|No such file)/,
    topics: ['headers'],
    meaning:
      "The compiler cannot find HIP's headers. Clang takes them from --hip-path, then HIP_PATH, then the ROCm root.",
    advice:
      "Install hip-dev. Unset HIP_PATH, or set it and the build's ROCM_PATH or ROCM_HOME to the folder that holds include/hip (/opt/rocm, not /opt/rocm/hip). A host compiler needs -I with ROCm's include folder, which the CMake target hip::host gives.",
    source: SOURCES.clang,
  },
  {
    id: 'old-header-path',
    pattern:
      /['" ](?<component>hipblas|rocblas|hipfft|rocfft|hipsparse|rocsparse|hipsolver|rocsolver|hiprand|rocrand|rccl)(?:_kernel)?\.h(?:pp)?['"]?:? (?:file not found|No such file)|This file is deprecated\. Use the header file from/,
    topics: [],
    meaning:
      "The source includes a ROCm header by its old path. Since ROCm 6, each library's headers are only in a folder of its name.",
    advice: [
      'Write <{component}/{component}.h>, or add -I/opt/rocm/include/{component}. If that folder is missing, install {package}.',
      'Include it with its folder, as <hipblas/hipblas.h>, from /opt/rocm/include.',
    ],
    source: "clang 19.1.7; copies of ROCm 5's wrapper headers in public repositories",
  },
  {
    id: 'no-rocm-header',
    pattern:
      /['" ](?<header>(?<component>(?:hip(?!p)|roc(?!k)|rccl|miopen|migraphx|thrust|hsa|amd_|ck(?:_tile)?\b|half\b)[\w-]*)[\w/.-]*\.(?:h|hpp))['"]?:? (?:file not found|No such file)/,
    topics: ['root', 'slim-image'],
    meaning: 'The compiler cannot find {header}.',
    causes: [
      {
        text: [
          'Its development package is not installed: install {package} (-devel for -dev on RHEL), or all of rocm-hip-sdk. A rocm/dev image needs its -complete tag.',
          'Its development package is not installed; rocm-hip-sdk has most.',
        ],
        topic: 'slim-image',
      },
      {
        text: "The target lacks ROCm's include folder: link the library's CMake target, or pass -I$ROCM_PATH/include.",
        topic: 'root',
      },
      { text: "The header is not in this ROCm release: match the project's version to it." },
    ],
    source: 'clang 19.1.7; g++ 12.2; ROCm/rocm-install-on-linux@f297bde3 docs/reference',
  },
  {
    id: 'cuda-header',
    pattern:
      /['" <](?<header>(?:cuda\w*|cublas\w*|cusparse|curand\w*|cufft|cudnn|nccl|nvrtc|nvToolsExt|cooperative_groups|mma|cub\/[\w/]+|cuda\/[\w/]+|cutlass\/[\w/]+)(?:\.(?:h|cuh|hpp))?)['"]?:? (?:file not found|No such file)/,
    vendor: 'any',
    topics: [],
    meaning: "The source includes {header}, which is CUDA's.",
    causes: [
      {
        text: "The build's HIP switch is off, or it saw a CUDA torch: turn the switch on, and build with --no-build-isolation.",
        topic: 'wheels',
      },
      {
        text: 'HIP_PLATFORM is nvidia, or hipcc chose that because it found nvcc: export HIP_PLATFORM=amd.',
        topic: 'platform',
        sign: /nvidia_detail/,
      },
      { text: "This file has not been ported: run hipify on it, or use the project's ROCm fork." },
    ],
    source: 'clang 19.1.7; g++ 12.2',
  },
  {
    id: 'hip-flag-to-gcc',
    pattern:
      /unrecognized (?:command[- ]line )?option ['"](?:-+(?:offload-[\w-]+|amdgpu-[\w-]+|hip-[\w-]+|f(?:no-)?gpu-[\w-]+|mllvm|rocm-path|cuda-gpu-arch|munsafe-fp-atomics|fopenmp-targets|Xarch_\w+|rtlib))|language hip not recognized/,
    topics: ['host-compiler'],
    meaning:
      "GCC was given flags that only ROCm's clang knows. In CMake, hip::device adds them to every C++ file of a target that links it.",
    advice:
      'Build with CXX=hipcc or /opt/rocm/llvm/bin/clang++, in a fresh build folder. Or link hip::host instead, and give the files with kernels LANGUAGE HIP.',
    source: 'g++ 12.2; ROCm/hip#2275',
  },
  {
    id: 'hip-code-to-host-compiler',
    pattern:
      /'(?:threadIdx|blockIdx|blockDim|gridDim|hipThreadIdx_x|hipBlockIdx_x|hipLaunchKernelGGL|__syncthreads|__builtin_amdgcn_\w+)' (?:was not declared|has not been declared)|undeclared identifier '(?:threadIdx|blockIdx|blockDim|hipLaunchKernelGGL|__syncthreads)'|'__(?:global|device|host)__' does not name a type|unknown type name '__(?:global|device|host)__'|expected primary-expression before '<' token[^]{0,200}?<<</,
    vendor: 'any',
    topics: ['host-compiler'],
    meaning: 'Kernel code is compiled as plain C++.',
    advice:
      "Compile that file with hipcc or clang++ -x hip; in CMake, set its LANGUAGE to HIP, or link hip::device with ROCm's clang as the C++ compiler. It must include <hip/hip_runtime.h>.",
    source: 'g++ 12.2; clang 19.1.7',
  },
  {
    id: 'nvcc-flag-to-clang',
    pattern:
      /(?:unknown argument|unsupported option|unrecognized command[- ]line option):? '(?<flag>-+(?:gencode|generate-code|expt-[\w-]+|extended-lambda|use_fast_math|Xcompiler|Xptxas|Xcudafe|ptxas-options|lineinfo|maxrregcount|rdc|compiler-options|ccbin|threads|arch=sm)\b)|(?:HIP gpu architecture: |invalid target ID ')(?:sm_|compute_)/,
    vendor: 'any',
    topics: ['flags'],
    meaning: ['{flag} is a flag of nvcc, and reached a HIP compile.', 'An NVIDIA architecture reached a HIP compile.'],
    advice:
      "Add nvcc's flags only when building for CUDA (in setup.py, when torch.version.hip is None). HIP's are --offload-arch=gfxNNNN, -ffast-math and -fgpu-rdc.",
    source: 'clang 19.1.7',
  },
  {
    id: 'wavefront-macro-gone',
    pattern: /(?:undeclared identifier '|error: ')__AMDGCN_WAVEFRONT_SIZE/,
    topics: ['header-release', 'mixed-versions'],
    meaning:
      'This clang no longer defines __AMDGCN_WAVEFRONT_SIZE, and the HIP headers or the project are older than it.',
    advice:
      "If the file is under /usr/include, a distribution's old HIP headers hide ROCm's: remove libamdhip64-dev. Else update the project, or define the macro as 64 for Instinct or 32 for Radeon.",
    source: 'clang 22.1.8; ROCm/rocm-libraries#10506',
  },
  {
    id: 'distribution-headers',
    pattern: /^\/usr\/include\/(?:hip|roc)\w*\/\S+:\d+:\d+: (?:fatal )?error/,
    topics: ['header-release', 'mixed-versions'],
    meaning:
      "The error is in HIP headers under /usr/include, which belong to the distribution's packages and are often older than the compiler.",
    advice:
      "Keep one ROCm: remove libamdhip64-dev and the distribution's other ROCm -dev packages, or build with the distribution's own hipcc.",
    source: 'ROCm/rocm-libraries#10506',
  },
  {
    id: 'warp-size-not-constant',
    pattern:
      /(?:constant expression|variable length array)[^]{0,300}?(?:warpSize|warp_size)|(?:warp_size|WARP_SIZE)\w*' must be initialized by a constant|non-constexpr function 'operator int'/,
    topics: ['rocm-changes'],
    meaning: 'Since ROCm 7.0, warpSize is not a compile-time constant, and this code was written for ROCm 6.',
    advice:
      'Update the project and its submodules, or build with ROCm 6.4. In your own code, use a constant: 64 under __GFX9__, else 32.',
    source: 'ginkgo-project/ginkgo#1931; ROCm/rocm-libraries#3153',
  },
  {
    id: 'removed-in-rocm-6',
    pattern: /(?:no member named|has no member(?: named)?) '(?<member>gcnArch|memoryType)'/,
    topics: ['rocm-changes'],
    meaning: 'ROCm 6.0 removed {member}, and this code was written for ROCm 5.',
    advice: 'Update the project, or write gcnArchName for gcnArch and type for memoryType.',
    source: 'ROCm/clr@f9f995c6 CHANGELOG.md',
  },
  {
    id: 'hipblas-api-changed',
    pattern:
      /(?:unknown type name|undeclared identifier|no matching function for call to|error:) '(?:hipblas(?:Datatype_t|(?:Double)?Complex|Gemm\w*Ex\w*|\w+_v2|ComputeType_t)|HIPBLAS_(?:[RC]_\d+\w|COMPUTE_\w+))'/,
    topics: ['rocm-changes'],
    meaning:
      'The code is for another hipBLAS. ROCm 7.0 replaced hipblasDatatype_t, hipblasComplex and the _v2 calls with hipDataType, hipComplex and hipblasComputeType_t, which ROCm 5 lacks.',
    advice: 'Use a version of the project that is made for your ROCm release.',
    source: 'clang 22.1.8; ROCm/hipBLAS@27cf7beb CHANGELOG.md',
  },
  {
    id: 'warp-sync-functions',
    pattern:
      /(?:undeclared identifier|redefinition of|static declaration of|ambiguous.*|no matching function for call to) '__(?:syncwarp|(?:shfl\w*|ballot|any|all)_sync|activemask)'|The mask must be a 64-bit integer/,
    vendor: 'any',
    topics: ['rocm-changes'],
    meaning:
      "HIP's __shfl_sync family came with ROCm 6.2 behind HIP_ENABLE_WARP_SYNC_BUILTINS, is on by default in ROCm 7, and takes a 64-bit mask.",
    advice:
      'Update the project, or remove its own definitions on ROCm 7. Write masks as 0xffffffffffffffffULL. On an older ROCm, use __shfl without _sync.',
    source: 'spack/spack-packages#1685; ROCm/clr@f9f995c6 CHANGELOG.md',
  },
  {
    id: 'instruction-not-on-target',
    pattern:
      /'__builtin_amdgcn_\w+' needs target feature|instruction not supported on this GPU|Cannot select:.*amdgcn|(?:static assertion failed|error:).*Unsupported (?:architecture|[Ww]ave)|undeclared identifier 'CK_\w+'|Illegal instruction detected: |invalid operand for instruction[^]{0,100}?\bv_/,
    topics: ['target-id'],
    meaning:
      'The code uses instructions that one of the targets lacks: MFMA is for Instinct, and WMMA for RDNA 3 and later.',
    advice:
      'Name only supported GPUs in the target list; a detected list may hold the integrated GPU. Or turn that backend off (Composable Kernel, or rocWMMA with -DGGML_HIP_ROCWMMA_FATTN=OFF in a llama.cpp from before August 2026).',
    source: 'clang 19.1.7; Dao-AILab/flash-attention#1215',
  },
  {
    id: 'ptx-in-hip',
    pattern:
      /invalid (?:input|output) constraint '[=+]?[lfhd]' in asm|unknown register name '%?(?:laneid|r\d+)' in asm/,
    vendor: 'any',
    topics: [],
    meaning: "The source holds inline PTX, which only NVIDIA's compiler takes.",
    advice: "Use the project's ROCm fork, or put a HIP version under #ifdef __HIP_PLATFORM_AMD__.",
    source: 'clang 19.1.7',
  },
  {
    id: 'too-much-shared-memory',
    pattern: /local memory \(\d+\) exceeds limit|stack (?:frame )?size \(\d+\) exceeds limit \(\d+\) in/,
    topics: [],
    meaning: 'A kernel needs more shared memory or stack than the target has.',
    advice:
      'Make its tiles or local arrays smaller, and build with optimisation; a Debug build often overflows the stack.',
    source: 'clang 19.1.7',
  },
  {
    id: 'host-function-in-kernel',
    pattern:
      /reference to __(?:host|device)__ (?:function|variable) '[^']*' in __\w+__|call to __(?:host|device)__ function from __\w+__ function/,
    vendor: 'any',
    topics: [],
    meaning: 'Device code calls a host function, or the other way round. Clang checks that more strictly than nvcc.',
    advice: 'Mark the function __host__ __device__, or call it only under #ifdef __HIP_DEVICE_COMPILE__.',
    source: 'clang 19.1.7',
  },
  {
    id: 'old-cxx-standard',
    pattern:
      /(?:rocPRIM|hipCUB|rocThrust|Thrust) requires at least C\+\+\d+|(?:rocprim|hipcub)\/\S+ error: no (?:member|template) named '\w+' in namespace 'std'/,
    topics: [],
    meaning: "ROCm's header libraries need a later C++ standard than this build selects.",
    advice: 'Pass -std=c++17, or set CMAKE_HIP_STANDARD and CMAKE_CXX_STANDARD to 17.',
    source: 'ROCm/rocPRIM@0ce43c03 rocprim/config.hpp',
  },
  {
    id: 'half-operators',
    pattern:
      /error:.*(?:no viable conversion|invalid operands|no matching (?:conversion|constructor)|ambiguous|redefinition of).*(?:__half|hip_bfloat16)/,
    vendor: 'named',
    topics: [],
    meaning: "The code's 16-bit float operations do not fit these HIP headers.",
    advice:
      "PyTorch's builder turns them off: pass -U__HIP_NO_HALF_CONVERSIONS__ -U__HIP_NO_HALF_OPERATORS__. A redefinition means that the project is older than this ROCm: update it.",
    source: 'clang 22.1.8; torch 2.14.1 torch/utils/cpp_extension.py',
  },
  {
    id: 'hip-name-unknown',
    pattern:
      /(?:undeclared identifier|unknown type name|no (?:member|type) named) '(?<name>_*(?:hip|HIP|roc(?!k)|ROC|hsa_|HSA_|miopen|rsmi_|amdsmi_)\w+)'|(?:no member named '\w+' in|no matching function for call to) '(?:hip|roc(?!k))\w+|'(?:struct )?hip\w+'.* has no member|error: '_*(?:hip[A-Z_b]|HIP|roc(?!k)|hsa_)\w+' (?:was not declared|does not name a type|undeclared)/,
    rank: 'symptom',
    topics: ['rocm-changes', 'mixed-versions'],
    meaning: 'The code uses a name that these ROCm headers do not have.',
    causes: [
      {
        text: 'The project is newer or older than this ROCm release: use versions that go together.',
        topic: 'rocm-changes',
      },
      {
        text: "Headers of another ROCm, often the distribution's in /usr/include, come first.",
        topic: 'mixed-versions',
      },
      { text: 'A host compiler lacks -D__HIP_PLATFORM_AMD__ or the #include.' },
    ],
    source: 'clang 19.1.7; g++ 12.2',
  },
  {
    id: 'cuda-name-unknown',
    pattern: /(?:undeclared identifier|unknown type name) '(?<name>(?:cuda|cublas|CUDA_|CUBLAS_|__nv_|nv_|CU)\w+)'/,
    vendor: 'named',
    topics: [],
    meaning: "{name} is CUDA's, and was not translated to HIP.",
    advice:
      'Update the project or torch, whose hipify may not know it yet, or put its HIP name under #ifdef __HIP_PLATFORM_AMD__.',
    source: 'clang 22.1.8',
  },
  {
    id: 'unknown-flag',
    pattern:
      /(?:unknown argument|unsupported option|unsupported argument|unrecognized command[- ]line option):? '(?<flag>[^']+)'/,
    vendor: 'named',
    rank: 'symptom',
    topics: ['flags'],
    meaning: 'This compiler does not know {flag}.',
    advice:
      "The flag is meant for another compiler (GCC, nvcc, Cray's) or another ROCm release. Take it out of CXXFLAGS, or give it only to that compiler's files.",
    source: 'clang 19.1.7',
  },
  {
    id: 'no-mpi-header',
    pattern: /mpi\.h'?:? (?:file not found|No such file)|undefined (?:symbol:|reference to) '?MPI_[A-Z]/,
    vendor: 'any',
    topics: ['cray'],
    meaning: "hipcc is not an MPI wrapper, so it has neither MPI's headers nor its library.",
    advice:
      "Link the CMake target MPI::MPI_CXX, or pass MPI's -I, -L and -lmpi (Cray: under $MPICH_DIR). Or let the wrapper call hipcc: OMPI_CXX=hipcc or MPICH_CXX=hipcc.",
    source: 'olcf/olcf-user-docs@27459031',
  },
  {
    id: 'compiler-crashed',
    pattern:
      /clang frontend command failed|PLEASE submit a bug report|unable to execute command: (?:Killed|Segmentation fault|Aborted)|error in backend|Killed signal terminated program/,
    vendor: 'named',
    rank: 'follow-on',
    topics: [],
    meaning: 'The compiler crashed or was killed.',
    advice:
      'If it was killed, memory ran out: lower -j or MAX_JOBS, and build for one target. Else try another ROCm release or optimisation level.',
    source: 'clang 19.1.7',
  },
  {
    id: 'other-header-missing',
    pattern: /fatal error: '?(?<header>[\w/.+-]+)'?:? (?:file not found|No such file)/,
    vendor: 'named',
    rank: 'follow-on',
    topics: ['root'],
    meaning: 'The compiler cannot find {header}.',
    advice:
      "Install the development package that has it, or fetch the project's submodules (git submodule update --init --recursive). HIP files have flags of their own in CMake, so an -I in CMAKE_CXX_FLAGS must be in CMAKE_HIP_FLAGS too.",
    source: 'clang 19.1.7; g++ 12.2',
  },
  {
    id: 'device-compile-failed',
    pattern: /errors? generated when compiling for (?<target>gfx\w+)/,
    rank: 'follow-on',
    topics: [],
    meaning: 'The compile for {target} failed; the first "error:" line above this one is the cause.',
    causes: [
      {
        text: 'The project does not support that target, which may be a default or the integrated GPU: name your own in GPU_TARGETS or PYTORCH_ROCM_ARCH.',
      },
      { text: 'The project is newer or older than this ROCm release.', topic: 'rocm-changes' },
    ],
    source: 'clang 19.1.7',
  },
];
