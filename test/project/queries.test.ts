import { expect, test } from 'vitest';
import { Queries } from '../../src/core/project/queries';

test('an answer of undefined pushes no value out, and is dropped like any other', () => {
  const computed = [];
  const texts = { script: 'a' };
  const query = new Queries().define((key) => (computed.push(key), texts[key]), { keep: 1 });
  expect(['script', 'other', 'script', 'other'].map(query)).toEqual(['a', undefined, 'a', undefined]);
  expect(computed).toEqual(['script', 'other']);
  texts.other = 'b';
  query.invalidate('other');
  expect(query('other')).toBe('b');
});
