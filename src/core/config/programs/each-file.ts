import { leadingOptions } from '../../command-line/options';
import { escapeRegExp } from '../../../base/regexp';
import { type Word, wordOf } from '../facts/facts';
import { HOLE, Value } from '../facts/value';
import { givenIn, textsOf, valuesOf } from './arguments';
import type { ProgramHandler } from './handler';

const XARGS = { valued: /^(?:-[IPnLsdaE]|--(?:max-\w+|delimiter|arg-file))$/, joined: /^-[IPnL]/ };
const PARALLEL = { valued: /^(?:-[jPIn]|--(?:jobs|halt))$/, joined: /^-[jPI]/ };
const COMPILES = /(?:^|\s)-[co]\s/;

/** xargs, parallel and `find -exec` run a compile for each of many files. It is read once, with the file unknown. */
export const eachFile: ProgramHandler = {
  read(process, { name, words, at }) {
    if (name !== 'xargs' && name !== 'parallel' && name !== 'find') return undefined;
    const texts = textsOf(words);
    const { options, next } = leadingOptions(texts, 1, name === 'xargs' ? XARGS : PARALLEL);
    const start = name === 'find' ? texts.findIndex((text) => text === '-exec') + 1 : next;
    const end = texts.findIndex((text, index) => index > start && /^(?:[;+]|::::?)$/.test(text));
    const command = words.slice(start, end < 0 ? undefined : end);
    if (start === 0 || !COMPILES.test(`${textsOf(command).join(' ')} `)) return undefined;

    const own = name === 'find' ? undefined : valuesOf(givenIn(words, options), /^-I$|^--replace$/)[0]?.value.known;
    const mark = new RegExp(own ? escapeRegExp(own) : String.raw`\{/?\.?\}`, 'g');
    const filled = command.map((word): Word => ({ ...word, value: word.value.replace(mark, () => HOLE) }));
    const hasMark = filled.some(({ value }, index) => value !== command[index]?.value);
    process.reading.step(() => process.run(hasMark ? filled : [...filled, wordOf(Value.unknown(at))], at));
    return 'followed';
  },
};
