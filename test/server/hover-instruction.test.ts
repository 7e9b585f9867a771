import { expect, test } from 'vitest';
import { askAt, serve } from './support/serve';

test('an instruction has a hover in AMDGPU assembly, and in no other', async () => {
  const client = await serve({}, { settings: { diagnostics: { scope: 'openFiles' } } });
  const head = '\t.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"\r\n';
  const { contents, range } = await askAt(client, 'hover', 'k.S', `${head}loop: s_wait‸cnt 0x3f7 ; loads\r\n`);
  expect(contents.value).toMatch(/`vmcnt\(0\)`: until all vector memory loads are done/);
  expect(range).toEqual({ start: { line: 1, character: 6 }, end: { line: 1, character: 15 } });
  expect((await askAt(client, 'hover', 'k.s', head.replace('gfx', 'gf‸x'))).contents.value).toContain('RDNA 3');
  expect(await askAt(client, 'hover', 'x86.s', '\t.text\n\tmov‸l %eax, %ebx\n')).toBeNull();
});
