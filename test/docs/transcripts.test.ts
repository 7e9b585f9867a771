import { expect, test } from 'vitest';
import { asShown, stepsOf } from './transcripts';

const PRINTED = 'a.sh:1:8: error: Write 10.3.0. [rule]\n1 error.\n';

test.each(['a.sh:1:8: error:\n  Write 10.3.0. [rule]\n1 error.', 'a.sh:1:8: … [rule]\n…'])('%j fits', (shown) => {
  expect(asShown(PRINTED, shown)).toBe(shown);
});

test.each([
  '',
  'a.sh:1:8: error: Write 10.3.0. [rule]',
  '… Write 10.3.1. …',
  '… Write 10.... …',
  '… [rule] … error: …',
])('%j does not fit', (shown) => {
  expect(asShown(PRINTED, shown)).toBe(PRINTED);
});

test('each command gets the lines under it', () => {
  expect(stepsOf('$ cd x\n$ rocm-lens check\none\n\ntwo\n')).toEqual([
    { command: 'cd x', output: '' },
    { command: 'rocm-lens check', output: 'one\n\ntwo' },
  ]);
});
