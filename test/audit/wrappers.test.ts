import { describe, expect, test } from 'vitest';
import { explainWithBuilds, Project } from '../../src/core';
import { parseWrappedCompile } from '../../src/core/command-line/wrapped-compile';
import { nodeFileSystem } from '../../src/node/file-system';
import { seeded } from '../resolve/support/random';
import { PRELOAD } from '../rules/support/device-builds';
import { ruleTester } from '../rules/support/rule-tester';
import { DRIVER, ninjaOf, wrappedProject } from '../rules/support/wrapped-build';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { audit, fault, faults, hostWith } from './support/check';
import { BUILD, BUILD_TOOLS } from './support/toolchain';

const missing = ruleTester('device-compile-missing-flag');
const visibility = ruleTester('visibility-breaks-device-link');
const ASAN = '-fsanitize=address';
const HIDDEN = '-fvisibility=hidden';
const GPU = 'gfx90a:xnack+';

describe('a wrapper in generated commands', () => {
  /** Each gives the command for a source, its output and its flags. */
  const SHAPES = {
    'a Python script': (s, o, f) => `python3 -u tools/x.py compile --arch ${GPU} -O2 ${f} -o ${o} ${s}`,
    'a Python module': (s, o, f) => `python3 -m tools.x --target=${GPU} ${f} --output=${o} --source=${s}`,
    'cmake -E env': (s, o, f) => `cmake -E env LC_ALL=C tools/x -a${GPU} ${f} --out ${o} --in ${s}`,
    'sh -c': (s, o, f) => `sh -c "cd . && tools/x --mcpu=${GPU} ${f} -c ${s} -o ${o}"`,
    'operands alone': (s, o, f) => `tools/x ${GPU} ${s} ${o} ${f}`,
    "a host compiler's name": (s, o, f) => `tools/gpu-cc --gpus=gfx942:xnack+,${GPU} ${f} -o ${o} ${s}`,
    'flags in one option': (s, o, f) => `tools/x --gpu=${GPU} "--cflags=-O2 ${f}" --obj=${o} ${s}`,
    'flags in a variable': (s, o, f) => `cmake -E env GPU=${GPU} "X_FLAGS=-O2 ${f}" tools/x ${s} -o ${o}`,
    'a CMake script': (s, o, f) => `cmake -DGPU=${GPU} "-DFLAGS=-O2;${f}" -DSRC=${s} -DOUT=${o} -P x.cmake`,
    'a launcher': (s, o, f) => `flock lock clang++ -x hip --offload-arch=${GPU} ${f} -c ${s} -o ${o}`,
    'a response file': (s, o, f) => `tools/x @${f ? 'all' : 'few'}.rsp ${s} -o ${o}`,
    'a file of flags': (s, o, f) => `tools/x --flags-from=${f ? 'all' : 'few'}.rsp ${s} -o ${o}`,
    'no target': (s, o, f) => `tools/x -nogpuinc ${f} ${s} -o ${o}`,
  };
  const build = (shape, flags, entryFlags, files = {}) =>
    scratchFolder({
      'all.rsp': `--gpu=${GPU}\n${flags}\n`,
      'few.rsp': `--gpu=${GPU}\n`,
      'build.ninja': ninjaOf(
        `a.o: ${shape('a.cpp', 'a.o', flags)}`,
        `b.o: ${shape('b.cpp', 'b.o', flags)}`,
        `entry.o: ${shape('entry.cpp', 'entry.o', entryFlags)}`,
        'k.hsaco: ld.lld -shared a.o b.o entry.o -o k.hsaco',
      ),
      ...files,
    });

  test.each(Object.entries(SHAPES))('%s', async (_, shape) => {
    for (const flag of [ASAN, PRELOAD]) {
      await missing.auditFires(build(shape, flag, ''), new RegExp(`entry\\.cpp lacks ${flag}, .*2 other .* k\\.hsaco`));
      await missing.auditQuiet(build(shape, flag, flag));
    }
  });

  const python = SHAPES['a Python script'];

  test('all that one command lacks is named at once', () =>
    missing.auditFires(build(python, `${PRELOAD} ${ASAN}`, ''), /lacks -mllvm .* It also lacks -fsanitize=address\.$/));

  test("an option of the wrapper's own stands for the flag", async () => {
    const translates = { 'tools/x.py': `if options.asan: flags.append('${ASAN}')` };
    await missing.auditFires(build(python, '--asan', '', translates), /entry\.cpp lacks --asan/);
    await missing.auditQuiet(build(python, ASAN, '--sanitize=address'));
    await missing.auditQuiet(build(python, ASAN, '--no-asan'));
  });

  test.each([
    ['adds it', `flags += ['${ASAN}'] if linking else []`, false],
    ['names it in a comment', `# ${ASAN} is passed on\n"""\n${ASAN}\n"""`, true],
    ['tests for it', `if '${ASAN}' in flags: link_runtime()\nchecked = '${ASAN}' in flags`, true],
    ['matches it', `case $1 in\n  -O* | -fsanitize=*) flags="$flags $1" ;;\nesac`, true],
  ])('a wrapper that %s', (_, text, fires) => {
    const folder = build(python, ASAN, '', { 'tools/x.py': text });
    return fires ? missing.auditFires(folder, /entry\.cpp/) : missing.auditQuiet(folder);
  });

  const beside = (line, files = {}) =>
    scratchFolder({
      'build.ninja': ninjaOf(
        ...['a', 'b'].map((name) => `${name}.o: hipcc --offload-arch=${GPU} ${ASAN} -c ${name}.hip -o ${name}.o`),
        `x.o: ${line}`,
        'lib.so: g++ -shared a.o b.o x.o -o lib.so',
      ),
      ...files,
    });
  const READABLE = { 'tools/x': 'exec clang++ "$@"' };

  test('one wrapper beside plain compiles counts only where its text can be read', async () => {
    const line = `tools/x --gpu=${GPU} -O2 x.cpp -o x.o`;
    await missing.auditFires(beside(line, READABLE), /x\.cpp lacks/);
    await missing.auditQuiet(beside(line));
  });

  test.each([
    ['a host half', `tools/x --host --gpu=${GPU} -O2 x.cpp -o x.o`],
    ['an embedded image', `tools/x --gpu=${GPU} -O2 --image=k.hsaco x.cpp -o x.o`],
    ['a generator', `tools/x --gpu=${GPU} -O2 in.cpp -o x.cpp && g++ -c x.cpp -o x.o`],
    ['a host compile that names a GPU', 'g++ -DGPU=gfx90a -O2 -c gfx90a/x.cpp -o x.o'],
    ['a compile for another vendor', 'tools/x --gpu=sm_90 -O2 x.cu -o x.o'],
    ['flags from a file of settings', `tools/x --gpu=${GPU} -O2 --config=x.json x.cpp -o x.o`],
    ['a tool with no flag of a compiler', `tools/x --gpu=${GPU} x.cpp -o x.o`],
  ])('is quiet on %s', (_, line) => missing.auditQuiet(beside(line, READABLE)));

  test('a wrapper that links device code into a host object', async () => {
    const ninja = ninjaOf(
      `a.o: tools/x --gpu=${GPU} ${ASAN} a.cpp -o a.o`,
      `all.o: tools/x --gpu=${GPU} --entry=entry.cpp a.o -o all.o`,
      'lib.so: g++ -shared all.o -o lib.so',
    );
    await missing.auditFires(scratchFolder({ 'build.ninja': ninja }), /entry\.cpp lacks/);
  });

  test('in compile_commands.json', async () => {
    const entry = (name, flags) => ({
      directory: '.',
      file: `${name}.cpp`,
      command: `sh -c '${python(`${name}.cpp`, `${name}.o`, flags)}'`,
    });
    const entries = [entry('a', ASAN), entry('b', ASAN), entry('entry', '')];
    await missing.auditFires(scratchFolder({ 'compile_commands.json': JSON.stringify(entries) }), /entry\.cpp lacks/);
  });

  test('a target that a wrapper may complete raises nothing', async () => {
    const bare = (s, o, f) => `tools/x --arch=gfx942 ${f} -o ${o} ${s}`;
    expect(await faults(build(bare, ASAN, ASAN, { 'tools/x': 'id=$arch:xnack+' }))).toEqual([]);
    expect(await faults(build(bare, `${ASAN} --id=gfx942:xnack+`, `${ASAN} --id=gfx942:xnack+`, READABLE))).toEqual([]);
    expect(await faults(build(bare, ASAN, ASAN, READABLE))).toEqual([fault('sanitizer-not-in-device-code', /xnack\+/)]);
  });

  const linking = (text, flags = HIDDEN) =>
    scratchFolder({
      'tools/x': text,
      'build.ninja': ninjaOf(
        `a.o: tools/x --gpu=gfx942 ${HIDDEN} a.cpp -o a.o`,
        `k.elf: tools/x --link --gpu=gfx942 ${flags} --entry entry.cpp a.o -o k.elf`,
      ),
    });

  test('the visibility flag counts where the wrapper exports with a bare .globl', async () => {
    await visibility.auditFires(linking(String.raw`out.write(f'\t.globl\t{name}\n')`), /entry\.cpp only declares/);
    await visibility.auditQuiet(linking('echo .globl $name', ''));
    await visibility.auditQuiet(linking('echo .globl $name', `-Xarch_host ${HIDDEN}`));
  });

  test('self-contained sources may have the visibility flag, while the entry goes without', () => {
    const own = `hipcc --offload-arch=gfx942 --offload-device-only -fgpu-rdc -mllvm -amdgpu-internalize-symbols ${HIDDEN}`;
    const names = ['b', 'c', 'd', 'e'];
    const ninja = ninjaOf(
      `a.o: tools/x --gpu=gfx942 ${HIDDEN} a.cpp -o a.o`,
      ...names.map((name) => `${name}.o: ${own} -c ${name}.hip -o ${name}.o`),
      'k.elf: tools/x --gpu=gfx942 -O2 --entry=entry.cpp a.o b.o c.o d.o e.o -o k.elf',
    );
    return visibility.auditQuiet(scratchFolder({ 'tools/x': 'echo .globl $name', 'build.ninja': ninja }));
  });

  test.each([
    ['passes its arguments on', 'exec clang++ "$@"'],
    ['hides what it exports', String.raw`out.write(f'\t.globl\t{name}\n\t.hidden\t{name}\n')`],
    ['drops the flag', 'echo .globl $name\ncase $1 in -fvisibility=*) ;; esac'],
    ['binds the symbols itself', 'echo .globl $name\nld.lld -shared -Bsymbolic'],
  ])('the visibility flag is harmless with a wrapper that %s', (_, text) => visibility.auditQuiet(linking(text)));

  test('any words give a reading whose parts lie in the command', () => {
    const words = [undefined, '', '-o', '-c', '-P', '-mllvm', '-Xarch_host', '--x=', '--f=-a -b', 'a.o', 'a.cpp', GPU];
    const next = seeded(15);
    let read = 0;
    for (let run = 0; run < 2000; run++) {
      const argv = [next.pick(['x', 'python3', 'cmake']), ...Array.from({ length: 7 }, () => next.pick(words))];
      const compile = parseWrappedCompile(argv);
      if (!compile) continue;
      read++;
      const indexes = [...compile.flags, ...compile.inputs, ...compile.targets].map(({ index }) => index);
      expect([compile.programIndex, ...indexes].every((index) => index >= 0 && index < argv.length)).toBe(true);
    }
    expect(read).toBeGreaterThan(10);
  });
});

