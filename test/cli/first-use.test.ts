import { expect, test } from 'vitest';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/scratch';

const KNOWN = 'lld invocation failed';
const cwd = scratchFolder({ 'build.log': `ok\nerror: ${KNOWN}\n`, [KNOWN]: 'nothing', 'job.sh': '' });
const run = (...args) => runCli(args, { cwd });

test('explain reads a file that its one argument names', () => {
  const { stdout, status } = run('explain', 'build.log');
  expect([status, stdout]).toEqual([0, run('explain', '--file', 'build.log').stdout]);
  expect(stdout).toContain(`line 2: error: ${KNOWN}`);
});

test('explain takes a known message, or several words, for a message', () => {
  expect(run('explain', KNOWN).status).toBe(0);
  expect(run('explain', 'see', 'build.log').stdout).toContain('Not recognised');
});

test('explain says that a log is not there', () => {
  expect(run('explain', 'biuld.log')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no file biuld.log'),
  });
});

test('with no arguments it says where to start', () => {
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringMatching(/\nStart here:\n {2}rocm-lens check /) });
});

test.each([
  ['chek', 'Did you mean check?'],
  ['lint', 'rocm-lens check)'],
  ['fix', 'rocm-lens check --fix)'],
  ['job.sh', 'rocm-lens check job.sh)'],
  ['build.log', 'rocm-lens explain build.log)'],
  ['libfoo.so.1', 'rocm-lens inspect libfoo.so.1)'],
  ['gfx1100', 'rocm-lens target gfx1100)'],
  ['HIP error: no\x1b[2J', "rocm-lens explain 'HIP error: no\\x1b[2J')"],
  ['zzzzzz', 'rocm-lens --help'],
  ['inspect', 'For example: rocm-lens inspect libfoo.so'],
])('%j leads to the right command', (word, advice) => {
  const { status, stderr } = run(word);
  expect([status, stderr.split('\n')]).toEqual([2, [expect.stringContaining(advice), '']]);
});

test("each command's help is in plain words, and its examples use flags that it has", () => {
  const commands = Array.from(run('--help').stdout.matchAll(/^ {2}([a-z]+) /gm), ([, name]) => name);
  const helps = new Map(commands.filter((name) => name !== 'help').map((name) => [name, run('help', name).stdout]));
  for (const [name, help] of helps) {
    expect(help).not.toMatch(/held against|\blays? |\bbound\b|(?<!--)consumer|\x1b/); // eslint-disable-line no-control-regex
    const examples = [...help.matchAll(/^ {2}rocm-lens (\w+)(.*) # /gm)];
    expect(examples.length > 0, name).toBe(name !== 'lsp');
    for (const [, command, words] of examples)
      for (const flag of words.match(/(?<= )-[\w-]+/g) ?? [])
        expect(helps.get(command).split('Examples:')[0]).toContain(` ${flag}`);
  }
});
