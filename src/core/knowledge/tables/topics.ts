import { MASK_VARIABLES } from '../variables';

/** Where the cause of a kind of error can be found. */
export interface CauseQuery {
  /** Rules whose every finding is a cause. */
  readonly rules?: readonly string[];
  /** Whether some of them need an audit of the workspace's builds. */
  readonly inBuilds?: boolean;
  /** Rules that cover many tools. A finding counts when its subject is one of the variables, flags or consumers. */
  readonly rulesAbout?: readonly string[];
  /** Models to run, and the kinds of problem that count, in them and in the findings that come from them; by default all. */
  readonly consumers?: readonly string[];
  readonly kinds?: readonly string[];
  /** Narrows the run to the step that failed. */
  readonly narrowed?: { readonly symbols?: string[]; readonly flags?: string[] };
  /** The part of the doctor's checks that bears on it. */
  readonly doctor?: 'runtime' | 'devices';
  /** Any of the doctor's checks, by the id of their advice. */
  readonly checks?: readonly string[];
  /** Whether to look at target lists: those that leave out the GPU, or those that hold the error's target. */
  readonly targetLists?: 'lacking' | 'holding';
  /** Their lines are also worth a look when no cause is proven. */
  readonly variables?: readonly string[];
  readonly flags?: RegExp;
  /** A variable that may be the cure, so that each ROCm environment without it is worth a look too. */
  readonly wanted?: string;
}

const ROOT_RULES = ['missing-rocm-root', 'wrong-rocm-root', 'old-rocm-layout', 'literal-quotes'];
const UNREAD_RULES = [
  'misspelled-variable',
  'unread-variable',
  'variable-not-exported',
  'lost-setting',
  'setting-too-late',
];
const MLIR_ROOTS = ['ROCM_PATH', 'ROCM_ROOT', 'ROCM_HOME', 'FLYDSL_COMPILE_ROCM_PATH'];
const OVERRIDE: CauseQuery = { doctor: 'runtime', variables: ['HSA_OVERRIDE_GFX_VERSION'] };
const CLANGS = ['clang', 'hipcc'];
const LIBRARY_PATHS = /--(?:rocm-path|(?:rocm|hip)-device-lib(?:-path)?)=[^\s;]*/g;

/** An error of a tool that finds ROCm through these variables. */
function rooted(variables: string[], { rulesAbout = [], ...more }: CauseQuery = {}): CauseQuery {
  return { rulesAbout: [...rulesAbout, ...ROOT_RULES, ...UNREAD_RULES], variables, ...more };
}

