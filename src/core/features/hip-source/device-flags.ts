import { once } from '../../../base/memoize';
import { OUTPUT_FLAGS } from '../../knowledge/tables/compile-outputs';
import { FLAGS_WITH_NEXT_WORD } from '../../knowledge/tables/flags';

const patternOf = (list = '(?!)'): RegExp => new RegExp(`^(?:${list.trim().replace(/\s+/g, '|')})$`, 's');
const outputFlags = once(() =>
  OUTPUT_FLAGS.map(({ behind, alone, withValue }) => ({
    behind,
    alone: patternOf(alone),
    withValue: patternOf(withValue),
  })),
);

const OTHER_INPUT = /^[^-].*\.(?:hip|cu|cpp|cc|cxx|c|o|obj|a|so)$/s;

/** How many words from `index` on are a flag about output, with its value. */
function outputFlagAt(words: readonly string[], index: number): number {
  const [word = '', next = ''] = words.slice(index, index + 2);
  const isForOneSide = word.startsWith('-Xarch_');
  for (const { behind, alone, withValue } of outputFlags()) {
    if (behind !== undefined && behind !== word) continue;
    const width = behind !== undefined || isForOneSide ? 2 : 1;
    const flag = width === 2 ? next : word;
    if (withValue.test(flag)) return words[index + width] === word || width === 1 ? 2 * width : width;
    if (alone.test(flag)) return width;
  }
  return 0;
}

/** A compiler's arguments without those about its output, and without any input but the one that `isSource` picks. */
export function withoutOutputFlags(words: readonly string[], isSource: (word: string) => boolean): string[] {
  const kept: string[] = [];
  for (let index = 0; index < words.length;) {
    const word = words[index] ?? '';
    const dropped = outputFlagAt(words, index);
    const width = dropped || (FLAGS_WITH_NEXT_WORD.has(word) || word.startsWith('-Xarch_') ? 2 : 1);
    if (!dropped && (!OTHER_INPUT.test(word) || isSource(word))) kept.push(...words.slice(index, index + width));
    index += width;
  }
  return kept;
}