describeWithTools('a CMake language of the project’s own', BUILD_TOOLS, () => {
  const line = expect.stringContaining('--main=');

  test.each(['Ninja', 'Unix Makefiles'])('the entry kernel misses the preload, with %s', async (generator) => {
    const built = wrappedProject(PRELOAD, '', generator);
    await missing.auditFires(built.at(), /entry\.hip lacks -mllvm --amdgpu-kernarg-preload-count=16/, { line });
  });

  test('a wrapper that drops the flag shows only in the binary', async () => {
    const built = wrappedProject(PRELOAD, PRELOAD).run(BUILD);
    await missing.auditQuiet(built.at());
    built.edit('drive.sh', '*) flags=', '-mllvm | --amdgpu*) ;;\n    *) flags=').run(`rm build/entry.co; ${BUILD}`);
    expect(await faults(built.at())).toEqual([
      fault('kernel-lacks-preload', /entry has a kernarg preload length of 0/),
    ]);
  });

  test('the visibility flag, before the build, after it, and in explain', async () => {
    const built = wrappedProject(HIDDEN, HIDDEN);
    const flagLine = { line: `set(ENTRY_FLAGS -O2 ${HIDDEN})` };
    await visibility.auditFires(built.at(), /drive\.sh exports with a bare \.globl/, flagLine);
    const log = built.attempt(BUILD).stdout;
    await visibility.auditFires(built.at(), /The built objects show it for inner\./, flagLine);
    const [{ related }] = (await audit(built.at())).findings;
    expect(related.map(({ at }) => at.file)).toContain(built.at('build/entry.co.main.o'));

    const machine = hostWith({});
    const project = new Project({ files: nodeFileSystem, root: built.at(), openHost: () => machine });
    const [{ causes }] = await explainWithBuilds(log, { machine, variables: {}, project }, { files: nodeFileSystem });
    expect(causes).toMatchObject([{ rule: 'visibility-breaks-device-link', origin: { line: 7 } }]);

    // Taken from a target's options, it is marked where the command reads them.
    const inherits = `add_library(host OBJECT host.cpp)
      target_compile_options(host PRIVATE ${HIDDEN})
      get_target_property(options host COMPILE_OPTIONS)
      foreach(option IN LISTS options)
        list(APPEND ENTRY_FLAGS \${option})
      endforeach()`;
    built.edit('CMakeLists.txt', flagLine.line, inherits);
    await visibility.auditFires(built.at(), /show it for inner/, { line });
    built.edit('CMakeLists.txt', inherits, flagLine.line);

    // The objects alone tell, when the wrapper's text does not.
    built.edit('drive.sh', '.globl', '$directive');
    await visibility.auditFires(built.at(), /show it for inner/, flagLine);
    built.edit('drive.sh', '$directive', '.globl');

    built
      .edit('CMakeLists.txt', `ENTRY_FLAGS -O2 ${HIDDEN}`, 'ENTRY_FLAGS -O2')
      .run('rm build/*.main.o; ninja -C build stages');
    await visibility.auditQuiet(built.at());
    built.run(BUILD);
    await visibility.auditQuiet(built.at());
    // With no build files, and the entry's object deleted, the linked code object shows that all is well.
    built.run('mkdir -p left/obj; cp build/CMakeFiles/stages.dir/*.o left/obj; llvm-strip build/entry.co -o left/k.co');
    await visibility.auditQuiet(built.at('left'));

    built.edit('drive.sh', ' $flags -S', ` $flags ${HIDDEN} -S`).run('rm build/entry.co');
    expect(built.attempt(BUILD).status).not.toBe(0);
    await visibility.auditFires(built.at(), /show it for inner/, { file: 'drive.sh' });
  });
});

