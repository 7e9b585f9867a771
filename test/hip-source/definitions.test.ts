import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findKernelDefinitions } from '../../src/core';

const found = (source) =>
  findKernelDefinitions(source).map(({ scopes, name, line }) => `${[...scopes, name].join('::')}@${line}`);

const SHAPES = [
  ['__global__ void k(float* p) {}', ['k@1']],
  ['void __global__ k() {}', ['k@1']],
  ['static inline __global__ void\nk(\n  int a,\n  int b)\n{\n}', ['k@1']],
  ['extern "C" __global__ void __launch_bounds__(256, 2) k(int) {}', ['k@1']],
  ['extern "C" {\n__global__ void a() {}\n}\n__global__ void b() {}', ['a@2', 'b@4']],
  ['__launch_bounds__(f(1, 2))\n__global__ void k() {}', ['k@1']],
  [
    '[[nodiscard, clang::x(1)]] __global__ __attribute__((amdgpu_waves_per_eu(1, 2))) void k() noexcept(true) {}',
    ['k@1'],
  ],
  ['__attribute__((global)) void k() {}', ['k@1']],
  ['__global__ BOUNDS(256) void k(int a) ATTRIBUTE(2) {}', ['k@1']],
  ['__global__ void BOUNDS(256) FFT(int a) {}', ['FFT@1']],
  ['template <class T, int N = (3 > 2)>\n__global__ void k(T* p) {}', ['k@1']],
  ['template <int N, std::enable_if_t<(N < 8), int> = 0> __global__ void k(Vec<N, 1 << 2> p) {}', ['k@1']],
  ['template <int N, bool B = N < 8> __global__ void k(int p) {}', ['k@1']],
  ['template <class T> __global__ std::enable_if_t<is<T>() && f(1)> k(T p) {}', ['k@1']],
  ['template <class T> __global__ auto k(T p) -> decltype(f(p), void()) {}', ['k@1']],
  ['template <class T> __global__ void k(T p) requires (ok(p)) && fits<T>(1) {}', ['k@1']],
  ['template <class T> requires small<T> __global__ void k(T p) {}', ['k@1']],
  ['template <class T, Config C = Config{1, 2}>\n__global__ void k(T p) {}', ['k@1']],
  ['template <> __global__ void k<std::pair<int, int>>(int) {}', ['k@1']],
  ['__global__ void k(Options o = {}, int n = max(1, 2)) {}', ['k@1']],
  [
    'namespace a { namespace b::inline c {\n__global__ void k() {}\n}\n__global__ void j() {} }',
    ['a::b::c::k@2', 'a::j@4'],
  ],
  ['namespace { __global__ void k() {} }', ['k@1']],
  ['namespace a VISIBILITY(hidden) { inline namespace [[x]] v1 { __global__ void k() {} } }', ['a::v1::k@1']],
  ['using namespace a; namespace b = c;\n__global__ void a::k() {}', ['a::k@2']],
  ['template <class T> struct alignas(8) S final : B<T> {\npublic:\n  static __global__ void k() {}\n};', ['S::k@3']],
  ['struct S { friend __global__ void k(S) {} };', ['k@1']],
  ['template <class T> __global__ void S<T>::k() {}', ['S::k@1']],
  ['REGISTER(x)\n\n__global__ void k() {}', ['k@3']],
  ['__global__ void k(int) {}\n__global__ void k(float) {}', ['k@1', 'k@2']],
  ['#define KERNEL extern "C" __global__ void\nKERNEL k() {}', ['k@2']],
  ['__global__ void\n#ifdef A\n__launch_bounds__(1)\n#else\n__launch_bounds__(2)\n#endif\nk() {}', ['k@1']],
  [
    'namespace n {\n#if A\n__global__ void k(int) {\n#else\n__global__ void k(long) {\n#endif\n}\n}\n__global__ void j() {}',
    ['n::k@3', 'n::k@5', 'j@9'],
  ],
  ['void f() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n}}\n__global__ void k() {}', ['k@8']],
  ['#if 0\n__global__ void a() {\n#else\n__global__ void b() {}\n#endif', ['b@4']],
  ['#if 1\n__global__ void a() {}\n#else\n__global__ void b() {}\n#endif', ['a@2']],
  ["int n = 1'000; char c = '{', q = '\"';\n__global__ void k() {}", ['k@2']],
  ["#error don't\n#include <a//b>\n__global__ void größe() {}", ['größe@3']],
  ['__global__ /* { */ void k(/* ) */) // ;\n{ puts("}"); }\n__global__ void j() {}', ['k@1', 'j@3']],
  ['__global__ void k() { auto f = [](int) { return 1; }; for (;;) {} }\n__global__ void j() {', ['k@1', 'j@2']],
];

test.each(SHAPES)('finds the kernels of %j', (source, expected) => {
  expect(found(source)).toEqual(expected);
  expect(found(`\uFEFF${source.replaceAll('\n', ' \r\n')}`)).toEqual(expected);
});

test.each([
  '__global__ void k(int);',
  'template __global__ void k<int>(int); void f() {}',
  '// __global__ void k() {}',
  '// a \\\n__global__ void k() {}',
  '/* __global__ void k() {} */',
  '/* never closed\n__global__ void k() {}',
  'auto s = "\\" __global__ void k() {}";',
  'auto s = R"x(\n)" __global__ void k() {}\n)x";',
  'auto s = u8R"(\n__global__ void k() {})";',
  '#define K(name) \\\n  __global__ void name() {}\nvoid f() {}',
  '#define __global__\nvoid f() {}',
  '#define A /*\n__global__ void k() {} */',
  '#if 0\n#ifdef A\n#else\n__global__ void k() {}\n#endif\n#endif',
  'void not__global__() {} __device__ void f() {}',
  'auto s = STRINGIFY(__global__ void k() {});',
  'auto s = STRINGIFY(\n__global__ void a() { x(); }\n__global__ void b() { y(); });',
])('finds none in %j', (source) => expect(found(source)).toEqual([]));

test('a definition reaches to its closing brace', () => {
  const [kernel] = findKernelDefinitions(
    '\ntemplate <int N>\n__global__ void k(float* a, Pair<int, int> b) {\n  if (a) {\n  }\n}\n',
  );
  expect(kernel).toMatchObject({ line: 2, lastLine: 6, isTemplate: true, parameters: { length: 2 } });
});

test('any pieces of C++ give definitions in order, within the file', () => {
  const pieces = fc.constantFrom(...SHAPES.flatMap(([source]) => source.split(/(?=[\s({<])/)));
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 80, size: 'max' }), (all) => {
      const source = all.join('');
      return findKernelDefinitions(source).every(
        ({ line, lastLine }) => line >= 1 && line <= lastLine && lastLine <= source.split('\n').length,
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});
