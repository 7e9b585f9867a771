import { describe, expect, test } from 'vitest';
import { audit } from '../audit/support/check';
import { BUILD, BUILD_TOOLS, configure, kernels, project } from '../audit/support/toolchain';
import { check } from '../support/check';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { buildScript, custom, HEAD, hip, PRELOAD } from './support/device-builds';
import { ruleTester } from './support/rule-tester';

const rule = ruleTester('device-compile-missing-flag');

describe('in a script', () => {
  const ASAN = '-fsanitize=address';
  const peers = (flags) => [hip('a', flags), hip('b', flags)];

  const marked = (line) => line.replace('clang++', '«clang++»');
  const lacks = (flag, ...lines) => rule.fires(buildScript(...lines), { mentions: [`lacks ${flag}`] });

  test.each([ASAN, PRELOAD, '-fprofile-instr-generate', '-mcode-object-version=5'])('finds %s in a folder', (flag) =>
    lacks(flag, ...peers(flag), marked(hip('dispatch'))),
  );

  test('names the source, the flag and the peers, and points at their words', () => {
    lacks(ASAN, ...peers(ASAN), `ccache ${marked(hip('dispatch'))}`);
    const lines = [...peers(ASAN), `ccache ${hip('dispatch')}`];
    const [{ message, related }] = check(buildScript(...lines)).failures;
    expect(message).toMatch(/dispatch\.hip lacks -fsanitize=address.*2 other.*a\.hip and b\.hip/);
    expect(
      related.map(({ line, column, endColumn }) => [line, lines[line - 1].slice(column - 1, endColumn - 1)]),
    ).toEqual([
      [1, ASAN],
      [2, ASAN],
    ]);
  });

  test.each([
    ['a link', ['g++ -shared a.o b.o x/d.o -o lib.so']],
    ['an archive', ['ar rcs libd.a x/d.o', 'hipcc a.o b.o libd.a -o app']],
    ['a script', ['python3 patch.py x/d.o -o y/d.o', 'ld.lld -shared a.o b.o y/d.o -o k.hsaco']],
    ['merged bitcode', ['llvm-link a.o b.o x/d.o -o all.bc']],
  ])('follows %s across folders', (_, rest) => lacks(ASAN, ...peers(ASAN), marked(hip('d', '', 'x/d.o')), ...rest));

  // In a script a pattern is an unknown word, so only a generated build can show this.
  test('follows a pattern across folders', async () => {
    const lines = [...peers(ASAN), hip('d', '', 'x/d.o'), 'ld.lld -shared *.o x/*.o -o k.hsaco'];
    const ninja = `rule all\n  command = ${lines.join(' && ')}\nbuild k.hsaco: all\n`;
    await rule.auditFires(scratchFolder({ 'build.ninja': ninja }), /d\.hip lacks -fsanitize=address/);
  });

  test('names the source of a command that also links objects', () => {
    const link = '«clang++» a.o b.o --offload-arch=gfx942:xnack+ dispatch.hip -fPIC -shared -o lib.so';
    rule.fires(buildScript(...peers(ASAN), link), { mentions: ['compile of dispatch.hip lacks'] });
  });

  const reported = (files) =>
    check(files).failures.flatMap(({ message }) => /device compile of (\S+) lacks/.exec(message)?.[1] ?? message);
  const loopWith = (choice) =>
    buildScript('for n in a b dispatch; do', `f=${ASAN}`, choice, hip('$n', '$f'), 'done', 'g++ -shared *.o -o lib.so');

  test.each([
    'case $n in dispatch) f=FLAGS ;; esac',
    'case "${n}" in a | b) ;; *) f=FLAGS ;; esac',
    'if [ "$n" = dispatch ]; then f=FLAGS; fi',
    'if test $n = a; then :; elif [[ $n == "b" ]]; then :; else f=FLAGS; fi',
    '[[ $n == disp* ]] && f=FLAGS',
    '[ $n != dispatch ] || f=FLAGS',
  ])('follows a loop that treats one source apart: %s', (choice) => {
    expect(reported(loopWith(choice.replace('FLAGS', '-O1')))).toEqual(['dispatch.hip']);
    expect(reported(loopWith(choice.replace('FLAGS', '"$f -O1"')))).toEqual([]);
  });

  test.each([
    'case $n in other) f=-O1 ;; esac',
    'case $n in $ODD) f=-O1 ;; esac',
    'case $n in dispatch) f=-O1 ;;& *) f=$MORE ;; esac',
    'if [ $n = dispatch ] && [ "$FAST" ]; then f=-O1; fi',
    'if [ $n = dispatch ]; then f=-O1; continue; fi',
  ])('is quiet where no pass surely lacks it: %s', (choice) => expect(reported(loopWith(choice))).toEqual([]));

  const LINK = 'lib.so: a.o b.o dispatch.o\n\tg++ -shared $^ -o $@\n';
  const TEMPLATE = `define object\n$(1).o: $(1).hip\n\t${hip('$(1)', '$(2)', '$$@')}\nendef\n`;
  const USES = `$(foreach n,a b,$(eval $(call object,$(n),${ASAN})))\n$(eval $(call object,dispatch,FLAGS))\n`;
  const CALLS = `all:\n\t$(call cc,a,${ASAN})\n\t$(call cc,b,${ASAN})\n\t$(call cc,dispatch,FLAGS)\n`;

  test.each([
    ['rules that eval makes', LINK + TEMPLATE + USES],
    ['a function', `cc = ${hip('$1', '$2')}\n${CALLS}`],
    ['a canned recipe', `define cc\n@cd /tmp\n\t@${hip('$(1)', '$(2)')}\nendef\n${CALLS}`],
  ])("follows a Makefile's %s", (_, text) => {
    expect(reported({ Makefile: text.replace('FLAGS', '') })).toEqual(['dispatch.hip']);
    expect(reported({ Makefile: text.replace('FLAGS', ASAN) })).toEqual([]);
  });

  test.each([
    ['is never used', `${LINK}${TEMPLATE}define unused\n${USES}endef\n`],
    ['may not be defined', `${LINK}ifdef X\n${TEMPLATE}endif\n${USES}`],
    ['calls itself', `${LINK}define object\n$(eval $(call object))\n$$(eval $$(call object))\nendef\n${USES}`],
  ])('is quiet on a template that %s', (_, text) =>
    expect(reported({ Makefile: text.replace('FLAGS', '') })).toEqual([]),
  );

  test('groups by CMake target across its subfolders', () => {
    const at = (name, flags, folder) => hip(name, flags, `CMakeFiles/lib.dir/${folder}/${name}.o`);
    lacks(ASAN, at('a', ASAN, 'x'), at('b', ASAN, 'y'), marked(at('d', '', 'z')));
  });

  test('takes a lone exception to any backend option among many', () => {
    const flag = '-mllvm -amdgpu-enable-max-ilp-scheduling-strategy';
    rule.quiet(buildScript(...peers(flag), hip('d')));
    lacks(flag, ...peers(flag), hip('c', flag), hip('e', flag), marked(hip('d')));
  });

  test.each([
    ['separate links', [...peers(ASAN), hip('d'), 'hipcc a.o b.o -o one', 'hipcc d.o -o two']],
    ['a program that only loads the library', [...peers(ASAN), hip('d'), 'cc -shared a.o b.o -o l.so', 'cc d.o l.so']],
    [
      "a program that only uses a static library's",
      [...peers(PRELOAD), hip('d'), 'ar rc l.a a.o b.o', 'cc d.o l.a -o t'],
    ],
    ['separate folders', [...peers(ASAN), hip('d', '', 'tools/d.o')]],
    ['programs built in one run each', ['a', 'b', 'c'].map((n) => `hipcc ${n === 'c' ? '' : ASAN} ${n}.hip -o ${n}`)],
    ['a second variant of a source', [...peers(ASAN), hip('a', '', 'a-fast.o')]],
    ['a minority with the flag', [hip('a', ASAN), hip('b'), hip('c')]],
    ['a choice by name', [...peers(ASAN), hip('d', '-fno-sanitize=address')]],
    ['another spelling', [...peers(PRELOAD), hip('d', '-mllvm=-amdgpu-kernarg-preload-count=16')]],
    ['a sanitizer list', [...peers(ASAN), hip('d', '-fsanitize=undefined,address')]],
    ['another GPU', [...peers(PRELOAD), hip('d', '', 'd.o', 'gfx1100')]],
    ['an unknown word', [...peers(ASAN), hip('d', '$FLAGS')]],
    ['a response file', [...peers(ASAN), hip('d', '@flags.rsp')]],
    ['a host compile', [...peers(ASAN), 'clang++ -c main.cpp -o main.o']],
    ['an assembler run', [...peers(ASAN), 'clang -target amdgcn-amd-amdhsa -mcpu=gfx942 -c f.s -o f.o']],
    ['a dependency scan', [...peers(ASAN), 'clang++ -x hip --offload-arch=gfx942 -M d.hip -o d.d']],
  ])('is quiet on %s', (_, lines) => rule.quiet(buildScript(...lines)));
});

