import { expect, test } from 'vitest';
import { runCli } from '../support/cli';
import { sample } from '../support/samples';
import { describeWithTools } from '../support/tools';
import { BUILD, BUILD_TOOLS, configure, kernels, NO_ROCM, project } from './support/toolchain';

function check(cwd, ...paths) {
  const result = runCli(['check', ...paths, '--format', 'json'], { cwd });
  return [result.status, ...result.json().diagnostics.map(({ file, line, rule }) => `${file}:${line} ${rule}`)];
}

const compile = (name, flags) => `add_custom_command(OUTPUT ${name}.o
  COMMAND clang++ -x hip ${NO_ROCM} --offload-arch=\${GPU_TARGETS} ${flags} -c \${CMAKE_SOURCE_DIR}/${name}.hip -o ${name}.o)`;

describeWithTools('rocm-lens check', BUILD_TOOLS, () => {
  test('a named binary and a folder of binaries have no line', () => {
    expect(check(sample(), 'asan/liblost.so')).toEqual([1, 'asan/liblost.so:null sanitizer-not-in-device-code']);
    expect(check(sample(), 'two-llvms')).toEqual([1, 'two-llvms/clash/libplugin.so:null two-llvms']);
    expect(check(sample(), 'asan/libkept.so', 'two-llvms/clean')).toEqual([0]);
  });

  test('a build that git ignores has its faults reported in its CMake file', () => {
    const preload = '-mllvm -amdgpu-kernarg-preload-count=16';
    const lines = [
      'cmake_minimum_required(VERSION 3.21)\nproject(demo NONE)\nset(GPU_TARGETS gfx90a CACHE STRING "")',
      ...[compile('reduce', preload), compile('gather', preload), compile('dispatch', '')],
      'add_custom_target(code ALL DEPENDS reduce.o gather.o dispatch.o)',
    ];
    const built = project({
      ...kernels('reduce', 'gather', 'dispatch'),
      '.gitignore': 'build',
      'CMakeLists.txt': lines.join('\n'),
    });
    built.run(`${configure()}; ${BUILD}`).edit('CMakeLists.txt', 'gfx90a', 'gfx942');
    const expected = [1, 'CMakeLists.txt:3 stale-cmake-cache', 'CMakeLists.txt:9 device-compile-missing-flag'];
    expect(check(built.at())).toEqual(expected);
    expect(check(built.at(), 'build')).toEqual(expected);
  });
});
