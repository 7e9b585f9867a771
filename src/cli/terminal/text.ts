import { stripVTControlCharacters } from 'node:util';
import { eastAsianWidth } from 'get-east-asian-width';
import { once } from '../../base/memoize';
import { printable } from '../../base/prose';
import type { Paint } from '../style';

export interface Screen {
  readonly width: number;
  readonly paint: Paint;
}

const ASCII = /^\p{ASCII}*$/u;
/** These are unseen, or reorder the line. The joiners are left, as emoji and some scripts are spelled with them. */
const UNSEEN = /(?![\u200c\u200d])[\p{Cf}\p{Zl}\p{Zp}]/gu;
const segmenter = once(() => new Intl.Segmenter());

/** Text that a terminal shows as it is, and that cannot steer it. */
export function visible(text: string): string {
  return printable(text).replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** What a reader takes for single characters. */
export function graphemesOf(text: string): string[] {
  return ASCII.test(text) ? [...text] : Array.from(segmenter().segment(text), ({ segment }) => segment);
}

function graphemeWidth(grapheme: string): number {
  if (/^[\p{Mn}\p{Me}\p{Cf}]+$/u.test(grapheme)) return 0;
  return /\p{Emoji_Presentation}|\p{Emoji}\ufe0f/u.test(grapheme) ? 2 : eastAsianWidth(grapheme.codePointAt(0) ?? 0);
}

/** In columns. The text is `visible`, and may be painted. */
export function widthOf(painted: string): number {
  const text = stripVTControlCharacters(painted);
  return ASCII.test(text) ? text.length : graphemesOf(text).reduce((sum, each) => sum + graphemeWidth(each), 0);
}

/** The start or the end of a `visible` text, with a mark where it is cut. */
export function fitted(text: string, width: number, keep: 'start' | 'end'): string {
  if (widthOf(text) <= width) return text;
  const graphemes = keep === 'start' ? graphemesOf(text) : graphemesOf(text).reverse();
  let used = 1;
  const kept = graphemes.filter((grapheme) => (used += widthOf(grapheme)) <= width);
  return keep === 'start' ? `${kept.join('')}…` : `…${kept.reverse().join('')}`;
}

/** Breaks at spaces only, so that a path or an address can still be copied and clicked. */
export function wrapped(text: string, width: number, lead = '', indent = ' '.repeat(widthOf(lead))): string[] {
  const lines: string[] = [];
  let line = lead;
  let isEmpty = true;
  for (const word of text.split(' ')) {
    if (!isEmpty && word !== '' && widthOf(line) + 1 + widthOf(word) > width) {
      lines.push(line.trimEnd());
      line = indent + word;
    } else line += isEmpty ? word : ` ${word}`;
    isEmpty = false;
  }
  return [...lines, line];
}
