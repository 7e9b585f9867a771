import { InputError, unlessBadInput } from '../../../base/input-error';
import { basename, dirname, isInside, join, resolvePath } from '../../../base/paths';
import { listOf } from '../../../base/prose';
import { surveyFolder } from '../../audit/survey';
import { readCompileCommands } from '../../build/compile-commands';
import { COMPILE_COMMANDS } from '../../build/read-build';
import type { FileSystem } from '../../io/interfaces';
import { readChunks } from '../../io/text';
import { type DatabaseEntry, type DeviceCompile, deviceCompileOf } from './device-compile';
import type { Variables } from './hidden-flags';
import { includersOf } from './includers';
import { SOURCE_NAME } from './source-file';

/** Newest first: those in the folders, and those that links and `build` folders above the file lead to. */
function databasesFor(files: FileSystem, path: string, folders: readonly string[]): string[] {
  const places = folders.flatMap((folder) => [...surveyFolder(files, folder).builds.keys()]);
  const top = folders.find((folder) => isInside(folder, path));
  for (let folder = dirname(path); top !== undefined && isInside(top, folder); folder = dirname(folder)) {
    places.push(folder, join(folder, 'build'));
    if (folder === top) break;
  }
  const age = (database: string): number => files.stat(database)?.modifiedMs ?? 0;
  return [...new Set(places.flatMap((place) => files.realPath(join(place, COMPILE_COMMANDS)) ?? []))].sort(
    (a, b) => age(b) - age(a),
  );
}

function* entriesOf(files: FileSystem, database: string): Generator<DatabaseEntry> {
  for (const { argv, directory, file, output } of readCompileCommands(database, readChunks(files, database))) {
    if (file !== undefined) yield { database, argv, directory, output, source: resolvePath(directory, file) };
  }
}

function withoutTwins(compiles: readonly DeviceCompile[]): DeviceCompile[] {
  const byCommand = new Map<string, DeviceCompile>();
  for (const compile of compiles) {
    const key = JSON.stringify([compile.directory, compile.env, compile.program, compile.args]);
    if (!byCommand.has(key)) byCommand.set(key, compile);
  }
  return [...byCommand.values()];
}

/**
 * The ways in which the builds under `folders` compile a file's kernels: its own entries, or else those of the sources
 * that include it. `inherited` is the editor's environment. Throws InputError, which says what to do, when there is none.
 */
export function findCompiles(
  files: FileSystem,
  path: string,
  folders: readonly string[],
  inherited: Partial<Variables>,
): DeviceCompile[] {
  const name = basename(path);
  const databases = databasesFor(files, path, folders);
  if (databases.length === 0) {
    throw new InputError(
      `The workspace has no ${COMPILE_COMMANDS}, which tells how ${name} is compiled. Configure with cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or build with 'bear -- make'. For a build elsewhere, run "Add Folder to Code Objects".`,
    );
  }
  const problems: InputError[] = [];
  const attempt = <T>(work: () => T[]): T[] => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error);
      return [];
    }
  };
  const real = files.realPath(path) ?? path;
  const entries = databases.flatMap((database) => attempt(() => [...entriesOf(files, database)]));
  const isOwn = ({ source }: DatabaseEntry): boolean =>
    [name, basename(real)].includes(basename(source)) && files.realPath(source) === real;
  const unreadable = problems.splice(0);
  const own = entries.filter(isOwn).flatMap((entry) => attempt(() => [deviceCompileOf(files, entry, inherited)]));
  if (own.length > 0) return withoutTwins(own);

  const others = entries.flatMap((entry) => unlessBadInput(() => deviceCompileOf(files, entry, inherited)) ?? []);
  const tops = folders.map((folder) => files.realPath(folder) ?? folder);
  const includers = includersOf(files, path, others, (file) => tops.some((top) => isInside(top, file)));
  if (includers.length > 0) return withoutTwins(includers);
  const [problem] = [...problems, ...unreadable];
  if (problem) throw problem;
  const listed = listOf(databases.slice(0, 3), 'or');
  const moved = entries.find(({ source }) => basename(source) === name && !files.stat(source));
  if (moved) {
    throw new InputError(
      `${moved.database} compiles ${moved.source}, which is not on this machine. Configure the build here, or open the workspace where it was configured.`,
    );
  }
  throw new InputError(
    SOURCE_NAME.test(name)
      ? `${name} has no entry in ${listed}. Add it to a target, and configure again.`
      : `No HIP source in ${listed} was found to include ${name}. Open one that does, and analyze that.`,
  );
}
