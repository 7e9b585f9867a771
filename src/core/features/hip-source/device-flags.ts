import { once } from '../../../base/memoize';
import { OUTPUT_FLAGS } from '../../knowledge/tables/compile-outputs';
import { FLAGS_WITH_NEXT_WORD } from '../../knowledge/tables/flags';

const patternOf = (list = '(?!)'): RegExp => new RegExp(`^(?:${list.trim().replace(/\s+/g, '|')})$`, 's');
const outputFlags = once(() =>
  OUTPUT_FLAGS.map((row) => ({ ...row, alone: patternOf(row.alone), withValue: patternOf(row.withValue) })),
);

const OTHER_INPUT = /^[^-].*\.(?:hip|cu|cpp|cc|cxx|c|o|obj|a|lo|so)$/s;

/** A flag with its value, or an input. */
interface Argument {
  readonly words: readonly string[];
  readonly isAboutOutput: boolean;
  readonly writesFiles?: boolean;
}

function argumentAt(words: readonly string[], index: number): Argument {
  const [written = '', next = ''] = words.slice(index, index + 2);
  // A triple may follow it.
  const word = written.startsWith('-Xoffload-linker') ? '-Xoffload-linker' : written;
  const isForOneSide = word.startsWith('-Xarch_');
  const take = (count: number): string[] => words.slice(index, index + count);
  for (const { behind, alone, withValue, writesFiles } of outputFlags()) {
    if (behind !== undefined && behind !== word) continue;
    const width = behind !== undefined || isForOneSide ? 2 : 1;
    const flag = width === 2 ? next : word;
    const hasValue = withValue.test(flag);
    if (!hasValue && !alone.test(flag)) continue;
    const isValueNext = hasValue && (width === 1 || words[index + width] === written);
    return { words: take(isValueNext ? 2 * width : width), isAboutOutput: true, writesFiles };
  }
  return { words: take(FLAGS_WITH_NEXT_WORD.has(word) || isForOneSide ? 2 : 1), isAboutOutput: false };
}

function argumentsOf(written: readonly string[]): Argument[] {
  const words = written.flatMap((word) => /^(-Xclang|-mllvm)=(.*)/s.exec(word)?.slice(1) ?? word);
  const all: Argument[] = [];
  for (let index = 0; index < words.length;) {
    const argument = argumentAt(words, index);
    all.push(argument);
    index += argument.words.length;
  }
  return all;
}

/** A compiler's arguments without those about its output, and without any input but the one that `isSource` picks. */
export function withoutOutputFlags(words: readonly string[], isSource: (word: string) => boolean): string[] {
  const isOtherInput = (word = ''): boolean => OTHER_INPUT.test(word) && !isSource(word);
  return argumentsOf(words).flatMap(({ words, isAboutOutput }) =>
    isAboutOutput || isOtherInput(words[0]) ? [] : words,
  );
}

/** The first that would make a file besides the output. */
export function flagThatWrites(words: readonly string[]): string | undefined {
  return argumentsOf(words)
    .find(({ writesFiles }) => writesFiles)
    ?.words.join(' ');
}
