import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { demangle } from '../../src/core/binary/demangle';
import { findDisassembler } from '../../src/core/binary/disassemble';
import { findObjdump } from '../../src/core/binary/objdump';
import { nodeFileSystem } from '../../src/node/file-system';
import { nodeProcessRunner } from '../../src/node/process-runner';
import { sample, SAMPLE_TOOLS } from '../support/samples';
import { scratchFolder } from '../support/scratch';
import { describeWithTools, LLVM_BIN } from '../support/tools';
import { compileHip, llvm, withBinary } from './support';

test.each([
  ['_Z5saxpyfPKfPf', 'saxpy(float, float const*, float*)'],
  ['_ZN4demo4fillIiEEvPT_S1_', 'demo::fill<int>(int*, int)'],
  ['_Z2rqIiQgtstT_Li2EEvPS0_', 'rq<…>(…)'],
  ['_ZN2ck12_GLOBAL__N_12auITnDaLi3EEEvPi', 'ck::(anonymous namespace)::au<…>(…)'],
  ['_Z99short', '_Z99short'],
  ['_triton_kernel', '_triton_kernel'],
])('%s demangles to %s', (name, expected) => {
  expect(demangle(name)).toBe(expected);
});

test("ROCm's llvm-objdump comes first, then the newest on PATH, and never one in a relative folder", () => {
  const programs = ['rocm/llvm/bin/llvm-objdump', 'bin/llvm-objdump-9', 'bin/llvm-objdump-19'];
  const root = scratchFolder(Object.fromEntries(programs.map((name) => [name, ''])));
  for (const name of programs) fs.chmodSync(path.join(root, name), 0o755);
  const files = {
    ...nodeFileSystem,
    list: (folder) => (folder.startsWith('/opt/') ? [] : nodeFileSystem.list(folder)),
  };
  const PATH = `${root}/bin`;
  expect(findObjdump(files, { PATH, ROCM_PATH: `${root}/rocm` })).toBe(`${root}/${programs[0]}`);
  expect(findObjdump(files, { PATH })).toBe(`${root}/bin/llvm-objdump-19`);
  expect(findObjdump(files, { PATH: path.relative('.', PATH) })).toBeUndefined();
  expect(findObjdump(files, { PATH }, `${root}/missing`)).toBeUndefined();
  expect(() => findDisassembler({ files, env: {} }, '--objdump')).toThrow(/apt install llvm.*name one with --objdump/);
});

test('a kernel has its arguments', () =>
  withBinary(sample('co/v5.co'), ({ objects }) => {
    expect(objects[0].kernels()[0].arguments).toMatchObject([
      { offset: 0, size: 4, valueKind: 'by_value' },
      { offset: 8, size: 8, valueKind: 'global_buffer', addressSpace: 'global' },
      { offset: 16, size: 8, valueKind: 'global_buffer', addressSpace: 'global' },
    ]);
  }));

test("reading another object leaves a kernel's arguments and details as they were", async () => {
  const read = ({ arguments: list, hostcall, descriptor }) => ({ list, hostcall, descriptor });
  await withBinary(sample('co/hostcall.co'), async ({ objects: [object] }) => {
    const expected = object.kernels().map(read);
    const held = object.kernels();
    await withBinary(sample('spill/spill.co'), ({ objects }) => objects[0].kernels());
    expect(held.map(read)).toEqual(expected);
  });
});

describeWithTools('one kernel', SAMPLE_TOOLS, () => {
  const tools = { files: nodeFileSystem, run: nodeProcessRunner, env: {} };
  const disassemble = (file, name) =>
    withBinary(file, ({ objects }) =>
      findDisassembler(tools, '--objdump', `${LLVM_BIN}/llvm-objdump`)(objects[0], name),
    );

  test.each(['co/v6.co', 'co/relocatable.o', 'fat/libcompressed.so'])('of %s is disassembled alone', async (name) => {
    const { text, sources } = await disassemble(sample(name), 'reverse');
    expect(text).toMatch(/^[\da-f]+ <reverse>:\n[^]*s_barrier[^]*s_endpgm/);
    expect(text).not.toContain('saxpy');
    expect(sources).toEqual([]);
  });

  test('written by hand, with no size, runs past its labels up to the next function', async () => {
    const folder = scratchFolder();
    const input = '.type one,@function\none: s_branch inner\ninner: s_barrier\n.type two,@function\ntwo: s_endpgm\n';
    llvm('llvm-mc', ['-triple=amdgcn-amd-amdhsa', '-mcpu=gfx942', '-filetype=obj', '-o', 'a.o'], {
      cwd: folder,
      input,
    });
    const { text } = await disassemble(path.join(folder, 'a.o'), 'one');
    expect(text).toContain('s_barrier');
    expect(text).not.toContain('s_endpgm');
  });

  test('built with -g leads to its source lines', async () => {
    const source = 'extern "C" __global__ void k(int *p) {\n  __builtin_amdgcn_s_barrier();\n  *p = 1;\n}\n';
    const { folder, file } = compileHip(source, 'gfx942', ['-g']);
    const { text, sources } = await disassemble(file, 'k');
    const barrier = text.split('\n').findIndex((line) => line.includes('s_barrier'));
    expect(sources).toContainEqual({ line: barrier, file: `${folder}/kernels.hip`, sourceLine: 4 });
  });

  test.each([
    ['bitcode/kernels.bc', 'reverse', 'not machine code yet'],
    ['co/no-sections.co', 'reverse', 'no section table'],
    ['co/v6.co', 'absent', 'no code for absent'],
  ])('of %s says why it cannot be disassembled', (file, name, cause) =>
    expect(disassemble(sample(file), name)).rejects.toThrow(cause),
  );
});
