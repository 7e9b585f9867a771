import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportsOf } from '../../src/core/bitcode/link';
import { readBitcode } from '../../src/core/bitcode/read-bitcode';
import { readTextualIr } from '../../src/core/bitcode/read-text';
import { formatSignature, isLibraryFunction } from '../../src/core/bitcode/signature';
import { readTextTypes } from '../../src/core/bitcode/text-types';
import { DEBIAN_BITCODE } from '../resolve/support/trees';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { describeWithTools, LLVM_BIN } from '../support/tools';

const TOOLS = {
  [`${LLVM_BIN}/opt`]: 'llvm-22',
  'clang-22': 'clang-22',
  'clang-15': 'clang-15',
  [`${DEBIAN_BITCODE}/ocml.bc`]: 'rocm-device-libs',
};
const run = (tool, args, input) => execFileSync(tool, args, { input, maxBuffer: 1 << 28, stdio: 'pipe' });
const libraryPath = (name) => `${DEBIAN_BITCODE}/${name}.bc`;
const spelled = (items) =>
  items
    .flatMap(({ name, signature }) => (signature && !name.startsWith('llvm.') ? formatSignature(name, signature) : []))
    .sort();

const TYPED = `%pair = type { float, [2 x <3 x i16>] }
%"a node" = type <{ %"a node"*, %pair }>
declare %pair @first(%"a node", i8 addrspace(3)* addrspace(5)*, void (i32)*, {}, <vscale x 2 x bfloat>, ...)
define void @second(i32 %n) {
  call i64 bitcast (void (i32)* @second to i64 (half)*)(half 0xH0000)
  ret void
}
@third = alias void (i32), void (i32)* @second
`;

test('no text makes the reader fail', () => {
  const words = fc.array(fc.constantFrom(...TYPED.split(/\s+|(?=[(),])/)), { maxLength: 60 });
  fc.assert(
    fc.property(words, (each) => {
      const text = each.join(' ');
      for (const { name, start } of readTextTypes(text).declarations) expect(text.startsWith(name, start)).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(readTextTypes(`declare ${'{'.repeat(50_000)} @f()`).declarations).toEqual([]);
});

describeWithTools('function types', TOOLS, () => {
  test.each([
    ['text', () => readTextualIr(TYPED)],
    ['bitcode', () => readBitcode(run(`${LLVM_BIN}/llvm-as`, [], TYPED))],
    [
      'bitcode with typed pointers',
      () =>
        readBitcode(
          run(
            'clang-15',
            ['-cc1', '-no-opaque-pointers', '-w', '-disable-llvm-passes', '-emit-llvm-bc', '-x', 'ir', '-o', '-'],
            TYPED,
          ),
        ),
    ],
  ])('of every form, in %s', (_, read) => {
    const pair = '{ float, [2 x <3 x i16>] }';
    const module = read();
    expect(spelled(module.symbols)).toEqual([
      'void @second(i32)',
      'void @third(i32)',
      `${pair} @first(<{ ptr, ${pair} }>, ptr addrspace(5), ptr, {}, <vscale x 2 x bfloat>, ...)`,
    ]);
    expect(spelled(module.calls())).toEqual(['i64 @second(half)']);
  });

  test.each(['ocml', 'ockl'])("of every function and call in %s are llvm-dis's", (name) => {
    const own = readBitcode(fs.readFileSync(libraryPath(name)));
    const text = run(`${LLVM_BIN}/llvm-dis`, [libraryPath(name), '-o', '-']).toString();
    const printed = readTextualIr(text);
    expect(spelled(own.symbols).length).toBeGreaterThan(400);
    expect(spelled(own.symbols)).toEqual(spelled(printed.symbols));
    expect(spelled(own.calls())).toEqual(spelled(printed.calls()));
    expect(spelled(own.symbols).join()).not.toContain('?');
  });

  test("resolve --module fails for the calls that LLVM's lint finds undefined", () => {
    const types = ['i1', 'i32', 'i64', 'half', 'float', 'ptr', 'ptr addrspace(5)', '<2 x half>', '{ float, float }'];
    const functions = ['ocml', 'ockl']
      .flatMap((name) => exportsOf(readBitcode(fs.readFileSync(libraryPath(name)))))
      .filter(({ name, signature }) => signature && isLibraryFunction(name));
    const draws = fc.sample(fc.tuple(fc.nat(7), fc.constantFrom(...types), fc.nat(9), fc.nat(3)), {
      seed: 2,
      numRuns: 300,
    });
    const chosen = draws.map(([change, type, position, use], index) => {
      const { name, signature } = functions[Math.floor((index * functions.length) / draws.length)];
      const parameters = [...signature.parameters];
      if (change === 0) parameters[position % (parameters.length || 1)] = type;
      if (change === 1) parameters.push(type);
      if (change === 2) parameters.pop();
      const changed = { result: change === 3 ? type : signature.result, parameters };
      const called = use === 0 ? signature : changed;
      return {
        declaration: `declare ${formatSignature(name, use === 1 ? signature : changed)}`,
        call: `call ${called.result} @${name}(${called.parameters.map((each) => `${each} zeroinitializer`).join(', ')})`,
      };
    });
    const folder = scratchFolder({
      'a.ll': `target triple = "amdgcn-amd-amdhsa"\n${chosen.map(({ declaration }) => declaration).join('\n')}
        define void @k() {\n${chosen.map(({ call }) => call).join('\n')}\nret void\n}\n`,
    });
    run(`${LLVM_BIN}/llvm-as`, [`${folder}/a.ll`]);
    const linked = run(`${LLVM_BIN}/llvm-link`, [
      '--only-needed',
      `${folder}/a.bc`,
      libraryPath('ocml'),
      libraryPath('ockl'),
    ]);
    const lint = spawnSync(`${LLVM_BIN}/opt`, ['-passes=lint', '-disable-output'], {
      input: linked,
      encoding: 'utf8',
    }).stderr;
    const expected = Array.from(lint.matchAll(/Call .* mismatches .*\n.*?@(\w+)/g), ([, name]) => name).sort();
    expect(expected.length).toBeGreaterThan(50);
    for (const file of ['a.ll', 'a.bc']) {
      const flags = ['-nogpuinc', '-mcode-object-version=5', `--hip-device-lib-path=${DEBIAN_BITCODE}`];
      const result = runCli([
        'resolve',
        '--compiler',
        'clang-22',
        '--target',
        'gfx90a',
        '--format',
        'json',
        '--module',
        `${folder}/${file}`,
        '--',
        ...flags,
      ]);
      const fatal = result.json().onDemand.mismatches.filter((each) => each.fatal);
      expect([result.status, fatal.map(({ name }) => name).sort()]).toEqual([1, expected]);
    }
  });
});
