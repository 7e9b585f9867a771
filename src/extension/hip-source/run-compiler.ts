import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { InputError } from '../../base/input-error';
import { type DeviceCompile, optionalText } from '../../core';
import { fileError, nodeFileSystem } from '../../node/file-system';
import { Cancelled } from '../../protocol/rpc';

/** The first errors are the ones to read. */
const MOST_OUTPUT = 4 << 20;

export interface CompilerRun {
  readonly succeeded: boolean;
  readonly output: string;
}

/** hipcc starts clang, which starts itself for each target, and lld. */
function endTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === 'win32')
    return void execFile('taskkill', ['/pid', String(pid), '/t', '/f'], () => undefined);
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It has just ended.
  }
}

function startFailure({ program, database, directory }: DeviceCompile, error: NodeJS.ErrnoException): InputError {
  if (nodeFileSystem.stat(directory)?.kind !== 'directory') {
    return new InputError(
      `${database} compiles in ${directory}, which is not a folder on this machine. Configure the build again here.`,
    );
  }
  if (error.code !== 'ENOENT') return fileError('run', program, error);
  const advice = /[\\/]/.test(program)
    ? 'is not on this machine. Install it, or configure the build again with a compiler that is here'
    : "is not on the editor's PATH. Start the editor from a shell that finds it, or configure the build with its full path";
  return new InputError(`The compiler that ${database} names, ${program}, ${advice}.`);
}

/** Runs it with no shell, and with `scratch` for its own temporary files. Rejects with InputError or Cancelled, once it has ended. */
export function runCompiler(
  compile: DeviceCompile,
  output: string,
  scratch: string,
  signal: AbortSignal,
): Promise<CompilerRun> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return reject(new Cancelled());
    // The question may have stood open for a long time.
    const [changed] =
      Object.entries(compile.configs).find(([path, text]) => optionalText(nodeFileSystem, path) !== text) ?? [];
    if (changed !== undefined)
      return reject(new InputError(`${changed} has changed since the command was shown. Analyze the file again.`));
    const child = spawn(compile.program, [...compile.args, '-o', output], {
      cwd: compile.directory,
      // Clang takes its folder from PWD where that leads to the same place, and the line tables record it.
      env: { ...process.env, ...compile.env, PWD: compile.directory, TMPDIR: scratch, TMP: scratch, TEMP: scratch },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: process.platform !== 'win32', // A process group of its own, which can be ended as one.
      windowsHide: true,
    });
    let printed = '';
    const collect = (text: string): void => void (printed.length < MOST_OUTPUT && (printed += text));
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', collect);
    const cancel = (): void => endTree(child);
    signal.addEventListener('abort', cancel);
    child.on('error', (error) => reject(startFailure(compile, error)));
    child.on('close', (code, cause) => {
      signal.removeEventListener('abort', cancel);
      if (signal.aborted) reject(new Cancelled());
      else
        resolve({
          succeeded: code === 0,
          output: cause ? `${printed}error: the compiler was ended by ${cause}\n` : printed,
        });
    });
  });
}