const library = (name, kind, sources, flags) =>
  `add_library(${name} ${kind} ${sources})\ntarget_compile_options(${name} PRIVATE \${HIP} ${flags})\n`;
const demo = (body) => project({ ...kernels('reduce', 'gather', 'dispatch'), 'CMakeLists.txt': HEAD + body });
const SHARED = '${SHARED_FLAGS}';

describeWithTools('in a build', BUILD_TOOLS, () => {
  const withDispatcher = (flags) =>
    custom('dispatch', flags) + library('demo', 'SHARED', 'reduce.hip gather.hip dispatch.o', SHARED);

  test.each([
    ['Ninja', '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON'],
    ['Ninja', '-DCMAKE_NINJA_FORCE_RESPONSE_FILE=ON'],
    ['Unix Makefiles', ''],
  ])('a custom command among ordinary compiles, with %s %s', async (generator, options) => {
    const built = demo(withDispatcher('')).run(`${configure(options, generator)}; ${BUILD}`);
    await rule.auditFires(
      built.at(),
      /dispatch\.hip lacks -mllvm --amdgpu-kernarg-preload-count=16.*2 other device compiles of libdemo\.so/,
      {
        file: 'CMakeLists.txt',
        line: expect.stringContaining('COMMAND'),
      },
    );
    const [{ flags, groups }] = (await audit(built.at())).matrices;
    expect(flags).toEqual([PRELOAD]);
    expect(groups.map(({ count, cells }) => [count, ...cells])).toEqual([
      [2, 'present'],
      [1, 'missing'],
    ]);
    built.edit('CMakeLists.txt', '${HIP}  -c', `\${HIP} ${SHARED} -c`).run(BUILD);
    await rule.auditQuiet(built.at());
  });

  test.each(['OBJECT', 'STATIC'])('a dispatcher in its own %s library', async (kind) => {
    const body =
      library('demo', 'SHARED', 'reduce.hip gather.hip', SHARED) + library('entry', kind, 'dispatch.hip', '');
    const built = demo(`${body}target_link_libraries(demo PRIVATE entry)`).run(configure());
    await rule.auditFires(built.at(), /dispatch\.hip/);
  });

  const commands = custom('reduce', SHARED) + custom('gather', SHARED) + custom('dispatch', '');

  test('custom commands of one target, with no link', async () => {
    const built = demo(`${commands}add_custom_target(code ALL DEPENDS reduce.o gather.o dispatch.o)`).run(configure());
    await rule.auditFires(built.at(), /dispatch\.hip.*of the target code/);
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
    await rule.auditQuiet(demo(body).run(configure('-DCMAKE_EXPORT_COMPILE_COMMANDS=ON')).at());
  });
});
