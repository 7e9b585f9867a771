import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DIST } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { longScript } from './support/long-script.mjs';
import { askAt, FAULTY, MENDED, serve, until } from './support/serve';

/** A server that keeps what it no longer needs runs out of this heap, and so fails the test. */
const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=96' } };
const NOBODY = 65534;

test(
  '100,000 files: typing is answered during the first check, which finds every fault',
  { timeout: 300_000 },
  async () => {
    const root = scratchFolder({ 'seed/faulty': FAULTY, 'seed/mended': MENDED, 'seed/source': 'int main() {}\n' });
    for (let folder = 0; folder < 1_000; folder++) {
      fs.mkdirSync(path.join(root, `p${folder}`));
      for (let file = 0; file < 100; file++) {
        const [seed, name] =
          file === 0 ? ['faulty', 'run.sh'] : file < 10 ? ['mended', `${file}.sh`] : ['source', `${file}.cpp`];
        // Links spare the disk; a file system allows only so many to one file.
        const write = file === 10 ? fs.copyFileSync : fs.linkSync;
        write(path.join(root, file > 10 ? `p${folder}/10.cpp` : `seed/${seed}`), path.join(root, `p${folder}`, name));
      }
    }
    const client = await serve(root, { ...SMALL_HEAP, wait: false });
    const checked = client.idle();
    await client.open('typed.sh', FAULTY);
    await client.next('textDocument/publishDiagnostics', ({ uri }) => uri === client.uri('typed.sh'));
    expect(await askAt(client, 'hover', 'a.py', '"gfx‸942"')).not.toBeNull();
    expect(client.published.size).toBeLessThan(1_000);
    await checked;
    expect([...client.published.values()].flat()).toHaveLength(1_001);
  },
);

test('10,000 quick edits end in the diagnostics of the last', async () => {
  const { text, slot } = longScript(200);
  const client = await serve({ 'long.sh': text }, SMALL_HEAP);
  await client.open('long.sh');
  for (let edit = 1; edit <= 10_000; edit++) {
    const version = await client.edit(
      'long.sh',
      edit % 2 === 1 ? '10.3.0' : `gfx${String(edit % 1_000).padStart(3, '0')}`,
      slot,
    );
    if (edit % 20 !== 0) continue;
    const { diagnostics } = await client.next(
      'textDocument/publishDiagnostics',
      (params) => params.version === version,
    );
    const onSlot = diagnostics.filter(({ range }) => range.start.line === slot.start.line);
    expect(onSlot).toMatchObject([{ message: expect.stringContaining(`gfx${String(edit % 1_000).padStart(3, '0')}`) }]);
  }
  await client.edit('long.sh', MENDED);
  await until(() => client.diagnostics('long.sh')).toEqual([]);
});

test('FIFOs, link loops, cycles of `source` and unreadable files stop nothing', async () => {
  const root = scratchFolder({
    'a.sh': `source ./b.sh\nsource ./fifo.sh\nsource ./loop.sh\nsource ./secret.sh\n`,
    'b.sh': 'source ./a.sh\n',
    'secret.sh': FAULTY,
    'closed/run.sh': FAULTY,
    'binary.sh': Buffer.from([0x7f, 0x45, 0x4c, 0x46, 0, 0, 0xff]),
    'run.sh': FAULTY,
  });
  const at = (name) => path.join(root, name);
  execFileSync('mkfifo', ['fifo.sh', '.env', 'lib.so', 'compile_commands.json', '.rocm-lens.json'].map(at));
  for (const [link, target] of [
    ['loop.sh', 'loop.sh'],
    ['again', '.'],
    ['gone.sh', 'nowhere'],
  ])
    fs.symlinkSync(target, at(link));
  const dist = scratchFolder();
  fs.cpSync(DIST, dist, { recursive: true });
  for (const folder of [root, dist]) fs.chmodSync(folder, 0o755);
  for (const name of ['secret.sh', 'closed']) fs.chmodSync(at(name), 0);
  try {
    // Root can read anything.
    const client = await serve(root, {
      dist,
      spawnOptions: process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {},
    });
    await client.watched({ 'fifo.sh': 'changed', again: 'created', 'loop.sh': 'changed', closed: 'created' });
    await client.idle();
    const withErrors = [...client.published].filter(([, found]) =>
      found.some(({ message }) => message.includes('10.3.0')),
    );
    expect(withErrors.map(([uri]) => uri)).toEqual([client.uri('run.sh')]);
  } finally {
    fs.chmodSync(at('closed'), 0o755);
  }
});

test('an oversized file gets one notice, and the server goes on', async () => {
  const client = await serve({
    'huge.sh': FAULTY.repeat(1_000_000),
    'deep.sh': `${FAULTY}${'$('.repeat(50_000)}`,
    'run.sh': FAULTY,
  });
  expect(client.diagnostics('huge.sh')).toHaveLength(1);
  expect(client.diagnostics('deep.sh').length).toBeLessThanOrEqual(2);
  expect(client.diagnostics('run.sh')).toHaveLength(1);
});
