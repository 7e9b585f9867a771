import { SOURCES } from '../sources';
import { group, ON_OFF, PATH, PROGRAM, REPORTED, ROOT, ROOT_SYNTAX, COMPILER_SYNTAX, TEXT } from './rows';

const BITCODE_SYNTAX = 'One folder: the one that holds ocml.bc.';
const WORDS_FOR_AMD = 'hcc rocm hip amdgpu rocclr clang hip-clang amdclang hipcc radeon'.split(' ');

export const HIPCC = [
  ...group(['hipcc'], SOURCES.hipcc, [
    [
      'ROCM_PATH',
      ROOT,
      ROOT_SYNTAX,
      {
        readBy: ['clang', 'hipcc', 'hip-config', 'mlir', 'flydsl', 'amdgpu-jl', 'quadrants', 'triton', 'pytorch'],
        note: 'PyTorch tries ROCM_HOME first.',
      },
    ],
    [
      'ROCM_HOME',
      { ...ROOT, ifMissing: 'PyTorch uses it even when a working install exists, and finds no hipcc there.' },
      ROOT_SYNTAX,
      {
        readBy: ['pytorch', 'mlir', 'flydsl'],
        note: 'PyTorch tries it before ROCM_PATH, and the others last. clang, hipcc and CMake do not read it.',
        source: SOURCES.pytorch,
      },
    ],
    [
      'ROCM_ROOT',
      ROOT,
      ROOT_SYNTAX,
      { readBy: ['mlir', 'flydsl'], note: 'They try ROCM_PATH first.', source: SOURCES.mlir },
    ],
    [
      'HIP_PATH',
      { ...ROOT, ifMissing: 'hipcc and clang look there for the HIP headers.' },
      ROOT_SYNTAX,
      {
        readBy: ['hipcc', 'triton', 'clang', 'hip-config'],
        note: 'clang takes only headers from it, and find_package(hip) reads it only on Windows.',
      },
    ],
    ['HIP_CLANG_PATH', { type: 'path', role: 'bin' }, 'The bin folder that holds clang++.'],
    [
      'HIP_DEVICE_LIB_PATH',
      { type: 'path', role: 'bitcode' },
      BITCODE_SYNTAX,
      {
        readBy: ['clang', 'amdgpu-jl'],
        note: 'AMDGPU.jl reads it only without its artifact. MLIR and Triton do not read it.',
        misspellings: /^(?:HIP_DEVICE_LIBS?_DIR|HIP_DEVICE_LIBS_PATH)$/,
        onlyForChildren: true,
        source: SOURCES.clang,
      },
    ],
    [
      'DEVICE_LIB_PATH',
      { ...PATH, role: 'bitcode', levelOnly: true },
      BITCODE_SYNTAX,
      {
        readBy: ['perl-hipcc', 'amdgpu-jl'],
        note: 'AMDGPU.jl reads it only without its artifact. clang does not read it.',
        hasLookAlikes: true,
        forClang: {
          variable: 'HIP_DEVICE_LIB_PATH',
          flag: /device-lib|nogpulib/,
          message:
            'clang does not read DEVICE_LIB_PATH, which was a variable of the old hipcc. Set HIP_DEVICE_LIB_PATH.',
        },
      },
    ],
    ['HIP_ROCCLR_HOME', PATH, 'One folder, whose bin/clang it prefers to HIP_CLANG_PATH.', { readBy: ['perl-hipcc'] }],
    ['HIPCXX', PROGRAM, COMPILER_SYNTAX, { readBy: ['cmake'], source: SOURCES.cmake }],
    [
      'HIP_PLATFORM',
      {
        type: 'enum',
        words: { ...Object.fromEntries(WORDS_FOR_AMD.map((word) => [word, 'amd'])), cuda: 'nvidia', nvcc: 'nvidia' },
        retired: ['hcc', 'nvcc'],
        rejectedBy: 'hip-config',
      },
      'amd or nvidia.',
      { readBy: ['hipcc', 'hip-config'], values: ['amd', 'nvidia'] },
    ],
    [
      'HIPCC_COMPILE_FLAGS_APPEND',
      TEXT,
      'Flags added to each compile.',
      {
        onlyForChildren: true,
        forClang: {
          message:
            'Only hipcc reads HIPCC_COMPILE_FLAGS_APPEND, and this runs clang directly. Put the flags on its command line.',
        },
      },
    ],
    ['HIP_COMPILER', TEXT, 'The kind of compiler behind hipcc: clang on AMD. It is not a path.'],
    ['HIP_RUNTIME', TEXT, 'The kind of runtime that hipcc links: rocclr on AMD.'],
    ['HIP_LIB_PATH', TEXT, 'The folder that holds libamdhip64.'],
    ['HIP_COMPILE_CXX_AS_HIP', ON_OFF, '0 makes hipcc compile .cpp files as plain C++.'],
    ['HIP_CLANG_HCC_COMPAT_MODE', ON_OFF, '1 keeps code that was written for HCC compiling.'],
    ['HSA_PATH', TEXT, 'The root of the HSA runtime.', { readBy: ['perl-hipcc'] }],
    ['HIPCC_LINK_FLAGS_APPEND', TEXT, 'Flags added to each link.', { onlyForChildren: true }],
    [
      'HIPCC_VERBOSE',
      TEXT,
      'A sum of 1 (the command), 2 (the paths) and 4 (the arguments).',
      { values: ['1', '7'], ...REPORTED },
    ],
    [
      'HCC_AMDGPU_TARGET',
      { type: 'targets', reader: 'hipcc', separators: ',', verbatim: true },
      'Target IDs separated by commas.',
      {
        onlyForChildren: true,
        forClang: {
          flag: /^--(?:offload-arch|amdgpu-target|cuda-gpu-arch)=|^-m(?:cpu|arch)=gfx/,
          message:
            'Only hipcc reads HCC_AMDGPU_TARGET, so clang builds for its old default target. Pass --offload-arch.',
        },
      },
    ],
    [
      'ROCM_TARGET_LST',
      TEXT,
      'A file that lists the targets to report.',
      { readBy: ['agent-enumerator'], source: 'rocm_agent_enumerator 5.2.3', ...REPORTED },
    ],
  ]),
];
