export { auditPath } from './audit-path';
export { allRules } from './catalog';
export * from './overview';
export { Project } from './project';
export { distinctFindings } from './run-rules';
export { SETTINGS_FILE } from './settings';
