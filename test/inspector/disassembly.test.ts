import fs from 'node:fs';
import { createRequire } from 'node:module';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { expect, test } from 'vitest';
import source from '../../syntaxes/amdgpu-disassembly.tmLanguage.json';
import { scratchFolder } from '../support/scratch';
import { describeWithTools, LLVM_BIN } from '../support/tools';
import { ask, kernelsOf } from './ask';
import { compileKernels, ROCRAND } from './fixtures';

await oniguruma.loadWASM(fs.readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')));
const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => source });
const grammar = await registry.loadGrammar(source.scopeName);

/** [text, its innermost scope without the language], with no scope for plain text. */
function tokensOf(line) {
  return grammar
    .tokenizeLine(line, null)
    .tokens.map(({ startIndex, endIndex, scopes }) => [
      line.slice(startIndex, endIndex),
      scopes.slice(1).at(-1)?.replace('.amdgpu-disassembly', ''),
    ]);
}

test.each([
  ['\tglobal_load_dword v1, v[2:3], off offset:16', 'global_load_dword', 'support.function.memory'],
  ['\tglobal_load_dword v1, v[2:3], off offset:16', 'v[2:3]', 'variable.other.vector-register'],
  ['\tglobal_load_dword v1, v[2:3], off offset:16', 'offset', 'entity.other.attribute-name'],
  ['\ts_and_b32 s4, s4, 0xffff // 000000001608: 8604FF04', 's4', 'support.type.scalar-register'],
  ['\ts_and_b32 s4, s4, 0xffff // 000000001608: 8604FF04', '// 000000001608: 8604FF04', 'comment.line'],
  ['\tv_dual_mov_b32 v0, 0 :: v_dual_add_f32 v1, 1.0, v2', 'v_dual_add_f32', 'storage.type.instruction'],
  ['\ts_cbranch_execz L0', 's_cbranch_execz', 'keyword.control'],
  ['\ts_cbranch_execz L0', 'L0', 'entity.name.function.label'],
  ['  12v   7s  reload scratch_load_b32 v1, off, off', '  12v   7s', 'comment.other.live-registers'],
  ['  12v   7s  reload scratch_load_b32 v1, off, off', 'reload', 'markup.deleted.mark'],
  ['  12v   7s  reload scratch_load_b32 v1, off, off', 'scratch_load_b32', 'support.function.memory'],
  ['  12v   7s       s_branch label_0153', 'label_0153', 'entity.name.function.label'],
  ['  12v   7s       s_mov_b32 flat_scratch_lo, s0', 'flat_scratch_lo', 'variable.language'],
  ['// Cure: Declare the kernel', 'Cure', 'keyword.control'],
  ['0000000000001600 <_Z5saxpyPf>:', '<_Z5saxpyPf>', 'entity.name.function'],
])('in %j, %j is %s', (line, text, scope) => {
  expect(tokensOf(line)).toContainEqual([text, scope]);
});

const objdump = `${LLVM_BIN}/llvm-objdump`;
const TOOLS = {
  [objdump]: 'llvm-22',
  [`${LLVM_BIN}/clang`]: 'clang-22',
  [`${LLVM_BIN}/ld.lld`]: 'lld-22',
  [ROCRAND]: 'librocrand1',
};

describeWithTools('disassembly', TOOLS, () => {
  test.each([0, 1, 6])('the grammar knows every mnemonic of a kernel in object %i of librocrand', async (object) => {
    const objects = await ask('objects', { file: ROCRAND });
    const { rows } = await kernelsOf(ROCRAND, { object: objects[object].id });
    const { text } = await ask('disassembly', { file: ROCRAND, ...rows[20].id, objdump });
    const instructions = text.split('\n').filter((line) => /^ *\d+v /.test(line));
    const scopeOfMnemonic = (line) => tokensOf(line).find(([word]) => word.includes('_'))[1];
    expect(instructions.length).toBeGreaterThan(50);
    expect(instructions.filter((line) => !/^(storage|keyword|support\.function)/.test(scopeOfMnemonic(line)))).toEqual(
      [],
    );
  });

  test('holds one kernel, with its source lines', async () => {
    const file = compileKernels(`${scratchFolder()}/k.hsaco`, ['first', 'second']);
    const { text, sources } = await ask('disassembly', { file, target: 'gfx90a', name: 'second', objdump });
    expect(text.match(/s_endpgm/g)).toHaveLength(1);
    expect(sources.at(-1)).toMatchObject({ file: `${file}.hip`, sourceLine: 3 });
  });

  test('names a configured program that is missing, and where to get one', async () => {
    const request = ask('disassembly', { file: ROCRAND, target: 'gfx90a', name: 'k', objdump: '/no/llvm-objdump' });
    await expect(request).rejects.toThrow(/\/no\/llvm-objdump.*comes with ROCm/);
  });
});
