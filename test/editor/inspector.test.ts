import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { compileKernels, ROCRAND } from '../inspector/fixtures';
import { sample, SAMPLE_TOOLS } from '../support/samples';
import { scratchFolder } from '../support/scratch';
import { buildSysroot } from '../support/sysroot.mjs';
import { describeWithTools } from '../support/tools';
import { describeInEditor, startEditor } from './support/editor';
import { driver } from './support/inspector';

const MARKUP = '<img src=x>';

/** A workspace whose settings name a program, which leaves `ran` beside itself if it is ever started. */
function workspace() {
  const folder = scratchFolder({ '.gitignore': 'build\n', 'bin/llvm-objdump': '#!/bin/sh\n: > "${0%/*}/ran"\n' });
  fs.chmodSync(`${folder}/bin/llvm-objdump`, 0o755);
  fs.mkdirSync(`${folder}/.vscode`);
  fs.writeFileSync(
    `${folder}/.vscode/settings.json`,
    JSON.stringify({ 'rocmLens.objdumpPath': `${folder}/bin/llvm-objdump` }),
  );
  compileKernels(`${folder}/build/kernels.hsaco`, ['plain', MARKUP]);
  return folder;
}

describeWithTools('the inspector', { ...SAMPLE_TOOLS, [ROCRAND]: 'librocrand1' }, () => {
  describeInEditor('in a trusted workspace', () => {
    let folder, editor, view, text, column, press, tab;

    async function inspect(name) {
      await editor.runCommand('ROCm Lens: Show Code Objects');
      await view.getByRole('grid', { name: 'Files with GPU code' }).getByText(name, { exact: true }).click();
    }

    async function answerDialog(path) {
      const input = editor.page.locator('.quick-input-box input');
      await expect.poll(() => input.inputValue()).toMatch(/^\//);
      await input.fill(path);
      await input.press('Enter');
    }

    beforeAll(async () => {
      folder = workspace();
      fs.symlinkSync(ROCRAND, `${folder}/build/librocrand.so`);
      fs.writeFileSync(`${folder}/cut.co`, fs.readFileSync(sample('spill/spill.co')).subarray(0, 900));
      for (const name of ['diff/before.co', 'diff/after.co', 'asan/liblost.so'])
        fs.cpSync(sample(name), `${folder}/build/${name}`);
      // The programs of this install are empty files, so disassembly must go on to the real llvm-objdump.
      const install = { root: '/rocm', version: '6.4.3', without: ['llvm/bin/llvm-objdump'] };
      const sysroot = buildSysroot({ installs: [install] }, scratchFolder());
      const cache = scratchFolder({ 'a1b2/jit_kernel.hsaco': fs.readFileSync(sample('spill/spill.co')) });
      editor = await startEditor({ folder, env: { ROCM_PATH: `${sysroot}/rocm`, TRITON_CACHE_DIR: cache } });
      ({ view, text, column, press, tab } = driver(editor));
    });
    afterAll(() => editor?.close());

    test('opens on a digest of the code objects and the tools in use, and lists the files', async () => {
      await editor.runCommand('ROCm Lens: Open Inspector');
      await expect
        .poll(text)
        .toMatch(/Code objects[^]*no VGPR spills[^]*Device libraries[^]*clang[^]*ocml\.bc ockl\.bc/);
      expect(await text()).not.toContain('MLIR');
      await editor.runCommand('ROCm Lens: Show Code Objects');
      await expect.poll(text).toMatch(/librocrand\.so build\s+gfx803 gfx900:xnack-.* gfx1030\s+7\s/);
    });

    test('shows the 7 objects and 560 kernels of librocrand, and sorts and filters them', async () => {
      await inspect('librocrand.so');
      await expect.poll(text).toMatch(/7 objects[^]*560 kernels/);
      const vgprs = async () => (await column('Kernels', 3)).map(Number);
      const unsorted = await vgprs();
      await press('VGPRs');
      await expect.poll(async () => (await vgprs())[0]).toBeGreaterThan(Math.max(...unsorted));
      const sorted = await vgprs();
      expect(sorted).toEqual(sorted.toSorted((a, b) => b - a));
      expect(sorted.length).toBeLessThan(100);
      await press(/^Spills/);
      await expect.poll(text).toContain('23 of 560 kernels');
    });

    test('exports what is listed', async () => {
      await press('Export CSV');
      await answerDialog(`${folder}/spills.csv`);
      await expect.poll(() => fs.existsSync(`${folder}/spills.csv`)).toBe(true);
      expect(fs.readFileSync(`${folder}/spills.csv`, 'utf8').trim().split('\r\n')).toHaveLength(1 + 23);
    });

    test('reaches the last kernel and its details from the keyboard', async () => {
      await press(/^Spills/);
      await expect.poll(() => view.getByRole('grid').getAttribute('aria-rowcount')).toBe('561');
      await view.getByRole('grid').press('End');
      await view.locator('[aria-rowindex="561"][aria-selected=true]').waitFor();
      await view.getByRole('img', { name: /Waves on each SIMD/ }).waitFor();
      expect(await view.getByRole('table', { name: 'The kernel on each target' }).locator('tbody tr').count()).toBe(7);
    });

    test('comes back as it was after the window is reloaded', async () => {
      await view.getByRole('searchbox', { name: 'Search kernels' }).fill('mtgp32');
      await expect.poll(text).toMatch(/\d+ of 560 kernels/);
      const [count] = (await text()).match(/\d+ of 560 kernels/);
      await Promise.all([editor.page.waitForEvent('load'), editor.runCommand('Developer: Reload Window')]);
      await expect.poll(text).toContain(count);
    });

    test('says on which GPU a file runs', async () => {
      await tab('Will it run?');
      await view.getByRole('combobox', { name: 'GPU' }).selectOption('Radeon RX 6700 XT (gfx1031)');
      await expect.poll(text).toContain('Does not run on Radeon RX 6700 XT');
      await view.getByRole('searchbox').fill('10.3.0');
      await expect.poll(text).toContain('the runtime loads its gfx1030 code');
    });

    test("shows an object's header and raw metadata", async () => {
      await tab('Objects');
      await view.getByRole('gridcell', { name: 'gfx90a:xnack+' }).click();
      await expect.poll(text).toMatch(/e_flags\s+0x73f/);
      await press('Raw metadata');
      await expect.poll(() => editor.page.locator('.view-lines').first().innerText()).toContain('amdhsa.kernels');
    });

    test('opens a .hsaco on its kernels, with markup in a name left as text', async () => {
      await editor.openFile(`${folder}/build/kernels.hsaco`);
      await expect.poll(() => column('Kernels', 1)).toEqual(['plain', MARKUP]);
      await view.getByRole('gridcell', { name: MARKUP }).click();
      await view.getByRole('heading', { name: MARKUP }).waitFor();
      expect(await view.locator('img').count()).toBe(0);
    });

    test('reloads a file that is rebuilt while it is open, and follows the selected kernel', async () => {
      compileKernels(`${folder}/build/kernels.hsaco`, [MARKUP, 'plain']);
      await expect.poll(() => column('Kernels', 1)).toEqual([MARKUP, 'plain']);
      expect(await view.locator('[role=row][aria-selected=true]').innerText()).toContain(MARKUP);
      compileKernels(`${folder}/build/kernels.hsaco`, ['first', 'second', 'third'], 'gfx1100');
      await expect.poll(() => column('Kernels', 1)).toEqual(['first', 'second', 'third']);
      await expect.poll(text).toContain('no longer holds this kernel');
      expect(await text()).not.toContain('gfx90a');
    });

    test('disassembles a kernel and goes to its source, ignoring the program that the workspace names', async () => {
      await view.getByRole('gridcell', { name: 'third' }).dblclick();
      const active = editor.page.locator('.editor-group-container.active');
      await expect.poll(() => active.locator('.view-lines').innerText()).toContain('s_endpgm');
      await editor.runCommand('ROCm Lens: Go to Kernel Source');
      await active.locator('.tab.active[data-resource-name="kernels.hsaco.hip"]').waitFor();
      await editor.page.getByText('Ln 4, Col 1').waitFor();
      expect(fs.existsSync(`${folder}/bin/ran`)).toBe(false);
      await editor.runCommand('View: Close All Editors');
    });

    test('names the damage in a file, and recovers once it is whole', async () => {
      await editor.openFile(`${folder}/cut.co`);
      await expect.poll(() => view.getByRole('alert').innerText()).toMatch(/cut\.co.*cut off/);
      fs.copyFileSync(sample('spill/spill.co'), `${folder}/cut.co`);
      await expect.poll(text).toMatch(/gfx942[^]*\d kernels/);
    });

    test('follows builds in the side bar, and adds the cache of a JIT', async () => {
      await editor.runCommand('ROCm Lens: Add Folder to Code Objects');
      await editor.page.locator('.quick-input-list').getByText('Triton').first().click();
      const tree = editor.page.getByRole('tree', { name: 'Code Objects' });
      await editor.page.locator('.pane-header').first().click(); // Folds the explorer, to make room.
      await expect.poll(() => tree.innerText()).toContain('1 file');
      compileKernels(`${folder}/build/fresh.hsaco`, ['fresh'], 'gfx1201');
      await tree.getByText('fresh.hsaco').click();
      await expect.poll(() => column('Kernels', 1)).toEqual(['fresh']);
      fs.rmSync(`${folder}/build/fresh.hsaco`);
      await expect.poll(() => tree.innerText()).not.toContain('fresh.hsaco');
    });

    test("lists clang's device libraries in order, with the trace", async () => {
      await editor.runCommand('ROCm Lens: Show Device Libraries');
      await view.getByRole('combobox', { name: 'Target' }).selectOption('gfx1100');
      const files = () => view.getByRole('list', { name: 'Files, in link order' }).locator('.code').allInnerTexts();
      await expect.poll(files).toContain('oclc_isa_version_1100.bc');
      expect((await files()).filter((name) => !name.startsWith('oclc')).slice(-2)).toEqual(['ocml.bc', 'ockl.bc']);
      expect(await view.getByRole('table', { name: 'Trace' }).innerText()).toMatch(/chosen\s+ROCM_PATH/);
    });

    test("follows a script's environment as it is typed, and links to the line that sets a path", async () => {
      fs.writeFileSync(`${folder}/env.sh`, '#!/bin/sh\nexport HIP_DEVICE_LIB_PATH=/nowhere\n');
      await view.getByRole('combobox', { name: 'Environment' }).selectOption('env.sh');
      const trace = view.getByRole('table', { name: 'Trace' });
      await trace.getByRole('button', { name: 'env.sh:2' }).first().click();
      await editor.page.getByText('Ln 2, Col 1').waitFor();
      await editor.page.keyboard.press('End');
      await editor.page.keyboard.type('/else');
      await expect.poll(() => trace.innerText()).toContain('/nowhere/else');
      await editor.runCommand('View: Revert and Close Editor');
    });

    test('audits a library whose sanitizer did not reach the device code', async () => {
      await tab('Audit');
      await press('Audit one binary…');
      await editor.page.locator('.quick-input-list').getByText('liblost.so').first().click();
      await expect.poll(() => view.getByRole('article').allInnerTexts()).toEqual([expect.stringContaining('xnack+')]);
    });

    test('compares two builds, regressions first', async () => {
      await tab('Compare');
      for (const name of ['before.co', 'after.co']) {
        await press('Choose…');
        await editor.page.locator('.quick-input-list').getByText(name).first().click();
        await view.getByRole('button', { name, exact: true }).first().waitFor();
      }
      const verdicts = view.getByRole('grid', { name: 'Changes' }).getByRole('img');
      await expect.poll(() => verdicts.first().getAttribute('aria-label')).toBe('regression');
      expect(await text()).toMatch(/VGPRs \d+ → \d+\s+grows/);
    });
  });

  describeInEditor('in an untrusted workspace', () => {
    let editor;
    afterAll(() => editor?.close());

    test('shows kernels and resolution, and runs no program', async () => {
      const folder = workspace();
      editor = await startEditor({ folder, untrusted: true, env: { PATH: `${folder}/bin:${process.env.PATH}` } });
      const { view, text } = driver(editor);
      await editor.runCommand('ROCm Lens: Open Inspector');
      await view.getByRole('button', { name: 'clang' }).waitFor();
      await view.getByText('kernels.hsaco').click();
      await expect.poll(text).toContain('2 kernels');
      await view.getByRole('gridcell', { name: 'plain' }).dblclick();
      await editor.page
        .locator('.notifications-toasts')
        .getByText(/not trusted/)
        .waitFor();
      await expect.poll(text).toMatch(/No spills[^]*The chart needs llvm-objdump.*not trusted/);
      expect(fs.existsSync(`${folder}/bin/ran`)).toBe(false);
    });
  });
});
