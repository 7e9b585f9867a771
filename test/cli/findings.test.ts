import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { fakeRoot } from '../resolve/support/machines';
import { runCli } from '../support/cli';
import { notebookOf } from '../support/notebook';
import { scratchFolder } from '../support/scratch';
import { runOnTerminal, TERMINAL_TOOLS } from '../support/terminal';
import { describeWithTools } from '../support/tools';

const SETTING = 'HSA_OVERRIDE_GFX_VERSION=10.3';
const FAULT = `export ${SETTING}\n`;
const CELL = 'import os\nos.environ["HSA_OVERRIDE_GFX_VERSION"] = "10.3"\nimport torch\n';
const COLOUR = new RegExp('\x1b\\[[\\d;]+m', 'g'); // eslint-disable-line no-control-regex

/** What stands below the message of the finding in a file. */
function below(text, file) {
  const block = text.split('\n\n').find((each) => each.includes(`--> ${file}`));
  return block?.slice(block.indexOf('  --> ')).split('\n');
}

describeWithTools('check on a terminal', TERMINAL_TOOLS, () => {
  let shapes;
  beforeAll(() => {
    const cwd = scratchFolder({
      'plain.sh': FAULT,
      'crlf.sh': `\uFEFF#!/bin/sh\r\n${FAULT.replace('\n', '\r\n')}`,
      'tabs.sh': `\texport\t${SETTING}\n`,
      'wide.sh': `A=显卡🚀e\u0301 ${SETTING} ./run\n`,
      'long.sh': `A=${'a'.repeat(50_000)} ${SETTING} ./run ${'b'.repeat(50_000)}\n`,
      'steer\x1b[2J.sh': `export ${SETTING} # \x1b]0;t\x07\x9b2J\u202e\n`,
      'saved.ipynb': notebookOf({ cell_type: 'markdown', source: ['# Title'] }, CELL),
      'small.ipynb': JSON.stringify({ cells: [{ cell_type: 'code', source: CELL }] }),
      'pictures.ipynb': notebookOf({ cell_type: 'code', outputs: ['x'.repeat(3e6)], source: [] }, CELL),
      'masks.sh': 'export ROCR_VISIBLE_DEVICES=1\nexport HIP_VISIBLE_DEVICES=1\n./run\n',
    });
    shapes = runOnTerminal(['check'], { cwd, columns: 72 });
  });

  test('gives the rule, the place, the underlined source, the fix and a summary', () => {
    const { text, painted, status } = runOnTerminal(['check'], { cwd: scratchFolder({ 'run.sh': FAULT }) });
    expect(text).toMatch(/^error\[malformed-gfx-override\]: HSA_OVERRIDE_GFX_VERSION /);
    expect(text.slice(text.indexOf('  --> ')).split('\n')).toEqual([
      '  --> run.sh:1:33',
      ' 1 | export HSA_OVERRIDE_GFX_VERSION=10.3',
      '   |                                 ^^^^',
      'fix: Change to 10.3.0',
      ' 1 + export HSA_OVERRIDE_GFX_VERSION=10.3.0',
      '',
      'Found 1 error in 1 file. --fix corrects 1.',
      'To read about a rule: rocm-lens rules malformed-gfx-override',
      '',
    ]);
    expect(painted).toContain('\x1b[1;31m^^^^\x1b[0m');
    expect(painted).toContain('=\x1b[1;32m10.3.0\x1b[0m');
    expect(status).toBe(1);
  });

  test.each([
    ['crlf.sh', ` 2 | export ${SETTING}`, 32],
    ['tabs.sh', ` 1 |     export    ${SETTING}`, 39],
    ['wide.sh', ` 1 | A=显卡🚀e\u0301 ${SETTING} ./run`, 35],
  ])('puts the underline below the fault in %s', (file, source, column) => {
    expect(below(shapes.text, file).slice(1, 3)).toEqual([source, `   | ${' '.repeat(column)}^^^^`]);
  });

  test('shows the part of a long line that has the fault', () => {
    const [, source, underline, , fixed] = below(shapes.text, 'long.sh');
    expect(source).toMatch(/^ 1 \| ….*=10\.3 \.\/run b+…$/);
    expect(underline.indexOf('^^^^')).toBe(source.indexOf('10.3'));
    expect(fixed).toContain('=10.3.0 ./run');
  });

  test('keeps to the width of the terminal', () => {
    expect(shapes.text.split('\n').filter(({ length }) => length > 72)).toEqual([]);
  });

  test.each([
    ['saved.ipynb', 2],
    ['small.ipynb', 1],
  ])('shows the code of %s, not its JSON', (file, cell) => {
    expect(below(shapes.text, file)).toEqual([
      expect.stringContaining(`(cell ${cell})`),
      ' 2 | os.environ["HSA_OVERRIDE_GFX_VERSION"] = "10.3"',
      '   |                                           ^^^^',
      'fix: Change to 10.3.0',
      ' 2 + os.environ["HSA_OVERRIDE_GFX_VERSION"] = "10.3.0"',
    ]);
  });

  test('shows the code of a notebook that its outputs make large', () => {
    expect(below(shapes.text, 'pictures.ipynb').slice(1, 3)).toEqual(below(shapes.text, 'saved.ipynb').slice(1, 3));
  });

  test('shows a note at its own line, and tells a fix that --fix leaves', () => {
    expect(below(shapes.text, 'masks.sh').slice(3)).toEqual([
      'note: ROCR_VISIBLE_DEVICES is set here',
      '  --> masks.sh:1:8',
      ' 1 | export ROCR_VISIBLE_DEVICES=1',
      '   |        --------------------',
      'possible fix: Change to 0',
      ' 2 + export HIP_VISIBLE_DEVICES=0',
    ]);
  });

  test("lets no file's name or text steer the terminal", () => {
    expect(shapes.painted.replace(COLOUR, '')).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u);
    expect(below(shapes.text, 'steer\\x1b[2J.sh')[1]).toContain('\\x1b]0;t\\x07\\x9b2J\\u{202e}');
  });

  test('names a binary, which has no line', () => {
    const cwd = scratchFolder();
    fs.cpSync('test/released/fixtures/binaries/liblost.so', path.join(cwd, 'liblost.so'));
    expect(below(runOnTerminal(['check', 'liblost.so'], { cwd }).text, 'liblost.so')).toEqual(['  --> liblost.so']);
  });

  test('shows what --fix leaves at its new place', () => {
    const cwd = scratchFolder({ 'run.sh': `export ${SETTING} PYTORCH_ROCM_ARCH=gfx90a:xnack\n` });
    const [, source, underline] = below(runOnTerminal(['check', '--fix'], { cwd }).text, 'run.sh');
    expect(source).toContain('=10.3.0 ');
    expect(underline.indexOf('^')).toBe(source.indexOf('gfx90a'));
  });
});

