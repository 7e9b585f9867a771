import { afterAll, beforeAll, expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch';
import { describeInEditor, startEditor } from './support/editor';

describeInEditor('the packaged extension', () => {
  const folder = scratchFolder({ 'run.sh': 'export HSA_OVERRIDE_GFX_VERSION=gfx1030\n' });
  let editor;
  beforeAll(async () => {
    editor = await startEditor({ folder });
  });
  afterAll(() => editor?.close());

  test('shows its log', async () => {
    await editor.openFile(`${folder}/run.sh`);
    await editor.goTo(1, 9);
    await editor.setTheme('dark');
    await editor.setTheme('light');
    await editor.runCommand('ROCm Lens: Show Log');
    await expect.poll(() => editor.page.locator('.part.panel select').first().inputValue()).toBe('ROCm Lens');
  });
});
