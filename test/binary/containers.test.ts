import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { InflatedCache } from '../../src/core/binary/compression/inflated-cache';
import { whyNoObjects } from '../../src/core/binary/describe';
import { findBinaries } from '../../src/core/binary/find';
import { jitCacheFolders } from '../../src/core/binary/jit-caches';
import { INFLATED_CACHE_BYTES } from '../../src/core/binary/limits';
import { nodeFileSystem } from '../../src/node/file-system';
import { spoolToTemporaryFile } from '../../src/node/spool';
import { sample, SAMPLE_TOOLS } from '../support/samples';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { bundleOf, compressedBundleOf, fields, patched, zipOf } from './builders';
import { compileHip, llvm, openBytes, sampleBytes, scratchFile, withBinary } from './support';

const targetsOf = ({ objects }) => objects.map(({ target }) => target);
const TWO_TARGETS = ['gfx1100', 'gfx90a:xnack-'];

describe('containers', () => {
  test('objects know their member and bundle', () =>
    withBinary(sample('archive/libgnu.a'), ({ objects }) => {
      expect(objects.map(({ member, bundle }) => [member, bundle.index, bundle.compression])).toEqual([
        ['a.o', 0, undefined],
        ['a.o', 0, undefined],
        ['a-member-with-a-long-name.o', 1, 'zstd'],
        ['a-member-with-a-long-name.o', 1, 'zstd'],
      ]);
    }));

  test('version 1 compressed bundles, which have no total size, can follow each other', async () => {
    const plain = sampleBytes('bundle/plain.hipfb');
    const zlibbed = compressedBundleOf(plain, { version: 1 });
    const stream = sampleBytes('bundle/ccob-v3.hipfb').subarray(32);
    const zstded = compressedBundleOf(plain, { version: 1, method: 1, stream });
    const binary = await openBytes(Buffer.concat([zlibbed, Buffer.alloc(5), zstded, zlibbed]));
    expect(targetsOf(binary)).toEqual([...TWO_TARGETS, ...TWO_TARGETS, ...TWO_TARGETS]);
    expect(binary.problems).toEqual([]);
  });

  test("SPIR-V is an object; the host's and NVIDIA's entries are not", async () => {
    const binary = await openBytes(
      bundleOf({
        'host-x86_64-unknown-linux-gnu-': Buffer.from('host'),
        'openmp-nvptx64-nvidia-cuda--sm_80': Buffer.from('cubin'),
        'hip-spirv64-amd-amdhsa--amdgcnspirv': fields([4, 0x07230203], [4, 0]),
      }),
    );
    expect(binary.objects).toMatchObject([{ format: 'spirv', target: 'amdgcnspirv' }]);
  });

  test('a processor newer than the table takes its name from the bundle, or shows as a number', async () => {
    const future = patched(sampleBytes('co/v6.co'), 48, 4, 0x3fe);
    expect(targetsOf(await openBytes(bundleOf({ 'hipv4-amdgcn-amd-amdhsa--gfx1400:xnack+': future })))).toEqual([
      'gfx1400:xnack+',
    ]);
    expect(targetsOf(await openBytes(future))).toEqual(['unknown-0xfe:xnack+']);
  });

  test('a stripped object still has descriptors', () =>
    withBinary(sample('co/no-sections.co'), ({ objects }) => {
      expect(objects[0].kernels().map(({ descriptor }) => descriptor.lds)).toEqual([0, 1024]);
    }));

  test('a relocatable object has descriptors', () =>
    withBinary(sample('co/relocatable.o'), ({ objects }) => {
      expect(objects[0].kernels()[1].descriptor).toMatchObject({ lds: 1024, wavefrontSize: 32 });
    }));

  test("a wheel's large member goes through a temporary file that leaves nothing behind", async () => {
    const temporary = scratchFolder();
    const wheel = zipOf({ 'big.so': Buffer.concat([sampleBytes('fat/a.o'), Buffer.alloc(33 << 20)]) });
    const spool = vi.fn(spoolToTemporaryFile);
    const tmpdir = vi.spyOn(os, 'tmpdir').mockReturnValue(temporary);
    const binary = await openBytes(wheel, { spool }).finally(() => tmpdir.mockRestore());
    expect(spool).toHaveBeenCalledOnce();
    expect(binary.objects.map((object) => object.kernels().length)).toEqual([2, 2]);
    binary.close();
    expect(fs.readdirSync(temporary)).toEqual([]);
  });

  test('a stream larger than the cache is inflated once, and others when they are needed again', () => {
    const cache = new InflatedCache();
    const [large, small] = [INFLATED_CACHE_BYTES + 1, 100].map((size) => {
      const inflate = vi.fn(() => Buffer.alloc(size));
      return { inflate, source: cache.source(size, inflate) };
    });
    for (const { source } of [small, large, large, small, small]) source.read(0, 1);
    expect([large.inflate.mock.calls.length, small.inflate.mock.calls.length]).toEqual([1, 2]);
  });

  test('a split library without its kpack files says where they should be', () =>
    withBinary(scratchFile('libsplit.so', sampleBytes('kpack/lib/libsplit.so')), (binary) => {
      expect(whyNoObjects(binary)).toContain('split off into ../.kpack/demo_@GFXARCH@.kpack, and no such file exists');
    }));

  test('binaries are found by content, in ignored folders too, and once each', () => {
    const folder = scratchFolder({
      '.gitignore': 'build/\n',
      'build/no-extension': sampleBytes('co/v5.co'),
      'build/libx.so.1': sampleBytes('fat/libtwo.so'),
      'model.pt': zipOf({ weights: Buffer.alloc(9) }),
      'notes.co': 'MZ is how this text starts',
    });
    fs.symlinkSync('libx.so.1', path.join(folder, 'build/libx.so'));
    const found = [...findBinaries(nodeFileSystem, folder)].map((file) => path.relative(folder, file));
    expect(found).toEqual(['build/libx.so.1', 'build/no-extension']);
  });
});

