import type { KnownError } from '../../schemas/error';
import { MIXED } from './usual-causes';

/** The errors of linking a HIP program. */
export const LINKER_ERRORS: readonly KnownError[] = [
  {
    id: 'device-link-skipped',
    pattern: /undefined (?:hidden )?(?:symbol:|reference to) '?__hip_(?:fatbin|gpubin_handle)/,
    topics: ['rdc'],
    meaning: 'Objects were compiled with -fgpu-rdc, and the link had no device step.',
    advice: "Link with hipcc or ROCm's clang++, and pass -fgpu-rdc --hip-link and the same --offload-arch there too.",
    source: 'ROCm/hip#2203; AMReX-Codes/amrex#2584',
  },
  {
    id: 'device-symbol-elsewhere',
    pattern: /lld: error: undefined (?:hidden|protected) symbol/,
    vendor: 'any',
    topics: ['rdc'],
    meaning: 'Device code calls a function or variable that is defined in another file, or has no device version.',
    advice:
      'Compile every file with -fgpu-rdc and link with -fgpu-rdc --hip-link, or move the definition into a header.',
    source: 'ROCm/hip#2203 and #2196',
  },
  {
    id: 'rocm-library-not-linked',
    pattern:
      /(?:undefined (?:symbol:|reference to(?: symbol)?)|unresolved external symbol) '?(?<symbol>(?:__hip|amdgpu_|hip(?:[A-Z]|blas|fft|rand|solver|sparse|rtc)|roc(?:blas|fft|rand|solver|sparse|tx|tracer)|hsa_|rsmi_|amdsmi_|amd_comgr|miopen|nccl)\w*)/,
    topics: ['hip-targets'],
    meaning: 'Nothing on the link line defines {symbol}.',
    advice: [
      "Add -L$ROCM_PATH/lib -l{linkName} after the objects, or link the library's CMake target (hip::host for HIP itself). If it is there already, the headers and the library are of different ROCm releases.",
      'Link the ROCm library that has it, from the same release as the headers.',
    ],
    source: 'ROCm/hipfort#134; GNU ld 2.40',
  },
  {
    id: 'linker-finds-no-library',
    pattern:
      /(?:cannot find|unable to find library) -l(?<component>(?:amdhip64|hip(?!p)|roc(?!k)|rccl|MIOpen|hsa|amd_)[\w-]*)|(?:No rule to make target|ninja: error:) '\S*(?:rocm|amdhip)\S*\.(?:so|a)\b/,
    topics: ['root'],
    meaning: 'The linker cannot find a ROCm library of that name.',
    causes: [
      {
        text: "ROCm's lib folder is not named, or the path is of an older release: pass -L$ROCM_PATH/lib, and configure afresh after an upgrade.",
        topic: 'root',
      },
      {
        text: "The library is not installed: install {package}. ROCm's wheels have the unversioned names only in rocm[devel].",
        topic: 'slim-image',
      },
    ],
    source: 'GNU ld 2.40; madgraph5/madgraph4gpu#998',
  },
  {
    id: 'needs-pic',
    pattern: /relocation R_X86_64_\w+ .*(?:can ?not be used|recompile with -fPI[CE])/,
    vendor: 'any',
    topics: ['pic'],
    meaning:
      "An object that is not position-independent goes into a shared library or a PIE. ROCm's clang and the system's GCC differ in their defaults.",
    advice: 'Pass -fPIC to the HIP compile too, or set -DCMAKE_POSITION_INDEPENDENT_CODE=ON.',
    source: 'GNU ld 2.40; lld 22.1.8',
  },
  {
    id: 'binary-too-large',
    pattern: /relocation R_X86_64_\w+ out of range|relocation truncated to fit: R_X86_64/,
    vendor: 'any',
    topics: [],
    meaning: 'The binary has grown past 2 GB, as it does with device code for many targets.',
    advice: 'Build for your own targets only, without -g, or pass --offload-compress.',
    source: 'lld 22.1.8',
  },
  {
    id: 'no-compiler-runtime',
    pattern:
      /libclang_rt\.builtins\S*.*(?:No such file|missing|not found)|(?:cannot (?:find|open)|No rule to make target).*libclang_rt\.builtins|CLANGRT_BUILTINS-NOTFOUND|clangrt builtins lib not found|undefined (?:symbol:|reference to) '?__(?:truncsfhf2|truncdfhf2|extendhfsf2|truncsfbf2|gnu_[fh]2[fh]_ieee)/,
    vendor: 'any',
    topics: [],
    meaning: "The link lacks clang's own runtime library, which HIP code needs for 16-bit floats.",
    advice:
      "Link with ROCm's clang++ and --rtlib=compiler-rt. For a distribution's clang, install its compiler-rt (libclang-rt-N-dev). Configure afresh after an upgrade of ROCm.",
    source: 'ROCm/clr@f9f995c6 hipamd/hip-config-amd.cmake.in',
  },
  {
    id: 'object-read-as-source',
    pattern:
      /\.(?:o|a|so)(?:\.\d+)*:1:\d+: (?:error|warning): (?:expected unqualified-id|source file is not valid UTF-8|null character)/,
    vendor: 'named',
    topics: ['host-compiler'],
    meaning: 'An object or library was compiled as source, because -x hip applies to every file after it.',
    advice: 'Keep -x hip off the link line, or put -x none before the objects.',
    source: 'clang 19.1.7',
  },
  {
    id: 'host-link-fails',
    pattern: /undefined reference to|lld(?:-link)?: error: undefined symbol/,
    vendor: 'named',
    rank: 'follow-on',
    topics: ['host-compiler'],
    meaning: 'The link lacks a symbol.',
    causes: [
      {
        text: "The file that defines it was not built: the HIP language is off, so CMake skips .hip and .cu files, or the project's GPU switch is not set everywhere.",
        topic: 'hip-targets',
      },
      {
        text: "hipcc links without the libraries that another compiler's objects need: add -lstdc++, -lgfortran or MPI's.",
      },
      MIXED,
    ],
    source: 'GNU ld 2.40; lld 22.1.8',
  },
  {
    id: 'call-unlike-definition',
    pattern:
      /(?:Undefined behavior: Call (?:return type|argument (?:type|count)) mismatches callee[\w ]*|Call parameter type does not match function signature!|Incorrect number of arguments passed to called function!|Called function is not the same type as the call!)[^]{0,300}?@"?(?<callee>__oc[mk]l_\w+)|'@(?<declared>__oc[mk]l_\w+)' defined with type '/,
    topics: ['signatures'],
    meaning: [
      "A call of {callee} has another result or other parameters than the function's definition in the device library.",
      'A call of {declared} has another result or other parameters than its declaration.',
    ],
    advice:
      "Declare and call it with the library's types, address spaces included. 'rocm-lens resolve --module FILE' shows both signatures.",
    source: 'LLVM 22.1.8 and 14.0.6',
  },
  {
    id: 'call-unlike-callee',
    pattern:
      /Undefined behavior: Call (?:return type|argument (?:type|count)) mismatches callee|Call parameter type does not match function signature!|Incorrect number of arguments passed to called function!|Calling a function with (?:a )?bad signature!/,
    vendor: 'any',
    rank: 'follow-on',
    topics: ['signatures'],
    meaning: 'A call in LLVM IR has another result or other parameters than the function that it calls.',
    advice:
      "For an __ocml_ or __ockl_ function, 'rocm-lens resolve --module FILE' shows the signature that the device library has.",
    source: 'LLVM 22.1.8',
  },
  {
    id: 'lto-mismatch',
    pattern: /file format not recognized|plugin needed to handle lto object|error loading plugin.*LLVMgold/,
    vendor: 'named',
    topics: [],
    meaning: "The linker cannot read clang's bitcode objects, from LTO or -fgpu-rdc.",
    advice: "Link with ROCm's clang++ and -fuse-ld=lld, or set -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=OFF.",
    source: 'GNU ld 2.40',
  },
];
