export { askCompiler } from './clang/compiler';
export * from './compare';
export * from './on-demand';
export type * from './resolution';
export * from './resolve';
export * from './verify';
export {
  describeComparison,
  describeLinked,
  describeResolution,
  describeVerification,
  linkerOf,
  statusOf,
} from './describe';
export { isProgram } from './programs';
