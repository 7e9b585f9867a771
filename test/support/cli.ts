import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const DIST = path.resolve(process.env.ROCM_LENS_DIST ?? 'dist');
export const CLI = path.join(DIST, 'cli.js');

/** Runs the built CLI with PATH as its only inherited variable. */
export function runCli(args, { env = {}, ...options } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 1 << 30,
    env: { PATH: process.env.PATH, ...env },
    ...options,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}
