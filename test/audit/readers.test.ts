import fc from 'fast-check';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/base/input-error';
import { affectsAudit } from '../../src/core';
import { readCompileCommands } from '../../src/core/build/compile-commands';
import { simpleCommands } from '../../src/core/build/generated-commands';
import { readNinja } from '../../src/core/build/ninja';
import { readNinjaLog } from '../../src/core/build/ninja-log';
import { splitCommandLine } from '../../src/core/command-line/words';
import { textChunks } from '../../src/core/io/text';
import { sample } from '../support/samples';
import { describeWithTools } from '../support/tools';
import { audit, fault, faults } from './support/check';
import { BUILD_TOOLS, project } from './support/toolchain';

const SEEDED = { seed: 6, numRuns: 200 };
const words = fc.array(fc.string({ unit: fc.constantFrom(...'a-= "\'\\{}[],é😀$'), minLength: 1 }), { minLength: 1 });
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
const sourceOf = (bytes) => ({ size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) });
const entries = (chunks, responseFiles) => [...readCompileCommands('/b/compile_commands.json', chunks, responseFiles)];

describe('command lines', () => {
  test.each([
    [String.raw`cc -DA=\"x\" "a b" 'c d' e\ f`, ['cc', '-DA="x"', 'a b', 'c d', 'e f']],
    [String.raw`cc $FLAGS '$kept' \$ORIGIN`, ['cc', undefined, '$kept', '$ORIGIN']],
    [
      String.raw`C:\rocm\clang++.exe -c "C:\my src\a.hip"`,
      [String.raw`C:\rocm\clang++.exe`, '-c', String.raw`C:\my src\a.hip`],
    ],
  ])('splits %s', (line, argv) => expect(splitCommandLine(line)).toEqual(argv));

  test('follows cd, and sees through wrappers', () => {
    expect(simpleCommands(`: && cd sub && cmake -E env A=1 cc a.c; sh -c 'cd .. && B=2 ld x.o' 2>&1`, '/b')).toEqual([
      { argv: ['cc', 'a.c'], directory: '/b/sub', settings: ['A=1'] },
      { argv: ['ld', 'x.o'], directory: '/b', settings: ['B=2'] },
    ]);
  });
});

