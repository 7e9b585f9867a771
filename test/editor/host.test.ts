import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { expect, test } from 'vitest';
import { VSIX } from '../../scripts/lib/editors.mjs';
import { hasScreen, readJson } from '../../scripts/lib/run.mjs';
import { scratchFolder } from '../support/scratch';
import { describeUnlessMissing } from '../support/tools';
import { copyOfExamples } from './support/editor';
import { missingForEditor, startSession } from './support/session.mjs';

const SUITE = path.join(import.meta.dirname, 'host/index.cjs');

// An installed code-server is preferred, since it needs no download.
const desktop = missingForEditor() && hasScreen() ? await downloadAndUnzipVSCode().catch(() => undefined) : undefined;

async function runInDesktop(folder, env) {
  const unpacked = scratchFolder();
  execFileSync('unzip', ['-q', VSIX, '-d', unpacked]);
  await runTests({
    vscodeExecutablePath: desktop,
    extensionDevelopmentPath: path.join(unpacked, 'extension'),
    extensionTestsPath: SUITE,
    extensionTestsEnv: env,
    launchArgs: [folder, '--disable-extensions', `--user-data-dir=${scratchFolder()}`],
  });
}

async function runInCodeServer(folder, env) {
  const { page, url, home, close } = await startSession({ env });
  try {
    const installed = fs.readdirSync(path.join(home, 'ext')).find((name) => name.startsWith('rocm-lens.'));
    const payload = Object.entries({
      extensionDevelopmentPath: path.join(home, 'ext', installed),
      extensionTestsPath: SUITE,
    }).map(([key, file]) => [key, `vscode-remote://remote${file}`]);
    await page.goto(`${url}/?${new URLSearchParams({ folder, payload: JSON.stringify(payload) })}`);
    await expect.poll(() => fs.statSync(env.ROCM_LENS_TEST_OUTCOME).size, { timeout: 280_000 }).toBeGreaterThan(0);
  } finally {
    await close();
  }
}

describeUnlessMissing('the extension host', desktop ? undefined : missingForEditor(), () => {
  test('passes its suite', { timeout: 300_000 }, async () => {
    const env = { ROCM_LENS_TEST_OUTCOME: path.join(scratchFolder(), 'outcome.json') };
    await (desktop ? runInDesktop : runInCodeServer)(copyOfExamples(), env);
    const { passed, failed } = readJson(env.ROCM_LENS_TEST_OUTCOME);
    expect(failed).toEqual([]);
    expect(passed.length).toBeGreaterThan(0);
  });
});
