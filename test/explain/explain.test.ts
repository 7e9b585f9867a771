import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explain, explanationsMarkdown } from '../../src/core';
import { KNOWN_ERRORS } from '../../src/core/knowledge/errors';
import { TOPICS } from '../../src/core/knowledge/tables/topics';
import { fakeMachine, fakeRoot, ROCM } from '../resolve/support/machines';
import { RULES } from '../rules/support/listed-rules';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { MESSAGES, OTHER_LINES } from './messages';

const context = { machine: fakeMachine(ROCM), variables: {} };
const idsIn = (log) => explain(log, context).map(({ id }) => id);

describe('recognising', () => {
  test('every known error has a sample, and every rule that is named exists', () => {
    expect(Object.keys(MESSAGES).sort()).toEqual(KNOWN_ERRORS.map(({ id }) => id).sort());
    const named = Object.values(TOPICS).flatMap(({ rules = [] }) => rules);
    expect(named.filter((id) => !RULES.some((rule) => rule.id === id))).toEqual([]);
  });

  test.each(Object.entries(MESSAGES))('%s', (id, messages) => {
    for (const message of messages) {
      const explanations = explain(message, context);
      expect(explanations).toMatchObject([{ id, meaning: expect.stringMatching(/\.$/) }]);
      const { meaning, advice } = explanations[0];
      expect(advice).not.toBe('');
      expect(`${meaning} ${advice}`).not.toMatch(/\bundefined\b(?! symbol)|\{\w+\}/);
      expect(meaning.length + advice.length).toBeLessThan(950);
    }
  });

  test.each([
    ['gfx90a', 'Build for gfx90a:xnack+'],
    ['gfx942:xnack-', 'Build for gfx942:xnack+'],
    ['gfx1100', 'gfx1100 has no XNACK'],
  ])("clang's warning that it drops the sanitizer for %s gives the target", (target, advice) => {
    const line = `clang++: warning: ignoring '-fsanitize=address' option for offload arch '${target}' as it is not currently supported there. Use it with an offload arch containing 'xnack+' instead [-Woption-ignored]`;
    expect(explain(line, context)).toMatchObject([
      { meaning: expect.stringContaining(target), advice: expect.stringContaining(advice) },
    ]);
  });

  test.each(OTHER_LINES)('%s is not recognised', (line) => {
    expect(idsIn(line)).toEqual([]);
  });

  test('a log gives each error once, through colours, CRLF and long lines', () => {
    const log = [
      '[1/9] Building',
      'error: \x1b[1mlld invocation\x1b[0m failed',
      `${'x'.repeat(99_995)} invalid device function`,
      'error: lld invocation failed',
    ];
    expect(explain(log.join('\r\n'), context)).toMatchObject([
      { id: 'lld-invocation-failed', line: 2, count: 2 },
      { id: 'invalid-device-function', line: 3, count: 1 },
    ]);
  });

  test('any text after a known message is safe', () => {
    const starts = fc.constantFrom(
      "invalid target ID '",
      'cannot find ROCm device library for gfx',
      "ignoring '-fsanitize=address' option for offload arch '",
    );
    fc.assert(
      fc.property(starts, fc.string(), (start, rest) => idsIn(`${start}${rest}'`).length === 1),
      { seed: 1 },
    );
  });

  test('text from the log stays text in Markdown', () => {
    const markdown = explanationsMarkdown(
      explain('[x](command:evil) <img> lld invocation failed', context),
      '/',
      () => '',
    );
    expect(markdown).toContain('\\[x\\](command:evil) \\<img\\>');
  });
});

