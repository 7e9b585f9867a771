import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineIndex } from '../../src/base/line-index';
import { plain } from '../../src/cli/style';
import { Snippets } from '../../src/cli/terminal/snippets';
import { widthOf, wrapped } from '../../src/cli/terminal/text';

/** `«` and `»` mark the place, which `replacement` replaces. */
function draw(marked, replacement, width = 40) {
  const text = marked.replace(/[«»]/g, '');
  const at = { file: '/w/a', start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
  const fix = replacement === undefined ? undefined : { title: 'Mend', safe: true, edits: [{ at, text: replacement }] };
  const snippets = new Snippets({ width, paint: plain }, { cwd: '/w', linesOf: () => new LineIndex(text) });
  return snippets.draw({ at, fix }, 'bad').slice(1);
}

test('underlines each line of a place, but not its indent', () => {
  expect(draw('a «b \\\r\n  c» d')).toEqual([' 1 | a b \\', '   |   ^^^', ' 2 |   c d', '   |   ^']);
});

test('leaves out the middle of many lines', () => {
  const numbered = draw(`«${'x\n'.repeat(120)}»`).filter((line) => !line.includes('^'));
  expect(numbered).toEqual(['  1 | x', '  2 | x', '  … |', '119 | x', '120 | x']);
});

test('shows a line that a fix removes, and one that it adds', () => {
  expect(draw('a\n«b\n»c\n', '')).toEqual([' 2 | b', '   | ^', 'fix: Mend', ' 2 - b']);
  expect(draw('a«»\nc\n', '\nb')).toEqual([' 1 | a', '   |  ^', 'fix: Mend', ' 2 + b']);
});

test('shows no source of a file whose text is not held', () => {
  expect(draw('«»', 'x')).toEqual(['fix: Mend']);
});

test('wraps by columns, and breaks no word', () => {
  expect(wrapped('显卡 显卡 /a/very/long/path b', 9, '', ' ')).toEqual(['显卡 显卡', ' /a/very/long/path', ' b']);
});

test('any text fits the screen, steers nothing, and has its underline below the fault', () => {
  const unit = fc.constantFrom('a', ' ', '\t', '显', '🚀', 'e\u0301', '👩‍💻', '\x1b[2J', '\x9b', '\u202e', '\r\n');
  const text = fc.string({ unit, maxLength: 80, size: 'max' });
  const property = fc.property(text, text, text, fc.integer({ min: 28, max: 90 }), (before, after, fix, width) => {
    const lines = draw(`${before}«XYZ»${after}`, fix, width);
    expect(lines.filter((line) => widthOf(line) > width || /[\p{Cc}\u202e]/u.test(line))).toEqual([]);
    expect(lines[1].indexOf('^^^')).toBe(widthOf(lines[0].slice(0, lines[0].indexOf('XYZ'))));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
