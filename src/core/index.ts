// The facade: the use cases, what a host gives them, and what they return.

// What a host provides: files, processes and machines.
export type { DirectoryEntry, FileSystem, OpenFile, ProcessRunner } from './io/interfaces';
export { decodeText, optionalText, readText, refuseHugeText } from './io/text';
export { variablesWithoutSecrets } from './config/interpreter/secrets';
export type { Disk } from './machine/disk';
export { type Environment, environmentOf, type Origin } from './machine/environment';
export { hostMachine, pathInSysroot, sysrootMachine, withWslGpus } from './machine/live';
export type { Machine } from './machine/machine';
export { bindableName, type OwnCard, ownCards } from './machine/own-cards';
export { parseProfile } from './machine/profile';
export { type NamedCard, parseCard } from './runtime/gpu-spec';
export type { Tools } from './resolve/verify';

// Which files and variables matter.
export { affectsAudit } from './audit/survey';
export { formatOfPath } from './config/formats';
export { isConfiguration } from './config/formats/format';
export { CELL_START, notebookCells } from './config/formats/notebook';
export { findSign, isRocmFileName, type Sign } from './features/assist/detect';
export { isNeverEntered } from './io/walk';
export { namesRocm } from './knowledge/mentions';
export { isRocmOnly } from './knowledge/variables';
export { SETTINGS_FILE } from './project/settings-schema';

// A workspace, which remembers what it has read.
export { environmentsOf, requestedTargets, type WorkspaceEnvironment, workspaceFacts } from './project/overview';
export { Project, type ProjectOptions } from './project/project';
export { indexReaders, type ReaderIndex } from './project/variable-readers';

// Check configuration, builds and binaries.
export type {
  Audit,
  ChainLibrary,
  CommandGroup,
  FlagMatrix,
  LibraryChain,
  TargetRow,
  TypeComparison,
} from './audit/report';
export { auditFiles, type ShownFinding } from './features/audit/audit-files';
export { check } from './features/check';
export { applyEdits } from './findings/apply-edits';
export { type Diagnostic, isFailure, type Location } from './findings/diagnostic';
export { bySeverity, type Finding, type Fix, isSpan, type Place, type Severity } from './findings/finding';
export { mergeFindings } from './findings/merge';
export { rulePage } from './findings/rule-page';
export { toSarif } from './findings/sarif';
export { auditPath } from './project/audit-path';
export { RULES } from './rules';
export { isHostNote } from './rules/engine';

// Say whether a workspace runs on a GPU.
export { type CompatibilitySurvey, judgedCard, surveyCompatibility } from './features/compat/compat';
export { compatibilityText } from './features/compat/render';
export type { Compatibility, ComponentVerdict, Verdict as CompatibilityVerdict } from './features/compat/report';
export { cardsStartingWith, findCards } from './knowledge/cards';
export { CARDS } from './knowledge/tables/cards';
export { activatedSitePackages } from './machine/python';

// Sum up a workspace.
export { type Answer, answerFor, type Task } from './features/overview/answer';
export { type BuiltFile, describeBuilt, type SpillingKernel } from './features/overview/built-code';
export { type FileSurvey, surveyFiles } from './features/overview/files';
export { INSTALLED_PACKAGES } from './project/discover';

// Help while typing.
export { availabilityFacts, availabilityOf } from './features/assist/availability';
export { complete, type Suggestion } from './features/assist/completion';
export type { AssistedDocument } from './features/assist/document';
export { hover } from './features/assist/hover';
export { cardHints } from './features/assist/inlay-hints';
export { describeTarget, describeTargetOrCard, targetFacts } from './targets/describe';

// Report on a machine.
export { type Advice, COMPILING_TITLE, splitAdvice } from './features/doctor/advice';
export { captureProfile } from './features/doctor/capture';
export { doctor, type DoctorReport, summarize } from './features/doctor/doctor';
export { type Identity, redact } from './features/doctor/redact';
export { doctorHeadline, doctorMarkdown, doctorTables, doctorText } from './features/doctor/render';

// Explain an error.
export type { Cause as ErrorCause } from './features/explain/evidence';
export { explain, type Explanation, readLog as readErrorLog } from './features/explain/explain';
export { explainWithBuilds } from './features/explain/with-builds';
export {
  adviceOf as explanationAdvice,
  explanationsMarkdown,
  explanationsText,
  headingOf as explanationHeading,
} from './features/explain/render';

// Show what each tool finds.
export { resolveReport } from './features/resolve/report';
export { type ConsumerView, lastPythonPrefix, likelyTargets, sideBySide } from './features/resolve/side-by-side';
export type { Resolution } from './resolve/resolution';
export { CONSUMER_NAMES } from './resolve/resolve';

// Look into binaries.
export * from './features/inspect';

// Show where and why a kernel spills.
export * from './features/analyze';

// Show that in HIP source.
export * from './features/hip-source';

// Read a kernel's instructions.
export * from './features/disassembly';
