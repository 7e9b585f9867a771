import { cmakeSetTooLate } from './build/cmake-set-too-late';
import { cmakeTooOldForHip } from './build/cmake-too-old-for-hip';
import { coverageNotInDeviceCode } from './build/coverage-not-in-device-code';
import { deviceCompileMissingFlag } from './build/device-compile-missing-flag';
import { gccToolchainUnusable } from './build/gcc-toolchain-unusable';
import { hipSourceNotCompiled } from './build/hip-source-not-compiled';
import { hipccAsCmakeCompiler } from './build/hipcc-as-cmake-compiler';
import { hostCompilerForHip } from './build/host-compiler-for-hip';
import { kernelLacksPreload } from './build/kernel-lacks-preload';
import { missingFindPackage } from './build/missing-find-package';
import { missingHipPlatform } from './build/missing-hip-platform';
import { missingMpiInclude } from './build/missing-mpi-include';
import { missingPic } from './build/missing-pic';
import { missingRdc } from './build/missing-rdc';
import { mixedOpenmpRuntimes } from './build/mixed-openmp-runtimes';
import { nogpulibWithLibraryCalls } from './build/nogpulib-with-library-calls';
import { nvccFlagForHip } from './build/nvcc-flag-for-hip';
import { preemptibleDeviceSymbol } from './build/preemptible-device-symbol';
import { rdcNotLinked } from './build/rdc-not-linked';
import { removedFlag } from './build/removed-flag';
import { rocmLibraryNotLinked } from './build/rocm-library-not-linked';
import { rocmPackageNotFound } from './build/rocm-package-not-found';
import { sanitizerNotInDeviceCode } from './build/sanitizer-not-in-device-code';
import { spaceInCmakeOption } from './build/space-in-cmake-option';
import { staleBinary } from './build/stale-binary';
import { staleCmakeCache } from './build/stale-cmake-cache';
import { unreadExtensionFlags } from './build/unread-extension-flags';
import { unreadableBuildOutput } from './build/unreadable-build-output';
import { visibilityBreaksDeviceLink } from './build/visibility-breaks-device-link';
import { acceleratorModuleMismatch } from './clusters/accelerator-module-mismatch';
import { apptainerHidesGpu } from './clusters/apptainer-hides-gpu';
import { gpuAwareMpiNotLinked } from './clusters/gpu-aware-mpi-not-linked';
import { hipWithOpenMpOffload } from './clusters/hip-with-openmp-offload';
import { ignoredJobDirective } from './clusters/ignored-job-directive';
import { invalidSpackSpec } from './clusters/invalid-spack-spec';
import { jobEnvironmentDiffers } from './clusters/job-environment-differs';
import { rankReadBeforeLaunch } from './clusters/rank-read-before-launch';
import { sharedMiopenCache } from './clusters/shared-miopen-cache';
import { spackSpecWithoutTarget } from './clusters/spack-spec-without-target';
import { wrongSpackExternal } from './clusters/wrong-spack-external';
import { containerMissingDevices } from './containers/container-missing-devices';
import { gpuNeedsOverride } from './containers/gpu-needs-override';
import { groupNotInImage } from './containers/group-not-in-image';
import { imageLacksLibraries } from './containers/image-lacks-libraries';
import { imageNotForAmd } from './containers/image-not-for-amd';
import { installWithoutRoot } from './containers/install-without-root';
import { lostBuildArgument } from './containers/lost-build-argument';
import { malformedDevicePath } from './containers/malformed-device-path';
import { missingRepositoryPin } from './containers/missing-repository-pin';
import { needlessKernelDriver } from './containers/needless-kernel-driver';
import { nixServiceWithoutGpu } from './containers/nix-service-without-gpu';
import { nvidiaRequestOnAmdMachine } from './containers/nvidia-request-on-amd-machine';
import { nvidiaRequestOnRocmImage } from './containers/nvidia-request-on-rocm-image';
import { optionNotForEngine } from './containers/option-not-for-engine';
import { smallSharedMemory } from './containers/small-shared-memory';
import { systemPackageNotFound } from './containers/system-package-not-found';
import { unusableRepository } from './containers/unusable-repository';
import { userLacksGpuGroup } from './containers/user-lacks-gpu-group';
import { wrongDevicesForWsl } from './containers/wrong-devices-for-wsl';
import { wrongRepositoryAddress } from './containers/wrong-repository-address';
import { invalidSettings } from './invalid-settings';
import { cudaWheelInRocmImage } from './packages/cuda-wheel-in-rocm-image';
import { isolatedBuild } from './packages/isolated-build';
import { launcherNotForAmd } from './packages/launcher-not-for-amd';
import { mismatchedTorchPackages } from './packages/mismatched-torch-packages';
import { missingDeviceExtra } from './packages/missing-device-extra';
import { missingRunTimeSwitch } from './packages/missing-run-time-switch';
import { noCodeForGpu } from './packages/no-code-for-gpu';
import { optionNotForAmd } from './packages/option-not-for-amd';
import { packageForOtherRocm } from './packages/package-for-other-rocm';
import { packageNotForAmd } from './packages/package-not-for-amd';
import { packageNotFound } from './packages/package-not-found';
import { packagesOverwriteEachOther } from './packages/packages-overwrite-each-other';
import { providerNotInstalled } from './packages/provider-not-installed';
import { rocmIndexNotUsed } from './packages/rocm-index-not-used';
import { wheelNeedsExecutableStack } from './packages/wheel-needs-executable-stack';
import { wheelRuntimeOnWsl } from './packages/wheel-runtime-on-wsl';
import { wrongPackageIndex } from './packages/wrong-package-index';
import { missingBuildStep } from './projects/missing-build-step';
import { projectMissesRocm } from './projects/project-misses-rocm';
import { projectNeedsHipCompiler } from './projects/project-needs-hip-compiler';
import { projectNeedsOtherRelease } from './projects/project-needs-other-release';
import { projectRejectsTarget } from './projects/project-rejects-target';
import { recipeMissesCompiler } from './projects/recipe-misses-compiler';
import { stepOutsideCheckout } from './projects/step-outside-checkout';
import { unreadBuildOption } from './projects/unread-build-option';
import { wrongBuildOption } from './projects/wrong-build-option';
import { librarySignatureMismatch } from './build/library-signature-mismatch';
import { builtInRocmPath } from './roots/built-in-rocm-path';
import { llvmDirMismatch } from './roots/llvm-dir-mismatch';
import { llvmLibraryMismatch } from './roots/llvm-library-mismatch';
import { llvmRttiMismatch } from './roots/llvm-rtti-mismatch';
import { llvmVersionMismatch } from './roots/llvm-version-mismatch';
import { missingDeviceLibraries } from './roots/missing-device-libraries';
import { mismatchedToolchain } from './roots/mismatched-toolchain';
import { missingLinker } from './roots/missing-linker';
import { missingRocmRoot } from './roots/missing-rocm-root';
import { mixedRocmVersions } from './roots/mixed-rocm-versions';
import { oldRocmLayout } from './roots/old-rocm-layout';
import { secondLlvmLibrary } from './roots/second-llvm-library';
import { twoLlvms } from './roots/two-llvms';
import { wrongRocmRoot } from './roots/wrong-rocm-root';
import type { Rule } from './rule';
import { conflictingDeviceMasks } from './runtime/conflicting-device-masks';
import { deviceIndexOutOfRange } from './runtime/device-index-out-of-range';
import { gfxOverrideMismatch } from './runtime/gfx-override-mismatch';
import { gfxOverrideNode } from './runtime/gfx-override-node';
import { integratedGpuInUse } from './runtime/integrated-gpu-in-use';
import { invalidVariableValue } from './runtime/invalid-variable-value';
import { literalQuotes } from './runtime/literal-quotes';
import { lostSetting } from './runtime/lost-setting';
import { malformedDeviceMask } from './runtime/malformed-device-mask';
import { malformedGfxOverride } from './runtime/malformed-gfx-override';
import { maskSelectsWrongGpu } from './runtime/mask-selects-wrong-gpu';
import { misspelledVariable } from './runtime/misspelled-variable';
import { noEffectOnWindows } from './runtime/no-effect-on-windows';
import { notAnAssignment } from './runtime/not-an-assignment';
import { overriddenSetting } from './runtime/overridden-setting';
import { overrideMissesServer } from './runtime/override-misses-server';
import { settingTooLate } from './runtime/setting-too-late';
import { startUpFileNotRead } from './runtime/start-up-file-not-read';
import { unreadVariable } from './runtime/unread-variable';
import { variableNeedsCompanion } from './runtime/variable-needs-companion';
import { variableNotExported } from './runtime/variable-not-exported';
import { asanWithoutXnack } from './targets/asan-without-xnack';
import { conflictingTargetFeatures } from './targets/conflicting-target-features';
import { flydslWrongTarget } from './targets/flydsl-wrong-target';
import { genericTargetNeedsV6 } from './targets/generic-target-needs-v6';
import { ignoredTargetSetting } from './targets/ignored-target-setting';
import { invalidTargetId } from './targets/invalid-target-id';
import { missingTarget } from './targets/missing-target';
import { targetListSeparator } from './targets/target-list-separator';
import { targetLosesFeatures } from './targets/target-loses-features';
import { targetMismatchesGpu } from './targets/target-mismatches-gpu';
import { targetMissingFromBundle } from './targets/target-missing-from-bundle';
import { targetNotBuilt } from './targets/target-not-built';
import { targetsDisagree } from './targets/targets-disagree';
import { unquotedTargetList } from './targets/unquoted-target-list';
import { unsupportedTarget } from './targets/unsupported-target';
import { xnackModeMismatch } from './targets/xnack-mode-mismatch';
import { unreadFile } from './unread-file';

