import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/[\\/]$/, '');

export function readJson(file) {
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

export function hasScreen() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** The full path of a program on PATH. */
export function which(name) {
  const names = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => names.map((file) => path.join(folder, file)))
    .find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
}

/** Runs a program in the project's root on this terminal, and returns its exit status. */
export function run(program, args, options = {}) {
  // Windows starts a .cmd file only through a shell, which joins the words as they are.
  const shell = program.endsWith('.cmd');
  const word = (text) => (shell ? `"${text}"` : text);
  const { status, error } = spawnSync(word(program), args.map(word), {
    cwd: ROOT,
    stdio: 'inherit',
    shell,
    ...options,
  });
  if (error) console.error(`cannot run ${program}: ${error.message}`);
  return status ?? 1;
}

export function runOrExit(program, args, options) {
  const status = run(program, args, options);
  if (status !== 0) process.exit(status);
}
