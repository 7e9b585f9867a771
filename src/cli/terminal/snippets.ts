import type { LineIndex } from '../../base/line-index';
import { isInside, relativePath } from '../../base/paths';
import { escapeRegExp } from '../../base/regexp';
import { type Finding, type Fix, isSpan, type Place, type Severity } from '../../core';
import type { Style } from '../style';
import { type Hunk, Passages } from './passages';
import { SourceLines } from './source-lines';
import { type Screen, visible, wrapped } from './text';

export interface Sources {
  /** Paths are shown from here. */
  readonly cwd: string;
  /** Has no text for a file that cannot be read. */
  readonly linesOf: (file: string) => LineIndex;
  /** What `check` finds in a file. It knows the columns and the fix, where another report knows only the line. */
  readonly findingsIn?: (file: string) => readonly Finding[];
}

export type Shown = Pick<Finding, 'at' | 'related' | 'fix'>;

export const SEVERITY_STYLES: Readonly<Record<Severity, Style>> = {
  error: 'bad',
  warning: 'doubtful',
  info: 'note',
  hint: 'note',
};
/** Further notes give their place only. */
const NOTES_WITH_SOURCE = 3;

/** Draws what stands below a finding's message: its place, the underlined source, the notes and the fix. */
export class Snippets {
  private readonly passages: Passages;

  constructor(
    private readonly screen: Screen,
    private readonly sources: Sources,
  ) {
    this.passages = new Passages(sources.linesOf);
  }

  /** A label in colour, and a wrapped message. */
  headed(style: Style, label: string, message: string): string[] {
    const { paint, width } = this.screen;
    return wrapped(`${paint(style, `${visible(label)}:`)} ${visible(message)}`, width, '', '  ');
  }

  /** The finding at a line that `matches`; else the first of `words` that the line has; else all its text. */
  atLine(file: string, line: number, matches: (finding: Finding) => boolean, words: readonly string[] = []): Shown {
    const lines = this.sources.linesOf(file);
    const isHere = ({ at }: Finding): boolean =>
      at.file === file && isSpan(at) && lines.position(at.start).line === line;
    const finding = this.sources.findingsIn?.(file).find((each) => isHere(each) && matches(each));
    if (finding) return { at: finding.at, fix: finding.fix };
    if (lines.text === '') return { at: { file: `${file}:${line}` } };
    const text = lines.lineText(line);
    const whole = file.endsWith('.ipynb') ? text.trim().replace(/^"|(?:\\n)?",?$/g, '') : text.trim();
    const [found] = words.flatMap((word) => [
      ...text.matchAll(new RegExp(`(?<![\\w-])${escapeRegExp(word)}(?![\\w-])`, 'g')),
    ]);
    const start = lines.lineStart(line) + (found?.index ?? text.indexOf(whole));
    return { at: { file, start, end: start + (found?.[0] ?? whole).length } };
  }

  draw({ at, related = [], fix }: Shown, style: Style): string[] {
    const own = this.marked(at);
    const notes = related.map((note, index) => ({
      ...note,
      ...this.marked(note.at),
      isBrief: index >= NOTES_WITH_SOURCE,
    }));
    const hunks = fix ? this.passages.hunks(fix) : [];
    const all = [own, ...notes]
      .flatMap(({ lines }) => lines)
      .concat(hunks.flatMap(({ removed, added }) => [...removed, ...added]));
    const source = new SourceLines(
      this.screen,
      all.reduce((most, { number }) => Math.max(most, String(number).length), 2),
    );
    const change = ({ file, cell, removed, added }: Hunk): string[] => {
      const isElsewhere = file !== at.file || cell !== own.cell;
      const isAbove = !isElsewhere && removed.every(({ number }) => own.lines.some((line) => line.number === number));
      return [
        ...(isElsewhere ? [source.place(this.pathOf(file) + inCell(cell))] : []),
        ...(isAbove && added.length >= removed.length ? [] : source.changed(removed, 'removed')),
        ...source.changed(added, 'added'),
      ];
    };
    return [
      source.place(this.placeOf(at) + inCell(own.cell)),
      ...source.underlined(own.lines, style, '^'),
      ...notes.flatMap(({ at, message, cell, lines, isBrief }) => [
        ...this.headed('note', 'note', message),
        source.place(this.placeOf(at) + inCell(cell)),
        ...(isBrief ? [] : source.underlined(lines, 'note', '-')),
      ]),
      ...(fix ? [...this.headed('good', labelOf(fix), fix.title), ...hunks.flatMap(change)] : []),
    ];
  }

  private marked(at: Place): ReturnType<Passages['marked']> {
    return isSpan(at) ? this.passages.marked(at) : { lines: [] };
  }

  pathOf(file: string): string {
    return isInside(this.sources.cwd, file) ? relativePath(this.sources.cwd, file) || '.' : file;
  }

  private placeOf(at: Place): string {
    if (!isSpan(at)) return this.pathOf(at.file);
    const { line, column } = this.sources.linesOf(at.file).position(at.start);
    return `${this.pathOf(at.file)}:${line}:${column}`;
  }
}

/** The words to underline for a message about targets. */
export function targetsIn(message: string): string[] {
  return message.match(/\bgfx\w+/g) ?? [];
}

function inCell(cell: number | undefined): string {
  return cell ? ` (cell ${cell})` : '';
}

/** `check --fix` applies the first kind. */
function labelOf({ safe }: Fix): string {
  return safe ? 'fix' : 'possible fix';
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** With an empty line between each two. */
export function spaced(blocks: readonly (readonly string[])[]): string[] {
  return blocks.filter(({ length }) => length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}
