import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLI, runCli } from '../support/cli';
import { sample, SAMPLE_TOOLS } from '../support/samples';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { blocksOf, PAGES } from './pages';

const LOG = 'error: lld invocation failed\n';
const SCRIPT = 'export HIP_VISIBLE_DEVICES=0\n';
const WHEEL = 'wheel/demo-1.0-py3-none-linux_x86_64.whl';

/** The sample that stands for each binary that a page names. */
const BINARIES = {
  'libfoo.so': 'co/preload.co',
  'build/libfoo.so': 'fat/libtwo.so',
  'dist/libfoo.so': 'fat/libtwo.so',
  'libjit.so': 'fat/libtwo.so',
  'old.so': 'fat/libtwo.so',
  'new.so': 'fat/libuneven.so',
  'torch.whl': WHEEL,
  'old.whl': WHEEL,
  'new.whl': WHEEL,
  '.triton/cache/kernel.hsaco': 'co/v6.co',
};

/** Each line of an `sh` block, and each `$` line of a transcript, from the word `rocm-lens` on. */
function commandsOf(page) {
  return blocksOf(page)
    .flatMap(({ language, text }) => text.split('\n').filter((line) => language === 'sh' || line.startsWith('$ ')))
    .flatMap((line) => /^(?:[^#]*? )??(rocm-lens .*)/.exec(line)?.[1] ?? []);
}

function workspace() {
  const folder = scratchFolder({ 'build.log': LOG, 'env.sh': SCRIPT, 'job.sh': SCRIPT, 'image/etc/ld.so.conf': '' });
  fs.cpSync('examples', path.join(folder, 'examples'), { recursive: true });
  for (const [name, source] of Object.entries(BINARIES)) fs.cpSync(sample(source), path.join(folder, name));
  return folder;
}

function runInShell(command, folder) {
  const script = `rocm-lens() { "$NODE" "$CLI" "$@"; }\nset -o pipefail\n${command}`;
  const env = { PATH: process.env.PATH, HOME: folder, NODE: process.execPath, CLI };
  return spawnSync('bash', ['--norc', '-c', script], { cwd: folder, env, input: LOG, encoding: 'utf8' });
}

const shown = PAGES.map((page) => ({ page, commands: commandsOf(page) })).filter(({ commands }) => commands.length > 0);

test('the manual shows each command at work, but for the server', () => {
  const offered = Array.from(runCli(['--help']).stdout.matchAll(/^ {2}([a-z]+) /gm), ([, name]) => name);
  const used = new Set(shown.flatMap(({ commands }) => commands.map((command) => command.split(' ')[1])));
  expect(offered.filter((name) => !used.has(name)).sort()).toEqual(['help', 'lsp']);
});

describeWithTools('the commands that the manual shows', { ...SAMPLE_TOOLS, hipcc: 'hipcc' }, () => {
  // In one folder and in order, since a command may read what the one before it wrote.
  test.each(shown)('run as $page gives them', ({ commands }) => {
    const folder = workspace();
    for (const command of commands) {
      const { status, stderr } = runInShell(command, folder);
      expect.soft(status, `${command}\n${stderr}`).toBeOneOf([0, 1]);
      expect.soft(stderr, command).not.toMatch(/internal error|^\s+at /m);
    }
  });
});
