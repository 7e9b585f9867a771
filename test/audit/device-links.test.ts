import { expect, test } from 'vitest';
import { describeWithTools } from '../support/tools';
import { audit, fault, faults } from './support/check';
import { BUILD, BUILD_TOOLS, configure, HIP_PRELUDE, kernels, NO_ROCM, project } from './support/toolchain';

const PRELOAD = '-mllvm --amdgpu-kernarg-preload-count=16';
const HEAD = `cmake_minimum_required(VERSION 3.21)
project(demo LANGUAGES CXX)
set(HIP -x hip ${NO_ROCM} -O2 -fPIC --offload-arch=gfx942)
set(SHARED_FLAGS ${PRELOAD})
set_source_files_properties(reduce.hip gather.hip dispatch.hip PROPERTIES LANGUAGE CXX)
`;
const custom = (name, flags) => `add_custom_command(OUTPUT ${name}.o DEPENDS ${name}.hip
  COMMAND \${CMAKE_COMMAND} -E env LC_ALL=C clang++ \${HIP} ${flags} -c \${CMAKE_SOURCE_DIR}/${name}.hip -o ${name}.o)
`;
const library = (name, kind, sources, flags) =>
  `add_library(${name} ${kind} ${sources})\ntarget_compile_options(${name} PRIVATE \${HIP} ${flags})\n`;
const demo = (body) => project({ ...kernels('reduce', 'gather', 'dispatch'), 'CMakeLists.txt': HEAD + body });
const SHARED = '${SHARED_FLAGS}';
const MISSING = 'device-compile-missing-flag';

describeWithTools('one device compile left out', BUILD_TOOLS, () => {
  const withDispatcher = (flags) =>
    custom('dispatch', flags) + library('demo', 'SHARED', 'reduce.hip gather.hip dispatch.o', SHARED);

  test.each([
    ['Ninja', '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON'],
    ['Ninja', '-DCMAKE_NINJA_FORCE_RESPONSE_FILE=ON'],
    ['Unix Makefiles', ''],
  ])('a custom command among ordinary compiles, with %s %s', async (generator, options) => {
    const built = demo(withDispatcher('')).run(`${configure(options, generator)}; ${BUILD}`);
    expect(await faults(built.at())).toEqual([
      fault(
        MISSING,
        /dispatch\.hip lacks -mllvm --amdgpu-kernarg-preload-count=16.*2 other device compiles of libdemo\.so/,
        {
          file: 'CMakeLists.txt',
          line: expect.stringContaining('COMMAND'),
        },
      ),
    ]);
    const [{ flags, groups }] = (await audit(built.at())).matrices;
    expect(flags).toEqual([PRELOAD]);
    expect(groups.map(({ count, cells }) => [count, ...cells])).toEqual([
      [2, 'present'],
      [1, 'missing'],
    ]);
    built.edit('CMakeLists.txt', '${HIP}  -c', `\${HIP} ${SHARED} -c`).run(BUILD);
    expect(await faults(built.at())).toEqual([]);
  });

  test.each(['OBJECT', 'STATIC'])('a dispatcher in its own %s library', async (kind) => {
    const body =
      library('demo', 'SHARED', 'reduce.hip gather.hip', SHARED) + library('entry', kind, 'dispatch.hip', '');
    const built = demo(`${body}target_link_libraries(demo PRIVATE entry)`).run(configure());
    expect(await faults(built.at())).toEqual([fault(MISSING, /dispatch\.hip/)]);
  });

  const commands = custom('reduce', SHARED) + custom('gather', SHARED) + custom('dispatch', '');

  test('custom commands of one target, with no link', async () => {
    const built = demo(`${commands}add_custom_target(code ALL DEPENDS reduce.o gather.o dispatch.o)`).run(configure());
    expect(await faults(built.at())).toEqual([fault(MISSING, /dispatch\.hip.*of the target code/)]);
  });

  test.each([
    [
      'custom targets',
      `${commands}add_custom_target(a DEPENDS reduce.o gather.o)\nadd_custom_target(b DEPENDS dispatch.o)`,
    ],
    [
      'libraries',
      `${library('a', 'SHARED', 'reduce.hip gather.hip', SHARED)}${library('b', 'SHARED', 'dispatch.hip', '')}target_link_libraries(b a)`,
    ],
  ])('unrelated %s may differ', async (_, body) => {
    expect(await faults(demo(body).run(configure('-DCMAKE_EXPORT_COMPILE_COMMANDS=ON')).at())).toEqual([]);
  });
});

const FUNCTIONS = `.text
.globl outer, inner
.p2align 2
inner: s_setpc_b64 s[30:31]
outer: s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, inner@rel32@lo+4
  s_addc_u32 s5, s5, inner@rel32@hi+12
  s_setpc_b64 s[4:5]
`;
const DISPATCHER = `${HIP_PRELUDE}extern "C" { __device__ void outer(), inner();
__global__ void dispatch(int n) { n ? outer() : inner(); } }`;
const ASSEMBLE = 'clang -target amdgcn-amd-amdhsa -mcpu=gfx942 -c';
const DEVICE_ONLY = '--offload-device-only --no-gpu-bundle-output -fhip-emit-relocatable';

describeWithTools('visibility', BUILD_TOOLS, () => {
  const body = `${custom('dispatch', `${DEVICE_ONLY} -fvisibility=hidden`)}
add_custom_command(OUTPUT functions.o COMMAND ${ASSEMBLE} \${CMAKE_SOURCE_DIR}/functions.s -o functions.o)
add_custom_command(OUTPUT device.elf DEPENDS dispatch.o functions.o COMMAND ld.lld -shared dispatch.o functions.o -o device.elf)
add_custom_target(device ALL DEPENDS device.elf)`;

  test('the flag is found before the link that it breaks, and the symbols after it', async () => {
    const built = project({ 'CMakeLists.txt': HEAD + body, 'functions.s': FUNCTIONS, 'dispatch.hip': DISPATCHER }).run(
      configure(),
    );
    const flag = fault('visibility-breaks-device-link', /-fvisibility=hidden.*functions\.s/, {
      file: 'CMakeLists.txt',
    });
    expect(await faults(built.at())).toEqual([flag]);
    expect(built.attempt(BUILD).stdout).toMatch(/R_AMDGPU_REL32_LO cannot be used against symbol 'inner'/);
    const symbols = fault('preemptible-device-symbol', /R_AMDGPU_REL32_LO.*1 preemptible symbol.*: inner\./, {
      file: 'functions.o',
    });
    expect(await faults(built.at())).toEqual([flag, symbols]);
    built.edit('CMakeLists.txt', '-fvisibility', '-Xarch_host -fvisibility').run(BUILD);
    expect(await faults(built.at())).toEqual([]);
    built.run('mkdir objects; cp build/*.o objects');
    expect(await faults(built.at('objects'))).toEqual([]);
  });

  test.each([
    ['.globl', ['preemptible-device-symbol']],
    ['.weak', ['preemptible-device-symbol']],
    ['.protected inner\n.globl', []],
    ['.hidden inner\n.globl', []],
    ['.local', []],
  ])('an object with %j agrees with the linker', async (directive, rules) => {
    const built = project({ 'f.s': FUNCTIONS.replace('.globl', directive) }).run(`${ASSEMBLE} f.s -o f.o`);
    expect((await faults(built.at('f.o'))).map(({ rule }) => rule)).toEqual(rules);
    expect(built.attempt('ld.lld -shared f.o -o f.elf').status).toBe(rules.length);
  });
});
