import { findNodeAtLocation, type Node, parse, parseTree } from 'jsonc-parser';
import { LineIndex } from '../../base/line-index';
import { groupBy } from '../../base/lists';
import { memoize } from '../../base/memoize';
import type { Span } from '../../base/span';
import { applyEdits, type Fix } from '../../core';

/** A line to show, and the part of it that matters. */
export interface MarkedLine {
  readonly number: number;
  readonly text: string;
  readonly from: number;
  readonly to: number;
}

export interface Hunk {
  readonly file: string;
  readonly cell?: number;
  readonly removed: readonly MarkedLine[];
  readonly added: readonly MarkedLine[];
}

/** Whole lines of a file, or a notebook's cell, whose lines are numbered from its own start. */
interface Passage {
  readonly start: number;
  readonly end: number;
  readonly firstLine: number;
  readonly cell?: number;
}

/** A cell's source is a JSON string or a list of them. The parser forgives a missing end. */
function codeOf(json: string): string {
  return [parse(json) as unknown].flat().join('');
}

function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** How many items at the start, and how many others at the end, are the same in both. */
function sameEnds(a: ArrayLike<string>, b: ArrayLike<string>): [number, number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

/** Marks what differs from the line in the same position of `others`, in whole words. */
function changedLines(lines: readonly string[], others: readonly string[], first: number): MarkedLine[] {
  const wordsOf = (text = ''): string[] => text.match(/[\w.]+|[^]/gu) ?? [];
  return lines.map((text, index) => {
    const words = wordsOf(text);
    const [head, tail] = sameEnds(words, wordsOf(others[index]));
    const lengthOf = (count: number): number => words.slice(0, count).join('').length;
    return { number: first + index, text, from: lengthOf(head), to: lengthOf(words.length - tail) };
  });
}

/** Finds the text at a place as its author sees it. */
export class Passages {
  private readonly cellsOf = memoize((file: string): (Node | undefined)[] => {
    const root = file.endsWith('.ipynb') ? parseTree(this.linesOf(file).text) : undefined;
    const cells = (root && findNodeAtLocation(root, ['cells'])?.children) ?? [];
    return cells.map((cell) => findNodeAtLocation(cell, ['source']));
  });

  constructor(readonly linesOf: (file: string) => LineIndex) {}

  /** No lines for a file that is too large to hold, or gone. */
  marked(at: Span): { cell?: number; lines: MarkedLine[] } {
    const { text } = this.linesOf(at.file);
    if (text === '') return { lines: [] };
    const { start, end, firstLine, cell } = this.around(at);
    const offsetOf = (offset: number): number =>
      cell ? codeOf(`${text.slice(start, offset)}"`).length : offset - start;
    const index = new LineIndex(cell ? codeOf(text.slice(start, end)) : text.slice(start, end));
    const [from, to] = [offsetOf(at.start), offsetOf(at.end)];
    const [first, last] = [index.position(from).line, index.position(Math.max(from, to - 1)).line];
    const lines = Array.from({ length: last - first + 1 }, (_, nth) => {
      const [line, lineStart] = [index.lineText(first + nth), index.lineStart(first + nth)];
      const inLine = (offset: number): number => Math.min(offset - lineStart, line.length);
      const indent = line.length - line.trimStart().length;
      return { number: firstLine + first - 1 + nth, text: line, from: nth > 0 ? indent : inLine(from), to: inLine(to) };
    });
    return { cell, lines };
  }

  hunks({ edits }: Fix): Hunk[] {
    const placed = edits.map((edit) => ({ edit, passage: this.around(edit.at) }));
    const groups = groupBy(placed, ({ edit, passage }) => `${passage.start}:${edit.at.file}`);
    return [...groups.values()].flatMap((group) => {
      const [first] = group;
      const text = first && this.linesOf(first.edit.at.file).text;
      if (!text) return [];
      const { start, firstLine, cell } = first.passage;
      const raw = text.slice(start, Math.max(...group.map(({ passage }) => passage.end)));
      const moved = group.map(({ edit: { at, text } }) => ({
        text,
        at: { ...at, start: at.start - start, end: at.end - start },
      }));
      const linesIn = (source: string): string[] => splitLines(cell ? codeOf(source) : source);
      const [before, after] = [linesIn(raw), linesIn(applyEdits(raw, moved).text)];
      const [head, tail] = sameEnds(before, after);
      const [old, fresh] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
      const number = firstLine + head;
      return {
        file: first.edit.at.file,
        cell,
        removed: changedLines(old, fresh, number),
        added: changedLines(fresh, old, number),
      };
    });
  }

  private around({ file, start, end }: Span): Passage {
    const cells = this.cellsOf(file);
    const index = cells.findIndex((node) => node && node.offset < start && end < node.offset + node.length);
    const source = cells[index];
    if (source) return { start: source.offset, end: source.offset + source.length, firstLine: 1, cell: index + 1 };
    const lines = this.linesOf(file);
    const [firstLine, last] = [lines.position(start).line, lines.position(end).line];
    return { start: lines.lineStart(firstLine), end: lines.lineStart(last) + lines.lineText(last).length, firstLine };
  }
}
