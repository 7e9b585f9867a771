import type { KnownError } from '../../schemas/error';
import { SOURCES } from '../sources';
import { CXX_HEADERS } from './usual-causes';

/** The errors of CMake, and of the projects that it configures. */
export const CMAKE_ERRORS: readonly KnownError[] = [
  {
    id: 'cmake-given-hipcc',
    pattern: /(?:CMAKE_HIP_COMPILER|HIPCXX environment variable) is set to the hipcc wrapper/,
    topics: ['cmake'],
    meaning: "CMake's HIP language runs clang itself, and refuses hipcc.",
    advice: "Set CMAKE_HIP_COMPILER to ROCm's llvm/bin/clang++, or leave it and HIPCXX unset.",
    source: SOURCES.cmake,
  },
  {
    id: 'cmake-no-root',
    pattern:
      /Failed to find ROCm root directory|does not contain the HIP runtime CMake package|No CMAKE_HIP_COMPILER could be found/,
    topics: ['cmake'],
    meaning:
      "CMake's HIP language finds clang through hipconfig, takes the ROCm root from clang, and needs hip-lang-config.cmake under that root.",
    advice:
      "Put ROCm's bin folder on PATH or pass -DCMAKE_HIP_COMPILER=/opt/rocm/llvm/bin/clang++, install hip-dev, unset a stale HIP_PATH or ROCM_PATH, and configure in a fresh build folder.",
    source: SOURCES.cmake,
  },
  {
    id: 'cmake-llvm-version',
    pattern:
      /Could not find a configuration file for package "(?<name>LLVM|MLIR|Clang|LLD)" that (?:is compatible with|exactly matches) requested version (?:range )?"(?<version>[^"]+)"|Could NOT find LLVM: Found unsuitable version/,
    vendor: 'any',
    topics: ['llvm-version'],
    meaning: [
      'The project asks for {name} {version}, and each one that CMake found is of another version.',
      'The LLVM that CMake found is not of the version that the project asks for.',
    ],
    advice:
      'Set LLVM_DIR to the lib/cmake/llvm folder of that release, and configure in a fresh build folder. LLVM accepts only its own major and minor version, so a request for 22 refuses 22.1: ask for 22.1.',
    source: 'CMake 3.25.1; LLVM 22.1.8 LLVMConfigVersion.cmake',
  },
  {
    id: 'cmake-no-hip-package',
    pattern:
      /package configuration file provided by "(?:hip|HIP)"|By not providing "Find(?:hip|HIP)\.cmake"|Could (?:NOT|not) find HIP\b/,
    topics: ['root'],
    meaning: 'find_package(hip) does not look in /opt/rocm, nor read ROCM_PATH, unless the project adds them.',
    advice:
      'Add the ROCm root, not a folder inside it, to CMAKE_PREFIX_PATH: -DCMAKE_PREFIX_PATH=/opt/rocm. It needs hip-dev. An old project that wants FindHIP.cmake in hip/cmake needs /opt/rocm/lib/cmake/hip on CMAKE_MODULE_PATH.',
    source: SOURCES.cmake,
  },
  {
    id: 'cmake-no-rocm-package',
    pattern:
      /(?:package configuration file provided by "|By not providing "Find|Could NOT find )(?<component>(?:hip(?!p)|roc(?!k)|rccl|miopen|migraphx|amd_|hsa|AMDDeviceLibs|composable)[\w-]*)(?![\w-]| using)/i,
    topics: ['root', 'slim-image'],
    meaning: "CMake cannot find ROCm's {component} package.",
    causes: [
      {
        text: [
          'It is not installed: install {package} (-devel for -dev on RHEL), or all of rocm-hip-sdk. A rocm/dev image needs its -complete tag.',
          'Its development package is not installed; rocm-hip-sdk has most.',
        ],
        topic: 'slim-image',
      },
      {
        text: "The ROCm root is not on CMAKE_PREFIX_PATH: pass -DCMAKE_PREFIX_PATH=/opt/rocm, or for wheels what 'rocm-sdk path --root' prints.",
        topic: 'root',
      },
      { text: 'The project is newer or older than this ROCm, which does not have the package.' },
    ],
    source: 'CMake 3.25.1; ROCm/rocm-install-on-linux docs/reference',
  },
  {
    id: 'rocm-version-refused',
    pattern:
      /At least ROCM\/HIP V[\d.]+ is required|configuration file for package "(?:hip|roc(?!k)|amd|hsa)[\w-]*" that|(?:ROCm|HIP)(?: version)? (?:>= ?)?[\d.]+ or (?:later|newer|higher|greater) is required|requires (?:at least )?(?:ROCm|HIP)(?: version)? (?:>= ?)?\d|(?:Unsupported|unsupported) ROCm version/i,
    topics: ['options'],
    meaning:
      'The project wants another ROCm release than the one that it found. A request for one major version refuses the next.',
    advice:
      "Install that release, or a version of the project for yours. If a distribution's older HIP in /usr was found, remove it or pass -DCMAKE_PREFIX_PATH=/opt/rocm in a fresh build folder.",
    source: 'ggml-org/llama.cpp ggml/src/ggml-hip/CMakeLists.txt; CMake 3.25.1',
  },
  {
    id: 'cmake-broken-package',
    pattern:
      /Imported target "(?:hip|roc|hsa|amd|MIOpen)[^"]*" includes non-existent path|imported target "(?:hip|roc|hsa|amd)[^"]*" references the file|include could not find (?:requested|load) file: \S*(?:hip|rocm)|File or directory \S* ?referenced by variable (?:hip|roc|hsa|amd)\w* does not exist/i,
    topics: ['root', 'mixed-versions'],
    meaning: 'A CMake package of ROCm points at files that are not there.',
    advice:
      'Pass the root alone as CMAKE_PREFIX_PATH (/opt/rocm, not /opt/rocm/hip), unset a stale HIP_PATH, remove what is left of other releases, and configure in a fresh build folder.',
    source: 'ROCm/hip#2433 and #2787',
  },
  {
    id: 'cmake-target-unknown',
    pattern:
      /(?:links to(?: target|:)|link interface of target "[^"]*" contains:) "?(?:(?:hip|roc|hip-lang|hiprtc|hsa-runtime64)::[\w-]+)|(?:cannot find|unable to find library) -l(?:hip|roc)::/,
    topics: ['hip-targets'],
    meaning: "A target links one of ROCm's imported targets, and no find_package in this scope has defined it.",
    advice:
      "Call find_package(hip REQUIRED), or that of the library, in this folder or above it; a package's own config file needs find_dependency. FindHIP.cmake's module mode defines no hip:: targets, so add CONFIG.",
    source: SOURCES.cmake,
  },
  {
    id: 'cmake-findhip-command',
    pattern: /Unknown CMake command "(?<command>(?:hip|rocm)_\w+)"/i,
    topics: [],
    meaning: '{command} comes from a CMake module that was not loaded.',
    advice:
      'For hip_*, add /opt/rocm/lib/cmake/hip to CMAKE_MODULE_PATH and call find_package(HIP MODULE), or move to enable_language(HIP). For rocm_*, install a rocm-cmake as new as the project.',
    source: 'CMake 3.25.1; ROCm/HIP@c5e11fca cmake/FindHIP.cmake',
  },
  {
    id: 'cmake-no-hip-language',
    pattern:
      /CMakeDetermineHIPCompiler\.cmake(?![:\w])|Missing variable is: CMAKE_HIP_|CMAKE_HIP_COMPILER not set, after EnableLanguage|[Cc]annot determine link language[^]{0,200}?\.hip\b/,
    topics: ['hip-targets'],
    meaning: 'The HIP language is not enabled here, or this CMake is older than 3.21, which brought it.',
    advice: 'Use CMake 3.21 or later, and call enable_language(HIP) in the top CMakeLists.txt, before any target.',
    source: SOURCES.cmake,
  },
  {
    id: 'cmake-compiler-broken',
    pattern:
      /Check for working (?:HIP compiler: \S+|C(?:XX)? compiler: \S*(?:hipcc|rocm|amdclang)\S*) -+ broken|The (?:HIP compiler "[^"]*"|C(?:\+\+)? compiler "[^"]*(?:hipcc|rocm|amdclang)[^"]*") is not able to compile|The HIP compiler identification is unknown/i,
    rank: 'symptom',
    topics: ['gcc', 'cmake'],
    meaning: "ROCm's compiler failed on CMake's test program. Its own error follows in the log.",
    causes: [
      CXX_HEADERS,
      {
        text: 'The device libraries are missing or of another release: install rocm-device-libs, and correct ROCM_PATH or HIP_DEVICE_LIB_PATH.',
        topic: 'clang-libraries',
      },
      { text: 'CMAKE_HIP_ARCHITECTURES is empty or holds a target that this clang does not know.', topic: 'target-id' },
    ],
    source: 'ggml-org/llama.cpp#11498; Alpine-DAV/ascent#1081',
  },
  {
    id: 'cmake-compiler-path',
    pattern:
      /CMAKE_(?:HIP|CXX|C)_COMPILER: \S*(?:hip|rocm|amdclang)\S* is not a full path|Could not find (?:the )?compiler (?:set|specified) in (?:the )?environment variable (?:HIPCXX|C(?:XX|C): \S*(?:hip|rocm))/i,
    topics: ['root'],
    meaning: 'The compiler that was named is not there.',
    advice:
      'Name /opt/rocm/llvm/bin/clang++ or /opt/rocm/bin/hipcc of the release that is installed; /opt/rocm/hip/bin is gone since ROCm 6. "$(hipconfig -l)/clang" gives just /clang when hipconfig is not on PATH.',
    source: SOURCES.cmake,
  },
  {
    id: 'needs-rocm-compiler',
    pattern:
      /Performing Test HAS_HIP - Failed|Only LLVM is supported for HIP|(?:CMAKE_CXX_COMPILER|C\+\+ compiler).*(?:must be|should be|needs? to be|incompatible|is not).*(?:hipcc|HIP)|(?:HIP backend|Kokkos_ENABLE_HIP).*requires.*(?:hipcc|[Cc]lang)|['"]?hipcc['"]? (?:or \S+ )?compiler (?:is )?required/,
    topics: ['host-compiler'],
    meaning: 'The project compiles HIP code with its C++ compiler, and that is GCC.',
    advice: 'Configure in a fresh build folder with -DCMAKE_CXX_COMPILER=/opt/rocm/bin/amdclang++ (or hipcc).',
    source:
      'ggml-org/llama.cpp@c392e509 ggml/src/ggml-hip/CMakeLists.txt; ROCm/MIOpen@2d1fd997; kokkos/kokkos@28848dfa cmake',
  },
  {
    id: 'ggml-old-option',
    pattern:
      /variables were not used by the project:[^]{0,300}?\b(?:LLAMA_HIP\w*|GGML_HIPBLAS|GGML_ROCM|WHISPER_HIPBLAS|GGML_HIP_UMA)\b/,
    topics: ['options'],
    meaning: 'The project no longer reads that option, so the build may be for the CPU alone.',
    advice:
      'Write -DGGML_HIP=ON, with -DGPU_TARGETS for the GPU, in a fresh build folder. GGML_HIP_UMA became the run-time variable GGML_CUDA_ENABLE_UNIFIED_MEMORY=1.',
    source: 'ggml-org/llama.cpp#15245',
  },
  {
    id: 'option-not-used',
    pattern: /variables were not used by the project:[^]{0,300}?\b(?<option>\w*(?:HIP|ROCM|AMD|GPU_TARGETS|GFX)\w*)/,
    topics: ['options'],
    meaning:
      'Nothing read {option}: HIP was not turned on, or this version of the project calls the option something else.',
    advice:
      "Look up its switch for HIP with 'cmake -LH'. The HIP language reads CMAKE_HIP_ARCHITECTURES, and find_package(hip) reads GPU_TARGETS.",
    source: SOURCES.cmake,
  },
  {
    id: 'kokkos-no-target',
    pattern: /HIP enabled but no (?:automatically detected )?AMD GPU architecture|specify one AMD GPU architecture/,
    topics: ['no-target', 'spack'],
    meaning: 'Kokkos has HIP on and no GPU architecture, or one that this version does not know.',
    advice:
      'Pass one, such as -DKokkos_ARCH_AMD_GFX90A=ON (Kokkos_ARCH_VEGA90A in old versions). In Spack, add amdgpu_target=gfx90a.',
    source: 'kokkos/kokkos@28848dfa cmake/kokkos_arch.cmake; spack/spack#20348',
  },
  {
    id: 'kokkos-other-target',
    pattern:
      /AMD GPU architectures given via|Multiple GPU architectures given|Kokkos::HIP::initialize \w+: running kernels compiled for/,
    topics: ['built-for'],
    meaning: 'Kokkos is built for exactly one GPU, and the build or the machine names another.',
    advice:
      "Give GPU_TARGETS and CMAKE_HIP_ARCHITECTURES the same target as the one Kokkos_ARCH_AMD_* option, which must be the GPU's, and clear the CMake cache.",
    source: 'kokkos/kokkos#8938 and cmake/kokkos_arch.cmake',
  },
  {
    id: 'project-no-target',
    pattern:
      /Must specify AMReX_AMD_ARCH|(?:GPU_TARGETS|HIP_ARCH\w*|AMD_ARCH)\b.*(?:must be (?:set|specified|defined)|is (?:required|empty|not set))|GPU_TARGETS was not set, and system GPU detection was unsuccessful|Could not (?:detect|determine) (?:the )?(?:AMD|ROCm|HIP) GPU arch/,
    topics: ['no-target'],
    meaning: 'The build was given no GPU target, and has no GPU to ask, as in an image build or on a login node.',
    advice:
      "Set the project's option for it to the GPU's target, as in -DAMReX_AMD_ARCH=gfx90a or -DGPU_TARGETS=gfx90a.",
    source: 'AMReX-Codes/amrex@92679bab Tools/CMake',
  },
  {
    id: 'cmake-wants-cuda',
    pattern:
      /No CMAKE_CUDA_COMPILER could be found|Could not find '?nvcc|CUDA Toolkit not found|Could NOT find CUDA|Failed to find nvcc|Caffe2 version uses CUDA but|Specify CUDA_TOOLKIT_ROOT_DIR/,
    vendor: 'any',
    topics: ['options'],
    meaning: 'The build has its CUDA backend on.',
    advice:
      'Turn that option off and the HIP one on (llama.cpp: -DGGML_HIP=ON, not GGML_CUDA), in a fresh build folder. Against PyTorch, use its ROCm build with --no-build-isolation. Check that HIP_PLATFORM is not nvidia.',
    source: SOURCES.cmake,
  },
  {
    id: 'hyphen-in-variable',
    pattern: /export: '(?<name>(?:hsa|hip|roc|amd)[\w]*-[\w-]*)=.*not a valid identifier/i,
    topics: ['root'],
    meaning: "A shell variable's name cannot hold a hyphen, so {name} is not set.",
    advice: 'Pass -D{name}=… to cmake, or just put the ROCm root on CMAKE_PREFIX_PATH.',
    source: 'bash(1)',
  },
  {
    id: 'target-run-as-command',
    pattern:
      /\b(?<target>gfx[\da-f]+)(?::\w+[+-])*: (?:command )?not found|command not found: gfx|no such file or directory: 'gfx[\da-f]+'/,
    topics: ['target-list'],
    meaning: 'A target list was split at a semicolon or a space, so only its first target counts.',
    advice: 'Quote it: -DGPU_TARGETS="gfx90a;gfx942". --offload-arch takes commas.',
    source: 'bash(1)',
  },
  {
    id: 'cmake-variable-not-found',
    pattern:
      /set to NOTFOUND[^]{0,200}?\b(?<variable>\w*(?:HIP|ROC(?!K)|hip|roc(?!k)|HSA|RCCL|MIOPEN)\w*)|Could not find (?:HIP|ROC(?!K)|hip|roc(?!k)|HSA)\w* using the following/,
    topics: ['root'],
    meaning: 'A find_library or find_path for a part of ROCm found nothing.',
    advice:
      "Install that library's -dev package, and pass -DCMAKE_PREFIX_PATH=/opt/rocm in a fresh build folder. A project that looks in /opt/rocm/hip or /opt/rocm/LIBRARY is older than ROCm 6: update it.",
    source: SOURCES.cmake,
  },
  {
    id: 'cmake-empty-answer',
    pattern:
      /string sub-command \w+(?:, mode \w+)? (?:needs|requires) (?:at least|two)|list index: \d+ out of range|list GET given empty list/,
    vendor: 'named',
    rank: 'follow-on',
    topics: ['root'],
    meaning: 'A CMake script parses the output of hipconfig, rocm_agent_enumerator or a version file, and got nothing.',
    advice:
      "Run 'hipconfig --version' to see why. Set ROCM_PATH to the root, and name the GPU target yourself on a machine with no GPU.",
    source: 'ROCm/hip#2056; rocm-arch/rocm-arch#762',
  },
  {
    id: 'hipcc-as-cxx-legacy',
    pattern: /Setting hipcc as the C\+\+ compiler is legacy behavior|--amdgpu-target option has been deprecated/,
    rank: 'notice',
    topics: [],
    meaning: 'The build uses an older spelling that still works.',
    advice: "Leave CXX to the host compiler and set HIPCXX to ROCm's clang. Write --offload-arch for --amdgpu-target.",
    source: 'ggml-org/llama.cpp ggml/src/ggml-hip/CMakeLists.txt; hipcc 5.2.3',
  },
  {
    id: 'static-link-refused',
    pattern: /Static linking not supported for HIP|attempted static link of dynamic object \S*(?:hip|rocm)/,
    topics: [],
    meaning: "ROCm's libraries are shared ones only.",
    advice: 'Take out -static, or -DGGML_STATIC=ON.',
    source: 'ggml-org/llama.cpp@c392e509 ggml/src/ggml-hip/CMakeLists.txt; GNU ld 2.40',
  },
  {
    id: 'configure-no-rocm',
    pattern:
      /configure: (?:error|WARNING):.*\b(?:ROC[Mm]|HIP|hip|rocm)|(?:Could not|Cannot|Unable to|Failed to|Couldn't) (?:find|locate|detect) (?:the |a )?(?:ROC[Mm]|hipcc|hipconfig|HIP (?:SDK|compiler|install))|(?:ROC[Mm]|HIP SDK|hipcc)(?: installation)? (?:was |is )?not found|HIP compiler.*(?:does not work|cannot be found|could not be found)|--with-(?:hip|rocm)\S* did not work|Cannot find rocm (?:library|toolkit)|ROCM_PATH (?:environment variable )?(?:is not set|must be set|not found)|No ROCm runtime is found/,
    rank: 'symptom',
    topics: ['root'],
    meaning: 'The build did not find a working ROCm.',
    advice:
      'Give it the root, such as /opt/rocm, in ROCM_PATH and in its own option. It needs the development packages (rocm-hip-sdk). Since ROCm 6 there is no /opt/rocm/hip, and a host compiler needs -D__HIP_PLATFORM_AMD__, so an old project may need an update.',
    source: 'torch 2.14.1; ROCm/aiter@e4048607; logs quoted in public repositories',
  },
  {
    id: 'rocm-path-as-source',
    pattern: /The source directory "\/opt\/rocm\S*" does not (?:exist|appear to contain)/,
    topics: [],
    meaning: 'CMake took a ROCm path for the source directory, since it is a separate argument on the command line.',
    advice: 'Remove the space after the = of its -D option, and name the sources with -S.',
    source: 'CMake 3.25.1',
  },
];
