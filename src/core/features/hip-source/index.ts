// Find the kernels of a source file, and what builds made of them.
export { findKernelDefinitions, type KernelDefinition, mayDefineKernels } from './definitions';
export { bySeverityOfFigures, type LensFigures } from './figures';
export { type KernelBuilds, NewestBuilds, type TargetBuild } from './newest-builds';
export { SourceFile } from './source-file';
export { type AnalyzedBuild, isWorthMarking, type SpillMark, spillMarks } from './spill-marks';

// Compile its device code alone.
export { type CompilerError, compilerErrors, type CompilerNote } from './compiler-messages';
export type { DeviceCompile } from './device-compile';
export { findCompiles } from './find-compiles';
export { describeOutcome } from './outcome';
