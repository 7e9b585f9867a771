import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { FAULT_TOOLS, faultyWorkspace, WRONG_CALL } from '../inspector/toolchain-faults';
import { describeWithTools } from '../support/tools';
import { describeInEditor, startEditor } from './support/editor';
import { driver } from './support/inspector';

describeWithTools('the faults of toolchains', FAULT_TOOLS, () => {
  describeInEditor('in one workspace', () => {
    let folder, editor, view, text, column, press, tab;
    const finding = (rule) => view.getByRole('article').filter({ hasText: rule });

    beforeAll(async () => {
      folder = faultyWorkspace();
      // The Problems view draws only the rows in sight.
      editor = await startEditor({ folder, viewport: { width: 900, height: 1200 } });
      ({ view, text, column, press, tab } = driver(editor));
    });
    afterAll(() => editor?.close());

    test('each is a diagnostic', async () => {
      await editor.problems();
      await editor.runCommand('View: Toggle Maximized Panel');
      await expect
        .poll(async () => (await editor.problems()).map(({ file, rule }) => `${file} ${rule}`).sort())
        .toEqual([
          'CMakeLists.txt device-compile-missing-flag',
          'CMakeLists.txt visibility-breaks-device-link',
          'headers.sh mismatched-toolchain',
          'headers.sh mismatched-toolchain',
          'libslow.so kernel-lacks-preload',
          'loop.sh device-compile-missing-flag',
          'rtti.sh llvm-rtti-mismatch',
          'run.sh built-in-rocm-path',
          'signal.ll library-signature-mismatch',
          'version.sh llvm-version-mismatch',
        ]);
      await editor.page.keyboard.press('Control+J');
    });

    test('a .ll file has the real signature in its hover and completion', async () => {
      await editor.openFile(`${folder}/signal.ll`);
      expect(await editor.hover(3, 20, /Defined in/)).toMatch(/^void @__ockl_hsa_signal_store\(i64, i64, i32\)$/m);
      await editor.goTo(4);
      await editor.page.keyboard.type('declare float @__ocml_erfc_');
      await expect.poll(() => editor.page.locator('.suggest-widget').innerText()).toMatch(/_f32\s+float \(float\)/);
      await editor.runCommand('View: Revert and Close Editor');
    });

    test('each has its evidence in the Audit view', async () => {
      await editor.runCommand('ROCm Lens: Audit Build');
      await finding('built-in-rocm-path').getByText('Each place that FlyDSL tries').click();
      for (const [rule, evidence] of [
        ['built-in-rocm-path', /Built-in ROCm path\s+\/build\/wheel\s+Read from\s+\S+CAPI\.so[^]*rejected.*ld\.lld/s],
        ['llvm-rtti-mismatch', /LLVMConfig\.cmake:3\s+LLVM_ENABLE_RTTI is 'OFF'/],
        ['llvm-version-mismatch', /LLVMConfig\.cmake:2\s+LLVM_PACKAGE_VERSION is '17\.0\.6'/],
        ['library-signature-mismatch', /Declared as\s+Defined in ockl\.bc as\s+Result\s+i64\s+void/],
        ['visibility-breaks-device-link', /stages\.hip\.o\s+It has R_AMDGPU_REL32_LO/],
        ['mismatched-toolchain', /HIP headers\s+HIP \d[^]*Compiler\s+LLVM 22[^]*Bitcode\s+Written by LLVM \d/],
      ])
        await expect.poll(() => finding(rule).first().innerText()).toMatch(evidence);
      const leftOut = view.locator('tr', { has: view.getByRole('img', { name: 'missing' }) }).getByRole('button');
      expect(new Set(await leftOut.allInnerTexts())).toEqual(new Set(['entry.hip', 'router', 'router.hip']));
    });

    test('a finding goes when its file is mended', async () => {
      fs.writeFileSync(`${folder}/signal.ll`, WRONG_CALL.replace('%old = ', '').replaceAll('i64 @', 'void @'));
      await finding('library-signature-mismatch').waitFor({ state: 'detached' });
    });

    test('a kernel of the table leads to that kernel', async () => {
      await press(/^router$/);
      await expect.poll(() => column('Kernels', 1)).toEqual(['router']);
    });

    test("Device libraries has the built-in path of the script's FlyDSL", async () => {
      await tab('Device libraries');
      await view.getByRole('combobox', { name: 'Environment' }).selectOption('fly/run.sh');
      await view.getByRole('table', { name: 'What each tool finds' }).getByRole('button', { name: 'FlyDSL' }).click();
      await expect.poll(text).toMatch(/Built-in ROCm path\s+\/build\/wheel/);
    });
  });
});
