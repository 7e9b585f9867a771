import type { Style } from '../style';
import type { MarkedLine } from './passages';
import { fitted, type Screen, visible, widthOf } from './text';

const TAB = '    ';
const MOST_LINES = 5;
/** What is kept on each side of the marked part of a long line, in columns. */
const CONTEXT = 12;

/** The text before the mark, in it and after it, cut so that the mark is seen. */
function partsOf({ text, from, to }: MarkedLine, room: number): [string, string, string] {
  // A line may be megabytes long. Cutting at many times the room leaves the visible cut to `fitted`.
  const most = room * 8;
  const shown = (start: number, end: number): string =>
    visible(text.slice(Math.max(0, start), end).replaceAll('\t', TAB));
  const [before, mark, after] = [
    shown(from - most, from),
    shown(from, Math.min(to, from + most)),
    shown(to, to + most).trimEnd(),
  ];
  const context = Math.min(CONTEXT, room >> 2);
  const [left, right] = [widthOf(before), widthOf(after)];
  const middle = fitted(mark, room - Math.min(left, context) - Math.min(right, context), 'start');
  const spare = room - widthOf(middle);
  const start = fitted(before, Math.max(spare - right, Math.ceil(spare / 2), Math.min(left, context)), 'end');
  return [start, middle, middle === mark ? fitted(after, spare - widthOf(start), 'start') : ''];
}

/** Draws lines of a file behind a margin for their numbers. */
export class SourceLines {
  private readonly room: number;

  constructor(
    private readonly screen: Screen,
    private readonly digits: number,
  ) {
    this.room = screen.width - digits - ' | '.length;
  }

  place(text: string): string {
    return `${' '.repeat(this.digits)}${this.screen.paint('faint', '-->')} ${visible(text)}`;
  }

  underlined(lines: readonly MarkedLine[], style: Style, symbol: string): string[] {
    return this.shortened(lines, (line) => {
      const [before, mark, after] = partsOf(line, this.room - Number(line.from >= line.text.length));
      const source = `${this.margin(line.number)} ${before}${mark}${after}`.trimEnd();
      if (mark === '' && lines.length > 1) return [source];
      const underline = this.screen.paint(style, symbol.repeat(Math.max(1, widthOf(mark))));
      return [source, `${this.margin('')} ${' '.repeat(widthOf(before))}${underline}`];
    });
  }

  changed(lines: readonly MarkedLine[], kind: 'added' | 'removed'): string[] {
    const { paint } = this.screen;
    const [sign, strong] = kind === 'added' ? (['+', 'good'] as const) : (['-', 'bad'] as const);
    return this.shortened(lines, (line) => {
      const [before, mark, after] = partsOf(line, this.room);
      const margin = paint(kind, `${String(line.number).padStart(this.digits)} ${sign}`);
      return [`${margin} ${before}${paint(strong, mark)}${after}`.trimEnd()];
    });
  }

  private margin(label: number | string): string {
    return this.screen.paint('faint', `${String(label).padStart(this.digits)} |`);
  }

  private shortened(lines: readonly MarkedLine[], draw: (line: MarkedLine) => string[]): string[] {
    if (lines.length <= MOST_LINES) return lines.flatMap(draw);
    return [...lines.slice(0, 2).flatMap(draw), this.margin('…'), ...lines.slice(-2).flatMap(draw)];
  }
}
