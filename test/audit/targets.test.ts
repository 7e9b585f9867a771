import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sample } from '../support/samples';
import { describeWithTools } from '../support/tools';
import { audit, fault, faults } from './support/check';
import { BUILD, BUILD_TOOLS, configure, kernels, NO_ROCM, project } from './support/toolchain';

const cmakeLists = ({ targets = 'gfx90a;gfx1100', each = '' } = {}) => `cmake_minimum_required(VERSION 3.21)
project(demo LANGUAGES CXX)
set(GPU_TARGETS "${targets}" CACHE STRING "GPUs")
add_library(demo SHARED ring.hip)
set_source_files_properties(ring.hip PROPERTIES LANGUAGE CXX)
target_compile_options(demo PRIVATE -x hip ${NO_ROCM})
foreach(target IN LISTS GPU_TARGETS)
  ${each}
  target_compile_options(demo PRIVATE --offload-arch=\${target})
endforeach()
`;
const demo = (options, more = {}) =>
  project({ ...kernels('ring'), '.gitignore': 'build/', 'CMakeLists.txt': cmakeLists(options), ...more });

describeWithTools('requested against built', BUILD_TOOLS, () => {
  test.each(['Ninja', 'Unix Makefiles'])(
    'a binary that was not rebuilt for a new target, with %s',
    async (generator) => {
      const built = demo().run(`${configure('-DGPU_TARGETS=gfx90a', generator)}; ${BUILD}`);
      expect(await faults(built.at())).toEqual([]);
      built.run(`cmake -B build '-DGPU_TARGETS=gfx90a;gfx942'`);
      const stale = fault('stale-binary', /libdemo\.so is stale.*no code for gfx942/, {
        line: 'GPU_TARGETS:STRING=gfx90a;gfx942',
      });
      expect(await faults(built.at())).toEqual([stale]);
      expect(await faults(built.at('build/libdemo.so'))).toEqual([stale]);
      built.run(`${BUILD}; cmake -B build -DUNRELATED=1; ${BUILD}`);
      const override = fault('stale-cmake-cache', /overrides it with gfx90a and gfx942/, { severity: 'info' });
      expect((await audit(built.at())).findings).toEqual([override]);
    },
  );

  test('a target that the CMake code drops, before and after the build', async () => {
    const built = demo({ each: 'if(target MATCHES gfx11)\n continue()\n endif()' }).run(configure());
    expect(await faults(built.at())).toEqual([fault('target-not-built', /GPU_TARGETS asks.*no code for gfx1100/)]);
    built.run(BUILD);
    expect(await faults(built.at('build'))).toEqual([
      fault('target-not-built', /no code for gfx1100, as in libdemo\.so/),
    ]);
    const [{ targets }] = (await audit(built.at())).builds;
    expect(targets.slice(-3).map(({ stage, targets }) => [stage, ...targets])).toEqual([
      ['cache', 'gfx90a', 'gfx1100'],
      ['commands', 'gfx90a'],
      ['binary', 'gfx90a'],
    ]);
  });

  test('a feature suffix that the CMake code cuts off', async () => {
    const cut = 'string(REGEX REPLACE ":.*" "" target ${target})';
    const built = demo({ targets: 'gfx950:xnack+', each: cut }).run(`${configure()}; ${BUILD}`);
    expect(await faults(built.at())).toEqual([
      fault('target-not-built', /gfx950 in place of gfx950:xnack\+/, { line: `  ${cut}` }),
    ]);
    built.edit('CMakeLists.txt', cut, '').run(BUILD);
    expect(await faults(built.at())).toEqual([]);
  });

  test.each([
    ['a suffix that the project adds', 'gfx90a', 'string(APPEND target :xnack-)'],
    ['the generic target', 'gfx1100', 'set(target gfx11-generic)'],
  ])('%s is no fault', async (_, targets, each) => {
    expect(await faults(demo({ targets, each }).run(`${configure()}; ${BUILD}`).at())).toEqual([]);
  });

  test('an -fgpu-rdc link that names fewer targets', async () => {
    const link = '-fgpu-rdc --hip-link -no-hip-rt -nogpulib --offload-arch=gfx90a';
    const text = `${cmakeLists()}target_compile_options(demo PRIVATE -fgpu-rdc)\ntarget_link_options(demo PRIVATE ${link})`;
    const built = demo({}, { 'CMakeLists.txt': text }).run(`${configure()}; ${BUILD}`);
    expect(await faults(built.at())).toEqual([
      fault('target-not-built', /libdemo\.so has no code for gfx1100.*-fgpu-rdc/),
    ]);
    built.edit('CMakeLists.txt', link, `${link} --offload-arch=gfx1100`).run(BUILD);
    expect(await faults(built.at())).toEqual([]);
  });

  test('a default that was edited after the cache was filled', async () => {
    const built = demo({ targets: 'gfx90a' }).run(`${configure()}; ${BUILD}`);
    built.edit('CMakeLists.txt', 'gfx90a', 'gfx90a;gfx942').run(`${configure('-DUNRELATED=1')}; ${BUILD}`);
    const line = expect.stringContaining('set(GPU_TARGETS');
    const stale = fault('stale-cmake-cache', /still holds gfx90a.*no code for gfx942/, { line });
    expect(await faults(built.at())).toEqual([stale]);
    expect(await faults(built.at('build'))).toEqual([stale]);
    built.run(`cmake -B build -U GPU_TARGETS; ${BUILD}`);
    expect(await faults(built.at())).toEqual([]);
  });

  test.each([
    ['a copy of the variable', 'set(AMDGPU_TARGETS ${GPU_TARGETS})', {}],
    ["an example's own list", '', { 'example/CMakeLists.txt': 'project(e HIP)\nset(AMDGPU_TARGETS gfx1201)' }],
    ['a list for another option', 'if(ALL_GPUS)\n set(AMDGPU_TARGETS gfx1201)\n endif()', {}],
    ['a script for another folder', '', { 'ci.sh': 'cmake -B ci -DGPU_TARGETS=gfx1201' }],
  ])('-D outranks the default, beside %s', async (_, text, more) => {
    const built = demo({}, { 'CMakeLists.txt': cmakeLists() + text, ...more }).run(configure('-DGPU_TARGETS=gfx942'));
    expect(await faults(built.at())).toEqual([]);
  });

  test('a preset that was edited after it was used', async () => {
    const preset = (name, GPU_TARGETS) => ({ name, inherits: 'base', cacheVariables: { GPU_TARGETS } });
    const base = { name: 'base', hidden: true, generator: 'Ninja', binaryDir: '${sourceDir}/build/${presetName}' };
    const presets = { version: 3, configurePresets: [base, preset('server', 'gfx90a'), preset('desktop', 'gfx1100')] };
    const built = demo({}, { 'CMakePresets.json': JSON.stringify(presets) }).run('CXX=clang++ cmake --preset server');
    expect(await faults(built.at())).toEqual([]);
    built.edit('CMakePresets.json', 'gfx90a', 'gfx90a:xnack+');
    expect(await faults(built.at())).toEqual([
      fault('stale-cmake-cache', /gfx90a in place of gfx90a:xnack\+.*--preset/, { file: 'CMakePresets.json' }),
    ]);
  });

  test('a plain set that hides -D, or that changed since the build', async () => {
    const built = demo().edit('CMakeLists.txt', ' CACHE STRING "GPUs"', '').run(`${configure()}; ${BUILD}`);
    expect(await faults(built.at())).toEqual([]);
    built.edit('CMakeLists.txt', 'gfx1100', 'gfx1201');
    expect(await faults(built.at())).toEqual([
      fault('target-not-built', /no code for gfx1201/, { file: 'CMakeLists.txt' }),
    ]);
    built.run('cmake -B build -DGPU_TARGETS=gfx942; cmake --build build');
    expect(await faults(built.at())).toEqual([
      fault('target-not-built', /no code for gfx942/, { file: 'CMakeCache.txt' }),
    ]);
  });

  test("CMake's HIP language, which does not read GPU_TARGETS", async () => {
    const built = project({
      ...kernels('ring'),
      'rocm/lib/cmake/hip-lang/hip-lang-config.cmake': 'add_library(hip-lang::device INTERFACE IMPORTED)',
      'CMakeLists.txt': 'cmake_minimum_required(VERSION 3.21)\nproject(demo HIP)\nadd_library(demo STATIC ring.hip)',
    }).run(`cmake -G Ninja -B build -DCMAKE_HIP_COMPILER=clang++ -DCMAKE_HIP_COMPILER_ROCM_ROOT=$PWD/rocm \
      -DCMAKE_HIP_COMPILER_FORCED=ON '-DCMAKE_HIP_FLAGS=${NO_ROCM}' -DCMAKE_HIP_ARCHITECTURES=gfx90a; ${BUILD}`);
    expect((await audit(built.at())).findings).toEqual([]);
    built.run('cmake -B build -DGPU_TARGETS=gfx942');
    expect(await faults(built.at())).toEqual([
      fault('target-not-built', /GPU_TARGETS asks for gfx942.*libdemo\.a.*follows CMAKE_HIP_ARCHITECTURES/),
    ]);
  });

  test('a build that was copied elsewhere is read where it lies', async () => {
    const built = demo().run(`${configure('-DGPU_TARGETS=gfx90a')}; ${BUILD}; cmake -B build -DGPU_TARGETS=gfx942`);
    const copy = project({});
    fs.cpSync(built.at(), copy.at(), { recursive: true });
    fs.rmSync(built.at(), { recursive: true });
    expect(await faults(copy.at())).toEqual([fault('stale-binary', /no code for gfx942/)]);
  });

  const library = () => fs.readFileSync(sample('fat/libtwo.so'));
  const database = (targets) =>
    JSON.stringify([
      { directory: '.', file: 'a.hip', command: `hipcc --offload-arch=${targets} -c a.hip -o CMakeFiles/two.dir/a.o` },
    ]);

  test.each([
    ['a cache', 'CMakeCache.txt', (targets) => `CMAKE_HIP_ARCHITECTURES:STRING=${targets.replace(',', ';')}\r\n`],
    ['compile commands', 'compile_commands.json', database],
    [
      'commands of no named target',
      'compile_commands.json',
      (targets) => database(targets).replace('CMakeFiles/two.dir/', ''),
    ],
  ])('%s and a library alone', async (_, name, text) => {
    const folder = (targets) => project({ [name]: text(targets), 'lib/libtwo.so': library() }).at();
    expect(await faults(folder('gfx1100,gfx942'))).toEqual([
      fault('target-not-built', /no code for gfx942/, { file: name }),
    ]);
    expect(await faults(folder('gfx1100,gfx90a:xnack-'))).toEqual([]);
  });

  test("CMake's own guess at the targets is no request", async () => {
    const cache = '//HIP architectures\nCMAKE_HIP_ARCHITECTURES:STRING=gfx906\n';
    expect(await faults(project({ 'CMakeCache.txt': cache, 'libtwo.so': library() }).at())).toEqual([]);
  });

  test('one bundle of a library lacks a target', async () => {
    expect(await faults(sample('fat/libuneven.so'))).toEqual([
      fault('target-missing-from-bundle', /no gfx1100 code in 1 of its 2.*demo::fill/),
    ]);
  });
});
