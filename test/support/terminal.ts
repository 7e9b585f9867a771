import { spawnSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { CLI } from './cli';

export const TERMINAL_TOOLS = { script: 'bsdutils' };

const CLEAR_LINE = '\r\x1b[K';
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * Runs the built CLI on a pseudo-terminal; `then` is shell text such as `| cat`. `raw` is all that the terminal got,
 * `painted` what is left on the screen, and `text` the same without colour.
 */
export function runOnTerminal(
  args,
  { columns = 80, env = {}, then = '', program = [process.execPath, CLI], cwd } = {},
) {
  const command = `stty cols ${columns} rows 40 -onlcr; ${[...program, ...args].map(quoted).join(' ')} ${then}`;
  const { status, stdout: raw } = spawnSync('script', ['--quiet', '--return', '--command', command, '/dev/null'], {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { PATH: process.env.PATH, TERM: 'xterm-256color', SHELL: '/bin/sh', ...env },
  });
  const painted = raw
    .split('\n')
    .map((line) => line.split(CLEAR_LINE).at(-1))
    .join('\n');
  return { status, raw, painted, text: stripVTControlCharacters(painted) };
}
