import { expect, test } from 'vitest';
import { runCli } from '../support/cli';
import { SAMPLE_TOOLS } from '../support/samples';
import { describeWithTools } from '../support/tools';
import { blocksOf, MANUAL, PAGES } from './pages';
import { runInShell, workspace } from './shell';
import { asShown, stepsOf } from './transcripts';

const INPUT_LANGUAGES = ['sh', 'console', 'ts', 'lua', 'toml', 'yaml', 'jsonc', 'tree'];

/** Each line of an `sh` block from the word `rocm-lens` on, and each command of a transcript with its output. */
function stepsIn({ language, text, file }) {
  if (language === 'console') return stepsOf(text);
  if (language !== 'sh' || file) return [];
  const commands = text.split('\n').flatMap((line) => /^(?:[^#]*? )??(rocm-lens .*)/.exec(line)?.[1] ?? []);
  return commands.map((command) => ({ command }));
}

const shown = PAGES.map((page) => ({ page, steps: blocksOf(page).flatMap(stepsIn) })).filter(
  ({ steps }) => steps.length > 0,
);

test('the manual shows each command at work, but for the server', () => {
  const offered = Array.from(runCli(['--help']).stdout.matchAll(/^ {2}([a-z]+) /gm), ([, name]) => name);
  const used = new Set(shown.flatMap(({ steps }) => steps.map(({ command }) => command.split(' ')[1])));
  expect(offered.filter((name) => !used.has(name)).sort()).toEqual(['help', 'lsp']);
});

test('the manual shows output only in transcripts, where it is compared', () => {
  const others = MANUAL.flatMap((page) =>
    blocksOf(page)
      .filter(({ language, file }) => !file && !INPUT_LANGUAGES.includes(language))
      .map(({ text }) => `${page}: ${text}`),
  );
  expect(others).toEqual([]);
});

describeWithTools('the commands that the manual shows', { ...SAMPLE_TOOLS, hipcc: 'hipcc' }, () => {
  // In one folder and in order, since a command may read what the one before it wrote.
  test.each(shown)('run and print what $page says', ({ page, steps }) => {
    const folder = workspace(blocksOf(page).filter(({ file }) => file));
    let directory = '.';
    for (const { command, output } of steps) {
      if (command.startsWith('cd ')) {
        directory += `/${command.slice(3)}`;
        continue;
      }
      const { status, stdout, stderr } = runInShell(command, folder, directory);
      expect.soft(status, `${command}\n${stderr}`).toBeOneOf([0, 1]);
      expect.soft(stderr, command).not.toMatch(/internal error|^\s+at /m);
      if (output !== undefined) expect.soft(asShown(stdout + stderr, output), command).toBe(output);
    }
  });
});
