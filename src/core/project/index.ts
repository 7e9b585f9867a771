export { auditPath } from './audit-path';
export type { Bound } from './bindings';
export { allRules } from './catalog';
export * from './overview';
export { Project, type ProjectOptions } from './project';
export { distinctFindings } from './run-rules';
export { invalidSettings, SETTINGS_FILE } from './settings';
