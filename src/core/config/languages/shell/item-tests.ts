import type { Case, CaseItem } from 'unbash';
import { escapeRegExp } from '../../../../base/regexp';

/** Decides the tests by which a loop over sources treats one of them apart. */

/** The item that a loop's variable holds in this pass. */
export type ItemOf = (name: string) => string | undefined;

const REFERENCE = /^"?\$\{?(\w+)\}?"?$/;
const COMPARISON = /^(\[\[?|test)\s+(\S+)\s+(==?|!=)\s+([^\s;]+)(?:\s+\]\]?)?[\s;]*$/;
const PLAIN = /^(?:[\w./*+-]+|"[\w./+-]*"|'[\w./+-]*')$/;

function itemIn(word: string, itemOf: ItemOf): string | undefined {
  const name = REFERENCE.exec(word)?.[1];
  return name === undefined ? undefined : itemOf(name);
}

function matches(item: string, pattern: string): boolean {
  return new RegExp(`^${pattern.replace(/["']/g, '').split('*').map(escapeRegExp).join('.*')}$`).test(item);
}

/** The result of `[ "$name" = word ]` and its like. */
export function comparedItem(test: string, itemOf: ItemOf): boolean | undefined {
  const [, program, left = '', operator, right = ''] = COMPARISON.exec(test) ?? [];
  const item = itemIn(left, itemOf);
  if (item === undefined || !PLAIN.test(right) || (program !== '[[' && right.includes('*'))) return undefined;
  return matches(item, right) === (operator !== '!=');
}

/** The arm that runs, as a list of one or none. */
export function armsForItem({ word, items }: Case, itemOf: ItemOf): CaseItem[] | undefined {
  const item = itemIn(word.text, itemOf);
  const isPlain = ({ pattern, terminator = ';;' }: CaseItem): boolean =>
    terminator === ';;' && pattern.every(({ text }) => PLAIN.test(text));
  if (item === undefined || !items.every(isPlain)) return undefined;
  return items.filter(({ pattern }) => pattern.some(({ text }) => matches(item, text))).slice(0, 1);
}
