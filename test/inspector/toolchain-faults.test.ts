import fs from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { findSign } from '../../src/core';
import { nodeFileSystem } from '../../src/node/file-system';
import { openProject } from '../../src/node/project';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { ask } from './ask';
import { FAULT_TOOLS, faultyScripts, OCKL, ON_HOST, WRONG_CALL } from './toolchain-faults';

const auditOf = (files, more = {}) => ask('audit', { roots: [scratchFolder(files)], ...more });
const differing = ({ types }) => types.rows.filter(({ differs }) => differs);
const calling = (declared, call) => `declare ${declared}\ndefine void @f() {\n  call ${call}\n  ret void\n}\n`;

test.each([
  ['amdgcn-amd-amdhsa', 'rocm'],
  ['x86_64-pc-linux-gnu', undefined],
])('a lone .ll file for %s is a sign of %s', (triple, kind) => {
  const root = scratchFolder({ 'k.ll': `target triple = "${triple}"\n` });
  expect(findSign(nodeFileSystem, openProject(root))?.kind).toBe(kind);
});

test('saving a script or a .ll file runs the audit again, and saving notes does not', async () => {
  for (const path of ['/w/run.sh', '/w/k.ll', '/w/.rocm-lens.json'])
    expect(await ask('changesIn', { paths: [path] })).toContain('buildChanged');
  expect(await ask('changesIn', { paths: ['/w/notes.md'] })).not.toContain('buildChanged');
});

test('the audit leaves out the faults of settings', async () => {
  const files = { 'run.sh': 'export HSA_OVERRIDE_GFX_VERSION=10.3\npython train.py\n' };
  const root = scratchFolder(files);
  expect(openProject(root).findings(`${root}/run.sh`)).not.toEqual([]);
  expect((await auditOf(files)).findings).toEqual([]);
});

test('without libraries, a call stands beside its own declaration', async () => {
  const { findings } = await auditOf({
    '.rocm-lens.json': JSON.stringify({ version: 1, machines: [{ profile: 'none' }] }),
    'k.ll': calling('float @__ocml_sin_f32(float)', 'float @__ocml_sin_f32(double 1.0)'),
  });
  expect(findings.map(differing)).toMatchObject([[{ part: 'Parameter 1', written: 'double', expected: 'float' }]]);
  expect(findings[0].types).toEqual({ kind: 'call', rows: expect.any(Array) });
});

describeWithTools('the evidence for a fault that needs no build', FAULT_TOOLS, () => {
  let root, report;
  const found = (rule) => report.findings.find((finding) => finding.rule === rule);
  beforeAll(async () => {
    root = faultyScripts();
    report = await ask('audit', { roots: [root] });
  });

  test('a built-in ROCm path has its library and trace', () => {
    const { link, toolchain } = found('built-in-rocm-path');
    expect(link.label).toBe('fly/run.sh:3');
    expect(toolchain).toMatchObject({ root: '/build/wheel', rootBuiltInto: expect.stringMatching(/CAPI\.so$/) });
    expect(toolchain.trace.at(-1)).toMatchObject({ outcome: 'rejected', path: '/build/wheel/llvm/bin/ld.lld' });
  });

  test("Device libraries takes FlyDSL from the script's Python environment", async () => {
    const flydsl = async (environment) =>
      (await ask('libraries', { roots: [root], environment })).consumers.find(({ consumer }) => consumer === 'flydsl');
    expect(await flydsl('fly/run.sh')).toMatchObject({ installed: true, root: '/build/wheel' });
    expect((await flydsl('own')).root).not.toBe('/build/wheel');
  });

  test.each([
    ['llvm-rtti-mismatch', /LLVMConfig\.cmake:3$/],
    ['llvm-version-mismatch', /LLVMConfig\.cmake:2$/],
  ])('%s links to the line of the LLVM', (rule, line) => {
    expect(found(rule).evidence[0].link.label).toMatch(line);
  });

  test('a compile that a script leaves out has its matrix', () => {
    expect(report.matrices).toMatchObject([
      {
        source: 'loop/loop.sh',
        groups: [
          { count: 2, cells: ['present'] },
          { cells: ['missing'], examples: [{ label: 'router.hip', line: 4 }] },
        ],
      },
    ]);
  });

  test("mixed releases show each command's own compiler and bitcode, once for equal commands", async () => {
    const command = fs.readFileSync(`${root}/maths/headers.sh`, 'utf8');
    const bare = 'clang++-22 --offload-arch=gfx90a -nogpulib tail.hip\n';
    const files = { ...ON_HOST, 'a.sh': bare + command + command, 'tail.hip': '#include <hip/hip_runtime.h>\n' };
    const shown = (await auditOf(files)).findings.map(({ link, repeats, toolchain }) => ({
      lines: [link, ...repeats].map(({ line }) => line),
      parts: [toolchain.llvmMajor, toolchain.headers.folder, toolchain.libraries.some(({ path }) => path === OCKL)],
    }));
    expect(shown).toEqual([
      { lines: [1], parts: [22, '/usr/include', false] },
      { lines: [2, 3], parts: [22, '/usr/include', true] },
    ]);
  });

  test('a wrong declaration stands beside the definition', () => {
    const finding = found('library-signature-mismatch');
    expect(finding.types).toMatchObject({ kind: 'declaration', library: OCKL, rows: { length: 4 } });
    expect(differing(finding)).toMatchObject([{ part: 'Result', written: 'i64', expected: 'void' }]);
  });

  test.each([
    ['()', { part: 'Parameter 1', expected: 'float' }],
    ['(float 1.0, i32 2)', { part: 'Parameter 2', written: 'i32' }],
  ])('a call with %s marks the parameter that one side lacks', async (given, row) => {
    const text = calling('float @__ocml_sin_f32(float)', `float @__ocml_sin_f32${given}`);
    const { findings } = await auditOf({ ...ON_HOST, 'k.ll': text });
    expect(findings.map(differing)).toEqual([[{ ...row, differs: true }]]);
  });

  test('with no machine bound, it holds for this machine and says so', async () => {
    expect((await auditOf({ 'k.ll': WRONG_CALL })).findings).toMatchObject([
      { severity: 'info', message: expect.stringMatching(/^If this runs on this machine/), types: { library: OCKL } },
    ]);
  });

  test('an audit of one folder leaves out the others', async () => {
    const { findings } = await ask('audit', { roots: [root], path: `${root}/pass` });
    expect(findings.map(({ rule }) => rule)).toEqual(['llvm-version-mismatch']);
  });

  test('unsaved text moves no link', async () => {
    const unsaved = { [`${root}/signal.ll`]: `; ${'a long comment '.repeat(9)}\n${WRONG_CALL}` };
    const { findings } = await ask('audit', { roots: [root], unsaved });
    expect(findings.find(({ types }) => types).link.label).toBe('signal.ll:3');
  });
});
