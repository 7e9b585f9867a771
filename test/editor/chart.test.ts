import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { compileKernels } from '../inspector/fixtures';
import { compileSpilling, countedObjdump, lineWith, SPILLING_TOOLS } from '../inspector/spilling-kernels';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { describeInEditor, startEditor } from './support/editor';
import { driver } from './support/inspector';

const ROWS = 30;

/** The setting has machine scope, and code-server keeps those apart from the user's. */
function setObjdump(home, objdump) {
  fs.mkdirSync(`${home}/data/Machine`, { recursive: true });
  fs.writeFileSync(`${home}/data/Machine/settings.json`, JSON.stringify({ 'rocmLens.objdumpPath': objdump }));
}

describeWithTools('the chart of register pressure', SPILLING_TOOLS, () => {
  describeInEditor('in the editor', () => {
    let folder, editor, view, text, press, runs;
    const refused = [];
    const chart = () => view.getByRole('slider', { name: 'Live registers along the kernel' });
    const readOut = () => view.locator('.chart figcaption').innerText();
    const groupOf = (name) =>
      editor.page.locator('.editor-group-container', {
        has: editor.page.locator(`.tab[data-resource-name$="${name}"]`),
      });
    const lineIn = (name) => groupOf(name).locator('.active-line-number').innerText().then(Number);
    const instructionInListing = () =>
      groupOf('.amdgpu-disasm').evaluate((group) => {
        const { top } = group.querySelector('.active-line-number')?.parentElement.style ?? {};
        const line = [...group.querySelectorAll('.view-lines > .view-line')].find(({ style }) => style.top === top);
        return line?.textContent.replace(/\s+/g, ' ');
      });
    async function instructionInReadOut() {
      await expect.poll(readOut).toMatch(/0x\w+ +\w/);
      return /0x\w+ +(.*)/.exec(await readOut())[1];
    }

    beforeAll(async () => {
      folder = scratchFolder();
      compileSpilling(`${folder}/blur.hsaco`);
      compileKernels(
        `${folder}/many.hsaco`,
        Array.from({ length: ROWS }, (_, row) => `row${row}`),
      );
      const counted = countedObjdump();
      runs = counted.runs;
      editor = await startEditor({ folder, prepare: ({ home }) => setObjdump(home, counted.objdump) });
      editor.page.on('console', (line) => /Content Security Policy/.test(line.text()) && refused.push(line.text()));
      ({ view, text, press } = driver(editor));
    });
    afterAll(() => editor?.close());

    test('holding an arrow key in the table analyses the kernel that it ends on, and not each row', async () => {
      await editor.openFile(`${folder}/many.hsaco`);
      await view.getByRole('gridcell', { name: 'row0' }).waitFor();
      await view.getByRole('grid').evaluate(async (grid, rows) => {
        const { KeyboardEvent } = grid.ownerDocument.defaultView;
        for (let row = 0; row < rows; row++) {
          grid.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown' }));
          await new Promise((resolve) => setTimeout(resolve, 60));
        }
      }, ROWS);
      await expect.poll(text).toContain(`Peak at many.hsaco.hip:${ROWS + 1} `);
      expect(runs()).toBeGreaterThan(0);
      expect(runs()).toBeLessThan(ROWS / 5);
    });

    test('the cause and its cure come first, then the chart and the tables', async () => {
      await editor.runCommand('View: Close All Editors');
      await editor.openFile(`${folder}/blur.hsaco`);
      await view.getByRole('gridcell', { name: 'blur' }).click();
      await press('Enlarge kernel details');
      await expect
        .poll(text)
        .toMatch(
          /It spills[^]*Cure: .*__launch_bounds__[^]*budget 128[^]*Hottest lines[^]*Hottest loops[^]*vector\sALU/,
        );
    });

    test('a click on a spill shows that instruction and its line, beside the chart', async () => {
      const { x, y } = await view.locator('.lane.store .marks').boundingBox();
      await editor.page.mouse.move(x + 1, y + 5);
      await expect.poll(readOut).toContain('· spill');
      const [instruction, [, line]] = [await instructionInReadOut(), /^blur\.hip:(\d+)/.exec(await readOut())];
      expect(instruction).toMatch(/^buffer_store/);
      await editor.page.mouse.click(x + 1, y + 5);
      await expect.poll(instructionInListing).toContain(instruction);
      await expect.poll(() => lineIn('blur.hip')).toBe(Number(line));
      expect(await chart().isVisible()).toBe(true);
      expect(await view.getByRole('complementary').evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
    });

    test('the keys zoom and go to an instruction, and a row goes to its line, in the same three groups', async () => {
      await editor.page.mouse.move(0, 0);
      for (const key of ['End', '+', 'Shift+N']) await chart().press(key);
      await expect.poll(text).toMatch(/\d+–\d+ of \d+/);
      await expect.poll(readOut).toMatch(/· reload[^]*buffer_load/);
      const instruction = await instructionInReadOut();
      await chart().press('Enter');
      await expect.poll(instructionInListing).toContain(instruction);
      await view.getByRole('table', { name: 'Hottest lines' }).getByRole('button').first().press('Enter');
      await expect.poll(() => lineIn('blur.hip')).toBe(lineWith('(k + 1) % TILE'));
      await view.getByRole('table', { name: 'Hottest loops' }).getByRole('button').last().click();
      await expect.poll(() => lineIn('blur.hip')).toBe(lineWith('inner loop'));
      expect(await editor.page.locator('.editor-group-container').count()).toBe(3);
    });

    test('it follows a rebuild, and says that the line tables are gone', async () => {
      compileSpilling(`${folder}/blur.hsaco`, { tile: 30, flags: [] });
      await expect.poll(text).toMatch(/No spills[^]*Peak at 0x[^]*no line tables[^]*Hottest loops/);
      expect(await text()).not.toMatch(/Hottest lines|Cure/);
      expect(refused).toEqual([]);
    });

    test('it follows the setting, and without llvm-objdump the rest is still there', async () => {
      setObjdump(editor.home, '/no/objdump');
      await expect.poll(text).toMatch(/No spills[^]*\/no\/objdump, which is not a program[^]*waves per SIMD/);
      expect(await chart().count()).toBe(0);
    });
  });
});
