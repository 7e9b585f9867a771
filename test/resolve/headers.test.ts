import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { environmentOf, parseProfile } from '../../src/core';
import { captureProfile } from '../../src/core/features/doctor/capture';
import { readHeaderFacts } from '../../src/core/machine/hip-headers';
import { resolve } from '../../src/core/resolve/resolve';
import { openHost } from '../../src/node/machine';
import { machineWithHeaders } from '../rules/support/machines';
import { runCli } from '../support/cli';
import { hipHeaders, OLD_HEADER } from '../support/hip-headers';
import { scratchFolder } from '../support/scratch';
import { CLANG_23, describeWithCondaTool, describeWithTools } from '../support/tools';

const BITCODE = '/usr/lib/x86_64-linux-gnu/amdgcn/bitcode';
const DEBIAN = ['--rocm-path=/usr', `--hip-device-lib-path=${BITCODE}`, '-mcode-object-version=5'];
const TOOLS = {
  'clang-15': 'clang-15',
  'clang-19': 'clang-19',
  'clang-22': 'clang-22',
  hipcc: 'hipcc',
  [BITCODE]: 'rocm-device-libs',
  '/usr/include/hip': 'libamdhip64-dev',
};
const MACRO = '__AMDGCN_WAVEFRONT_SIZE';

test.each([
  [OLD_HEADER, [MACRO], []],
  [`\uFEFF${OLD_HEADER.replaceAll('\n', '\r\n')}`, [MACRO], []],
  [`#ifdef ${MACRO}\nint a = ${MACRO};\n#else\nint a = 32;\n#endif`, [], []],
  [`#ifndef ${MACRO}\n#  define ${MACRO} 64\n#endif\nint a = ${MACRO};`, [MACRO], [MACRO]],
  [`// ${MACRO}\n/* ${MACRO}\n */ const char *a = "${MACRO}"; int b = ${MACRO}__;`, [], []],
  [`#if A && \\\n ${MACRO} == 64\n#error\n#endif`, [], []],
  ['#if !__CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__\ndouble __ocml_floor_f64(double);\n#endif', [], []],
  ['#if __cplusplus\n__device__ double __ocml_floor_f64(double);\n#endif', [], ['__ocml_floor_f64']],
])('what a header uses and provides: %#', (text, uses, provides) => {
  expect(readHeaderFacts(text)).toEqual({ uses, provides });
});

test('a profile keeps what the headers need', () => {
  const machine = parseProfile(JSON.stringify(captureProfile(machineWithHeaders(OLD_HEADER))), 'm.json');
  expect(resolve('hipcc', { machine, env: environmentOf({}), target: 'gfx90a' })).toMatchObject({
    headers: { folder: '/usr/include', version: '5.7' },
    problems: [{ kind: 'headers-too-old', remedy: { flag: '-isystem', text: '/opt/rocm-7.2.0/include' } }],
  });
});

describeWithTools('HIP headers', TOOLS, () => {
  const names = ['a', 'b', 'c'];
  const root = scratchFolder({
    ...Object.assign({}, ...names.map((name) => hipHeaders(`${name}/include`, '6.4'))),
    ...hipHeaders('image/usr/local/include', '6.1'),
    'k.hip': '#include <hip/hip_runtime.h>\n',
  });
  fs.symlinkSync('a', `${root}/link`);

  test.each(['clang-15', 'clang-19', 'clang-22'])('are those that %s takes', (compiler) => {
    let seed = compiler.charCodeAt(7);
    const pick = (items) => items[(seed = (seed * 48271) % 0x7fffffff) % items.length];
    const taken = new Set();
    for (let round = 0; round < 25; round++) {
      const prefix = () => `${root}/${pick([...names, 'link'])}`;
      const folder = () => pick([`${prefix()}/include`, `${prefix()}/include/`, 'b/include', '/usr/include', '/none']);
      const flag = () =>
        pick([
          ...['-I', '-I', '-isystem', '-idirafter', '-iquote'].map((name) =>
            pick([[name, folder()], [name + folder()]]),
          ),
          [`--include-directory=${folder()}`],
          ['-cxx-isystem', folder()],
          [`--hip-path=${prefix()}`],
          [`--sysroot=${root}/${pick(['image', 'a'])}`],
          ['-nostdlibinc'],
        ]);
      const flags = ['-nogpulib', `--rocm-path=${prefix()}`, ...flag(), ...flag(), ...flag()];
      const env = {
        PATH: process.env.PATH,
        ...pick([
          {},
          {},
          { CPATH: `${folder()}:${folder()}` },
          { CPLUS_INCLUDE_PATH: folder() },
          { HIP_PATH: prefix() },
        ]),
      };
      const args = ['-x', 'hip', 'k.hip', '--offload-arch=gfx90a', '--cuda-device-only', '-M', '-MG', '-H', ...flags];
      const { stderr } = spawnSync(compiler, args, { cwd: root, env, encoding: 'utf8' });
      const real = (path) => path && fs.realpathSync(path.startsWith('/') ? path : `${root}/${path}`);
      const { headers } = resolve('clang', {
        machine: openHost([], env),
        env: environmentOf(env),
        cwd: root,
        compiler,
        flags,
        target: 'gfx90a',
      });
      const observed = real(/^\. (.*)\/hip\/hip_runtime\.h$/m.exec(stderr)?.[1]);
      expect(real(headers?.folder), JSON.stringify([{ ...env, PATH: undefined }, flags, stderr])).toBe(observed);
      taken.add(observed);
    }
    expect(taken.size).toBeGreaterThan(3);
  });

  test.each([
    ['clang', 'clang-19', ['-MD', '-MF', '/no/where.d', '-fgpu-rdc'], [], undefined],
    ['hipcc', 'hipcc', [], [], undefined],
    ['clang', 'clang-22', [], ['headers-too-old', 'bitcode-too-old'], MACRO],
    ['clang', 'clang-22', ['-D', `${MACRO}=64`], ['bitcode-too-old'], '__oclc_daz_opt'],
  ])('--verify compiles a source with %s %s %j', (consumer, compiler, flags, kinds, error) => {
    const { status, json } = verified(consumer, compiler, flags);
    expect(json.problems.map(({ kind }) => kind).filter((kind) => kind !== 'compiler')).toEqual(kinds);
    expect(json).toMatchObject({ ok: true, headers: { version: '5.2' }, verify: { ok: true, agrees: true } });
    expect(json.verify.compile).toMatchObject({ ok: !error, predicted: !error, agrees: true, headers: '/usr/include' });
    expect([status, json.verify.compile.error]).toEqual(error ? [1, expect.stringContaining(error)] : [0, undefined]);
  });
});

describeWithCondaTool('clang 23', CLANG_23, () => {
  test("no longer declares what Debian's headers call", () => {
    const { json } = verified('clang', CLANG_23, [`-D${MACRO}=64`]);
    expect(json.problems.find(({ kind }) => kind === 'headers-too-old').message).toContain('use __ocml_floor_f64,');
    expect(json.verify.compile).toMatchObject({ agrees: true, error: expect.stringContaining('__ocml_floor_f64') });
  });
});

function verified(consumer, compiler, flags) {
  const options = [
    '--consumer',
    consumer,
    '--compiler',
    compiler,
    '--target',
    'gfx90a',
    '--verify',
    '--format',
    'json',
  ];
  const { status, stdout } = runCli(['resolve', ...options, '--', ...DEBIAN, ...flags]);
  return { status, json: JSON.parse(stdout) };
}
