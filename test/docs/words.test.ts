import { expect, test } from 'vitest';
import { PAGES, proseOf } from './pages';

/** The code's own terms. "Bind mount", "lower bound" and "raises the limit" are ordinary English, and pass. */
const PRIVATE_WORDS = new RegExp(
  `\\b(?:${[
    '(?:held|holds?)(?: \\w+){0,3} against',
    '(?:lays?|laid|lies) over',
    'consumers?',
    '(?<!lower |upper |memory[- ]|compute[- ])bound',
    'bind(?:s|ing)? (?:a |the |your )?(?:machine|card|profile|GPU)',
    'machine bindings?',
    'judg(?:e|es|ed|ing)',
    'raises? (?:nothing|no|an? (?:finding|diagnostic|error|warning|note))',
    'stands(?! for)',
    'trips',
  ].join('|')})\\b`,
  'gi',
);

/** Code spans and the targets of links may name a flag, a JSON field or a file. */
function privateWordsIn(prose) {
  const words = prose.replace(/(`+).*?\1|\]\([^)]*\)/gs, ' … ').replace(/[\s_]+/g, ' ');
  return words.match(PRIVATE_WORDS) ?? [];
}

test('finds a private word in prose, and not in code or in its ordinary sense', () => {
  expect(privateWordsIn('On a bound machine, it is held\nagainst each consumer.')).toEqual([
    'bound',
    'held against',
    'consumer',
  ]);
  expect(privateWordsIn('`--consumer` gives a lower bound, and raises the limit.')).toEqual([]);
});

test("the manual, the rules' pages and the reference use their readers' words", () => {
  const pages = PAGES.filter((page) => !/(?:CONTRIBUTING|architecture)\.md$/.test(page));
  expect(pages.flatMap((page) => privateWordsIn(proseOf(page)).map((word) => `${page}: ${word}`))).toEqual([]);
});
