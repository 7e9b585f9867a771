import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BARE, CLANG, compile, HEAVY_BODY, lineWith, PRELUDE, TOOLS } from '../hip-source/support/hip';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { describeInEditor, startEditor } from './support/editor';

const SOURCE = `template <int N>
__global__ void heavy(float* out, const float* in, int n) ${HEAVY_BODY}
template __global__ void heavy<4>(float*, const float*, int);
template __global__ void heavy<90>(float*, const float*, int);

__global__ void light(float* p) { *p = 1; }
`;
const HOT_LINE = lineWith(SOURCE, 'acc[k] * x');

describeInEditor('HIP source', () =>
  describeWithTools('with clang', TOOLS, () => {
    let folder, editor, page;
    const lenses = async () =>
      (await page.locator('.codelens-decoration:visible').allInnerTexts()).join('\n').replaceAll('\u00a0', ' ');
    const clickLens = (text) =>
      page.locator('.codelens-decoration a:visible').filter({ hasText: text }).first().click();
    const toast = (text) => page.locator('.notifications-toasts .notification-list-item').filter({ hasText: text });
    const dialog = () => page.locator('.monaco-dialog-box');
    /** The text of each line that has a mark after it. */
    const marked = () =>
      page
        .locator('.view-line')
        .evaluateAll((lines) =>
          lines
            .filter((line) =>
              [...line.querySelectorAll('span')].some((span) =>
                /spill|reload/.test(getComputedStyle(span, '::after').content),
              ),
            )
            .map((line) => line.textContent.replaceAll('\u00a0', ' ').trim()),
        );

    beforeAll(async () => {
      folder = scratchFolder({
        'tile.hip': SOURCE,
        'prelude.h': PRELUDE,
        'build/flags.rsp': '--offload-arch=gfx906 --offload-arch=gfx1100',
      });
      const command = `ccache ${CLANG} ${BARE.join(' ')} @build/flags.rsp -MD -o build/tile.o -c tile.hip`;
      fs.writeFileSync(
        `${folder}/build/compile_commands.json`,
        JSON.stringify([{ directory: folder, file: 'tile.hip', command }]),
      );
      editor = await startEditor({ folder, untrusted: true, settings: { 'files.autoSave': 'off' } });
      page = editor.page;
      await editor.openFile(`${folder}/tile.hip`);
    });
    afterAll(() => editor?.close());

    test('.hip is C++, and its lenses follow a build', async () => {
      await page.locator('.statusbar-item').getByText('C++', { exact: true }).waitFor();
      await expect.poll(lenses).toBe('Analyze kernels\nAnalyze kernels');
      compile(folder, 'tile.hip', 'build/tile.co', '-gline-tables-only', '--offload-arch=gfx906,gfx1100');
      await expect
        .poll(lenses)
        .toMatch(/gfx906 \(worst of 2\): 64 VGPRs, \d+ spills, occupancy 4\/10.*gfx1100: \d+ VGPRs, no spills/s);
    });

    test('nothing is run until the workspace is trusted', async () => {
      await clickLens(/Analyze/);
      await toast('not trusted').getByRole('button', { name: 'Manage Workspace Trust' }).waitFor();
      expect([await marked(), await dialog().count()]).toEqual([[], 0]);
      await toast('not trusted').getByRole('button', { name: 'Manage Workspace Trust' }).click();
      await page.getByRole('button', { name: 'Trust', exact: true }).click();
      await page.getByText('You trust this folder').waitFor();
      await page.keyboard.press('Escape');
      await editor.openFile(`${folder}/tile.hip`);
    });

    test('a spilling line is marked, and tells the cause and the cure', async () => {
      await expect.poll(marked).toContainEqual(expect.stringContaining('acc[k] * x'));
      expect(await editor.hover(HOT_LINE, 10, /Cause/)).toMatch(
        /spills.*in a loop[^]*budget is 64 VGPRs[^]*__launch_bounds__/,
      );
      await page.locator('.monaco-hover:not(.hidden)').getByText('Show the instructions').click();
      await page
        .locator('.view-line')
        .filter({ hasText: /buffer_(store|load)_dword/ })
        .first()
        .waitFor();
      await editor.runCommand('View: Close Editor');
    });

    test('after an edit the marks stay on their lines, and the lens says so', async () => {
      await editor.openFile(`${folder}/tile.hip`);
      await expect.poll(marked).toContainEqual(expect.stringContaining('acc[k] * x'));
      const before = await marked();
      await editor.goTo(1);
      await page.keyboard.insertText('// one\n// two\n');
      await expect.poll(lenses).toContain('Edited since the build');
      expect(await marked()).toEqual(before);
      await editor.goTo(HOT_LINE + 2, 5);
      await page.keyboard.type(' ');
      await expect.poll(marked).toEqual(before.filter((line) => !line.includes('acc[k] * x')));
      await page.keyboard.press('Control+s');
      await expect.poll(lenses).toContain('Build is older than the source');
    });

    test('analyzing shows the command first, and asks again only when it changes', async () => {
      await clickLens(/analyze/);
      expect(await dialog().innerText()).toMatch(/clang\+\+ .*--offload-arch=gfx1100 tile.hip -c --cuda-device-only/);
      await dialog().getByRole('button', { name: 'Run' }).click();
      await toast(/3 kernels for gfx\d+ and gfx\d+. VGPR spills in heavy<90>/).waitFor();
      await expect.poll(lenses).not.toContain('older');
      await expect.poll(marked).toContainEqual(expect.stringContaining('acc[k] * x'));

      await editor.goTo(4, '__global__ void '.length + 1);
      await page.keyboard.insertText('__launch_bounds__(256) ');
      await editor.runCommand('ROCm Lens: Analyze Kernels in This File');
      await toast(/Since the last time, heavy<90>.*VGPR spills \d+ → 0/).waitFor();
      await expect.poll(marked).toEqual([]);

      fs.appendFileSync(`${folder}/build/flags.rsp`, ` -Dout=3 ${'-I/a/long/folder '.repeat(60)}`);
      await clickLens(/Analyze/);
      await page.locator('.view-line').getByText('-Dout=3').waitFor();
      await toast('Run the command').getByRole('button', { name: 'Run' }).click();
    });

    test('a failed compile shows its errors, and nothing is left in the workspace', async () => {
      await toast(/tile.hip did not compile.*tile.hip:4/).waitFor();
      await expect
        .poll(() => editor.problems())
        .toContainEqual(expect.objectContaining({ file: 'tile.hip', message: expect.stringContaining('expected') }));
      expect(fs.readdirSync(`${folder}/build`)).toEqual(['compile_commands.json', 'flags.rsp', 'tile.co']);
    });

    test('a lens opens its kernel in the inspector', async () => {
      await editor.goTo(1);
      // A lens that was out of sight keeps a dead command until the editor has drawn it again.
      await expect
        .poll(
          async () => {
            const isOpen = await page.getByRole('tab', { name: 'ROCm Inspector' }).isVisible();
            if (!isOpen) await clickLens(/worst of 2/);
            return isOpen;
          },
          { interval: 2000 },
        )
        .toBe(true);
      await editor.webview().getByRole('heading', { name: 'heavy', exact: true }).waitFor();
      expect(await editor.webview().locator('[role=row][aria-selected=true]').first().innerText()).toMatch(
        /heavy<90>[^]*gfx906/,
      );
    });
  }),
);