describe('the cause in a workspace', () => {
  const sysroot = fakeRoot({
    ...ROCM,
    gpus: [{ target: 'gfx1100' }],
    installs: [...ROCM.installs, { root: '/srv/rt', version: '7.0.2', without: ['llvm/bin/ld.lld'] }],
    files: ['/usr/bin/mlir-opt'],
  });
  const explainIn = (files, message, env) =>
    runCli(['explain', '--format', 'json', '--sysroot', sysroot], {
      cwd: scratchFolder(files),
      input: message,
      env,
    }).json().explanations[0];

  test.each([
    [
      'lld invocation failed',
      { 'env.sh': '# ROCm\nexport ROCM_PATH=/srv/rt\n' },
      'env.sh',
      2,
      '/srv/rt/llvm/bin/ld.lld',
    ],
    [
      'cannot find ROCm device library',
      { '.env': 'A=1\nHIP_DEVICE_LIB_PATH=/opt/rocm/amdgcn\n' },
      '.env',
      2,
      '/opt/rocm/amdgcn/bitcode',
    ],
    [
      'no kernel image is available',
      { Dockerfile: 'FROM rocm/pytorch\nENV PYTORCH_ROCM_ARCH=gfx90a\n' },
      'Dockerfile',
      2,
      'gfx1100',
    ],
    [
      'no ROCm-capable device is detected',
      { 'run.sh': 'export HSA_OVERRIDE_GFX_VERSION=gfx1100\n./app\n' },
      'run.sh',
      1,
      '11.0.0',
    ],
    [
      "invalid target ID 'gfx90a:xnack'",
      { 'b.sh': 'hipcc --offload-arch=gfx9a0 a.hip\nhipcc --offload-arch=gfx90a:xnack a.hip\n' },
      'b.sh',
      2,
      'xnack+',
    ],
  ])('%s', (message, files, file, line, text) => {
    expect(explainIn(files, message).causes).toMatchObject([{ file, line, message: expect.stringContaining(text) }]);
  });

  test('a sound workspace is not blamed', () => {
    const { causes, related } = explainIn(
      { 'env.sh': 'export ROCM_PATH=/opt/rocm\nexport API_KEY=hunter2\n' },
      'lld invocation failed',
    );
    expect([causes, related]).toEqual([[], [{ file: 'env.sh', line: 1, message: "ROCM_PATH is set to '/opt/rocm'." }]]);
  });

  test("the shell's own variables count", () => {
    expect(explainIn({}, 'lld invocation failed', { ROCM_PATH: '/srv/rt' }).causes).toMatchObject([
      { file: null, message: expect.stringContaining('ROCM_PATH=/srv/rt') },
    ]);
  });

  test('a missing TensileLibrary gets the override, and the service to put it in', () => {
    const files = {
      'compose.yaml': 'services:\n  llm:\n    image: ollama/ollama:rocm\n    devices: [/dev/kfd, /dev/dri]\n',
    };
    expect(explainIn(files, MESSAGES['no-tensile-library'][0])).toMatchObject({
      advice: expect.stringContaining('HSA_OVERRIDE_GFX_VERSION=10.3.0'),
      related: [{ file: 'compose.yaml', message: expect.stringContaining('llm') }],
    });
  });

  test('a flag that no rule condemns is pointed out', () => {
    const files = { 'CMakeLists.txt': 'project(a HIP)\nadd_compile_options(-fvisibility=hidden)\n' };
    expect(explainIn(files, MESSAGES['relocation-against-visible-symbol'][0]).related).toMatchObject([
      { file: 'CMakeLists.txt', line: 2 },
    ]);
  });
});

test('the command says when it does not know, and refuses empty input', () => {
  const cwd = scratchFolder({ 'build.log': Buffer.from('\uFEFFinvalid device function\r\n', 'utf16le') });
  expect(runCli(['explain', 'it broke'], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Not recognised'),
  });
  expect(runCli(['explain', '--file', 'build.log'], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('no code for this GPU'),
  });
  expect(runCli(['explain'], { cwd, input: '' }).status).toBe(2);
});

describeWithTools("clang's own words are recognised", { 'clang-19': 'clang-19', 'clang-22': 'clang-22' }, () => {
  const folder = scratchFolder({
    'k.hip':
      'extern "C" __attribute__((device)) float __ocml_sin_f32(float);\n__attribute__((global)) void k(float *p) { *p = __ocml_sin_f32(*p); }',
  });
  fs.mkdirSync(`${folder}/empty`);

  test.each([
    ['no-device-library', '--offload-arch=gfx90a --rocm-path=empty'],
    ['undefined-device-function', '--offload-arch=gfx90a -nogpulib'],
    ['invalid-target', '--offload-arch=gfx90a;gfx942 -nogpulib'],
    ['mixed-target-features', '--offload-arch=gfx90a,gfx90a:xnack+ -nogpulib'],
    ['sanitizer-needs-xnack', '--offload-arch=gfx90a -nogpulib -fsanitize=address -fsyntax-only'],
    ['bad-code-object-version', '--offload-arch=gfx11-generic -nogpulib -mcode-object-version=5'],
    ['named-library-missing', '--offload-arch=gfx90a --hip-device-lib=ocml.bc'],
    ['removed-flag', '--amdgpu-target=gfx90a'],
  ])('%s', (id, flags) => {
    for (const clang of ['clang-19', 'clang-22']) {
      const args = [
        '-x',
        'hip',
        'k.hip',
        '--cuda-device-only',
        '-nogpuinc',
        '-c',
        '-fcolor-diagnostics',
        ...flags.split(' '),
      ];
      expect(idsIn(spawnSync(clang, args, { cwd: folder, encoding: 'utf8' }).stderr)).toContain(id);
    }
  });
});

