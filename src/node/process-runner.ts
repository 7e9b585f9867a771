import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import type { ProcessRunner } from '../core';
import { fileError } from './file-system';
import { openTemporaryFile } from './spool';

const DEFAULT_TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 256 << 20;

/** A program may exit without reading its input. */
function feed(stdin: NodeJS.WritableStream | null, input: string | Uint8Array = ''): void {
  stdin?.on('error', () => undefined).end(input);
}

const runThroughPipe: ProcessRunner = ({ program, args, env, cwd, input, timeoutMs = DEFAULT_TIMEOUT_MS }) =>
  new Promise((resolve, reject) => {
    const options = { env, cwd, timeout: timeoutMs, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      if (typeof error?.code === 'string') reject(fileError('run', program, error));
      else resolve({ exitCode: error ? (error.code ?? null) : 0, stdout, stderr });
    });
    feed(child.stdin, input);
  });

/** LLVM's tools write 4 KB at a time, and take twice as long when each piece has to wake a reader. */
const runThroughFile: ProcessRunner = async ({ program, args, env, cwd, input, timeoutMs = DEFAULT_TIMEOUT_MS }) => {
  const { descriptor, close } = openTemporaryFile();
  try {
    const child = spawn(program, args, {
      env,
      cwd,
      timeout: timeoutMs,
      windowsHide: true,
      stdio: ['pipe', descriptor, 'pipe'],
    });
    feed(child.stdin, input);
    const [stderr] = await Promise.all([child.stderr ? text(child.stderr) : '', once(child, 'close')]);
    const output = Buffer.allocUnsafe(fs.fstatSync(descriptor).size);
    fs.readSync(descriptor, output, { position: 0 });
    return { exitCode: child.exitCode, stdout: output.toString(), stderr };
  } catch (error) {
    throw fileError('run', program, error);
  } finally {
    close();
  }
};

export const nodeProcessRunner: ProcessRunner = (request) =>
  (request.hasLongOutput ? runThroughFile : runThroughPipe)(request);
