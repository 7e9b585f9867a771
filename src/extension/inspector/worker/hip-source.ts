import { InputError } from '../../../base/input-error';
import {
  type AnalyzedBuild,
  describeOutcome,
  type DeviceCompile,
  diffBinaries,
  findCompiles,
  isWorthMarking,
  type KernelBuilds,
  NewestBuilds,
  type Objdump,
  SourceFile,
  type SpillMark,
  spillMarks,
} from '../../../core';
import { nodeFileSystem as files } from '../../../node/file-system';
import type { Handlers } from '../../../protocol/rpc';
import { type OpenFiles, readBinary } from './open-files';

export interface SpillMarks {
  readonly marks: readonly SpillMark[];
  /** Why some are missing. */
  readonly problem?: string;
}

export interface HipSourceApi {
  kernelBuilds(params: { path: string; binaries: readonly string[] }): KernelBuilds[];
  spillMarks(params: { path: string; kernels: readonly KernelBuilds[]; objdump: string | undefined }): SpillMarks;
  deviceCompiles(params: { path: string; folders: readonly string[] }): DeviceCompile[];
  compileOutcome(params: { compile: DeviceCompile; file: string; previous: string | undefined }): string;
}

export function hipSourceHandlers(
  openFiles: OpenFiles,
  objdumpAt: (path: string | undefined) => Objdump,
): Handlers<HipSourceApi> {
  const builds = new NewestBuilds(files, readBinary);
  return {
    kernelBuilds: ({ path, binaries }) => builds.of(path, binaries),
    async spillMarks({ path, kernels, objdump }) {
      const analyzed: AnalyzedBuild[] = [];
      let problem: string | undefined;
      for (const { definition, targets } of kernels) {
        for (const build of targets.filter((each) => isWorthMarking(each, path))) {
          try {
            const analysis = await (await openFiles.get(build.file)).analyze(build.id, () => objdumpAt(objdump));
            analyzed.push({ line: definition.line, build, analysis });
            if (analysis.lines.length === 0) problem ??= analysis.missing[0];
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
            problem ??= error.message;
          }
        }
      }
      return { marks: spillMarks(new SourceFile(files, path), analyzed), problem };
    },
    deviceCompiles: ({ path, folders }) => findCompiles(files, path, folders, process.env),
    async compileOutcome({ compile, file, previous }) {
      const diff = previous === undefined ? undefined : await diffBinaries(files, previous, file);
      return describeOutcome(compile, (await openFiles.get(file)).binary, diff);
    },
  };
}