describeWithTools("the host tools' own words are recognised", { 'g++': 'g++', cmake: 'cmake' }, () => {
  const outputOf = (command, files) => {
    const [program, ...args] = command.split(' ');
    const { stdout, stderr } = spawnSync(program, args, { cwd: scratchFolder(files), encoding: 'utf8' });
    return stdout + stderr;
  };

  test.each([
    ['hip-flag-to-gcc', '--offload-arch=gfx90a', ''],
    ['hip-flag-to-gcc', '-x hip', ''],
    ['hip-code-to-host-compiler', '', '__global__ void k() {}'],
    ['hip-code-to-host-compiler', '', 'void k(); void f() { k<<<1, 1>>>(); }'],
    ['no-rocm-header', '-nostdinc -I.', '#include <hipcub/hipcub.hpp>'],
    ['old-header-path', '-nostdinc -I.', '#include <rocsparse.h>'],
    ['cuda-header', '-nostdinc -I.', '#include <cuda_runtime.h>'],
    ['removed-in-rocm-6', '', 'struct hipDeviceProp_t {} p; int a = p.gcnArch;'],
    ['hip-name-unknown', '', 'hipStream_t stream;'],
    ['rocm-library-not-linked', '', 'extern "C" int hipFree(void *); int main() { return hipFree(0); }'],
    ['linker-finds-no-library', '-lrocalution', 'int main() {}'],
    ['needs-pic', '-fno-pic -shared', 'int a; int *f() { return &a; }'],
  ])('%s: g++ %s %s', (id, flags, source) => {
    expect(idsIn(outputOf(`g++ ${flags} a.cpp`.replace('  ', ' '), { 'a.cpp': source }))[0]).toBe(id);
  });

  test.each([
    ['cmake-no-rocm-package', 'find_package(rocalution REQUIRED)'],
    ['cmake-findhip-command', 'hip_add_library(a a.cpp)'],
    ['cmake-variable-not-found', 'find_library(ROCALUTION_LIB rocalution REQUIRED)'],
    ['cmake-target-unknown', 'enable_language(CXX)\nadd_executable(a a.cpp)\ntarget_link_libraries(a hip::host)'],
    ['option-not-used', ''],
  ])('%s: cmake', (id, body) => {
    const files = { 'CMakeLists.txt': `cmake_minimum_required(VERSION 3.21)\nproject(a NONE)\n${body}\n`, 'a.cpp': '' };
    expect(idsIn(outputOf('cmake -B build -DUSE_HIP=ON', files))[0]).toBe(id);
  });
});

test('a target that the compiler rejects may be too new for it, or removed', () => {
  const adviceFor = (clang) => explain(`${clang}: error: invalid target ID 'gfx941'`, context)[0].advice;
  expect(adviceFor('clang-16')).toContain('newer than this compiler');
  expect(adviceFor('clang-22')).toContain('LLVM 21 removed gfx941');
});

test('a release and a GPU in one log are an error only when the one lacks the other', () => {
  expect(explain('torch 2.4.1+rocm6.0\nName: gfx1200', context)[0].advice).toContain('from ROCm 6.');
  expect(idsIn('torch 2.4.1+rocm6.0\nName: gfx1100')).toEqual([]);
  expect(idsIn('torch 2.4.1+rocm6.0\nName: gfx1031\nHSA_OVERRIDE_GFX_VERSION=10.3.0')).toEqual([]);
});
