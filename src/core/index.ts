// The facade: what the hosts use of core, and no more.
export {
  type AssistedDocument,
  cardHints,
  complete,
  findRocmFile,
  hover,
  isRocmFileName,
  namesRocm,
  type Suggestion,
} from './assist';
export {
  affectsAudit,
  type Audit,
  type ChainLibrary,
  type CommandGroup,
  type FlagMatrix,
  type LibraryChain,
  type TargetRow,
  withoutRepeats,
} from './audit';
export {
  type Binary,
  binaryFormatOf,
  type CodeObject,
  demangle,
  describeOccupancy,
  disassembleKernel,
  type Disassembly,
  extractedName,
  findBinaries,
  findObjdump,
  formatSize,
  hasSpills,
  type JitCache,
  jitCacheFolders,
  type Kernel,
  KERNEL_CSV_HEADER,
  type KernelArgument,
  kernelCsvRow,
  type KernelDescriptor,
  type KernelDetails,
  kernelJson,
  OBJDUMP_ADVICE,
  openBinary,
  type OpenOptions,
  type SourceLine,
  whyNoObjects,
  withNulls,
} from './binary';
export { formatOfPath } from './config';
export {
  type BinaryDiff,
  type Change,
  DIFF_CATEGORIES,
  diffBinaries,
  type DiffCategory,
  type DiffSide,
  type Verdict,
} from './diff';
export { captureProfile, doctor, doctorMarkdown, doctorText, type Identity, redact, summarize } from './doctor';
export { type ErrorCause, explain, explanationsMarkdown, explanationsText } from './explain';
export {
  applyEdits,
  bySeverity,
  type Diagnostic,
  type Finding,
  type Fix,
  isFailure,
  isSpan,
  type Location,
  type Place,
  rulePage,
  type Severity,
  toDiagnostics,
  toSarif,
} from './findings';
export { InputError, messageOf } from './io/input-error';
export type { DirectoryEntry, FileSystem, OpenFile, ProcessRunner } from './io/interfaces';
export { basename, dirname, extname, isAbsolute, isInside, join, relativePath } from './io/paths';
export { groupBy } from './lists';
export {
  type Disk,
  type Environment,
  environmentOf,
  type Gpu,
  gpuSpecOf,
  hostMachine,
  type Machine,
  type Origin,
  parseProfile,
  pathInSysroot,
  runtimeVersionOf,
  sysrootMachine,
  withWslGpus,
} from './machine';
export {
  allRules,
  auditPath,
  distinctFindings,
  environmentsOf,
  Project,
  requestedTargets,
  SETTINGS_FILE,
  type WorkspaceEnvironment,
  workspaceFacts,
} from './project';
export {
  askCompiler,
  compareConsumers,
  type Comparison,
  CONSUMER_NAMES,
  type Demand,
  describeComparison,
  describeLinked,
  describeResolution,
  describeVerification,
  type Disagreement,
  isProgram,
  linkDemand,
  linkerOf,
  readDemand,
  type Resolution,
  resolve,
  type ResolveRequest,
  statusOf,
  type Step,
  type Tools,
  verify,
} from './resolve';
export {
  describeTarget,
  findProcessor,
  type GpuSpec,
  isGeneric,
  isLowOccupancy,
  occupancyCurve,
  OVERRIDE_VARIABLE,
  parseGpu,
  parseTargetId,
  processorOf,
  PROCESSORS,
  type RunVerdict,
  targetFacts,
  willItRun,
  withEnvironment,
} from './targets';
export { decodeText, encodeText } from './text/encoding';
export { LineIndex } from './text/line-index';
export { countOf, escapeMarkdown, hex, listOf, printable } from './text/prose';
export { alignColumns, type Cell } from './text/table';
