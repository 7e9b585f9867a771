import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { compileSpillingKernels } from '../assembly/kernels';
import { ask } from '../inspector/ask';
import { scratchFolder } from '../support/scratch';
import { describeInEditor, startEditor } from './support/editor';
import { driver } from './support/inspector';

describeInEditor('the disassembly', () => {
  let editor, page, folder, file, listing, lines;
  const group = (index) => page.locator('.editor-group-container').nth(index);
  const cursorLine = async () => Number(/Ln (\d+)/.exec(await page.locator('.statusbar').innerText())?.[1]) - 1;
  const lineOf = (pattern) => lines.findIndex((line) => pattern.test(line));
  const drawn = async (index) =>
    (await group(index).locator('.view-lines').first().innerText()).replaceAll('\u00a0', ' ');

  const boxed = () =>
    group(0)
      .locator('.view-overlays [class*=TextEditorDecorationType]')
      .evaluateAll((parts) => parts.filter((part) => part.clientTop > 0).length);

  /** The text of the lines whose whole width has a background. */
  const highlighted = (index) =>
    group(index).evaluate((root) => {
      const isPainted = (part) =>
        root.ownerDocument.defaultView.getComputedStyle(part).backgroundColor !== 'rgba(0, 0, 0, 0)';
      const parts = [...root.querySelectorAll('.view-overlays [class*=TextEditorDecorationType]')];
      const tops = parts.filter(isPainted).map((part) => part.parentElement.style.top);
      const rows = [...root.querySelectorAll('.view-lines > .view-line')].filter((row) => tops.includes(row.style.top));
      return rows.map((row) => row.textContent.replaceAll('\u00a0', ' ')).join('\n');
    });

  beforeAll(async () => {
    const head = '.amdhsa_kernel k\r\n.end_amdhsa_kernel\r\n';
    folder = scratchFolder();
    fs.writeFileSync(`${folder}/hand.S`, `${head}k: v_fmac_f32 v[acc+1], v1, v2 ; sum\r\n`);
    file = compileSpillingKernels(folder);
    listing = await ask('disassembly', { file, target: 'gfx1100', name: 'blur' });
    lines = listing.text.split('\n');
    // As if another extension had claimed the files.
    editor = await startEditor({ folder, settings: { 'files.associations': { '*.S': 'ini' } } });
    ({ page } = editor);
  });
  afterAll(() => editor?.close());

  test('explains an instruction of an assembly file, whatever its language', async () => {
    await editor.openFile(`${folder}/hand.S`);
    expect(await editor.hover(3, 6, /Fused/)).toContain('Writes: v[acc+1]');
    await page.keyboard.press('Escape');
  });

  test('starts with the cause, which leads to a marked spill', async () => {
    await editor.openFile(`${folder}/blur.hsaco`);
    await driver(editor).view.getByRole('gridcell', { name: 'blur' }).first().dblclick();
    await expect.poll(() => drawn(0)).toMatch(/Cause: It spills[^]*Cure: /);
    const link = listing.links.at(-1);
    await editor.goTo(link.line + 1, link.start + 2);
    await editor.runCommand('Open Link');
    await expect.poll(cursorLine).toBe(link.to);
    await expect.poll(() => drawn(0)).toMatch(/\d+v +\d+s +reload +scratch_load/);
    await expect
      .poll(() => group(0).locator('.view-overlays [class*=TextEditorDecorationType]').count())
      .toBeGreaterThan(0);
  });

  test('explains a wait, and lists the writes of a register apart from its reads', async () => {
    const wait = lineOf(/s_waitcnt vmcnt\(0\)/);
    expect(await editor.hover(wait + 1, lines[wait].indexOf('s_wait') + 2, /Waits/)).toContain(
      'all vector memory loads',
    );
    await page.keyboard.press('Escape');
    const root = lineOf(/v_sqrt_f32/);
    const hover = await editor.hover(root + 1, lines[root].search(/ v\d/) + 2, /in this kernel/);
    await expect.poll(() => group(0).locator('.wordHighlightStrong').count()).toBeGreaterThan(0);
    await expect.poll(() => group(0).locator('.wordHighlight').count()).toBeGreaterThan(0);
    await expect.poll(boxed).toBeGreaterThan(0);
    const [link, writes] = /(\d+) writes?/.exec(hover);
    await page.locator('.monaco-hover:not(.hidden)').getByText(link).click();
    await expect.poll(() => page.locator('.peekview-title').innerText()).toContain(`(${writes})`);
    await page.keyboard.press('Escape');
  });

  test("goes to a branch's target, and folds and outlines the loops", async () => {
    const branch = listing.instructions.find(({ line, to }) => to < line);
    await editor.goTo(branch.line + 1, branch.column + 2);
    await page.keyboard.press('F12');
    await expect.poll(cursorLine).toBe(branch.to);
    await editor.runCommand('Go to Symbol in Editor...');
    await expect
      .poll(() => page.locator('.quick-input-list').innerText())
      .toMatch(/blur[^]*Loop 1 at blur\.hip[^]*Loop 2/);
    await page.keyboard.press('Escape');
    await editor.runCommand('Fold All Regions');
    await editor.goTo(listing.loops[0].first + 1);
    await expect.poll(() => drawn(0)).not.toContain('v_sqrt_f32');
    expect(await drawn(0)).toContain('// Loop 1 at');
    await editor.runCommand('Unfold All');
  });

  test('highlights source and instructions together, from either', async () => {
    await editor.goTo(lineOf(/global_load/) + 1);
    await editor.runCommand('ROCm Lens: Go to Kernel Source');
    await group(1).locator('.tab.active[data-resource-name="blur.hip"]').waitFor();
    await editor.goTo(11);
    await expect.poll(() => highlighted(0)).toContain('global_store_b32');
    await editor.runCommand('View: Focus First Editor Group');
    await editor.goTo(lineOf(/v_sqrt_f32/) + 1);
    await expect.poll(() => highlighted(1)).toContain('root(in[');
    expect(await highlighted(1)).not.toContain('out[row]');
  });

  test('says why when the binary is gone, wherever it was scrolled to, and comes back with it', async () => {
    await editor.goTo(lines.length - 1);
    const whole = fs.readFileSync(file);
    fs.writeFileSync(file, '');
    await expect.poll(() => drawn(0)).toContain('the file is empty');
    fs.writeFileSync(file, whole);
    await expect.poll(() => drawn(0)).toMatch(/VGPRs|s_load/);
  });
});
