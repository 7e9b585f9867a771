import { unlessBadInput } from '../../base/input-error';
import { perObject } from '../../base/memoize';
import { join, resolvePath } from '../../base/paths';
import { followLlvmProject, type Given, type LlvmProject } from '../analysis/llvm/llvm-project';
import { Value } from '../config/facts/value';
import type { FileSystem } from '../io/interfaces';
import { decodeText, folderReader } from '../io/text';
import type { AuditFacts } from './facts';

/** Each lists the CMake files that configuring read; Ninja's does so at its end. */
const LISTS_OF_INPUTS = ['build.ninja', 'CMakeFiles/Makefile.cmake'];
const TAIL_BYTES = 256 << 10;
const CONFIG = '/LLVMConfig.cmake';

/** The configured builds that take an LLVM, each followed with the values in its cache. */
export const llvmBuildsOf = perObject(({ builds, files }: AuditFacts): LlvmProject[] =>
  builds.flatMap(({ cache, folder, sourceFolder }) => {
    // The cache has no LLVM_DIR where the project sets that itself.
    const loaded = cache.size === 0 || cache.has('LLVM_DIR') ? undefined : loadedLlvm(files, folder);
    if (sourceFolder === undefined || !(cache.has('LLVM_DIR') || loaded)) return [];
    const given = new Map<string, Given>();
    for (const [name, { value, at, type }] of cache)
      if (type !== 'STATIC') given.set(name, { value: Value.ofSource(at.file, value, at.start) });
    const workspace = folderReader(files);
    const project = followLlvmProject({
      listFile: join(sourceFolder, 'CMakeLists.txt'),
      given,
      workspace,
      files: { ...workspace, sees: () => true },
      isCertain: true,
      buildFolder: folder,
      loaded,
    });
    return project ?? [];
  }),
);

function loadedLlvm(files: FileSystem, folder: string): Value | undefined {
  const file = LISTS_OF_INPUTS.map((name) => join(folder, name)).find((path) => files.stat(path)?.kind === 'file');
  const tail = (file && unlessBadInput(() => tailOf(files, file))) ?? '';
  const end = tail.indexOf(CONFIG);
  const path =
    end < 0
      ? undefined
      : tail
          .slice(Math.max(0, end - 1_000), end)
          .split(/[\s"]/)
          .at(-1);
  return file && path ? Value.implied(resolvePath(folder, path), { file, start: 0, end: 0 }) : undefined;
}

function tailOf(files: FileSystem, path: string): string {
  const file = files.open(path);
  try {
    return decodeText(file.read(Math.max(0, file.size - TAIL_BYTES), TAIL_BYTES));
  } finally {
    file.close();
  }
}