describeWithTools('containers that are built for the test', SAMPLE_TOOLS, () => {
  test("Microsoft's archives and /bigobj objects are read", async () => {
    const folder = scratchFolder({ 'bundle.bin': sampleBytes('bundle/plain.hipfb') });
    const filler = Array.from({ length: 66_000 }, (_, index) => `.section s${index}\n`).join('');
    const input = `${filler}.section .hip_fatbin,"dr"\n.incbin "bundle.bin"\n`;
    const name = 'an-object-with-many-sections.obj';
    llvm('llvm-mc', ['-triple=x86_64-pc-windows-msvc', '-filetype=obj', '-o', name], { cwd: folder, input });
    llvm('llvm-lib', ['/out:a.lib', name], { cwd: folder });
    expect(fs.readFileSync(path.join(folder, name)).readUInt32LE(0)).toBe(0xffff0000);
    await withBinary(path.join(folder, 'a.lib'), (binary) => {
      expect(binary.objects).toMatchObject(TWO_TARGETS.map((target) => ({ target, member: name })));
    });
  });

  test('bitcode for the host is no code object', async () => {
    const file = scratchFile('host.bc', '');
    llvm('clang', ['-x', 'c', '-emit-llvm', '-c', '-', '-o', file], { input: 'int f(void) { return 1; }' });
    await withBinary(file, (binary) => expect(binary.objects).toEqual([]));
  });
});

const CLANG_15 = '/usr/lib/llvm-15/bin/clang';

describeWithTools('old code objects', { [CLANG_15]: 'clang-15', '/usr/lib/llvm-15/bin/lld': 'lld-15' }, () => {
  test.each([
    [2, undefined],
    [3, expect.any(Number)],
  ])('version %i has one bit for each feature, and names its kernels', (version, vgprs) => {
    const source = 'extern "C" __global__ void k(int *p) { *p = 1; }';
    const { file } = compileHip(source, 'gfx906', [`-mcode-object-version=${version}`], CLANG_15);
    return withBinary(file, ({ objects: [object] }) => {
      expect(object).toMatchObject({ target: 'gfx906:sramecc+:xnack+', header: { version, eFlags: 0x32f } });
      expect(object.kernels()).toMatchObject([{ name: 'k', vgprs }]);
    });
  });
});

test('the caches of JIT compilers follow their variables', () => {
  const triton = (env) => jitCacheFolders('/home/a', env).find(({ name }) => name === 'Triton').path;
  expect(triton({})).toBe('/home/a/.triton/cache');
  expect(triton({ TRITON_HOME: '/scratch' })).toBe('/scratch/.triton/cache');
  expect(triton({ TRITON_HOME: '/scratch', TRITON_CACHE_DIR: '/fast' })).toBe('/fast');
});
