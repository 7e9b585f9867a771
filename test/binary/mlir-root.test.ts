import fs from 'node:fs';
import { expect, test } from 'vitest';
import { unlessBadInput } from '../../src/base/input-error';
import { readElf } from '../../src/core/binary/elf/elf-file';
import { readMlirRoot } from '../../src/core/binary/mlir-root';
import { compileTo, PRINT_ROOT, rootFunction, STUB_TOOLS } from '../support/mlir-stubs';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';

const sourceOf = (bytes, onRead) => ({
  size: bytes.length,
  read(offset, length) {
    onRead?.(length);
    return bytes.subarray(offset, offset + length);
  },
});
const read = (bytes) => readMlirRoot(readElf(sourceOf(bytes)));
const build = (source, flags, compiler = 'g++') =>
  fs.readFileSync(compileTo(`${scratchFolder()}/out`, source, flags.split(' '), compiler));

describeWithTools('the path built into MLIR', STUB_TOOLS, () => {
  test.each([
    ['g++', '-O2 -shared -fPIC -s', '/build/sdk'],
    ['g++', '-O0 -shared -fPIC -fvisibility=hidden -s -fstack-protector-all', '/home/ci/a b/é'],
    ['g++', '-Os -shared -fPIC -fvisibility=hidden -fno-plt -s', ''],
    ['g++', '-O3 -pie -fPIE -fcf-protection', '/x'],
    ['g++', '-O1 -no-pie -fno-pie -s', '/srv/toolkits/amd-7'],
    ['g++', '-O2 -static -s', '/build/sdk'],
    ['clang++-22', '-O2 -shared -fPIC -fuse-ld=lld -Wl,-O2 -s', ''],
    ['clang++-22', '-O3 -shared -fPIC -fvisibility=hidden -fuse-ld=lld -s', 'deps/gpu'],
    ['clang++-22', '-O0 -no-pie -fno-pie -fuse-ld=lld -s', '/build/sdk'],
    ['clang++-22', '-Oz -no-pie -fno-pie', '/build/sdk'],
    ['clang++-22', '-O1 -shared -fPIC -Wl,--hash-style=sysv -s', '/opt/rocm-9.9'],
  ])('%s %s', (compiler, flags, path) => {
    expect(read(build(rootFunction(path) + PRINT_ROOT, flags, compiler))).toEqual({ path });
  });

  test('other code that reads the variables is not taken for it', () => {
    expect(read(build(rootFunction('/x').replace(/Text mlir::ROCDL::[^]*/, ''), '-O2 -shared -fPIC -s'))).toEqual({});
  });

  test('another architecture is unreadable', () => {
    const flags = '--target=aarch64-linux-gnu -nostdlib -shared -fPIC -fuse-ld=lld';
    expect(read(build(rootFunction('/x'), flags, 'clang++-22'))).toEqual({ unreadable: 'is not x86-64 code' });
  });

  test('a file with no section table is read, and a damaged one gives no other error', () => {
    const bytes = build(
      rootFunction('/build/sdk'),
      '-O2 -shared -fPIC -fvisibility=hidden -fuse-ld=lld -s',
      'clang++-22',
    );
    expect(read(Buffer.from(bytes).fill(0, 40, 48))).toEqual({ path: '/build/sdk' });
    for (let seed = 1, round = 0; round < 300; round++) {
      const damaged = Buffer.from(bytes);
      for (let count = 0; count < 20; count++) damaged[(seed = (seed * 48271) % 0x7fffffff) % bytes.length] = seed >> 8;
      expect(() => unlessBadInput(() => read(damaged))).not.toThrow();
    }
  });
});

const LIBMLIR = '/usr/lib/llvm-22/lib/libMLIR.so.22.1';

describeWithTools("Debian's libMLIR", { [LIBMLIR]: 'mlir-22-tools' }, () => {
  test('takes a few small reads, and gives the same without its symbol', () => {
    const bytes = fs.readFileSync(LIBMLIR);
    let total = 0;
    expect(readMlirRoot(readElf(sourceOf(bytes, (length) => (total += length))))).toEqual({ path: '/opt/rocm' });
    expect(total).toBeLessThan(64 << 10);
    bytes.write('X', bytes.indexOf('getROCMPathEv'));
    expect(read(bytes)).toEqual({ path: '/opt/rocm' });
  });
});
