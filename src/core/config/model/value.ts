import type { Span } from '../../text/span';

/** Stands for text that cannot be known without running something. A noncharacter, so no real file holds it. */
export const HOLE = '\uFDD0';

interface Piece {
  readonly offset: number;
  readonly length: number;
  readonly at: Span;
  /** Whether the text is the source's own, character for character. */
  readonly exact: boolean;
}

/** What may lie between two pieces of one place: a quote or an escape; or indentation and references. */
const MAX_ESCAPE_GAP = 3;
const MAX_LAYOUT_GAP = 60;
const MAX_STORED_LENGTH = 16_384;
const MAX_STORED_PIECES = 1_024;

/**
 * Text that remembers where each part of it came from. It is known, partial (it has holes) or unknown (one hole).
 * Embedded scripts are values too, which is how one reader maps its offsets through another's.
 */
export class Value {
  private constructor(
    readonly text: string,
    private readonly pieces: readonly [Piece, ...Piece[]],
  ) {}

  /** A file's text, or a part of it from `start`, with each line end read as `\n`. */
  static ofSource(file: string, text: string, start = 0): Value {
    const at = { file, start, end: start + text.length };
    const whole = new Value(text, [{ offset: 0, length: text.length, at, exact: true }]);
    return text.includes('\r')
      ? whole.replace(/\r\n?/g, (end) => (end.text.length === 2 ? end.slice(1) : end.as('\n')))
      : whole;
  }

  /** Text that the source implies but does not spell. */
  static implied(text: string, at: Span): Value {
    return new Value(text, [{ offset: 0, length: text.length, at, exact: false }]);
  }

  static unknown(at: Span): Value {
    return Value.implied(HOLE, at);
  }

  /** `blank` gives the place of an empty result. */
  static concat(values: readonly Value[], blank: Span): Value {
    const filled = values.filter(({ text }) => text !== '');
    if (filled.length <= 1) return filled[0] ?? Value.implied('', blank);
    const pieces: Piece[] = [];
    let text = '';
    for (const value of filled) {
      for (const piece of value.pieces) {
        const last = pieces.at(-1);
        if (last?.exact && piece.exact && last.at.end === piece.at.start && last.at.file === piece.at.file) {
          pieces[pieces.length - 1] = {
            ...last,
            length: last.length + piece.length,
            at: { ...last.at, end: piece.at.end },
          };
        } else pieces.push({ ...piece, offset: piece.offset + text.length });
      }
      text += value.text;
    }
    return new Value(text, pieces as [Piece, ...Piece[]]);
  }

  static join(values: readonly Value[], separator: string, at: Span): Value {
    return Value.concat(
      values.flatMap((value, index) => (index === 0 ? [value] : [Value.implied(separator, at), value])),
      at,
    );
  }

  /** The text, when all of it is known. */
  get known(): string | undefined {
    return this.text.includes(HOLE) ? undefined : this.text;
  }

  /** Where the text was written; its first part, when the parts come from far apart. */
  get at(): Span {
    return this.extent(MAX_ESCAPE_GAP);
  }

  /** The range that a fix may replace: present when the source spells exactly this text in one place. */
  get editable(): Span | undefined {
    return this.pieces.length === 1 && this.pieces[0].exact ? this.pieces[0].at : undefined;
  }

  /** Whether any of the text was written at this place. */
  isFrom({ file, start, end }: Span): boolean {
    return this.pieces.some(({ at }) => at.file === file && at.start < end && start < at.end);
  }

  /** Other text in the same place. */
  as(text: string): Value {
    return Value.implied(text, this.at);
  }

  /** Where a range of this text is spelled, passing over the parts that were filled in from elsewhere. */
  spanOf(start: number, end: number): Span {
    const [{ exact, length, at }] = this.pieces;
    if (exact && end <= length && start < length) return shifted(at, start, end);
    return this.slice(start, end).extent(MAX_LAYOUT_GAP);
  }

