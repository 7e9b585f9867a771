export { toEnvironment } from './derived/environments';
export { type TargetList, targetListsOf } from './derived/target-lists';
export { formatOfPath, formatOfText } from './formats';
export { mentionsRocm } from './formats/format';
export type { Assignment, Binding, Env, Facts, Launch, Reference } from './model/facts';
export { shown, type Value } from './model/value';
