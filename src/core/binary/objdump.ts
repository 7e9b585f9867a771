import { InputError } from '../../base/input-error';
import { isAbsolute, resolvePath } from '../../base/paths';
import type { FileSystem, ProcessRunner } from '../io/interfaces';
import type { CodeObject } from './model';

const OBJDUMP_ADVICE =
  "Disassembly needs llvm-objdump. It comes with ROCm (in llvm/bin) and with LLVM ('apt install llvm', 'dnf install llvm').";

const OBJDUMP_NAME = /^llvm-objdump(?:-(\d+))?(?:\.exe)?$/;

const TIME_LIMIT_MS = 600_000;

/** Disassembles an object, with source lines where it has them. Rejects with InputError. */
export type Objdump = (object: CodeObject, flags: readonly string[]) => Promise<string>;

export interface ObjdumpTools {
  readonly files: FileSystem;
  readonly run: ProcessRunner;
  readonly env: NodeJS.Dict<string>;
}

/** `setting` is how the user names a program in this host, and `path` what it is set to. Throws InputError. */
export function openObjdump({ files, run, env }: ObjdumpTools, setting: string, path: string | undefined): Objdump {
  const program = findObjdump(files, env, path);
  if (program !== undefined) return (object, flags) => runObjdump(run, program, object, flags);
  if (path) throw new InputError(`${setting} names ${path}, which is not a program. ${OBJDUMP_ADVICE}`);
  throw new InputError(`${OBJDUMP_ADVICE} Or name one with ${setting}.`);
}

/** The one configured, else that of the ROCm the environment names, else the newest on PATH, else /opt/rocm's. */
export function findObjdump(files: FileSystem, env: NodeJS.Dict<string>, configuredPath?: string): string | undefined {
  const isProgram = (path: string): boolean => {
    const stat = files.stat(path);
    return stat?.kind === 'file' && stat.executable;
  };
  if (configuredPath) return isProgram(configuredPath) ? configuredPath : undefined;
  // A relative folder would let the folder that is being inspected supply the program.
  const newestIn = (folders: (string | undefined)[]): string | undefined =>
    folders
      .filter((folder): folder is string => folder !== undefined && isAbsolute(folder))
      .flatMap((folder) => (files.list(folder) ?? []).map(({ name }) => ({ folder, name })))
      .filter(({ name }) => OBJDUMP_NAME.test(name))
      .map(({ folder, name }) => resolvePath(resolvePath('/', folder), name))
      .filter(isProgram)
      .toSorted((a, b) => versionOf(files, b) - versionOf(files, a))[0];
  const inRoot = (root: string | undefined): string | undefined =>
    root ? newestIn([`${root}/llvm/bin`, `${root}/lib/llvm/bin`, `${root}/bin`]) : undefined;
  const path = env.PATH ?? env.Path ?? '';
  const onPath = (): string | undefined => newestIn(path.split(/^[A-Za-z]:[\\/]|;/.test(path) ? ';' : ':'));
  return inRoot(env.ROCM_PATH) ?? inRoot(env.HIP_PATH) ?? onPath() ?? inRoot('/opt/rocm');
}

/** Distributions put the version in the name or the folder. A path with none is the user's own choice, and wins. */
function versionOf(files: FileSystem, path: string): number {
  return Number(/llvm(?:-objdump)?-(\d+)/.exec(files.realPath(path) ?? path)?.[1] ?? Number.MAX_SAFE_INTEGER);
}

async function runObjdump(
  run: ProcessRunner,
  program: string,
  object: CodeObject,
  flags: readonly string[],
): Promise<string> {
  const { exitCode, stdout, stderr } = await run({
    program,
    args: ['--disassemble', ...(object.marks()?.debugInfo ? ['--line-numbers'] : []), ...flags, '-'],
    input: object.region.loadAll('the code object').bytes,
    timeoutMs: TIME_LIMIT_MS,
    hasLongOutput: true,
  });
  if (exitCode === 0 && /^\t[a-z]/m.test(stdout)) return stdout;
  const cause = stderr.trim().split('\n')[0] || 'it printed no code';
  throw new InputError(`${program} could not disassemble ${object.target} code, and a newer LLVM may: ${cause}`);
}
