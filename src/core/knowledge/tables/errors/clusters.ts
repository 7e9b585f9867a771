import type { KnownError } from '../../schemas/error';

/** The errors of modules, Slurm, Cray's environment, MPI, OpenMP offloading and Spack. */
export const CLUSTER_ERRORS: readonly KnownError[] = [
  {
    id: 'gtl-not-linked',
    pattern: /GPU_SUPPORT_ENABLED is requested, but GTL library is not linked/,
    topics: ['cray'],
    meaning: "MPICH_GPU_SUPPORT_ENABLED=1 is set, and the program was not linked with Cray's GPU transport library.",
    advice:
      "Load craype-accel-amd-gfx90a (or your GPU's) and rocm, then link again with cc or CC; hipcc needs $PE_MPICH_GTL_DIR_amd_gfx90a $PE_MPICH_GTL_LIBS_amd_gfx90a. For Python, rebuild mpi4py that way, or preload libmpi_gtl_hsa.so. A program that passes no GPU buffers can unset the variable.",
    source: 'olcf/olcf-user-docs@27459031 systems/frontier_user_guide.rst',
  },
  {
    id: 'mpi-not-gpu-aware',
    pattern:
      /process_vm_readv: Bad address|process_vm_readv.*returned -1|(?:Read|CMA read|CMA wrote) -1, expected \d+, errno = 14|MPI (?:library |implementation )?is not (?:GPU|ROCm)-aware/,
    vendor: 'any',
    topics: ['cray'],
    meaning: 'MPI was handed a GPU buffer, and treats it as host memory.',
    advice:
      'On a Cray, export MPICH_GPU_SUPPORT_ENABLED=1 and link with the craype-accel module loaded. Open MPI and UCX must be built --with-rocm.',
    source: 'open-mpi/ompi@8efebee7 opal/mca/smsc; ROCm/rocHPL#14; logs quoted in public repositories',
  },
  {
    id: 'ucx-without-rocm',
    pattern: /UCX (?:WARN|ERROR).*rocm/i,
    topics: [],
    meaning: 'UCX lacks its ROCm transports, or they fail with this ROCm.',
    advice:
      "Build UCX --with-rocm against the loaded release, and keep rocm_copy and rocm_ipc in UCX_TLS. 'ucx_info -d' lists them.",
    source: 'openucx/ucx',
  },
  {
    id: 'cray-openmp-with-hip',
    pattern: /unsupported option '-fopenmp-targets=?[^']*' for language mode 'HIP'/,
    topics: ['cray'],
    meaning:
      "HIP code is compiled with OpenMP offloading, which Cray's CC adds to -fopenmp whenever a craype-accel module is loaded.",
    advice:
      'Compile the HIP files separately, without -fopenmp, or unload craype-accel-amd-* and link the GTL library by hand.',
    source: 'clang 15.0.6; olcf/olcf-user-docs@27459031',
  },
  {
    id: 'cray-no-accelerator',
    pattern: /No supported cpu target is set|is being ignored because an accelerator/,
    vendor: 'any',
    topics: ['cray'],
    meaning: "Cray's compiler has not been told which GPU or CPU to build for.",
    advice:
      "Load craype-accel-amd-gfx90a (or your GPU's) and rocm before building, as well as the craype-x86 module of the nodes.",
    source: 'logs quoted in public repositories',
  },
  {
    id: 'cray-runtime-error',
    pattern: /CRAY_ACC_ERROR/,
    vendor: 'any',
    topics: ['cray', 'built-for'],
    meaning: "Cray's offload runtime failed. CRAY_ACC_DEBUG=2 shows the step.",
    causes: [
      { text: 'The rocm module is not the one that this CCE supports, or not that of the build.', topic: 'modules' },
      { text: 'The job has no GPU, or craype-accel-amd-* named another one at build time.' },
      { text: 'A variable is used on the device without having been mapped to it.', sign: /present (?:table|region)/ },
      {
        text: 'Unified shared memory needs HSA_XNACK=1 and CRAY_ACC_USE_UNIFIED_MEM=1.',
        sign: /unified_shared_memory/,
      },
    ],
    source: 'logs quoted in public repositories',
  },
  {
    id: 'cray-pkg-config',
    pattern:
      /Package '?(?:rocm-[\d.]+|virtual:world)'?.*not found|Package rocm-[\d.]+ was not found in the pkg-config|Error invoking pkg-config/,
    vendor: 'any',
    topics: ['modules'],
    meaning:
      "Cray's wrapper asks pkg-config about each loaded module, and one module's file, often rocm's, is missing.",
    advice: 'Load a rocm module that goes with this programming environment, and do not overwrite PKG_CONFIG_PATH.',
    source: 'logs quoted in public repositories',
  },
  {
    id: 'module-unknown',
    pattern:
      /The following module\(s\) are unknown|Unable to locate a modulefile for|These module\(s\)(?: or extension\(s\))? exist but cannot be loaded/,
    vendor: 'named',
    topics: ['modules'],
    meaning: 'That module does not exist here, or another must be loaded first.',
    advice:
      "'module spider rocm' lists the versions and what each needs. Sites remove old ones at upgrades; rebuild with the new one.",
    source: 'TACC/Lmod@d4d27f9c messageDir/en.lua',
  },
  {
    id: 'slurm-no-gpu',
    pattern: /Invalid generic resource \(gres\) specification/,
    vendor: 'any',
    topics: ['modules'],
    meaning: 'Slurm has no such GPU resource in this partition.',
    advice: '\'sinfo -o "%P %G"\' lists the names. Ask for a GPU partition with --gpus-per-node.',
    source: 'SchedMD/slurm@284c3b95 src/common/slurm_errno.c',
  },
  {
    id: 'openmp-no-device',
    pattern:
      /omptarget (?:fatal )?error.*(?:offloading is mandatory|No images found compatible|device number)|Incompatible: Processor mismatch|"?PluginInterface"? error|AMDGPU fatal error|libgomp: .*(?:GCN fatal error|MANDATORY)/i,
    vendor: 'any',
    topics: ['built-for'],
    meaning: 'OpenMP could not run its target region on the GPU. LIBOMPTARGET_INFO=-1 says more.',
    causes: [
      {
        text: "The program was built for another target: pass -fopenmp --offload-arch= with the GPU's own.",
        topic: 'built-for',
      },
      { text: "It loads another compiler's libomptarget or libomp: put ROCm's llvm/lib first on LD_LIBRARY_PATH." },
      { text: 'The job has no GPU, or data is not mapped; unified shared memory needs HSA_XNACK=1.' },
    ],
    source: 'llvm/llvm-project#60221',
  },
  {
    id: 'openmp-no-device-runtime',
    pattern:
      /libomptarget-(?:new-)?amdg(?:pu|cn)[\w-]*\.bc'?.*(?:found|exist|No such)|(?:cannot|unable to) find (?:library )?-lomptarget|could not find accel\/amdgcn-amdhsa\/mkoffload/,
    topics: [],
    meaning: "The compiler lacks OpenMP's device runtime for this target.",
    advice:
      "Use ROCm's amdclang with openmp-extras-dev installed (GCC: gcc-offload-amdgcn). If LIBRARY_PATH is set, add ROCm's lib/llvm/lib to it.",
    source: 'ROCm/legacy-rocm-build#3875',
  },
  {
    id: 'two-openmp-runtimes',
    pattern: /OMP: Error #15|undefined (?:symbol:|reference to) '?(?:__kmpc_|__tgt_|GOMP_|omp_get_|_cray\$mt_)/,
    vendor: 'any',
    topics: ['openmp'],
    meaning:
      'Objects were compiled for one OpenMP runtime and linked with another or none: clang and hipcc use libomp, GCC libgomp, and Cray its own.',
    advice:
      'Compile and link everything with one compiler family, and pass -fopenmp (and any --offload-arch) to the link too.',
    source: 'GNU ld 2.40; lld 19.1.7; logs quoted in public repositories',
  },
  {
    id: 'no-openmp',
    pattern: /Could NOT find OpenMP|'omp\.h' file not found|(?:cannot find|unable to find library) -lomp\b/,
    vendor: 'any',
    topics: ['openmp'],
    meaning: 'This clang has no OpenMP runtime.',
    advice:
      "Install openmp-extras-dev for ROCm's clang, or libomp-dev for the distribution's; or turn OpenMP off, as with -DGGML_OPENMP=OFF.",
    source: 'CMake 3.25.1; ggml-org/llama.cpp#7743',
  },
  {
    id: 'spack-target',
    pattern:
      /(?:variant|value|conflicts?|satisfy|select|required)\b.*amdgpu_target|amdgpu_target\S*.*(?:conflicts|not valid|invalid|must be|is required|does not allow)/i,
    topics: ['spack'],
    meaning: "The spec's amdgpu_target is missing or does not suit a package.",
    advice:
      "Write +rocm amdgpu_target=gfx90a, with a gfx name and not a card's, for the package and its dependencies (packages:all:variants). Kokkos takes one target only, and an old version knows only old ones.",
    source: 'spack/spack#35066; spack/spack-packages build_systems/rocm.py',
  },
  {
    id: 'spack-concretization',
    pattern: /concretization failed|failed to concretize|Cannot satisfy '|no externals? satisfy/,
    vendor: 'named',
    rank: 'follow-on',
    topics: ['spack'],
    meaning: 'Spack found no set of versions and variants that fits.',
    advice:
      'Give hip, llvm-amdgpu, hsa-rocr-dev and every ROCm library one version that the package supports, declared as externals with the ROCm root as prefix. Write +rocm with amdgpu_target, and ~cuda.',
    source: 'spack/spack#41521 and #24745',
  },
];
