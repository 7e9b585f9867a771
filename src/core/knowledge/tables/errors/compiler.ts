import type { KnownError } from '../../schemas/error';
import { SOURCES } from '../sources';

/** The errors of clang's driver and its device libraries. */
export const COMPILER_ERRORS: readonly KnownError[] = [
  {
    id: 'no-abi-library',
    pattern: /cannot find ROCm device library ?for ABI version (?<version>\d+)/,
    topics: ['abi'],
    meaning:
      'Clang builds code object version {version}, and its device libraries have no oclc_abi_version_{version}00.bc. They are older than the compiler.',
    advice: 'Use newer device libraries. Version 6 needs those of ROCm 6.3.',
    adviser: 'older-abi',
    source: SOURCES.clang,
  },
  {
    id: 'no-isa-library',
    pattern: /cannot find ROCm device library for (?<target>gfx(?<isa>[\w-]+))/,
    topics: ['isa', 'new-target'],
    meaning:
      'Clang found device libraries, but no oclc_isa_version_{isa}.bc among them. That ROCm does not support {target}.',
    advice: 'Use a ROCm release that supports the target, or take the target out of the list.',
    source: SOURCES.clang,
  },
  {
    id: 'no-device-library',
    pattern: /cannot find ROCm device library/,
    topics: ['clang-libraries'],
    meaning:
      'Clang found no complete folder of device libraries. Once HIP_DEVICE_LIB_PATH, ROCM_PATH or a flag names a place, it looks nowhere else.',
    advice:
      'Install rocm-device-libs. Set ROCM_PATH to the folder that holds amdgcn/bitcode, or HIP_DEVICE_LIB_PATH to the one that holds ocml.bc.',
    source: SOURCES.clang,
  },
  {
    id: 'no-asan-library',
    pattern: /address sanitizer runtime library \(asanrtl\) is not found/,
    topics: ['clang-libraries', 'sanitizer'],
    meaning: 'The device libraries that clang chose have no asanrtl.bc.',
    advice: 'Use device libraries that have it, or sanitize the host alone with -Xarch_host -fsanitize=address.',
    source: SOURCES.clang,
  },
  {
    id: 'named-library-missing',
    pattern: /no such file or directory: '(?<file>[^']*\.bc)'/,
    topics: ['clang-libraries'],
    meaning:
      'Clang cannot find {file}. A --hip-device-lib name is looked for only in --hip-device-lib-path and HIP_DEVICE_LIB_PATH, never under the ROCm root.',
    advice: 'Name the folder that holds it in --hip-device-lib-path, or drop --hip-device-lib and let clang choose.',
    source: SOURCES.clang,
  },
  {
    id: 'bitcode-too-new',
    pattern: /\(Producer: '(?<producer>[^']*)' Reader: '(?<reader>[^']*)'\)/,
    topics: ['bitcode', 'mixed-versions'],
    meaning:
      '{reader} cannot read bitcode that {producer} wrote. The compiler and the device libraries, or the compiler and the linker, come from different releases.',
    advice: 'Take the compiler, the linker and the device libraries from one ROCm.',
    source: SOURCES.clang,
  },
  {
    id: 'bitcode-damaged',
    pattern:
      /file too small to contain bitcode header|Invalid bitcode signature|file doesn't start with bitcode header/,
    topics: ['bitcode'],
    meaning:
      'A file with the name of a device library is empty or is not bitcode. Tools choose these files by name alone.',
    advice: 'Install the device libraries again. In a Git checkout, the files may be LFS pointers.',
    source: SOURCES.clang,
  },
  {
    id: 'undefined-control',
    pattern: /undefined (?:hidden |protected )?symbol: (?<symbol>__oclc_\w+)/,
    topics: ['bitcode', 'no-libraries'],
    meaning:
      'A device library reads {symbol}, and no oclc_* file that defines it was linked. Clang 22 no longer links oclc_daz_opt, which old libraries need.',
    advice:
      'Use device libraries as new as the compiler. If you list the libraries yourself, put the oclc_* files last.',
    source: SOURCES.clang,
  },
  {
    id: 'undefined-device-function',
    pattern: /undefined (?:hidden |protected )?symbol: (?<symbol>__(?<library>oc[mk]l)_\w+)/,
    topics: ['no-libraries', 'bitcode'],
    meaning:
      'The kernel calls {symbol}, and {library}.bc was not linked, was linked before its caller, or does not define it.',
    advice: "Remove -nogpulib. 'rocm-lens resolve --symbol {symbol}' shows what the call needs.",
    source: SOURCES.clang,
  },
  {
    id: 'undeclared-device-function',
    pattern: /use of undeclared identifier '(?<symbol>__(?:oc[mk]l|llvm_amdgcn)_\w+)'/,
    topics: ['header-release', 'mixed-versions'],
    meaning:
      "The code calls {symbol} and leaves its declaration to clang, which no longer has it. Where the error is in one of HIP's own headers, those are older than the compiler.",
    advice:
      "Take the HIP headers from the compiler's own ROCm, with -isystem $ROCM_PATH/include, or use the older clang that they were made for. In your own code, declare the function.",
    source: 'clang 23 with HIP 5.2.3; llvm/llvm-project#63981, #204735',
  },
  {
    id: 'mixed-target-features',
    pattern: /invalid offload arch combinations: '(?<first>[^']*)' and '(?<second>[^']*)'/,
    topics: ['target-list'],
    meaning: '{first} and {second} are in one list. A processor must name a feature in all of its entries or in none.',
    advice: 'Keep the entry with no feature, which runs in both modes, or list both the + and the - form.',
    source: SOURCES.clang,
  },
  {
    id: 'invalid-target',
    pattern:
      /(?:invalid target ID '|unsupported (?:HIP|CUDA) gpu architecture: )(?!sm_|compute_)(?<target>[^'\s](?:[^']*[^'\s])?)?/,
    topics: ['target-id', 'target-list'],
    meaning: ["This compiler does not accept '{target}' as a target.", 'This compiler does not accept the target.'],
    advice: 'Write the gfx name that rocminfo prints, one for each item, and use a compiler that knows it.',
    adviser: 'valid-target',
    source: SOURCES.clang,
  },
  {
    id: 'unknown-processor',
    pattern:
      /'(?<target>gfx[\w-]+)' is not a recognized processor|(?:unknown target CPU|[Uu]nknown (?:AMDGPU |HIP )?(?:target|architecture):?) '?gfx/,
    topics: ['target-id', 'new-target'],
    meaning:
      "This LLVM does not know the GPU. It may be the one inside Triton, TensorFlow or another package, not ROCm's.",
    advice: 'Update the package that brings it, or ROCm.',
    source: 'clang 19.1.7',
  },
  {
    id: 'no-native-target',
    pattern:
      /cannot determine (?:amdgcn|hip|AMDGPU) architecture|Failed to find a default HIP architecture|HIP_ARCHITECTURES is empty for target|No valid AMD GPU target was either specified or found/,
    topics: ['no-target'],
    meaning: 'The build names no target and has no GPU to ask, as in an image build or on a login node.',
    advice:
      'Name the targets: --offload-arch for clang, CMAKE_HIP_ARCHITECTURES for the HIP language, GPU_TARGETS for find_package(hip).',
    source: SOURCES.clang,
  },
  {
    id: 'sanitizer-needs-xnack',
    pattern:
      /'-fsanitize=address' option (?:for offload arch '(?<target>[^']*)'|as it is not currently supported for (?:target 'amd|offload arch))|ignoring '-fsanitize=address'(?! option for offload arch '[^']*')/,
    topics: ['sanitizer'],
    meaning: [
      '{target} lacks :xnack+, so device code is built with no address sanitizer.',
      'The target lacks :xnack+, so device code is built with no address sanitizer.',
    ],
    advice: 'Add :xnack+ to the target, as in gfx90a:xnack+, and run with HSA_XNACK=1.',
    adviser: 'sanitized-target',
    source: SOURCES.clang,
  },
  {
    id: 'bad-code-object-version',
    pattern: /invalid integral value '[^']*' in '-mcode-object-version|is only available on code object version \d/,
    topics: ['code-object'],
    meaning:
      'The code object version does not suit the compiler or the target. Current clang takes 4, 5 and 6, and generic targets need 6.',
    advice: 'Remove -mcode-object-version, or set it to 6.',
    source: SOURCES.clang,
  },
  {
    id: 'removed-flag',
    pattern:
      /(?:unknown argument|unsupported option|Unknown command line argument):? '(?<flag>--amdgpu-target|-m(?:no-)?(?:xnack|sram-ecc|code-object-v3)|-parallel-jobs|--rocm-path|--(?:rocm|hip)-device-lib-path|--?amdgpu-[\w-]+)/,
    topics: ['flags'],
    meaning:
      "This clang does not know {flag} in that form. It may belong to hipcc, to ROCm's own clang, or to another release.",
    advice:
      'Write --offload-arch for --amdgpu-target, put xnack and sramecc in the target ID, and join a path to its flag with =.',
    source: SOURCES.clang,
  },
  {
    id: 'relocation-against-visible-symbol',
    pattern: /R_AMDGPU_REL(?:32_LO|32_HI|64)(?: cannot be used|\W*$)|relocation R_AMDGPU_REL32/,
    topics: ['visibility'],
    meaning:
      'Device code refers to a symbol that is not hidden. Any -fvisibility= flag, even hidden, stops clang from hiding device declarations; -fPIC does not help.',
    advice: 'Give the flag to the host alone: -Xarch_host -fvisibility=hidden.',
    source: 'ROCm/rocm-systems#12318; lld 22.1.8',
  },
  {
    id: 'no-device-linker',
    pattern: /unable to execute command: .*\bl?ld(?:\.lld)?"? doesn't exist/,
    topics: ['clang-linker'],
    meaning:
      'Clang cannot start the linker for device code. It looks for lld beside its own real file, and ROCM_PATH plays no part.',
    advice: 'Install the lld of the same LLVM version as clang.',
    source: SOURCES.clang,
  },
  {
    id: 'no-platform-macro',
    pattern: /Must define exactly one of __HIP_PLATFORM_(?:AMD|HCC)__/,
    topics: ['platform'],
    meaning:
      "A host compiler includes HIP's headers with no platform macro. ROCm 6.0 stopped reading __HIP_PLATFORM_HCC__.",
    advice:
      'Link the CMake target hip::host, or pass -D__HIP_PLATFORM_AMD__ to that compile. An old project defines only __HIP_PLATFORM_HCC__.',
    source: 'ROCm/clr@f9f995c6 CHANGELOG.md',
  },
];
