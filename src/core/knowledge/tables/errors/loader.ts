import type { KnownError } from '../../schemas/error';
import { MIXED } from './usual-causes';

/** The errors of the dynamic loader. */
export const LOADER_ERRORS: readonly KnownError[] = [
  {
    id: 'executable-stack',
    pattern: /cannot enable executable stack as shared object requires/,
    vendor: 'any',
    topics: ['executable-stack'],
    meaning:
      'The library asks for an executable stack, which glibc 2.41 and later refuse. Those in older ROCm wheels do.',
    advice:
      'Install a wheel for a later ROCm, or run patchelf --clear-execstack on the library. GLIBC_TUNABLES=glibc.rtld.execstack=2 allows it for one run.',
    source: 'AUTOMATIC1111/stable-diffusion-webui#17051',
  },
  {
    id: 'rocm-library-missing',
    pattern:
      /(?<library>lib(?:amdhip64|amd_comgr|amd_smi|amdocl64|hsa-\w[\w-]*|hsakmt|hip_hcc|(?:hip|roc)(?:blas(?:lt)?|fft|rand|solver|sparse(?:lt)?|rtc|tx64|tracer64|m_smi64|m-core|profiler[\w-]*|roller)|rccl|MIOpen|migraphx\w*)\.so[.\d]*)(?:: (?:cannot open shared object file|version '[^']*' not found)| => not found|,? needed by \S+ not found|'?\)? not found)/,
    topics: ['mixed-versions', 'root', 'other-rocm', 'slim-image'],
    meaning: ['The loader finds no {library}, which belongs to ROCm {release}.', 'The loader finds no {library}.'],
    causes: [
      {
        text: "ROCm's lib folder is not on LD_LIBRARY_PATH or in /etc/ld.so.conf.d, or a job did not load the rocm module.",
        topic: 'root',
      },
      {
        text: [
          'The library is not installed: install {package}. A rocm/dev image has the math libraries only in its -complete tag.',
          'The library is not installed; a rocm/dev image has all only in its -complete tag.',
        ],
        topic: 'slim-image',
      },
      {
        text: 'The program or wheel was built for another major ROCm version than the one installed: install a build for yours, or rebuild it.',
        topic: 'other-rocm',
        sign: /\.so\.\d/,
      },
    ],
    source: 'ld.so(8)',
  },
  {
    id: 'cuda-library-missing',
    pattern:
      /(?<library>lib(?:cuda|cudart|cublas(?:Lt)?|cudnn\w*|cusparse(?:Lt)?|cufft|curand|cupti|nvrtc|nccl|nvidia-ml|torch_cuda\w*|c10_cuda|nvJitLink)\.so[.\d]*)(?:: cannot open shared object file| is not found| not found)/,
    vendor: 'any',
    topics: ['wheels'],
    meaning: '{library} is part of CUDA, so the package that loads it is a CUDA build.',
    advice:
      'Replace that package (often torchaudio, vllm, xformers, flash-attn or bitsandbytes from PyPI) with its ROCm build, from the same index as torch, or uninstall it. For an image, use its rocm tag.',
    source: 'ld.so(8)',
  },
  {
    id: 'torch-hip-library-missing',
    pattern: /(?<library>lib(?:torch_hip|c10_hip)\.so): cannot open shared object file/,
    topics: ['wheels'],
    meaning: 'The extension was built for a ROCm torch, and {library} is not there.',
    advice:
      "Reinstall torch from a ROCm index, since PyPI's has probably replaced it, and import torch before the extension.",
    source: 'ld.so(8)',
  },
  {
    id: 'cray-library-missing',
    pattern:
      /(?<library>lib(?:mpi_(?:gtl_hsa|cray|gnu_\d+|amd)|sci_\w+|cray\w+|modules|pgas-shmem)\.so[.\d]*): cannot open shared object file/,
    topics: ['modules'],
    meaning: "The loader finds no {library}, a library of Cray's programming environment.",
    advice:
      'Load the modules of the build in the job, and export LD_LIBRARY_PATH=$CRAY_LD_LIBRARY_PATH:$LD_LIBRARY_PATH. In a container, mount /opt/cray.',
    source: 'olcf/olcf-user-docs@27459031 systems/frontier_user_guide.rst',
  },
  {
    id: 'system-library-missing',
    pattern:
      /(?<library>lib(?:dw|elf|numa|drm(?:_amdgpu)?|xml2|tinfo|ncurses|atomic|gomp|omp|omptarget|mpi(?:_cxx)?|gfortran|zstd|suitesparseconfig)\.so[.\d]*): cannot open shared object file/,
    vendor: 'any',
    topics: [],
    meaning: "The loader finds no {library}, which ROCm's libraries and wheels use and do not bring.",
    advice: [
      'Install {package}. If the system has only another version of it, this ROCm was built for another release of the distribution.',
      'Install the package that has it.',
    ],
    source: 'ROCm/legacy-rocm-build#6194; ld.so(8)',
  },
  {
    id: 'old-libstdcxx',
    pattern: /version '(?:GLIBCXX|CXXABI)_[\d.]+' not found|undefined reference to .*@(?:GLIBCXX|CXXABI)_/,
    vendor: 'any',
    topics: [],
    meaning: 'The libstdc++ that was found is older than a library needs.',
    advice:
      "Conda and Julia bring an old copy of their own: conda install -c conda-forge libstdcxx-ng, or put the system's in LD_PRELOAD. On a cluster, load the gcc module of the build.",
    source: 'JuliaGPU/AMDGPU.jl#272; ROCm/AMDMIGraphX#3965',
  },
  {
    id: 'old-glibc',
    pattern: /version '(?<version>GLIBC_[\d.]+)' not found/,
    vendor: 'any',
    rank: 'symptom',
    topics: [],
    meaning: 'The binary was built on a newer system than this one, and needs {version}.',
    advice:
      "Use packages or wheels for this distribution's release, build it here, or run it in a newer container. With Apptainer, leave out --rocm.",
    source: 'ld.so(8)',
  },
  {
    id: 'llvm-without-rtti',
    pattern:
      /(?:undefined (?:hidden )?(?:symbol:?|reference(?: to(?: symbol)?|(?: due to \S+)?:))|[Ss]ymbol not found(?::| in flat namespace)) ['"]?(?:_?_ZTIN(?:4llvm|4mlir|5clang)|typeinfo for (?:llvm|mlir|clang)::)|Symbols not found: \[[^\]]* _?_ZTIN(?:4llvm|4mlir|5clang)|_ZTIN(?:4llvm|4mlir|5clang)\w+: symbol not found|"typeinfo for (?:llvm|mlir|clang)::[^"]+", referenced from/,
    vendor: 'any',
    topics: ['rtti'],
    meaning: 'Code built with RTTI uses an LLVM that was built without it.',
    advice:
      "Compile it with -fno-rtti, or use an LLVM built with -DLLVM_ENABLE_RTTI=ON. 'llvm-config --has-rtti' tells which kind an LLVM is.",
    source: 'LLVM 22.1.8',
  },
  {
    id: 'rocm-symbol-missing',
    pattern:
      /(?:\.so[.\d]*|symbol lookup error: \S+): undefined symbol: (?<symbol>(?:_*hip|hsa|roc|rsmi|amd_comgr|amdgpu_|drm|nccl|miopen|_ZN\d+(?:roc|hip|amd|llvm))\w*)|version '(?:hip_[\d.]+|ROCR_\d|LLVM_[\d.]+|amd_comgr_[\d.]+)' not found|undefined reference to '\w+@(?:ROCR_|hip_|amd_comgr_|LLVM_)|symbol \w+,? version (?:hip_|ROCR_)\S+ not defined/,
    topics: ['mixed-versions'],
    meaning:
      'A library needs something that the ROCm library loaded beside it lacks, so they are of different releases.',
    advice: 'LD_DEBUG=libs shows where each one comes from.',
    causes: [
      MIXED,
      {
        text: "A wheel brings its own ROCm in torch/lib, and LD_LIBRARY_PATH, LD_PRELOAD or a module puts another before it: unset them, or match the wheel to the system's release.",
      },
      { text: 'The library was not linked with -l{linkName}.' },
    ],
    source: 'ld.so(8); ROCm/pytorch#2901',
  },
  {
    id: 'other-symbol-missing',
    pattern: /(?:\.so[.\d]*|symbol lookup error: \S+): undefined symbol: /,
    vendor: 'named',
    rank: 'follow-on',
    topics: ['mixed-versions'],
    meaning: 'A library was built against another version of one that it loads.',
    advice:
      'Rebuild it against the torch and ROCm that are installed, from a clean build folder, and keep other copies off LD_LIBRARY_PATH.',
    source: 'ld.so(8)',
  },
  {
    id: 'other-library-missing',
    pattern: /(?<library>lib[\w.+-]+\.so[.\d]*): cannot open shared object file/,
    vendor: 'named',
    rank: 'follow-on',
    topics: ['root'],
    meaning: 'The loader finds no {library}.',
    advice:
      'Install the package that has it, or put its folder on LD_LIBRARY_PATH. ldd on the program lists all that are missing.',
    source: 'ld.so(8)',
  },
];
