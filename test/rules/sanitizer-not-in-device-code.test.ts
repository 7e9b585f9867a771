import { expect, test } from 'vitest';
import { audit } from '../audit/support/check';
import {
  ASAN,
  ASAN_RUNTIME,
  BUILD,
  BUILD_TOOLS,
  configure,
  HIP_PRELUDE,
  kernels,
  NO_ROCM,
  project,
} from '../audit/support/toolchain';
import { sample } from '../support/samples';
import { describeWithTools } from '../support/tools';
import { ruleTester } from './support/rule-tester';

const rule = ruleTester('sanitizer-not-in-device-code');
const hip = (name, flags) => `clang++ -x hip -O1 -fPIC ${flags} -c ${name}.hip -o ${name}.o`;
const instrumented = `${ASAN} ${ASAN_RUNTIME} --offload-arch=gfx90a:xnack+`;
const cmakeLists = (target, flags) => `cmake_minimum_required(VERSION 3.21)
project(demo LANGUAGES CXX)
add_custom_command(OUTPUT ring.o DEPENDS ring.hip
  COMMAND clang++ -x hip -O1 -fPIC ${flags}
    --offload-arch=${target} -c \${CMAKE_SOURCE_DIR}/ring.hip -o ring.o)
add_library(demo SHARED ring.o)
set_target_properties(demo PROPERTIES LINKER_LANGUAGE CXX)
`;
const demo = (target, flags) => project({ ...kernels('ring'), 'CMakeLists.txt': cmakeLists(target, flags) });

describeWithTools('a sanitizer that is not there', BUILD_TOOLS, () => {
  test.each(['Ninja', 'Unix Makefiles'])(
    'in a custom command with %s, before and after the build',
    async (generator) => {
      const built = demo('gfx950', `${ASAN} -nogpulib`).run(configure('', generator));
      const line = expect.stringContaining('--offload-arch=gfx950');
      await rule.auditFires(built.at(), /ring\.hip is compiled.*gfx950:xnack\+/, { line });
      built.run(BUILD);
      await rule.auditFires(built.at(), /libdemo\.so.*gfx950 device code \(flags 0x54f\)/, { line });
    },
  );

  test('a build with xnack+ is quiet', async () => {
    const built = demo('gfx90a:xnack+', `${ASAN} ${ASAN_RUNTIME}`).run(`${configure()}; ${BUILD}`);
    expect((await audit(built.at())).findings).toEqual([]);
  });

  test('a build that keeps it to the host by name gets a note', async () => {
    const built = demo('gfx90a', `${NO_ROCM} -Xarch_host -fsanitize=address`).run(`${configure()}; ${BUILD}`);
    await rule.auditNotes(built.at(), [/for host code only/]);
  });

  test('in a binary alone, in an archive, and in a folder of binaries', async () => {
    const lost = /liblost\.so.*gfx90a device code.*gfx90a:xnack\+/;
    await rule.auditFires(sample('asan/liblost.so'), lost, { line: undefined });
    await rule.auditFires(sample('asan'), lost, { line: undefined });
    await rule.auditQuiet(sample('asan/libkept.so'));
    const built = project(kernels('a')).run(`${hip('a', `${ASAN} --offload-arch=gfx90a`)}; llvm-ar rc liba.a a.o`);
    await rule.auditFires(built.at('liba.a'), /a\.o in liba\.a/);
  });

  test('one source of a stripped library was compiled without it', async () => {
    const built = project(kernels('reduce', 'dispatch')).run(`
      ${hip('reduce', instrumented)}; ${hip('dispatch', `${NO_ROCM} --offload-arch=gfx90a:xnack+`)}
      ld.lld -shared -s reduce.o dispatch.o -o libdemo.so`);
    await rule.auditFires(built.at('libdemo.so'), /code of dispatch has no asan checks/);
  });

  test('one source of a code object was compiled without it', async () => {
    const deviceOnly =
      '--offload-device-only --no-gpu-bundle-output -fhip-emit-relocatable --offload-arch=gfx90a:xnack+';
    const built = project(kernels('reduce', 'dispatch')).run(`
      ${hip('reduce', `${ASAN} ${deviceOnly}`)}; ${hip('dispatch', `${NO_ROCM} -mcode-object-version=5 ${deviceOnly}`)}
      ld.lld -shared reduce.o dispatch.o -o both.hsaco; ld.lld -shared reduce.o -o one.hsaco`);
    await rule.auditFires(built.at('both.hsaco'), /code of dispatch has no asan checks/);
    await rule.auditQuiet(built.at('one.hsaco'));
  });

  test('in the bitcode of an -fgpu-rdc object', async () => {
    const flags = `-fgpu-rdc ${ASAN} --offload-arch=gfx90a`;
    const built = project(kernels('bad', 'good')).run(`${hip('bad', flags)}; ${hip('good', `${flags}:xnack+`)}`);
    await rule.auditFires(built.at(), /^bad\.o/);
  });

  test('a kernel with nothing to check, and a host that only names the interface, are quiet', async () => {
    const [source] = Object.values(kernels('idle'));
    const built = project({
      'idle.hip': source.replace('p[TID] += 1;', ''),
      'aware.hip': `${source}extern "C" const char *__asan_default_options() { return ""; }`,
    }).run(`${hip('idle', instrumented)}; ${hip('aware', `${NO_ROCM} --offload-arch=gfx90a`)}`);
    await rule.auditQuiet(built.at());
  });
});