/** In the order of their ids. */
export const RULES: readonly Rule[] = [
  acceleratorModuleMismatch,
  apptainerHidesGpu,
  asanWithoutXnack,
  builtInRocmPath,
  cmakeSetTooLate,
  cmakeTooOldForHip,
  conflictingDeviceMasks,
  conflictingTargetFeatures,
  containerMissingDevices,
  coverageNotInDeviceCode,
  cudaWheelInRocmImage,
  deviceCompileMissingFlag,
  deviceIndexOutOfRange,
  flydslWrongTarget,
  gccToolchainUnusable,
  genericTargetNeedsV6,
  gfxOverrideMismatch,
  gfxOverrideNode,
  gpuAwareMpiNotLinked,
  gpuNeedsOverride,
  groupNotInImage,
  hipSourceNotCompiled,
  hipWithOpenMpOffload,
  hipccAsCmakeCompiler,
  hostCompilerForHip,
  ignoredJobDirective,
  ignoredTargetSetting,
  imageLacksLibraries,
  imageNotForAmd,
  installWithoutRoot,
  integratedGpuInUse,
  invalidSettings,
  invalidSpackSpec,
  invalidTargetId,
  invalidVariableValue,
  isolatedBuild,
  jobEnvironmentDiffers,
  kernelLacksPreload,
  launcherNotForAmd,
  librarySignatureMismatch,
  literalQuotes,
  llvmDirMismatch,
  llvmLibraryMismatch,
  llvmRttiMismatch,
  llvmVersionMismatch,
  lostBuildArgument,
  lostSetting,
  malformedDeviceMask,
  malformedDevicePath,
  malformedGfxOverride,
  maskSelectsWrongGpu,
  mismatchedToolchain,
  mismatchedTorchPackages,
  missingBuildStep,
  missingDeviceExtra,
  missingDeviceLibraries,
  missingFindPackage,
  missingHipPlatform,
  missingLinker,
  missingMpiInclude,
  missingPic,
  missingRdc,
  missingRepositoryPin,
  missingRocmRoot,
  missingRunTimeSwitch,
  missingTarget,
  misspelledVariable,
  mixedOpenmpRuntimes,
  mixedRocmVersions,
  needlessKernelDriver,
  nixServiceWithoutGpu,
  noCodeForGpu,
  noEffectOnWindows,
  nogpulibWithLibraryCalls,
  notAnAssignment,
  nvccFlagForHip,
  nvidiaRequestOnAmdMachine,
  nvidiaRequestOnRocmImage,
  oldRocmLayout,
  optionNotForAmd,
  optionNotForEngine,
  overriddenSetting,
  overrideMissesServer,
  packageForOtherRocm,
  packageNotForAmd,
  packageNotFound,
  packagesOverwriteEachOther,
  preemptibleDeviceSymbol,
  projectMissesRocm,
  projectNeedsHipCompiler,
  projectNeedsOtherRelease,
  projectRejectsTarget,
  providerNotInstalled,
  rankReadBeforeLaunch,
  rdcNotLinked,
  recipeMissesCompiler,
  removedFlag,
  rocmIndexNotUsed,
  rocmLibraryNotLinked,
  rocmPackageNotFound,
  sanitizerNotInDeviceCode,
  secondLlvmLibrary,
  settingTooLate,
  sharedMiopenCache,
  smallSharedMemory,
  spaceInCmakeOption,
  spackSpecWithoutTarget,
  staleBinary,
  staleCmakeCache,
  startUpFileNotRead,
  stepOutsideCheckout,
  systemPackageNotFound,
  targetListSeparator,
  targetLosesFeatures,
  targetMismatchesGpu,
  targetMissingFromBundle,
  targetNotBuilt,
  targetsDisagree,
  twoLlvms,
  unquotedTargetList,
  unreadBuildOption,
  unreadExtensionFlags,
  unreadFile,
  unreadVariable,
  unreadableBuildOutput,
  unsupportedTarget,
  unusableRepository,
  userLacksGpuGroup,
  variableNeedsCompanion,
  variableNotExported,
  visibilityBreaksDeviceLink,
  wheelNeedsExecutableStack,
  wheelRuntimeOnWsl,
  wrongBuildOption,
  wrongDevicesForWsl,
  wrongPackageIndex,
  wrongRepositoryAddress,
  wrongRocmRoot,
  wrongSpackExternal,
  xnackModeMismatch,
];