export const TOPICS: Readonly<Record<string, CauseQuery>> = {
  'clang-libraries': rooted(['HIP_DEVICE_LIB_PATH', 'DEVICE_LIB_PATH', 'ROCM_PATH'], {
    rulesAbout: ['missing-device-libraries'],
    consumers: CLANGS,
    kinds: ['root', 'libraries', 'sanitizer'],
    flags: LIBRARY_PATHS,
  }),
  abi: {
    rulesAbout: ['missing-device-libraries'],
    consumers: CLANGS,
    kinds: ['abi'],
    variables: ['HIP_DEVICE_LIB_PATH', 'ROCM_PATH'],
    flags: /-mcode-object-version=[^\s;]*/g,
  },
  isa: { rulesAbout: ['missing-device-libraries'], consumers: CLANGS, kinds: ['isa'] },
  bitcode: {
    rulesAbout: ['missing-device-libraries', 'mismatched-toolchain'],
    consumers: [...CLANGS, 'mlir'],
    kinds: ['bitcode-too-new', 'bitcode-too-old', 'bitcode-damaged'],
    variables: ['HIP_DEVICE_LIB_PATH', 'ROCM_PATH'],
    flags: LIBRARY_PATHS,
  },
  headers: rooted(['HIP_PATH', 'ROCM_PATH'], {
    consumers: CLANGS,
    kinds: ['headers', 'root'],
    flags: /--(?:hip|rocm)-path=[^\s;]*/g,
  }),
  'header-release': {
    rulesAbout: ['mismatched-toolchain'],
    consumers: CLANGS,
    kinds: ['headers-too-old', 'headers-hidden'],
    variables: ['CPATH', 'CPLUS_INCLUDE_PATH'],
  },
  'clang-linker': { consumers: CLANGS, kinds: ['linker'] },
  'no-libraries': {
    rules: ['nogpulib-with-library-calls'],
    flags: /-nogpulib|--no-offloadlib|--hip-device-lib=[^\s;]*/g,
  },
  'mlir-linker': rooted(MLIR_ROOTS, {
    rulesAbout: ['missing-linker', 'built-in-rocm-path'],
    consumers: ['mlir', 'flydsl'],
    kinds: ['root', 'linker'],
    narrowed: { symbols: [] },
    flags: /toolkit=[^\s}"']*/g,
  }),
  'mlir-libraries': rooted(MLIR_ROOTS, {
    rulesAbout: ['missing-device-libraries', 'built-in-rocm-path'],
    consumers: ['mlir', 'flydsl'],
    kinds: ['root', 'libraries'],
    narrowed: { flags: ['format=isa'] },
    flags: /toolkit=[^\s}"']*/g,
  }),
  root: rooted(['ROCM_PATH']),
  cmake: rooted(['CMAKE_HIP_COMPILER', 'HIPCXX', 'HIP_PATH', 'ROCM_PATH'], {
    rulesAbout: ['hipcc-as-cmake-compiler'],
    consumers: ['cmake'],
    kinds: ['compiler', 'root'],
  }),
  hipcc: rooted(['HIP_CLANG_PATH', 'ROCM_PATH', 'HIP_PATH'], { consumers: ['hipcc'], kinds: ['compiler', 'root'] }),
  pytorch: rooted(['ROCM_HOME', 'ROCM_PATH'], { consumers: ['pytorch'] }),
  triton: rooted(['TRITON_LIBHIP_PATH', 'TRITON_HIP_LLD_PATH'], { consumers: ['triton'] }),
  'amdgpu-jl': rooted(['ROCM_PATH'], { consumers: ['amdgpu-jl'] }),
  quadrants: rooted(['ROCM_PATH'], { consumers: ['quadrants'] }),
  platform: {
    rulesAbout: ['invalid-variable-value', 'removed-flag'],
    variables: ['HIP_PLATFORM'],
    flags: /__HIP_PLATFORM_HCC__/g,
  },
  'target-id': { rules: ['invalid-target-id', 'unsupported-target'], targetLists: 'holding' },
  'new-target': { rules: ['project-rejects-target', 'unsupported-target'], targetLists: 'holding' },
  'target-list': { rules: ['target-list-separator', 'unquoted-target-list', 'conflicting-target-features'] },
  'no-target': {
    rules: ['cmake-set-too-late', 'spack-spec-without-target', 'missing-target', 'ignored-target-setting'],
    flags: /--offload-arch=native/g,
  },
  'built-for': {
    checks: ['library-lacks-gpu'],
    rules: [
      'accelerator-module-mismatch',
      'targets-disagree',
      'target-mismatches-gpu',
      'ignored-target-setting',
      'missing-target',
      'unquoted-target-list',
      'xnack-mode-mismatch',
      'mask-selects-wrong-gpu',
      'no-code-for-gpu',
    ],
    targetLists: 'lacking',
  },
  sanitizer: {
    rules: ['asan-without-xnack', 'target-loses-features', 'sanitizer-not-in-device-code'],
    inBuilds: true,
    targetLists: 'holding',
    flags: /-fsanitize=[\w,-]*address[\w,-]*/g,
  },
  'code-object': {
    rules: ['generic-target-needs-v6'],
    rulesAbout: ['removed-flag'],
    flags: /-mcode-object-version=[^\s;]*|-m(?:no-)?code-object-v3/g,
  },
  flags: {
    rules: ['removed-flag'],
    flags: /--amdgpu-target[^\s;]*|-m(?:no-)?(?:xnack|sram-ecc|code-object-v3)|-parallel-jobs=[^\s;]*/g,
  },
  visibility: {
    rules: ['visibility-breaks-device-link', 'preemptible-device-symbol'],
    inBuilds: true,
    flags: /-fvisibility(?:=\w+|-ms-compat)/g,
    variables: ['CMAKE_CXX_VISIBILITY_PRESET', 'CMAKE_HIP_VISIBILITY_PRESET'],
  },
  // With such an override the runtime finds no GPU, so no later error is reached.
  'malformed-override': { rulesAbout: ['malformed-gfx-override', 'literal-quotes'], ...OVERRIDE },
  override: {
    rules: ['start-up-file-not-read'],
    rulesAbout: ['gfx-override-mismatch', 'gfx-override-node', 'no-effect-on-windows', ...UNREAD_RULES],
    ...OVERRIDE,
  },
  'no-override': { wanted: 'HSA_OVERRIDE_GFX_VERSION' },
  masks: {
    rulesAbout: ['malformed-device-mask', 'conflicting-device-masks', 'device-index-out-of-range', 'literal-quotes'],
    doctor: 'runtime',
    variables: MASK_VARIABLES,
  },
  devices: {
    rules: [
      'malformed-device-path',
      'user-lacks-gpu-group',
      'apptainer-hides-gpu',
      'container-missing-devices',
      'nvidia-request-on-rocm-image',
    ],
    doctor: 'devices',
  },
  containers: {
    rules: [
      'malformed-device-path',
      'group-not-in-image',
      'option-not-for-engine',
      'user-lacks-gpu-group',
      'install-without-root',
      'container-missing-devices',
      'nvidia-request-on-rocm-image',
      'nvidia-request-on-amd-machine',
    ],
  },
  selection: { rules: ['mask-selects-wrong-gpu'], doctor: 'runtime', variables: MASK_VARIABLES },
  kernel: {
    checks: [
      'secure-boot',
      'dkms-not-built',
      'kernel-too-new-for-dkms',
      'kernel-too-old',
      'boot-nomodeset',
      'driver-blacklisted',
      'driver-not-installed',
      'gpu-has-no-driver',
      'gpu-has-other-driver',
      'gpu-not-for-compute',
      'firmware-missing',
      'firmware-bad',
      'kernel-lacks-fix',
      'kernel-limits-memory',
      'rocm-lacks-fix',
      'dkms-on-apu',
    ],
    rules: ['needless-kernel-driver'],
    doctor: 'devices',
  },
  wsl: {
    checks: [
      'wheel-runtime-on-wsl',
      'wsl-detection-off',
      'wsl-dkms',
      'wsl-native-runtime',
      'wsl-no-device',
      'wsl-no-dxcore',
    ],
    rules: ['wrong-devices-for-wsl', 'wheel-runtime-on-wsl'],
    variables: ['HSA_ENABLE_DXG_DETECTION'],
  },
  xnack: { rules: ['xnack-mode-mismatch'], checks: ['xnack-mode-mismatch'], variables: ['HSA_XNACK'] },
  ipc: { rulesAbout: UNREAD_RULES, variables: ['HSA_ENABLE_IPC_MODE_LEGACY', 'NCCL_P2P_DISABLE'] },
  allocator: {
    rulesAbout: ['invalid-variable-value', 'literal-quotes'],
    variables: ['PYTORCH_HIP_ALLOC_CONF', 'PYTORCH_CUDA_ALLOC_CONF', 'PYTORCH_ALLOC_CONF'],
  },
  'miopen-cache': { rulesAbout: UNREAD_RULES, variables: ['MIOPEN_USER_DB_PATH', 'MIOPEN_CUSTOM_CACHE_DIR'] },
  wheels: { rules: ['cuda-wheel-in-rocm-image', 'package-not-for-amd', 'rocm-index-not-used'] },
  indexes: { rules: ['package-not-found', 'wrong-package-index'] },
  images: { rules: ['image-not-for-amd'] },
  'slim-image': { rules: ['image-lacks-libraries'] },
  'device-extra': { rules: ['missing-device-extra'] },
  'torch-packages': { rules: ['mismatched-torch-packages'] },
  'other-rocm': { rules: ['package-for-other-rocm'] },
  overwritten: { rules: ['packages-overwrite-each-other'] },
  providers: { rules: ['provider-not-installed'] },
  switches: { rules: ['missing-run-time-switch'] },
  'executable-stack': { rules: ['wheel-needs-executable-stack'] },
  rtti: { rules: ['llvm-rtti-mismatch'], variables: ['LLVM_ENABLE_RTTI', 'LLVM_DIR'], flags: /-frtti/g },
  'llvm-version': { rules: ['llvm-version-mismatch', 'llvm-dir-mismatch'], variables: ['LLVM_DIR', 'LLVM_ROOT'] },
  signatures: { rules: ['library-signature-mismatch'] },
  repositories: {
    checks: ['mixed-packages', 'repositories-conflict', 'repository-for-other-system', 'packages-half-installed'],
    rules: ['missing-repository-pin', 'unusable-repository', 'wrong-repository-address', 'system-package-not-found'],
    flags: /repo\.radeon\.com\/(?:rocm\/(?:apt|el|rhel)|amdgpu)[\w./-]*/g,
  },
  modules: { rules: ['job-environment-differs', 'mixed-rocm-versions'] },
  cray: {
    rules: ['gpu-aware-mpi-not-linked', 'accelerator-module-mismatch'],
    rulesAbout: UNREAD_RULES,
    variables: ['MPICH_GPU_SUPPORT_ENABLED'],
    flags: /craype-accel-[\w-]+/g,
  },
  apptainer: { rules: ['apptainer-hides-gpu'], flags: /--rocm(?![\w-])/g },
  spack: {
    rules: ['invalid-spack-spec', 'spack-spec-without-target', 'wrong-spack-external'],
    flags: /amdgpu_target=[\w,:+-]+/g,
  },
  options: {
    rules: ['wrong-build-option', 'unread-build-option', 'missing-build-step'],
    flags: /-D(?:LLAMA|GGML|WHISPER)_(?:HIP|CUDA|CUBLAS|ROCM)\w*/g,
  },
  'rocm-changes': { checks: ['headers-hidden'], rules: ['project-needs-other-release', 'old-rocm-layout'] },
  gcc: {
    checks: ['cxx-headers-missing'],
    rules: ['gcc-toolchain-unusable'],
    flags: /--gcc-(?:toolchain|install-dir)=[^\s;]*/g,
  },
  'host-compiler': {
    rules: ['host-compiler-for-hip', 'project-needs-hip-compiler', 'hip-source-not-compiled', 'nvcc-flag-for-hip'],
    variables: ['CXX', 'CMAKE_CXX_COMPILER'],
    flags: /hip::device/g,
  },
  'hip-targets': {
    rules: ['missing-hip-platform', 'missing-find-package', 'rocm-library-not-linked'],
    flags: /hip::(?:host|device)/g,
  },
  openmp: { rules: ['mixed-openmp-runtimes', 'hip-with-openmp-offload'], flags: /-fopenmp[\w=-]*/g },
  rdc: { rules: ['rdc-not-linked'], flags: /-f(?:no-)?gpu-rdc|--hip-link/g },
  pic: { rules: ['missing-pic'], variables: ['CMAKE_POSITION_INDEPENDENT_CODE'] },
  'mixed-versions': { checks: ['mixed-installs', 'mixed-packages', 'headers-hidden'], rules: ['mixed-rocm-versions'] },
  'two-llvms': {
    rules: ['second-llvm-library', 'llvm-dir-mismatch'],
    variables: ['LD_PRELOAD', 'LD_LIBRARY_PATH'],
  },
};
