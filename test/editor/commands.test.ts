import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch';
import { describeInEditor, startEditor } from './support/editor';

describeInEditor("the walkthrough's commands", () => {
  let folder, editor;
  const input = () => editor.page.locator('.quick-input-box input');
  const report = () => editor.webview().locator('body').innerText();
  const settings = () =>
    fs.existsSync(`${folder}/.rocm-lens.json`) ? fs.readFileSync(`${folder}/.rocm-lens.json`, 'utf8') : '';

  beforeAll(async () => {
    folder = scratchFolder({
      'run.sh': 'export HIP_VISIBLE_DEVICES=0\npython3 train.py\n',
      'build.log': "error: lld invocation failed\nclang: error: invalid target ID 'gfx94'\n",
    });
    editor = await startEditor({ folder, settings: { 'terminal.integrated.gpuAcceleration': 'off' } });
    await editor.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  });
  afterAll(() => editor?.close());

  test('a selected word that is no error leads to the prompt, and the report shows what was read', async () => {
    await editor.openFile(`${folder}/run.sh`);
    await editor.goTo(2, 2);
    await editor.page.keyboard.press('Control+d');
    await editor.runCommand('ROCm Lens: Explain Error');
    await editor.page.locator('.quick-input-list').getByText('The selection').click();
    await expect.poll(report).toMatch(/was read starts:\s+python3/);
    await editor.runCommand('View: Close All Editors');
  });

  test('each error of a pasted log is explained', async () => {
    await editor.page.evaluate(
      (log) => navigator.clipboard.writeText(log),
      fs.readFileSync(`${folder}/build.log`, 'utf8'),
    );
    await editor.runCommand('ROCm Lens: Explain Error');
    await editor.page.getByPlaceholder('Paste an error message').press('Control+v');
    await expect.poll(() => input().inputValue()).toContain('gfx94');
    await input().press('Enter');
    await expect.poll(report).toMatch(/lld invocation failed[^]*MLIR[^]*invalid target ID 'gfx94'/);
    await editor.runCommand('View: Close All Editors');
  });

  test('an error that is selected in the terminal is explained', async () => {
    await editor.runCommand('Terminal: Create New Terminal');
    const rows = editor.page.locator('.xterm-rows');
    await expect.poll(() => rows.innerText()).toMatch(/[$#]/);
    await editor.page.keyboard.type('printf "hipError%s\\n" NoBinaryForGpu\n');
    await expect.poll(() => rows.innerText()).toContain('hipErrorNoBinaryForGpu');
    await editor.runCommand('Terminal: Select All');
    await editor.runCommand('ROCm Lens: Explain Error');
    await expect.poll(report).toContain('holds no code for this GPU');
  });

  test('a machine is captured and chosen', async () => {
    await editor.runCommand('ROCm Lens: Capture This Machine');
    await expect.poll(() => input().inputValue()).toMatch(/machine\.json$/);
    await input().press('Enter');
    await editor.page.getByRole('button', { name: 'Check the Workspace Against It' }).click();
    await expect.poll(settings).toContain('"profile": "machine.json"');
    await editor.openFile(`${folder}/run.sh`);
    await editor.page.locator('.statusbar').getByText('(profile)').waitFor();

    await editor.runCommand('ROCm Lens: Choose Machine');
    await editor.page.locator('.quick-input-list').getByText('This machine', { exact: true }).click();
    await expect.poll(settings).toContain('host');
    expect(JSON.parse(settings())).toEqual({ version: 1, machines: [{ profile: 'host' }] });
  });

  test("the walkthrough has ticked what was done, and its sample kernel's chart leads to the source", async () => {
    await editor.runCommand('View: Close All Editors');
    await editor.runCommand('ROCm Lens: Get Started');
    const step = (id) => editor.page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
    const isDone = async (id) => (await step(id).locator('.codicon.complete').count()) > 0;
    await expect
      .poll(() => Promise.all(['compatibility', 'explain', 'machine'].map(isDone)))
      .toEqual([false, true, true]);
    await step('inspector').click();
    await step('inspector').getByRole('button', { name: 'Open a Sample Kernel' }).click();
    await editor
      .webview()
      .getByRole('button', { name: /^Go to nbody\.hip/ })
      .first()
      .click();
    await editor.page.locator('.tab[data-resource-name="nbody.hip"]').waitFor();
  });
});
