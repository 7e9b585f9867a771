import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { environmentOf, parseProfile } from '../../src/core';
import { captureProfile } from '../../src/core/features/doctor/capture';
import { doctor } from '../../src/core/features/doctor/doctor';
import { resolve } from '../../src/core/resolve/resolve';
import { openHost, openSysroot } from '../../src/node/machine';
import { runCli } from '../support/cli';
import { compileTo, mlirLibrary, mlirProgram, PRINT_ROOT, rootFunction, STUB_TOOLS } from '../support/mlir-stubs';
import { scratchFolder } from '../support/scratch';
import { describeWithTools, LLVM_BIN } from '../support/tools';
import { fakeRoot, resolveOn, ROCM, scriptEnvironment, SITE } from './support/machines';

const on = (machine, consumer, variables = {}, more = {}) =>
  resolve(consumer, { machine, env: scriptEnvironment(variables), target: 'gfx90a', ...more });

test.each([
  ['mlir', {}, 'mlir-opt is not found'],
  ['mlir', { files: ['/usr/bin/mlir-opt'] }, '/usr/bin/mlir-opt is not a complete 64-bit ELF file'],
  ['flydsl', { files: [`${SITE}/flydsl/__init__.py`] }, 'libFlyPythonCAPI.so is not found'],
])('the verdict of %s says when the path cannot be read: %#', (consumer, more, why) => {
  const { ok, certain, verdict, rootBuiltInto } = resolveOn({ ...ROCM, ...more }, consumer);
  expect([ok, certain, rootBuiltInto]).toEqual([true, false, undefined]);
  expect(verdict).toContain(`${why}; /opt/rocm is assumed`);
});

describeWithTools('the MLIR that a tool loads', STUB_TOOLS, () => {
  const root = fakeRoot({ ...ROCM, files: [`${SITE}/flydsl/__init__.py`] });
  const sysroot = () => openSysroot(root, [`${root}/work`]);
  beforeAll(() => {
    const own = mlirLibrary(`${root}/srv/llvm/lib/libMLIR.so.22`, '/build/own');
    mlirLibrary(`${root}/srv/other/libMLIR.so.22`, '/opt/rocm', ['-s']);
    mlirProgram(`${root}/srv/llvm/bin/mlir-opt`, own, ['-Wl,-rpath,$ORIGIN/../lib,--enable-new-dtags']);
    mlirProgram(`${root}/srv/llvm/bin/old-opt`, own, ['-Wl,-rpath,${ORIGIN}/../lib,--disable-new-dtags']);
    mlirProgram(`${root}/srv/llvm/bin/bare-opt`, own);
    compileTo(`${root}/srv/llvm/bin/static-opt`, rootFunction('') + PRINT_ROOT, ['-O2', '-s']);
    mlirLibrary(`${root}${SITE}/flydsl/_mlir/_mlir_libs/libFlyPythonCAPI.so.23.0git`, '/build/wheel');
    fs.mkdirSync(`${root}/usr/bin`, { recursive: true });
    fs.symlinkSync('../../srv/llvm/bin/mlir-opt', `${root}/usr/bin/mlir-opt`);
  });

  const PROGRAMS = ['usr/bin/mlir-opt', 'srv/llvm/bin/old-opt', 'srv/llvm/bin/static-opt'];
  test.each(PROGRAMS.flatMap((program) => ['', '/srv/other'].map((folder) => [program, folder])))(
    'is the one that the real loader takes: %s with LD_LIBRARY_PATH=%s',
    (program, folder) => {
      const env = { LD_LIBRARY_PATH: folder && root + folder };
      const printed = execFileSync(`${root}/${program}`, { env, encoding: 'utf8' }).trim();
      expect(on(openHost([], {}), 'mlir', env, { compiler: `${root}/${program}` }).root).toBe(printed);
      expect(on(sysroot(), 'mlir', { LD_LIBRARY_PATH: folder }, { compiler: `/${program}` })).toMatchObject({
        root: printed,
        ok: printed === '/opt/rocm',
        certain: true,
      });
    },
  );

  test('nothing is claimed where the loader might take another', () => {
    expect(on(sysroot(), 'mlir', {}, { compiler: '/srv/llvm/bin/bare-opt' }).verdict).toContain(
      'libMLIR.so.22 is not found',
    );
    expect(on(sysroot(), 'mlir', { LD_LIBRARY_PATH: null })).toMatchObject({ ok: false, certain: false });
  });

  test('FlyDSL takes its own, or that of an external mlir-opt', () => {
    expect(on(sysroot(), 'flydsl').root).toBe('/build/wheel');
    expect(on(sysroot(), 'flydsl', { FLYDSL_COMPILE_LLVM_DIR: '/srv/llvm', LD_LIBRARY_PATH: '/srv/other' }).root).toBe(
      '/build/own',
    );
    expect(on(sysroot(), 'flydsl', { ROCM_HOME: '/opt/rocm' })).toMatchObject({ ok: true, rootBuiltInto: undefined });
  });

  test('doctor and explain name the path and the cure', () => {
    const { advice } = doctor({ machine: sysroot(), env: environmentOf({}) });
    const told = /built into libMLIR.so.22, \/build\/own\. .* Set ROCM_PATH to \/opt\/rocm-6.4.1\./;
    expect(advice.map(({ message }) => message)).toContainEqual(expect.stringMatching(told));
    for (const error of ['lld invocation failed', 'ROCm amdgcn bitcode path: /build/own/amdgcn/bitcode does not exist'])
      expect(
        runCli(['explain', '--sysroot', root, error], { cwd: scratchFolder() }).stdout.replace(/\s+/g, ' '),
      ).toMatch(told);
  });

  test('a profile keeps it, and one from before says that it has not', () => {
    const profile = captureProfile(sysroot());
    const kept = parseProfile(JSON.stringify(profile), 'new.json');
    expect(on(kept, 'mlir')).toMatchObject({ root: '/build/own', ok: false, certain: true });
    expect(on(kept, 'flydsl').root).toBe('/build/wheel');
    expect(on(kept, 'mlir', { LD_LIBRARY_PATH: '/srv/other' }).certain).toBe(false);
    const before = JSON.stringify({ ...profile, version: 1 }, (key, value) =>
      key === 'mlirRoot' || key === 'links' ? undefined : value,
    );
    const { certain, verdict } = on(parseProfile(before, 'old.json'), 'mlir');
    expect([certain, verdict]).toEqual([false, expect.stringContaining('the profile does not record')]);
  });
});

describeWithTools('the real mlir-opt', { [`${LLVM_BIN}/mlir-opt`]: 'mlir-22-tools' }, () => {
  test('stops at the path that is read from a libMLIR with another default', () => {
    const bytes = fs.readFileSync(`${LLVM_BIN}/../lib/libMLIR.so.22.1`);
    bytes.write('/no/where', bytes.indexOf('/opt/rocm\0'));
    const env = { LD_LIBRARY_PATH: scratchFolder({ 'libMLIR.so.22.1': bytes }) };
    const input = 'gpu.module @m [#rocdl.target<chip = "gfx90a">] { llvm.func @__ocml_tan_f32(f32) -> f32 }';
    const { stderr } = spawnSync(`${LLVM_BIN}/mlir-opt`, ['--gpu-module-to-binary'], { env, input, encoding: 'utf8' });
    const [problem] = on(openHost([], {}), 'mlir', env, { compiler: `${LLVM_BIN}/mlir-opt` }).problems;
    expect(problem).toMatchObject({ certain: true, path: '/no/where/amdgcn/bitcode' });
    expect(stderr).toContain(`${problem.path} does not exist`);
  });
});
