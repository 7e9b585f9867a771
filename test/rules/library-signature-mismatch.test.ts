import { expect, test } from 'vitest';
import { complete, explain, hover } from '../../src/core';
import { hostWith } from '../audit/support/check';
import { DEBIAN_BITCODE } from '../resolve/support/trees';
import { check, machineOf, projectOf } from '../support/check';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { ruleTester } from './support/rule-tester';

const rule = ruleTester('library-signature-mismatch');
const kernel = (head, call) => `${head}\ndefine void @k(ptr addrspace(5) %p, float %x) {\n  ${call}\n  ret void\n}\n`;
const OTHER_CALL = kernel('declare float @__ocml_sin_f32(float)', '%y = call double @«__ocml_sin_f32»(float %x)');
const WRONG = kernel('declare i32 @__ocml_sin_f32(float)', '%y = call i32 @__ocml_sin_f32(float %x)');

test('with no machine, only a call unlike its own declaration is found', () => {
  rule.fires({ 'a.ll': OTHER_CALL }, { mentions: ['declared as'] });
  rule.quiet({ 'a.ll': WRONG });
});

test('a machine without libraries gets a note', () => rule.notes({ 'a.ll': WRONG }, [/not checked/], machineOf({})));

describeWithTools("with Debian's libraries", { [`${DEBIAN_BITCODE}/ocml.bc`]: 'rocm-device-libs' }, () => {
  const machine = hostWith({ HIP_DEVICE_LIB_PATH: DEBIAN_BITCODE });
  const mlir = (head) => `gpu.module @m {\n  ${head}\n  llvm.func @k() { llvm.call @__ocml_sincos_f32() }\n}`;

  test.each([
    ['a.ll', OTHER_CALL, 'its result is float, not double'],
    [
      'a.ll',
      kernel(
        'declare\r\n  hidden float ; the sine\r\n  @"«__ocml_sincos_f32»"(float noundef %x,\r\n  float* align 4 %cos) #0',
        'call float @__ocml_sincos_f32(float %x, float* null)',
      ),
      'parameter 2 is ptr addrspace(5), not ptr',
    ],
    [
      'a.ll',
      kernel(
        'declare %pair @«__ocml_sin_f32»(float)\n%pair = type <{ [2 x i8], %pair* }>',
        'call %pair @__ocml_sin_f32(float %x)',
      ),
      'not <{ [2 x i8], ptr }>',
    ],
    [
      'a.ll',
      kernel(
        'declare float @__ocml_sin_f32(float)',
        'call i32 bitcast (float (float)* @«__ocml_sin_f32» to i32 (float)*)(float %x)',
      ),
      'not i32',
    ],
    ['a.mlir', mlir('llvm.func @«__ocml_sincos_f32»(f32, !llvm.ptr {llvm.noundef}) -> f32'), 'not ptr'],
    [
      'a.mlir',
      mlir('llvm.func @«__ocml_sincos_f32»(f32) -> !llvm.struct<(f32, f32)> attributes {a}'),
      'not { float, float }',
    ],
    ['a.mlir', mlir('func.func private @«__ocml_sincos_f32»(vector<2xf16>, !llvm.ptr<5>)'), 'not <2 x half>'],
    ['a.jl', 'f(x) = ccall("extern «__ockl_wfany_i32»", llvmcall,\n  Bool, (Bool,), x < 1)', 'i32, not i1'],
    [
      'a.jl',
      '@eval f(x, r) = ccall($("extern «__ocml_sincos_$(suffix[T])»"), llvmcall, $T, ($T, Ref{$T}), x, r)',
      'No function named like',
    ],
  ])('fires in %s: %j', (name, text, words) => rule.fires({ [name]: text }, { machine, mentions: [words] }));

  test.each([
    [
      'a.ll',
      kernel(
        'declare float @__ocml_sincos_f32(float, float addrspace(5)*)',
        'call nnan float @__ocml_sincos_f32(float %x, float addrspace(5)* nonnull %p)',
      ),
    ],
    ['a.ll', kernel('declare float @__ocml_sin_f32(...)', 'call float (...) @__ocml_sin_f32(float %x)')],
    [
      'a.ll',
      kernel(
        'declare range(i32 0, 9) i32 @__ocml_ilogb_f32(float)',
        'call range(i32 0, 9) i32 @__ocml_ilogb_f32(float %x)',
      ),
    ],
    ['a.ll', kernel('define i32 @__ocml_sin_f32() { ret i32 0 }', 'call i32 @__ocml_sin_f32()')],
    ['a.ll', kernel('declare i32 @__ocml_newer_f32()', 'call i32 @__ocml_newer_f32()')],
    ['a.ll', `${WRONG.replace(/^/gm, '; ')}\n@text = constant [9 x i8] c"declare i32 @__ocml_sin_f32()"`],
    ['a.ll', 'declare float @__ocml_sin_f32(\ndeclare float @__ocml_cos_f32(float)'],
    ['a.ll', `; rocm-lens: disable=library-signature-mismatch\n${WRONG}`],
    ['a.mlir', mlir('llvm.func @__ocml_sincos_f32(f32, !llvm.ptr<5>) -> (f32 {llvm.noundef})')],
    ['a.mlir', mlir('func.func private @__ocml_sincos_f32(memref<f32>) -> f32')],
    ['a.mlir', mlir('llvm.func @__ocml_sincos_f32() { llvm.return }\n// CHECK: llvm.func @__ocml_sincos_f32(i8)')],
    [
      'a.jl',
      'f(x) = ccall("extern __ockl_wfany_i32", llvmcall, Bool, (Cint,), x)\n# ccall("extern __ockl_wfany_i32", llvmcall, Cint, ())',
    ],
    ['a.jl', '@eval f(x) = ccall($("extern __ocml_sin_$s"), llvmcall, Float16, ($T,), x)'],
    ['a.jl', 'f(x, p) = ccall("extern __ocml_sincos_f32", llvmcall, Cfloat, (Cfloat, LLVMPtr{Float32, 5}), x, p)'],
  ])('is quiet in %s: %j', (name, text) => expect(check({ [name]: text }, machine).diagnostics).toEqual([]));

  test('a wrong declaration that nothing calls is a note', () => {
    rule.notes({ 'a.ll': 'declare i32 @__ocml_sin_f32(float)' }, [/No call uses/], machine);
  });

  test('explain names the declaration of the function in the message', () => {
    const cwd = scratchFolder({ 'a.ll': WRONG, 'b.ll': WRONG.replaceAll('sin', 'cos') });
    const log =
      'Undefined behavior: Call return type mismatches callee return type\n  %y = call i32 @__ocml_cos_f32(float %x)';
    const [{ causes }] = explain(log, { machine, variables: {}, project: projectOf(cwd, { machine }) });
    expect(causes.map(({ origin }) => origin)).toEqual([{ file: `${cwd}/b.ll`, line: 1 }]);
  });

  test('hover and completion give the signature', () => {
    const text = 'call float @__ocml_sincos_f32';
    expect(hover({ path: '/a.ll', text, machine }, 16).markdown).toContain(
      '`float @__ocml_sincos_f32(float, ptr addrspace(5))`',
    );
    expect(complete(text, text.length - 1, false, () => machine)).toEqual({
      typed: '__ocml_sincos_f3',
      suggestions: [
        {
          kind: 'function',
          label: '__ocml_sincos_f32',
          insert: '__ocml_sincos_f32',
          detail: 'float (float, ptr addrspace(5))',
        },
      ],
    });
    expect(complete(text, text.length, false, () => machineOf({})).suggestions).toEqual([]);
  });
});