  slice(start: number, end = this.text.length): Value {
    if (start <= 0 && end >= this.text.length) return this;
    const [first, second] = this.pieces;
    if (first.exact && !second && start <= end && end <= first.length) {
      return new Value(this.text.slice(start, end), [
        { offset: 0, length: end - start, at: shifted(first.at, start, end), exact: true },
      ]);
    }
    const pieces: Piece[] = [];
    for (let index = this.pieceIndex(start); index < this.pieces.length; index++) {
      const piece = this.pieces[index];
      if (!piece || (pieces.length > 0 && piece.offset >= end)) break;
      const from = Math.min(Math.max(start - piece.offset, 0), piece.length);
      const to = Math.max(Math.min(end - piece.offset, piece.length), from);
      const at = piece.exact ? shifted(piece.at, from, to) : piece.at;
      pieces.push({ offset: Math.max(piece.offset - start, 0), length: to - from, at, exact: piece.exact });
    }
    return new Value(this.text.slice(start, end), pieces as [Piece, ...Piece[]]);
  }

  trim(): Value {
    const start = this.text.length - this.text.trimStart().length;
    return this.slice(start, Math.max(start, this.text.trimEnd().length));
  }

  /** Each match of a global pattern. */
  matches(pattern: RegExp): Value[] {
    return Array.from(this.text.matchAll(pattern), ({ 0: text, index }) => this.slice(index, index + text.length));
  }

  /** The groups of the first match of a pattern that has the `d` flag. */
  groups(pattern: RegExp): (Value | undefined)[] {
    const ranges: readonly (readonly [number, number] | undefined)[] = pattern.exec(this.text)?.indices ?? [];
    return ranges.slice(1).map((range) => range && this.slice(range[0], range[1]));
  }

  words(): Value[] {
    return this.matches(/\S+/g);
  }

  /** Keeps empty items. */
  split(separator: string): Value[] {
    let start = 0;
    return this.text.split(separator).map(({ length }) => {
      const item = this.slice(start, start + length);
      start += length + separator.length;
      return item;
    });
  }

  /** Replaces each match of a global pattern. */
  replace(pattern: RegExp, replacement: (found: Value, match: RegExpExecArray) => Value | string): Value {
    const parts: Value[] = [];
    let done = 0;
    for (const match of this.text.matchAll(pattern)) {
      const found = this.slice(match.index, match.index + match[0].length);
      const result = replacement(found, match);
      parts.push(this.slice(done, match.index), typeof result === 'string' ? found.as(result) : result);
      done = match.index + match[0].length;
    }
    return parts.length === 0 ? this : Value.concat([...parts, this.slice(done)], this.at);
  }

  /** Unknown once it outgrows any real setting, so that `X=$X$X` cannot exhaust memory. */
  bounded(): Value {
    return this.text.length > MAX_STORED_LENGTH || this.pieces.length > MAX_STORED_PIECES ? this.as(HOLE) : this;
  }

  /** Places text that a parser has decoded from this one by dropping indentation, quotes and escapes. */
  align(decoded: string): Value {
    if (decoded === this.text) return this;
    const parts: Value[] = [];
    const raw = this.text;
    let cursor = 0;
    for (let index = 0; index < decoded.length;) {
      let start = cursor;
      while (
        raw[start] !== decoded[index] &&
        /[\s'"\\]/.test(raw[start] ?? '') &&
        !/^\\[ntru]/.test(raw.slice(start, start + 2))
      )
        start++;
      let length = 0;
      while (index + length < decoded.length && raw[start + length] === decoded[index + length]) length++;
      if (length > 0) parts.push(this.slice(start, start + length));
      else parts.push(this.slice(start, start + 1).as(decoded.charAt(index)));
      cursor = start + (length || (raw[start] === '\\' ? (raw[start + 1] === 'u' ? 6 : 2) : 0));
      index += length || 1;
    }
    return Value.concat(parts, this.at);
  }

  /** From the first piece, over those that follow it closely in the same file. */
  private extent(maxGap: number): Span {
    const [{ at }] = this.pieces;
    let { end } = at;
    for (const { at: next } of this.pieces) {
      if (next.file === at.file && next.start >= end && next.start <= end + maxGap) end = next.end;
    }
    return end === at.end ? at : { ...at, end };
  }

  private pieceIndex(offset: number): number {
    let low = 0;
    for (let high = this.pieces.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if ((this.pieces[middle]?.offset ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

function shifted({ file, start }: Span, from: number, to: number): Span {
  return { file, start: start + from, end: start + to };
}

/** Text for a message, with each hole shown as an ellipsis. */
export function shown({ text }: Pick<Value, 'text'>): string {
  return text.replaceAll(HOLE, '…');
}
