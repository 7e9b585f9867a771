export { describeInstructionAt } from '../assembly/describe';
export { isAmdgpuAssembly, isAssemblyFileName } from '../assembly/recognise';
export type * from './model';
