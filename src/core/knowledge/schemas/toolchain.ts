/** The columns of the tables in tables/toolchain.ts. */
import * as v from 'valibot';
import { flag, list, provenance, type Row, text } from './columns';

export const mlirToolSchema = v.strictObject({
  /** A program that takes mlir-opt's options, or the name under which Python imports a package. */
  name: text,
  /** Of a package: its file that holds MLIR or loads it. A version may follow the name. */
  library: v.optional(text),
  /** Of a package: whether it runs MLIR's pipeline for an AMD GPU by itself. */
  compilesKernels: flag,
  /** Whether it can be built with a linker and device libraries of its own, and then needs no ROCm root. */
  mayBringToolchain: flag,
  ...provenance,
});

export const headerNeedSchema = v.strictObject({
  /** A macro or function that HIP's headers once left to clang. `llvm` holds the releases that no longer give it. */
  name: text,
  /** The header of clang's own that declared it, which tells better than a version does. */
  clangHeader: v.optional(text),
  /** Under `hip/`: the headers that hip_runtime.h brings in, and that use it or may provide it. */
  headers: list(text),
  /** Whether `-D` can stand in for it, with the wavefront size as its value. */
  isWavefrontSize: flag,
  ...provenance,
});

export type MlirTool = Row<typeof mlirToolSchema>;
export type HeaderNeed = Row<typeof headerNeedSchema>;