describe('compile_commands.json', () => {
  test('gives the same words and places in both forms, however the text is cut', () => {
    const property = fc.property(
      fc.array(words),
      fc.boolean(),
      fc.integer({ min: 1, max: 40 }),
      (commands, split, size) => {
        const valueOf = (argv) => (split ? argv : argv.map(quoted).join(' '));
        const list = commands.map((argv) => ({
          file: '"command": "}',
          [split ? 'arguments' : 'command']: valueOf(argv),
        }));
        const text = JSON.stringify(list, null, 1);
        const found = entries(text.match(new RegExp(`.{1,${size}}`, 'gs')));
        expect(found.map(({ argv }) => argv)).toEqual(commands);
        expect(found.map(({ at }) => JSON.parse(text.slice(at.start, at.end)))).toEqual(commands.map(valueOf));
      },
    );
    fc.assert(property, SEEDED);
  });

  test('places a word, and expands response files, even ones that name themselves', () => {
    const text = '[{"directory": "/d", "command": "cc -O2x -O2 @a.rsp @gone.rsp"}]';
    const [{ argv, wordAt, at }] = entries([text], (path) => ({ '/d/a.rsp': '-g\r\n"x y" @a.rsp' })[path]);
    expect(argv).toEqual(['cc', '-O2x', '-O2', '-g', 'x y', '@a.rsp', '@gone.rsp']);
    expect(text.slice(wordAt(2).start)).toMatch(/^-O2 /);
    expect(wordAt(3)).toEqual(at);
  });

  test.each(['utf8', 'utf16le'])('counts offsets in the decoded text of a large %s file with a BOM', (charset) => {
    const text = JSON.stringify([{ command: `cc -D${'é'.repeat(3 << 20)}` }, { command: 'last' }]);
    const { at } = entries(textChunks(sourceOf(Buffer.from(`\uFEFF${text}`, charset)))).at(-1);
    expect(text.slice(at.start, at.end)).toBe('"last"');
  });

  test('any text gives entries or an InputError', () => {
    const text = fc.string({ unit: fc.constantFrom(...'{}[]",:\\1', '"command"', '"arguments"') });
    const property = fc.property(text, (json) => {
      try {
        entries([json]);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    });
    fc.assert(property, SEEDED);
  });

  const entry = (name, flags) =>
    JSON.stringify({
      directory: '/b',
      file: `${name}.hip`,
      command: `hipcc --offload-arch=gfx942:xnack+ ${flags} -c ${name}.hip`,
    });

  test('a cut file is audited as far as it goes, and says so', async () => {
    const text = `[${entry('a', '@flags.rsp')},\n${entry('b', '@flags.rsp')},\n${entry('d', '')},\n{"comm`.replaceAll(
      '/b',
      '.',
    );
    const folder = project({ 'compile_commands.json': text, 'flags.rsp': '-fsanitize=address' }).at();
    expect(await faults(folder)).toEqual([
      fault('device-compile-missing-flag', /d\.hip/, { line: expect.stringContaining('d.hip') }),
    ]);
    expect((await audit(folder)).findings.at(-1)).toEqual(fault('unreadable-build-output', /middle of an entry/));
  });

  test('a link to it in the root is the same build', async () => {
    const text = `[${entry('a', '-fsanitize=address')}, ${entry('b', '-fsanitize=address')}, ${entry('d', '')}]`;
    const workspace = project({ 'build/compile_commands.json': text });
    fs.symlinkSync('build/compile_commands.json', workspace.at('compile_commands.json'));
    expect(await faults(workspace.at())).toHaveLength(1);
  });
});

const MANIFEST = {
  'build.ninja': `# a comment $
flags = -a$ b
flags = $flags -c
include rules.ninja
build one$ two.o | side.o: echo in$:1 | implicit || order
  own = $flags $$HOME$
      -joined
subninja sub/build.ninja
build packed: pack one$ two.o sub.o
late = bound-late
`,
  'rules.ninja':
    'rule echo\n  command = echo ${flags} $own $late $in > $out\nrule pack\n  command = cat $out.rsp > $out\n  rspfile = $out.rsp\n  rspfile_content = $in_newline\n',
  'sub/build.ninja': 'flags = -sub\r\nbuild sub.o: echo in$:1\r\n',
  'in:1': '',
  implicit: '',
  order: '',
};

describeWithTools('build folders', BUILD_TOOLS, () => {
  const edgesOf = (folder) => readNinja(folder.at('build.ninja'), (file) => fs.readFileSync(file, 'utf8'));

  test('commands are those that Ninja runs, and its log tells which changed', () => {
    const folder = project(MANIFEST).run('ninja');
    const commands = folder.attempt('ninja -t commands packed').stdout.trim().split('\n');
    expect(edgesOf(folder).map((edge) => edge.value('command'))).toEqual(commands);
    expect(edgesOf(folder)[0]).toMatchObject({ outputs: ['one two.o', 'side.o'], inputs: ['in:1', 'implicit'] });
    const log = readNinjaLog(fs.readFileSync(folder.at('.ninja_log'), 'utf8'));
    folder.edit('sub/build.ninja', '-sub', '-other');
    expect(edgesOf(folder).map(log.commandChanged)).toEqual([false, true, false]);
  });

  test('any manifest can be read', () => {
    const text = fc.string({ unit: fc.constantFrom(...'$:| \n={}a', 'build ', 'rule ', 'command') });
    const commandsOf = (manifest) => readNinja('/build.ninja', () => manifest).map((edge) => edge.value('command'));
    fc.assert(
      fc.property(text, (manifest) => commandsOf(manifest).every((command) => typeof command === 'string')),
      SEEDED,
    );
  });

  test.each([
    ['include build.ninja', /includes itself/],
    ['include gone.ninja', /gone\.ninja: no such file/],
  ])('%s gives a note', async (text, message) => {
    expect((await audit(project({ 'build.ninja': text }).at())).findings).toEqual([
      fault('unreadable-build-output', message),
    ]);
  });

  test("others' binaries are left alone, and a damaged one does not stop the audit", async () => {
    const lost = fs.readFileSync(sample('asan/liblost.so'));
    const workspace = project({
      '.gitignore': 'cache/\nout/\n',
      'cache/a.so': lost,
      'venv/pyvenv.cfg': '',
      'venv/lib/b.so': lost,
      'out/CMakeCache.txt': '',
      'out/CMakeFiles/c.so': lost,
      'out/built.so': lost,
      'dist/cut.so': lost.subarray(0, 5000),
      'dist/shipped.so': lost,
    });
    const { findings } = await audit(workspace.at());
    expect(findings.map(({ at }) => at.file)).toEqual(
      ['out/built.so', 'dist/shipped.so', 'dist/cut.so'].map(workspace.at),
    );
    await expect(audit(workspace.at('dist/cut.so'))).rejects.toThrow(InputError);
  });
});

test('only build files and binaries affect an audit', () => {
  const names = ['build.ninja', 'libx.so.1.2', 'CMakePresets.json', 'a.hip', 'README.md'];
  expect(names.map((name) => affectsAudit(`/w/${name}`))).toEqual([true, true, true, false, false]);
});
