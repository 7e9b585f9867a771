import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { Progress } from '../../src/cli/terminal/progress';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { runOnTerminal, TERMINAL_TOOLS } from '../support/terminal';
import { describeWithTools } from '../support/tools';

/** A slow disk: the first file of the workspace to be opened holds up the thread, so that no timer can fire. */
const SLOW_DISK = `
const fs = require('node:fs');
const { openSync } = fs;
fs.openSync = (file, ...rest) => {
  if (String(file).startsWith(process.cwd())) {
    fs.openSync = openSync;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 550);
  }
  return openSync(file, ...rest);
};`;

test('says nothing at first, then fits one line, and clears it', () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
  try {
    const written = [];
    const progress = new Progress('Checking', { columns: 40, write: (text) => written.push(text) });
    progress.watching({ read: () => undefined }).read(`/${'deep/'.repeat(20)}\x1b.sh`);
    vi.advanceTimersByTime(400);
    expect(written).toEqual([]);
    vi.advanceTimersByTime(100);
    progress.stop();
    vi.advanceTimersByTime(1000);
    expect(written).toEqual(['\r\x1b[K| Checking (1 s) …eep/deep/deep/\\x1b.sh', '\r\x1b[K']);
  } finally {
    vi.useRealTimers();
  }
});

describeWithTools('slow work on a terminal', TERMINAL_TOOLS, () => {
  const cwd = scratchFolder({ 'a.sh': 'export HSA_XNACK=1\n', 'b.sh': 'export HSA_XNACK=1\n' });
  fs.cpSync('examples/prebuilt/filter.hsaco', path.join(cwd, 'k.co'));
  const env = { NODE_OPTIONS: `--require ${scratchFolder({ 'slow.cjs': SLOW_DISK })}/slow.cjs` };

  test.each([
    ['check', 'Checking'],
    ['compat --gpu MI300X', 'Reading'],
    ['inspect k.co --kernels', 'Inspecting'],
    ['analyze k.co', 'Analyzing'],
    ['diff k.co k.co', 'Comparing'],
  ])('%s shows progress, and leaves none of it', (line, action) => {
    const { raw, text } = runOnTerminal(line.split(' '), { cwd, env, then: '> .out' });
    expect(raw).toMatch(new RegExp(`\\[K. ${action} \\(.*\\d s\\) `));
    expect(text).toBe('');
    expect(fs.readFileSync(path.join(cwd, '.out'), 'utf8')).toBe(runCli(line.split(' '), { cwd }).stdout);
  });

  test('results take the place of the progress', () => {
    const { raw, text } = runOnTerminal(['inspect', 'k.co'], { cwd, env });
    expect(raw).toContain('Inspecting');
    expect(text).toBe(runCli(['inspect', 'k.co'], { cwd }).stdout);
  });

  test('a pipe and TERM=dumb get none', () => {
    expect(runCli(['check'], { cwd, env: { ...env, FORCE_COLOR: '1' } }).stderr).toBe('');
    expect(runOnTerminal(['check'], { cwd, env: { ...env, TERM: 'dumb' } }).raw).toBe('No problems found.\n');
  });
});
