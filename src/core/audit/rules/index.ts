import type { AuditRule } from '../facts';
import { coverageNotInDeviceCode } from './coverage-not-in-device-code';
import { deviceCompileMissingFlag } from './device-compile-missing-flag';
import { llvmLibraryMismatch } from './llvm-library-mismatch';
import { llvmRttiMismatch } from './llvm-rtti-mismatch';
import { preemptibleDeviceSymbol } from './preemptible-device-symbol';
import { sanitizerNotInDeviceCode } from './sanitizer-not-in-device-code';
import { staleBinary } from './stale-binary';
import { staleCmakeCache } from './stale-cmake-cache';
import { targetMissingFromBundle } from './target-missing-from-bundle';
import { targetNotBuilt } from './target-not-built';
import { twoLlvms } from './two-llvms';
import { unreadableBuildOutput } from './unreadable-build-output';
import { visibilityBreaksDeviceLink } from './visibility-breaks-device-link';

export const AUDITS: readonly AuditRule[] = [
  targetNotBuilt,
  targetMissingFromBundle,
  staleCmakeCache,
  staleBinary,
  sanitizerNotInDeviceCode,
  coverageNotInDeviceCode,
  deviceCompileMissingFlag,
  visibilityBreaksDeviceLink,
  preemptibleDeviceSymbol,
  twoLlvms,
  llvmLibraryMismatch,
  llvmRttiMismatch,
  unreadableBuildOutput,
];