describe('a hand-written build', () => {
  const CC = `clang++ -x hip -fgpu-rdc --offload-arch=${GPU} -fPIC`;
  const LINK = (objects) => `clang++ --hip-link -fgpu-rdc --offload-arch=${GPU} -shared ${objects} -o lib.so`;
  const ENTRY = `«clang++»${CC.slice('clang++'.length)} FLAG -c src/entry.cpp -o entry.o`;
  const EACH = (source, object) => `${CC} ${ASAN} -c ${source} -o ${object}`;
  const WRAP = `python3 tools/x.py --gpu=${GPU} -O2`;
  const many = Array.from({ length: 20 }, (_, index) => `k${index}`).join(' ');

  /** FLAG stands where the correct twin has the sanitizer. */
  const SCRIPTS = {
    'a loop over words': [`for n in a b; do ${EACH('src/$n.cpp', '$n.o')}; done`, ENTRY, LINK('a.o b.o entry.o')],
    'a loop over an array': [
      `names=(a b); flags=(-O2 ${ASAN}); objects=()`,
      `for n in "\${names[@]}"; do ${CC} "\${flags[@]}" -c "$n.cpp" -o "obj/$n.o"; objects+=("obj/$n.o"); done`,
      ENTRY,
      LINK('"${objects[@]}" entry.o'),
    ],
    'a loop over a pattern': [
      `for f in ops/*.cpp; do ${EACH('"$f"', '"obj/$(basename "$f" .cpp).o"')}; done`,
      ENTRY,
      LINK('obj/*.o entry.o'),
    ],
    'a loop whose objects are gathered': [
      `objs=; for f in ops/*.cpp; do o=\${f%.cpp}.o; ${EACH('$f', '$o')}; objs="$objs $o"; done`,
      ENTRY,
      LINK('$objs entry.o'),
    ],
    'a loop that passes over the entry': [
      `for f in src/*.cpp; do [ "$f" = src/entry.cpp ] && continue; ${EACH('"$f"', '"${f##*/}.o"')}; done`,
      ENTRY,
      LINK('*.o'),
    ],
    'lines that are read': [`ls ops | while read -r n; do ${EACH('ops/$n', '$n.o')}; done`, ENTRY, LINK('*.o')],
    xargs: [`echo a b | xargs -n1 -P4 -I{} ${EACH('src/{}.cpp', '{}.o')}`, ENTRY, LINK('a.o b.o entry.o')],
    'xargs with no mark': [`ls ops/*.cpp | xargs -n 1 ${CC} ${ASAN} -c`, ENTRY, LINK('a.o b.o entry.o')],
    'xargs and sh -c': [`ls ops | xargs -I % sh -c '${EACH('ops/%', '%.o')}'`, ENTRY, LINK('*.o')],
    find: [`find ops -name '*.cpp' -exec ${EACH('{}', '{}.o')} \\;`, ENTRY, LINK('ops/a.cpp.o ops/b.cpp.o entry.o')],
    'several sources in one run': [`${CC} ${ASAN} -c a.cpp b.cpp`, ENTRY, LINK('a.o b.o entry.o')],
    'a function with shift': [
      `build() { name=$1; shift; ${CC} "$@" -c $name.cpp -o $name.o; }`,
      `for n in ${many}; do build $n ${ASAN}; done`,
      'build «entry» FLAG',
      LINK('*.o'),
    ],
    'a function with a slice': [
      `build() { ${CC} "\${@:2}" -c "$1" -o "\${1%.cpp}.o"; }`,
      `build a.cpp ${ASAN}; build b.cpp ${ASAN}`,
      'build «entry.cpp» FLAG',
    ],
    'a condition around all of it': [
      'if [ "$1" = gpu ]; then',
      `for n in a b; do ${EACH('$n.cpp', '$n.o')}; done`,
      ENTRY,
      'fi',
    ],
    'a wrapper that links': [
      `for n in a b; do ${WRAP} ${ASAN} $n.cpp -o $n.o; done`,
      "printf '%s\\n' a.o b.o > objects.rsp",
      `python3 «tools/x.py» --link --gpu=${GPU} FLAG --entry=entry.cpp @objects.rsp -o k.hsaco`,
    ],
    'a wrapper that is a script of the workspace': [
      `for n in a b; do sh drive.sh --chip=${GPU} ${ASAN} $n.hip --to=$n.o; done`,
      `sh «drive.sh» --chip=${GPU} FLAG --main=entry.hip a.o b.o --to=k.co`,
    ],
  };
  const MAKEFILES = {
    'a pattern rule': [
      `lib.so: a.o b.o entry.o\n\t${LINK('$^')}`,
      `%.o: src/%.cpp\n\t${EACH('$<', '$@')}`,
      `entry.o: src/entry.cpp\n\t${ENTRY}`,
    ],
    'a static pattern rule': [
      'ALL = a.o b.o entry.o\nOPS = $(filter-out entry.o,$(ALL))',
      `lib.so: $(ALL)\n\t${LINK('$^')}`,
      `$(OPS): %.o: src/%.cpp\n\t${EACH('$<', '$@')}`,
      `entry.o: src/entry.cpp\n\t${ENTRY}`,
    ],
    'a variable of one object': [
      `FLAGS = -O2 ${ASAN}\nlib.so: a.o b.o entry.o\n\t${LINK('$^')}`,
      `%.o: %.cpp\n\t${CC} $(FLAGS) -c $< -o $@`,
      'entry.o: FLAGS = «-O3» FLAG',
    ],
    'a wrapper in a pattern rule': [
      `OPS := $(addprefix obj/,a.o b.o)\nobj/%.o: %.cpp\n\t${WRAP} ${ASAN} -o $@ $<`,
      `k.hsaco: entry.cpp $(OPS)\n\tpython3 «tools/x.py» --gpu=${GPU} FLAG --entry=$< -o $@ $(OPS)`,
    ],
  };
  const cases = (file, shapes) => Object.entries(shapes).map(([name, lines]) => [name, file, lines.join('\n')]);

  test.each([...cases('build.sh', SCRIPTS), ...cases('Makefile', MAKEFILES)])('%s', (_, file, text) => {
    const files = (flag) => ({ 'drive.sh': DRIVER, [file]: text.replace(/\bFLAG\b/, flag) });
    missing.fires(files(''), { mentions: ['compile of entry.', ASAN] });
    const twin = files(ASAN);
    missing.quiet({ ...twin, [file]: twin[file].replace(/[«»]/g, '') });
  });

  const plainEntry = `${CC} -c entry.cpp -o entry.o`;

  test.each([
    [
      'one checked source beside a plain loop',
      [`for f in ops/*.cpp; do ${CC} -c $f -o $f.o; done`, EACH('e.cpp', 'e.o'), LINK('*.o')],
    ],
    [
      'two arms of a condition',
      ['if [ -n "$1" ]; then', `for n in a b; do ${EACH('$n.cpp', '$n.o')}; done`, 'else', plainEntry, 'fi'],
    ],
    [
      'programs that a loop builds one by one',
      [`for t in $TESTS; do ${EACH('$t.cpp', '$t.o')}; ${LINK('$t.o')}; done`, plainEntry, LINK('entry.o')],
    ],
    [
      'a second build into another folder',
      [
        `for n in a b entry; do ${EACH('$n.cpp', 'asan/$n.o')}; ${CC} -c $n.cpp -o fast/$n.o; done`,
        LINK('asan/*.o'),
        LINK('fast/*.o'),
      ],
    ],
    [
      'a list of objects that is not known',
      [`for n in a b; do ${WRAP} ${ASAN} $n.cpp -o $n.o; done`, `${WRAP} @more.rsp e.cpp -o e.o`],
    ],
  ])('is quiet on %s', (_, lines) => missing.quiet({ 'build.sh': lines.join('\n') }));

  test('is quiet on two pattern rules of which either may apply', () => {
    const rules = `%.o: %.hip\n\t${EACH('$<', '$@')}\n%.o: %.cpp\n\t${CC} -c $< -o $@\n`;
    missing.quiet({ Makefile: `lib.so: a.o b.o main.o\n\t${LINK('$^')}\n${rules}` });
  });

  const DEVICE = 'clang++ -x hip --offload-arch=gfx942 --offload-device-only -S';
  const ASSEMBLE = (name) => `clang -target amdgcn-amd-amdhsa -mcpu=gfx942 -c ${name}.s -o ${name}.o`;
  const edited = (edit, flag) =>
    [
      `for n in a b; do ${DEVICE} $n.hip -o $n.s; ${edit}; ${ASSEMBLE('$n')}; done`,
      `${DEVICE} ${flag} entry.hip -o entry.s; ${ASSEMBLE('entry')}`,
      'ld.lld -shared a.o b.o entry.o -o k.hsaco',
    ].join('\n');

  test.each(['sed -i "1i .globl $n" $n.s', 'echo ".globl $n" >> $n.s'])('the visibility flag, after %s', (edit) => {
    visibility.fires({ 'build.sh': edited(edit, `«${HIDDEN}»`) });
    visibility.quiet({ 'build.sh': edited(edit, '') });
    visibility.quiet({ 'build.sh': edited(edit.replace('.globl $n', '.globl $n; .hidden $n'), HIDDEN) });
  });

  test('the visibility flag is harmless beside assembly that hides its own exports', () => {
    const script = (flag) =>
      `${DEVICE} ${flag} e.hip -o e.s; ${ASSEMBLE('e')}; ${ASSEMBLE('f')}; ld.lld -shared e.o f.o -o k.hsaco`;
    visibility.quiet({ 'build.sh': script(HIDDEN), 'f.s': '.globl a, b\n.hidden a\n.protected b\n' });
    visibility.fires({ 'build.sh': script(`«${HIDDEN}»`), 'f.s': '.globl a, b\n.hidden a\n' });
  });

  test('the visibility flag is marked where a variable holds it', () => {
    const lines = [
      `flags="-O2 «${HIDDEN}»"`,
      'for n in a b; do sh drive.sh --chip=gfx942 $flags $n.hip --to=$n.o; done',
      'sh drive.sh --chip=gfx942 $flags --main=entry.hip a.o b.o --to=k.co',
    ];
    visibility.fires({ 'drive.sh': DRIVER, 'build.sh': lines.join('\n') }, { mentions: ['entry.hip only declares'] });
  });
});
