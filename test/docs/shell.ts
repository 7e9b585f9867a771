import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI } from '../support/cli';
import { sample } from '../support/samples';
import { scratchFolder } from '../support/scratch';

const LOG = 'error: lld invocation failed\n';
const SCRIPT = 'export HIP_VISIBLE_DEVICES=0\n';
const WHEEL = 'wheel/demo-1.0-py3-none-linux_x86_64.whl';

/** The sample that stands for each binary that a page names. */
const BINARIES = {
  'libfoo.so': 'co/preload.co',
  'build/libfoo.so': 'fat/libtwo.so',
  'dist/libfoo.so': 'fat/libtwo.so',
  'libjit.so': 'fat/libtwo.so',
  'libdemo.so': 'asan/liblost.so',
  plugin: 'two-llvms/clash',
  'before.co': 'diff/before.co',
  'after.co': 'diff/after.co',
  'torch.whl': WHEEL,
  'old.whl': WHEEL,
  'new.whl': WHEEL,
  '.triton/cache/kernel.hsaco': 'co/v6.co',
};

/** A folder with the examples, the stand-ins, and the files whose text a page shows. */
export function workspace(shownFiles) {
  const folder = scratchFolder({
    'build.log': LOG,
    'env.sh': SCRIPT,
    'job.sh': SCRIPT,
    'image/etc/ld.so.conf': '',
    ...Object.fromEntries(shownFiles.map(({ file, text }) => [file, text])),
  });
  fs.cpSync('examples', path.join(folder, 'examples'), { recursive: true });
  for (const [name, source] of Object.entries(BINARIES)) {
    fs.cpSync(sample(source), path.join(folder, name), { recursive: true });
  }
  return folder;
}

export function runInShell(command, folder, directory) {
  const script = `rocm-lens() { "$NODE" "$CLI" "$@"; }\nset -o pipefail\n${command}`;
  const env = { PATH: process.env.PATH, HOME: folder, NODE: process.execPath, CLI };
  const cwd = path.join(folder, directory);
  return spawnSync('bash', ['--norc', '-c', script], { cwd, env, input: LOG, encoding: 'utf8' });
}
