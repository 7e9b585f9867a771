import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BUILD_TOOLS } from '../audit/support/toolchain';
import { libraries } from '../rules/support/llvm-builds';
import { sample, SAMPLE_TOOLS } from '../support/samples';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { ask } from './ask';

test('findings and the flag matrix link to lines', async () => {
  const root = scratchFolder();
  const entry = (name, flags) =>
    JSON.stringify({
      directory: root,
      file: `${name}.hip`,
      command: `hipcc --offload-arch=gfx90a:xnack+ ${flags} -c ${name}.hip -o CMakeFiles/lib.dir/${name}.o`,
    });
  const entries = [...['a', 'b', 'c'].map((name) => entry(name, '-fsanitize=address')), entry('dispatch', '')];
  fs.writeFileSync(`${root}/compile_commands.json`, `[\n${entries.join(',\n')}\n]\n`);
  const { findings, matrices } = await ask('audit', { roots: [root] });
  expect(findings).toMatchObject([{ rule: 'device-compile-missing-flag', link: { label: 'compile_commands.json:5' } }]);
  expect(matrices[0].groups).toMatchObject([
    { count: 3, cells: ['present'] },
    { count: 1, cells: ['missing'], examples: [{ label: 'dispatch.hip', line: 5 }] },
  ]);

  fs.writeFileSync(`${root}/.rocm-lens.json`, JSON.stringify({ version: 1, rules: { [findings[0].rule]: 'off' } }));
  expect((await ask('audit', { roots: [root] })).findings).toEqual([]);
});

describeWithTools('a library that holds an LLVM without RTTI', BUILD_TOOLS, () => {
  test('has a finding, and no chain of one link', async () => {
    const built = libraries(
      `g++ -c -fPIC -fno-rtti llvm.cpp -o off.o; ar rc off.a off.o; lib libjit.so pass.cpp off.a -s`,
    );
    expect(await ask('audit', { path: built.at('libjit.so') })).toMatchObject({
      findings: [{ rule: 'llvm-rtti-mismatch' }],
      chains: [],
    });
  });
});

describeWithTools('the Audit view', SAMPLE_TOOLS, () => {
  test('draws only the chain with two copies of LLVM', async () => {
    const { chains } = await ask('audit', { roots: [sample('two-llvms')] });
    expect(chains.map(({ binary }) => binary)).toEqual([sample('two-llvms/clash/libplugin.so')]);
  });

  test('audits one binary outside the workspace', async () => {
    const file = sample('asan/liblost.so');
    expect(await ask('audit', { path: file })).toMatchObject({
      binaries: 1,
      findings: [{ link: { file, label: file } }],
    });
  });
});
