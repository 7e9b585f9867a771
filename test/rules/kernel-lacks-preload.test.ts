import { beforeAll, expect, test } from 'vitest';
import { audit } from '../audit/support/check';
import { BUILD_TOOLS, HIP_PRELUDE, NO_ROCM, project } from '../audit/support/toolchain';
import { describeWithTools } from '../support/tools';
import { PRELOAD } from './support/device-builds';
import { ruleTester } from './support/rule-tester';

const rule = ruleTester('kernel-lacks-preload');
const C = 'extern "C" __global__ void';
const SOURCES = {
  pair: `${C} fill(int *p) { p[TID] = 1; } ${C} scale(int n, int *p) { p[TID] *= n; }`,
  pointer: `${C} route(int *p) { p[TID] = 2; }`,
  number: '__global__ void count(unsigned long n, long *p) { *p = n; }',
  word: `${C} pick(int n, int *p) { *p = n; }`,
  structs: `struct Two { int a, b; }; struct Halves { short a, b; }; struct Empty {};
    ${C} idle() {} ${C} two(Two t, int *p) { *p = t.a; } ${C} empty(Empty, int *p) { *p = 1; }
    __global__ void halves(Halves h, int *p) { *p = h.b; }`,
};
/** As Triton makes it: from IR, with no mark of HIP. */
const IR = 'define amdgpu_kernel void @generated(ptr addrspace(1) %p) { store i32 1, ptr addrspace(1) %p\n ret void }';

describeWithTools('a binary alone', BUILD_TOOLS, () => {
  let built;
  const compile = (name, flags, output, target = 'gfx942') =>
    `clang++ -x hip ${NO_ROCM} -O2 -fPIC --offload-arch=${target} ${flags} ${name}.hip -o ${output}`;
  const DEVICE = '--offload-device-only -S';
  const assemble = (name) => `clang -target amdgcn-amd-amdhsa -mcpu=gfx942 -nogpulib -c ${name} -o ${name}.o`;

  beforeAll(() => {
    const files = Object.entries(SOURCES).map(([name, text]) => [`${name}.hip`, HIP_PRELUDE + text]);
    built = project({ ...Object.fromEntries(files), 'generated.ll': IR }).run(
      [
        ...['pair', 'structs'].map((name) => compile(name, `${PRELOAD} -c`, `${name}.o`)),
        ...['pointer', 'number', 'word'].map((name) => compile(name, '-c', `${name}.o`)),
        compile('pointer', '-c', 'rdna.o', 'gfx1100'),
        compile('pair', `${PRELOAD} ${DEVICE}`, 'pair.s'),
        compile('pointer', DEVICE, 'pointer.s'),
        "grep -v 'spill_count\\|uses_dynamic_stack:' pointer.s > hand.s",
        ...['pair.s', 'pointer.s', 'hand.s', 'generated.ll'].map(assemble),
      ].join('\n'),
    );
  });
  const linked = (name, objects) => built.run(`ld.lld -shared -s ${objects} -o ${name}`).at(name);

  test.each([
    ['pointer', 'route'],
    ['number', 'count\\(.*'],
    ['word', 'pick'],
  ])('a kernel with a %s first, in a stripped library', (name, kernel) =>
    rule.auditFires(
      linked('lib.so', `pair.o structs.o ${name}.o`),
      new RegExp(`lib\\.so, ${kernel} has .* for gfx942`),
    ),
  );

  test('in one code object, with its evidence', async () => {
    const file = linked('both.hsaco', 'pair.s.o pointer.s.o');
    await rule.auditFires(file, /route has .* 2 kernels with preloaded arguments \(fill and scale\)/);
    expect((await audit(file)).matrices).toMatchObject([
      { basis: 'binary', groups: [{ count: 2 }, { cells: ['missing'], examples: [{ source: 'route' }] }] },
    ]);
  });

  test('in a static library', () =>
    rule.auditFires(built.run('llvm-ar rc lib.a pair.o pointer.o').at('lib.a'), /In lib\.a, route has/));

  test.each([
    ['kernels with no argument or a struct first', 'pair.o structs.o'],
    ['one tuned source among plain ones', 'pair.o pointer.o number.o'],
    ['a library with no preloading', 'pointer.o number.o'],
    ['hand-written assembly', 'pair.s.o hand.s.o'],
  ])('is quiet on %s', (_, objects) => rule.auditQuiet(linked('quiet.so', objects)));

  test('is quiet on a GPU without preloading, and between files', async () => {
    const { findings } = await audit(linked('two.so', 'pair.o rdna.o'));
    expect(findings.map((finding) => finding.rule)).not.toContain('kernel-lacks-preload');
    built.run('mkdir apart; cp pair.o pointer.o apart; llvm-ar rc apart/mixed.a pair.s.o generated.ll.o');
    await rule.auditQuiet(built.at('apart'));
  });
});
