// Find and open binaries.
export { type Binary, binaryFormatOf, findBinaries, openBinary, type OpenOptions } from '../../binary';
export { type JitCache, jitCacheFolders } from '../../binary/jit-caches';

// List them, as `inspect` does.
export { gpusFor } from '../../kernels/gpus';
export { KERNEL_FILTERS, type KernelFigure, type KernelFilter, type KernelSortKey } from '../../kernels/query';
export { PROCESSORS } from '../../knowledge/tables/processors';
export { Listing } from './listing/listing';
export type { ListingOptions } from './listing/report';

// Browse one, as the inspector does.
export type { KernelId, ObjectId } from '../../kernels/identity';
export type { ReadProgress, TableQuery } from '../../kernels/table';
export type { Fact, Table } from './facts';
export { type FileSummary, Inspection, type KernelPage, type ObjectRow, type TargetTotal } from './inspection';
export type { KernelReport, KernelRow, OccupancyChart } from './kernel-report';
export type { ObjectDetails } from './object-report';
export type { RunsOn } from './runs-on';

// Disassemble, extract and compare.
export { type Disassembly, findDisassembler, type SourceLine } from '../../binary/disassemble';
export { type BinaryDiff, type Change, DIFF_CATEGORIES, type DiffSide, type Verdict } from '../../kernels/diff/changes';
export { diffBinaries } from '../../kernels/diff/diff';
export { regressionsIn } from '../../kernels/diff/regressions';
export { objectsToExtract } from './extract';
