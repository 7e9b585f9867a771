import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CACHE } from '../../scripts/lib/editors.mjs';
import { FAULTY } from '../server/support/serve';
import { CLI } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { describeUnlessMissing } from '../support/tools';
import { documented, succeed } from './support';

// Debian 12 has no Helix, and a Neovim that is older than the documented set-up.
const PREFIX = path.join(CACHE, 'other-editors');
const [NEOVIM, HELIX] = ['nvim', 'hx'].map((name) => path.join(PREFIX, 'bin', name));
const advice = `'micromamba create -y -p ${PREFIX} -c conda-forge nvim helix'`;

/** A project with a fault, and a home that has the given configuration and `rocm-lens` on PATH. */
function setUp(configuration) {
  const home = scratchFolder({
    ...configuration,
    'bin/rocm-lens': `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`,
  });
  fs.chmodSync(path.join(home, 'bin/rocm-lens'), 0o755);
  const folders = Object.fromEntries(['CONFIG', 'DATA', 'STATE', 'CACHE'].map((kind) => [`XDG_${kind}_HOME`, home]));
  const env = { ...folders, HOME: home, TERM: 'xterm-256color', PATH: `${home}/bin:${process.env.PATH}` };
  return { cwd: scratchFolder({ 'run.sh': FAULTY, '.git/HEAD': '' }), env };
}

describeUnlessMissing('the documented set-up', [NEOVIM, HELIX].every(fs.existsSync) ? undefined : advice, () => {
  test('gives Neovim diagnostics', () => {
    const print =
      'lua vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end); io.write(vim.json.encode(vim.diagnostic.get(0)))';
    const options = setUp({ 'nvim/init.lua': documented('Neovim', 'lua') });
    const shown = JSON.parse(succeed(NEOVIM, ['--headless', 'run.sh', '-c', print, '-c', 'quitall'], options));
    expect(shown).toMatchObject([{ lnum: 0, source: 'rocm-lens', message: expect.stringContaining('10.3.0') }]);
  });

  test('gives Helix diagnostics', async () => {
    const options = setUp({ 'helix/languages.toml': documented('Helix', 'toml') });
    // Helix needs a terminal, and draws the message of the diagnostic under the cursor.
    const command = `stty rows 30 cols 200; exec '${HELIX}' run.sh:1:35`;
    const terminal = spawn('script', ['--quiet', '--flush', '--command', command, '/dev/null'], options);
    onTestFinished(async () => {
      if (terminal.kill()) await once(terminal, 'exit');
    });
    let screen = '';
    terminal.stdout.on('data', (chunk) => (screen += chunk));
    await expect.poll(() => screen).toContain('10.3.0');
  });
});
