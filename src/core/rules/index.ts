import type { Rule } from './rule';
import { malformedGfxOverride } from './runtime/malformed-gfx-override';
import { conflictingTargetFeatures } from './targets/conflicting-target-features';
import { invalidTargetId } from './targets/invalid-target-id';
import { targetListSeparator } from './targets/target-list-separator';
import { unquotedTargetList } from './targets/unquoted-target-list';
import { unsupportedTarget } from './targets/unsupported-target';
import { unreadFile } from './unread-file';

export const CONFIG_RULES: readonly Rule[] = [
  invalidTargetId,
  unsupportedTarget,
  targetListSeparator,
  unquotedTargetList,
  conflictingTargetFeatures,
  malformedGfxOverride,
  unreadFile,
];
