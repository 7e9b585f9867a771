import { expect, test } from 'vitest';
import { check, expectFault, expectQuiet, rocmMachine } from '../support/check';

const machine = rocmMachine('6.4.1', ['gfx90a'], {
  installs: [
    { root: '/srv/runtime', version: '6.4.1', without: ['llvm/bin/ld.lld', 'amdgcn'] },
    { root: '/opt/rocm-6.1.0', version: '6.1.0' },
  ],
  files: ['/usr/bin/clang++-22', '/usr/bin/ld.lld-22', '/usr/bin/mlir-opt'],
});

test('a root names the paths that were tried', () => {
  const { failures } = check({ '.env': 'ROCM_PATH=/srv/runtime' }, machine);
  expect(failures.map(({ message }) => message)).toEqual([
    expect.stringContaining('/srv/runtime/amdgcn/bitcode'),
    expect.stringContaining('/srv/runtime/llvm/bin/ld.lld'),
  ]);
});

test('MLIR needs bitcode only for a module that calls it', () => {
  const script = 'ROCM_HOME=/srv/runtime mlir-opt k.mlir --gpu-module-to-binary=format=isa';
  expectQuiet({ 'a.sh': script, 'k.mlir': '// __ocml_erfc_f32\ngpu.module @k {}' }, machine);
  const marked = script.replace('/srv/runtime', '«/srv/runtime»');
  expectFault(
    'missing-device-libraries',
    { 'a.sh': marked, 'k.mlir': 'llvm.func @__ocml_erfc_f32(f32) -> f32' },
    { machine },
  );
});

test("clang's own search decides, flags before variables", () => {
  const compile = 'clang++-22 -x hip --offload-arch=gfx950 -c a.hip';
  expectFault(
    'missing-device-libraries',
    { 'a.sh': `${compile} -mcode-object-version=5 --rocm-path=«/opt/rocm-6.1.0»` },
    { machine, mentions: ['gfx950'] },
  );
  expectQuiet({ 'a.sh': `ROCM_PATH=/srv/runtime ${compile} --rocm-device-lib-path=/opt/rocm/amdgcn/bitcode` }, machine);
});

test.each([
  'if [ -d /opt/rocm-5.7 ]; then export ROCM_PATH=/opt/rocm-5.7; fi',
  '[ -d /opt/rocm-5.7 ] && export ROCM_PATH=/opt/rocm-5.7',
  'mkdir -p /srv/new && tar -C /srv/new -xf rocm.tar\nexport ROCM_PATH=/srv/new/rocm',
  'export ROCM_PATH=$HOME/rocm',
  'export ROCM_PATH="$(dirname "$0")/sdk"',
  'docker run --privileged -e ROCM_PATH=/srv/inside rocm/pytorch',
  'export ROCM_PATH=/opt/rocm\nexport PATH=/opt/rocm/hip/bin:$PATH',
])('is quiet on %s', (text) => expectQuiet({ 'a.sh': text }, machine));

test('no path is judged without a machine', () => {
  expectQuiet({ '.env': 'ROCM_PATH=/srv/gone', Dockerfile: 'FROM ubuntu\nENV ROCM_PATH=/opt/rocm-6.2.0' });
});

test('a compiler that is gone is shown where its root is written', () => {
  const text = 'ROCM ?= «/opt/rocm-6.2.4»\nall:\n\t$(ROCM)/bin/hipcc --offload-arch=gfx90a a.hip';
  expectFault('missing-rocm-root', { Makefile: text }, { machine });
});

test('versions mix between a compiler and its root', () => {
  expectFault(
    'mixed-rocm-versions',
    { 'a.sh': 'export ROCM_PATH=/opt/rocm\n«/opt/rocm-6.1.0/bin/hipcc» --offload-arch=gfx90a a.hip' },
    { machine },
  );
  expectQuiet({
    'a.sh': 'export ROCM_PATH=/opt/rocm-6.4\nexport LD_LIBRARY_PATH=/opt/rocm-6.4.1/lib:/opt/rocm-6.1.0/lib',
  });
});

test('a libLLVM of the same name shadows the one of ROCm', () => {
  const two = rocmMachine('7.2.0', [], {
    files: ['/usr/lib/llvm-22/lib/libLLVM.so.22.0', '/opt/rocm-7.2.0/llvm/lib/libLLVM.so.22.0'],
  });
  expectFault(
    'second-llvm-library',
    { 'a.sh': 'export LD_LIBRARY_PATH=«/usr/lib/llvm-22/lib»:/opt/rocm/llvm/lib' },
    { machine: two },
  );
  expectQuiet({ 'a.sh': 'export LD_LIBRARY_PATH=/opt/rocm/llvm/lib:/usr/lib/llvm-22/lib' }, two);
});
