import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch';
import { describeInEditor, startEditor } from './support/editor';
import { driver } from './support/inspector';

const MARKUP = '<img src=x>';
const ROCM_TORCH = '--index-url https://download.pytorch.org/whl/rocm6.2\ntorch==2.5.1\n';

describeInEditor('the Compatibility view, in half a window', () => {
  let folder, editor, view, text, press, tab;
  const settings = () => fs.readFileSync(`${folder}/.rocm-lens.json`, 'utf8');
  const cells = () => view.getByRole('gridcell').allInnerTexts();
  const verdicts = async () => (await cells()).map((cell) => cell.trim().replace(/\s+/g, ' '));
  const reason = () => view.getByRole('region', { name: 'Reason' }).innerText();

  async function pick(name) {
    await editor.page.getByPlaceholder('Type a card').fill(name);
    await editor.page.keyboard.press('Enter');
  }

  beforeAll(async () => {
    folder = scratchFolder({
      [`${MARKUP}/requirements.txt`]: ROCM_TORCH,
      '.rocm-lens.json': '{ "machines": [{ "gpu": "RX 7900 XTX" }] }',
    });
    editor = await startEditor({ folder, viewport: { width: 800, height: 800 } });
    ({ view, text, press, tab } = driver(editor));
  });
  afterAll(() => editor?.close());

  test('is reached from the first page, with the verdict for the chosen card and names as text', async () => {
    await editor.runCommand('ROCm Lens: Open Inspector');
    await expect.poll(text).toMatch(/This runs on Radeon RX 7900 XTX[^]*Nothing is built here[^]*no file here names/);
    await press('Try other cards');
    await expect.poll(text).toMatch(/This runs on Radeon RX 7900 XTX[^]*Runs\s+torch 2\.5\.1/);
    expect(await text()).toContain(`${MARKUP}/requirements.txt:2`);
    expect(await view.locator('main img').count()).toBe(0);
  });

  test('trying a card writes nothing, until it is bound', async () => {
    await press(/RX 7900 XTX/);
    await pick('6600');
    await expect.poll(text).toMatch(/Needs settings[^]*What to do[^]*HSA_OVERRIDE_GFX_VERSION=10\.3\.0/);
    expect(settings()).toContain('7900');
    expect(await view.locator('.page').evaluate((page) => page.scrollWidth > page.clientWidth)).toBe(false);
    await press('Use for this workspace');
    await expect.poll(settings).toContain('"gpu": "Radeon RX 6600"');
    await expect.poll(text).toContain('Set in .rocm-lens.json');
  });

  test('follows the files, and recovers from broken settings', async () => {
    const sound = settings();
    fs.writeFileSync(`${folder}/.rocm-lens.json`, sound.replace('Radeon RX 6600', 'RTX 4090'));
    await expect.poll(text).toMatch(/failed[^]*RTX 4090/);
    fs.writeFileSync(`${folder}/${MARKUP}/requirements.txt`, 'torch==2.5.1\n');
    fs.writeFileSync(`${folder}/.rocm-lens.json`, sound);
    await expect.poll(text).toContain('This does not run on Radeon RX 6600');
    fs.writeFileSync(`${folder}/${MARKUP}/requirements.txt`, ROCM_TORCH);
    await expect.poll(text).toContain('Needs settings');
  });

  test('the matrix takes cards, remembers them, and works from the keyboard', async () => {
    await tab('Several cards');
    await press('Add a card…');
    await pick('MI300X');
    await expect.poll(verdicts).toEqual(['Needs settings', 'Runs', 'Needs settings', 'Runs']);
    await Promise.all([editor.page.waitForEvent('load'), editor.runCommand('Developer: Reload Window')]);
    await view.getByRole('columnheader', { name: /MI300X/ }).waitFor();

    await view.getByRole('gridcell').first().click();
    for (const key of ['ArrowDown', 'ArrowRight']) await editor.page.keyboard.press(key);
    await expect.poll(reason).toMatch(/torch 2\.5\.1\S* on MI300X[^]*with code for gfx942/);
    await editor.page.keyboard.press('Delete');
    await expect.poll(verdicts).toEqual(['Needs settings', 'Needs settings']);
    await view.locator('[role=gridcell]:focus').press('Enter');
    await editor.page.locator('.tab.active[data-resource-name="requirements.txt"]').waitFor();
  });
});