describeWithTools('the choice of form', TERMINAL_TOOLS, () => {
  const cwd = scratchFolder({ 'run.sh': FAULT });
  const piped = () => runCli(['check'], { cwd }).stdout;

  test('a pipe and TERM=dumb get a line for each finding', () => {
    expect(piped()).toMatch(/^run\.sh:1:33: error: .* \[malformed-gfx-override\]\n1 error, 0 warnings, 0 notes\..*\n$/);
    expect(runOnTerminal(['check'], { cwd, then: '| cat' }).painted).toBe(piped());
    expect(runOnTerminal(['check'], { cwd, env: { TERM: 'dumb' } }).raw).toBe(piped());
    expect(runCli(['check'], { cwd, env: { FORCE_COLOR: '1' } }).stdout).toBe(piped());
  });

  test('NO_COLOR takes only the colour', () => {
    const { painted, text } = runOnTerminal(['check'], { cwd });
    expect(painted).not.toBe(text);
    expect(runOnTerminal(['check'], { cwd, env: { NO_COLOR: '1' } }).painted).toBe(text);
  });

  test.each(['json', 'github'])('--format %s is the same everywhere', (format) => {
    const args = ['check', '--format', format];
    expect(runOnTerminal(args, { cwd, env: { FORCE_COLOR: '1' } }).painted).toBe(runCli(args, { cwd }).stdout);
  });

  test('a piped run does not load the code for terminals', () => {
    const hook = path.join(
      scratchFolder({ 'hook.cjs': "process.on('exit', () => console.error(Object.keys(require.cache)));" }),
      'hook.cjs',
    );
    const options = { cwd, env: { NODE_OPTIONS: `--require ${hook}` } };
    expect(runCli(['check'], options).stderr).not.toContain('cli-terminal');
    expect(runOnTerminal(['check'], options).raw).toContain('cli-terminal');
  });
});

