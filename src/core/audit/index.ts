export { type CompileEntry, readCompileCommands, textChunks } from './build/compile-commands';
export { findMissingFlags, type MissingFlag, type WordRef } from './commands/missing-flags';
export type { BuildCommand } from './commands/steps';
export { findVisibilityBreaks, type VisibilityBreak } from './commands/visibility-breaks';
export { deviceCompileMissingFlag } from './rules/device-compile-missing-flag';
export { visibilityBreaksDeviceLink } from './rules/visibility-breaks-device-link';
