export interface Token {
  /** A literal is `""` or `0`, except for `"C"`. A directive is whole, on one line, with its `#`. */
  readonly text: string;
  readonly offset: number;
}

const BLOCK_COMMENT = String.raw`/\*[^]*?(?:\*/|(?![^]))`;
const LINE_COMMENT = String.raw`//(?:\\\r?\n|.)*`;
const RAW_STRING = String.raw`(?:u8|[uUL])?R"(?<fence>[^\s()\\]{0,16})\([^]*?(?:\)\k<fence>"|(?![^]))`;
/** One that is never closed, as in the prose of an `#error`, ends with its line. */
const QUOTED = String.raw`"(?:\\\r?\n|\\.|[^"\\\r\n])*"?|'(?:\\.|[^'\\\r\n])*'?`;
const COMMENT = `${BLOCK_COMMENT}|${LINE_COMMENT}`;
const DIRECTIVE = String.raw`#(?:${COMMENT}|${QUOTED}|\\\r?\n|.)*`;
const NUMBER = String.raw`\d(?:'?[\w.])*`;
const WORD = String.raw`[\w$\u00c0-\ufefe]+`;
const TOKEN = String.raw`(?<comment>${COMMENT})|(?<literal>${RAW_STRING}|${QUOTED})|${DIRECTIVE}|${NUMBER}|${WORD}|::|->|\.\.\.|[^\s\\]`;

/** C++ without its comments. Nothing is expanded. */
export function* tokensOf(source: string): Generator<Token> {
  for (const { 0: text, index: offset, groups } of source.matchAll(new RegExp(TOKEN, 'g'))) {
    if (groups?.comment !== undefined) continue;
    if (groups?.literal !== undefined) yield { text: text === '"C"' ? text : '""', offset };
    else if (text.startsWith('#'))
      yield { text: text.replace(new RegExp(String.raw`${COMMENT}|\\\r?\n`, 'g'), ' '), offset };
    else yield { text, offset };
  }
}

export function wordsOf(source: string): string[] {
  return Array.from(tokensOf(source), ({ text }) => text);
}

export function isIdentifier(text = ''): boolean {
  return /^[A-Za-z_$\u00c0-\ufefe]/.test(text);
}

/** The index of the bracket that closes the one at `open`, or the length. Within parentheses, `<` and `>` compare. */
export function closerOf(words: readonly string[], open: number): number {
  const isAngle = words[open] === '<';
  let [depth, angles] = [0, 0];
  for (let index = open; index < words.length; index++) {
    const word = words[index];
    if (word === '(' || word === '[' || word === '{') depth++;
    else if (word === ')' || word === ']' || word === '}') depth--;
    else if (isAngle && depth === 0 && word === '>' && words[index + 1] !== '=') angles--;
    else if (isAngle && depth === 0 && word === '<' && (index === open || opensArguments(words, index))) angles++;
    if (depth <= 0 && angles === 0) return index;
  }
  return words.length;
}

/** As against `1 << 4` and `N <= 8`. */
export function opensArguments(words: readonly string[], index: number): boolean {
  return words[index] === '<' && isIdentifier(words[index - 1]) && !/^[<=]$/.test(words[index + 1] ?? '');
}

/** Cuts at the commas that are in no brackets. */
export function splitList(words: readonly string[]): string[][] {
  const items: string[][] = [];
  let start = 0;
  for (let index = 0; index < words.length; index++) {
    if (/^[([{]$/.test(words[index] ?? '') || opensArguments(words, index)) index = closerOf(words, index);
    else if (words[index] === ',') {
      items.push(words.slice(start, index));
      start = index + 1;
    }
  }
  return words.length === 0 ? [] : [...items, words.slice(start)];
}