describeWithTools('other commands on a terminal', TERMINAL_TOOLS, () => {
  test('compat underlines the package, and leaves a command on one line', () => {
    const install = 'pip install torchinfo torch --index-url https://download.pytorch.org/whl/rocm6.2';
    const [cwd, args] = [scratchFolder({ 'install.sh': `${install}\n` }), ['compat', '--gpu', 'RX 9070 XT']];
    const { text, painted } = runOnTerminal(args, { cwd, columns: 90 });
    expect(painted).toContain('\x1b[1;31mThis does not run on');
    expect(below(text, 'install.sh').slice(1)).toEqual([` 1 | ${install}`, `   | ${' '.repeat(22)}^^^^^`]);
    expect(text).toContain(`1. ${runCli([...args, '--format', 'json'], { cwd }).json().steps[0]}\n`);
  });

  test("compat adds the other faults below its path, and a build for another GPU, but not a package's twice", () => {
    const cwd = scratchFolder({
      'run/env.sh': `${FAULT}export HIP_VISIBLE_DEVICES='0;1'\n`,
      'run/install.sh': 'pip install torch --extra-index-url https://download.pytorch.org/whl/rocm5.4.2\n',
      'build/make.sh': 'hipcc --offload-arch=gfx908 a.hip\n',
    });
    const besides = (folder) =>
      runOnTerminal(['compat', folder, '--gpu', 'MI250X'], { cwd }).text.split('Besides packages and images')[1];
    expect(besides('run').match(/(?<=--> )[^:]+:\d/g)).toEqual(['run/env.sh:2']);
    expect(besides('build')).toMatch(/^\nwarning: The files build only for gfx908[^]*build\/make\.sh:1:22/);
    expect(runCli(['compat', '--gpu', 'MI250X'], { cwd }).stdout).not.toContain('Besides');
  });

  test("doctor ends with the machine's faults, apart from those of its compilers", () => {
    const root = fakeRoot({ gpus: [], files: ['/usr/bin/mlir-opt'] });
    const order = (text) => text.match(/If you compile GPU code|What to do|MLIR:|No amdgpu driver/g).join();
    expect(order(runOnTerminal(['doctor', '--sysroot', root]).text)).toMatch(/^If you.*MLIR:,What to do/);
    expect(order(runCli(['doctor', '--sysroot', root, '--format', 'markdown']).stdout)).toMatch(
      /^What to do.*,If you[^,]*,MLIR:/,
    );
  });

  test('doctor shows the line, with no user name in it', () => {
    const cwd = scratchFolder({ 'env.sh': `export ${SETTING} DATA=/home/ada/data\n` });
    const machine = path.resolve('examples/machines/workstation.json');
    const { text } = runOnTerminal(['doctor', '--machine', machine, '--env-from', 'env.sh'], { cwd });
    expect(below(text, 'env.sh').slice(1, 3)).toEqual([
      ` 1 | export ${SETTING} DATA=/home/USER/data`,
      `   |        ${'^'.repeat(24)}`,
    ]);
    expect(text).toMatch(/^Installs\n.*\n {2}\/opt\/rocm-6\.4\.3 /m);
  });

  test('explain shows three causes with their fixes, and --all the rest', () => {
    const cwd = scratchFolder(Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`run${number}.sh`, FAULT])));
    const explain = (...flags) =>
      runOnTerminal(['explain', 'no ROCm-capable device is detected', ...flags], { cwd }).text;
    const few = explain();
    expect(few.match(/Cause here:/g)).toHaveLength(3);
    expect(few).toContain(` 1 + export ${SETTING}.0\n\n  and 2 more causes; --all shows them`);
    expect(explain('--all').match(/Cause here:/g)).toHaveLength(5);
  });

  const SAXPY = 'examples/prebuilt/saxpy.co';
  test.each([
    [`inspect ${SAXPY} --kernels --runs-on gfx1100`, '1;31mDoes not run'],
    [`inspect ${SAXPY} --runs-on gfx1030`, '1;32mRuns'],
    [`inspect ${SAXPY} --runs-on gfx90a`, '1;33mRuns'],
    ['analyze examples/prebuilt/filter.hsaco', '1;31m35 VGPR spills'],
    [`diff ${SAXPY} examples/prebuilt/filter.hsaco`, '1;31mRegressions'],
    ['resolve --machine examples/machines/workstation.json --env-from examples/scripts/jit.sh', '1;31mfails'],
    ['resolve --machine examples/machines/workstation.json --consumer clang', '1;32mresolves'],
    ['target gfx90a:xnack', '1;31mgfx90a:xnack is not'],
    ['rules', '1;33mwarning'],
    ['rules invalid-target-id', '1m# '],
    ['check --help', '1mExamples:'],
  ])('%s has colour, and the words of a pipe', (line, coloured) => {
    const { painted, text } = runOnTerminal(line.split(' '));
    expect(painted).toContain(`\x1b[${coloured}`);
    expect(text.split(/\s+/)).toEqual(runCli(line.split(' ')).stdout.split(/\s+/));
  });
});
