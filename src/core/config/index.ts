export { formatOfPath } from './formats';
export type { Env, Facts } from './model/facts';
