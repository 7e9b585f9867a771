import { afterAll, beforeAll, expect, test } from 'vitest';
import { copyOfExamples, describeInEditor, startEditor } from './support/editor';

describeInEditor('the packaged extension on examples/', () => {
  const folder = copyOfExamples();
  let editor;
  beforeAll(async () => {
    editor = await startEditor({ folder });
  });
  afterAll(() => editor?.close());

  const line = (text) => editor.page.locator('.view-line').filter({ hasText: text });
  const closeOthers = async () => {
    await editor.runCommand('View: Close All Editors');
    await editor.openFile(`${folder}/scripts/run.sh`);
  };

  test('lists problems before any file is opened', async () => {
    await expect.poll(() => editor.problems()).toContainEqual(expect.objectContaining({ file: '.env' }));
    await editor.runCommand('View: Toggle Panel Visibility');
  });

  test('shows the bound machine in the status bar, which opens the doctor', async () => {
    await editor.openFile(`${folder}/scripts/run.sh`);
    await editor.page
      .locator('.statusbar-item')
      .filter({ hasText: /ROCm 6\.4\.3.*gfx1031/ })
      .click();
    await editor.webview().getByText('/opt/rocm-7.0.2').first().waitFor();
    await editor.webview().getByRole('link', { name: 'Copy as Markdown' }).click();
    await expect.poll(() => editor.page.evaluate('navigator.clipboard.readText()')).toMatch(/^# [^]*gfx1031/);
  });

  test("a problem's code opens its manual page", async () => {
    await closeOthers();
    expect(await editor.hover(6, 35, /10\.3\.0/)).toContain('HSA_OVERRIDE_GFX_VERSION');
    const link = editor.page.locator('.monaco-hover a.code-link').first();
    const rule = await link.innerText();
    await link.click();
    expect(await editor.webview().locator('h1').innerText()).toContain(rule);
  });

  test('the hover on a mask has a table of GPUs', async () => {
    await closeOthers();
    expect(await editor.hover(9, 12, /HIP sees/)).toMatch(/GPU 1: gfx1031/);
  });

  test('a card name, typed with a space in it, completes to its target', async () => {
    await editor.goTo(11);
    await editor.page.keyboard.type('hipcc --offload-arch=7900 XTX', { delay: 60 });
    await editor.page.locator('.suggest-widget .monaco-list-row.focused').filter({ hasText: 'RX 7900 XTX' }).waitFor();
    await editor.page.keyboard.press('Tab');
    await expect.poll(() => line('hipcc').innerText()).toMatch(/--offload-arch=gfx1100.?RX.7900.XTX/);
    await editor.runCommand('File: Revert File');
  });

  test('a variable completes inside a YAML string, and the light bulb mends a value', async () => {
    await editor.openFile(`${folder}/compose.yaml`);
    await editor.goTo(8);
    await editor.page.keyboard.insertText('    environment:\n      - ');
    await editor.page.keyboard.type('HSA_OV');
    const suggested = async () => {
      await editor.page.keyboard.press('Escape');
      await editor.page.keyboard.press('Control+Space');
      return editor.page.locator('.suggest-widget.visible .monaco-list-row').first().innerText({ timeout: 3000 });
    };
    await expect.poll(suggested).toContain('HSA_OVERRIDE_GFX_VERSION');
    await editor.runCommand('File: Revert File');

    await editor.openFile(`${folder}/scripts/run.sh`);
    await editor.hover(6, 35, /malformed-gfx-override/);
    await editor.page.keyboard.press('Control+.');
    await editor.page.locator('.action-widget').getByText('Suppress malformed-gfx-override').waitFor();
    await editor.page.keyboard.press('Enter');
    await expect.poll(() => line('HSA_OVERRIDE').innerText()).toMatch(/=10\.3\.0$/);
    await editor.runCommand('File: Revert File');
  });

  test('an error is explained, with a link to the line that causes it', async () => {
    await editor.runCommand('ROCm Lens: Explain Error');
    await editor.page.getByPlaceholder('Paste an error message').fill('error: lld invocation failed');
    await editor.page.keyboard.press('Enter');
    await editor
      .webview()
      .getByRole('link', { name: /jit\.sh/ })
      .first()
      .click();
    await expect.poll(() => line('mlir-opt').count()).toBe(1);
  });

  test('the kernel that spills has its figures above it, which lead to the chart', async () => {
    await editor.runCommand('View: Close All Editors');
    await editor.openFile(`${folder}/kernel/nbody.hip`);
    await editor.page
      .locator('.codelens-decoration')
      .getByText(/16\sspills/)
      .click();
    await editor.webview().getByText('Hottest loops').waitFor();
  });

  test('the server recovers from a crash, with no pop-up', async () => {
    const [crashed] = editor.serverProcesses();
    process.kill(crashed, 'SIGKILL');
    await expect.poll(() => editor.serverProcesses().filter((pid) => pid !== crashed)).toHaveLength(1);
    await closeOthers();
    expect(await editor.hover(6, 35, /10\.3\.0/)).toContain('rocm-lens');
    expect(
      await editor.page
        .locator('.notification-toast')
        .filter({ hasText: /ROCm|server/ })
        .count(),
    ).toBe(0);
  });
});