describeWithTools('a sanitizer for the C++ sources alone', BUILD_TOOLS, () => {
  test.each([
    ['libdemo.a', 'llvm-ar rc libdemo.a host.o ring.o'],
    ['libdemo.so', 'clang++ -shared host.o ring.o -o libdemo.so'],
  ])('in %s', async (name, link) => {
    const built = project({ ...kernels('ring'), 'host.cpp': 'int at(int *p) { return *p; }' }).run(
      `clang++ -fPIC -fsanitize=address -fno-sanitize-ignorelist -c host.cpp
      ${hip('ring', `${NO_ROCM} --offload-arch=gfx90a:xnack+`)}
      ${link}`,
    );
    await rule.auditFires(built.at(name), /Give -fsanitize=address to the device compile too/);
  });
});

describeWithTools('sources that call each other in one code object', BUILD_TOOLS, () => {
  test('the one without the sanitizer is named, be it the kernel or the function', async () => {
    const DEVICE = '--offload-device-only --offload-arch=gfx90a:xnack+ -S';
    const object = (name, flags, output) => `clang++ -x hip -O1 ${flags} ${DEVICE} ${name}.hip -o ${output}.s
      ${name === 'stage' ? `echo .globl stage >> ${output}.s` : ''}
      clang -target amdgcn-amd-amdhsa -mcpu=gfx90a:xnack+ -mcode-object-version=5 -c ${output}.s -o ${output}.o`;
    const plain = `${NO_ROCM} -mcode-object-version=5`;
    const built = project({
      'stage.hip': `${HIP_PRELUDE}extern "C" __device__ __attribute__((used)) void stage(int *p) { p[TID]++; }`,
      'entry.hip': `${HIP_PRELUDE}extern "C" { __device__ void stage(int *);
        __global__ void entry(int *p) { stage(p); *p = 0; } __global__ void forward(int *p) { stage(p); } }`,
    }).run(`${object('stage', ASAN, 'S')}\n${object('stage', plain, 's')}
      ${object('entry', ASAN, 'E')}\n${object('entry', plain, 'e')}
      ld.lld -shared S.o e.o -o kernel.co; ld.lld -shared s.o E.o -o function.co; ld.lld -shared S.o E.o -o all.co`);
    await rule.auditFires(built.at('kernel.co'), /code of entry has no asan checks/);
    await rule.auditFires(built.at('function.co'), /code of stage has no asan checks/);
    await rule.auditQuiet(built.at('all.co'));
    expect((await audit(built.at('kernel.co'))).matrices).toMatchObject([{ flags: ['address sanitizer'] }]);
    const [{ groups }] = (await audit(built.at('function.co'))).matrices;
    expect(groups).toMatchObject([{ count: 2 }, { areFunctions: true, examples: [{ source: 'stage' }] }]);
  });
});
