import type { InstructionRange } from '../../protocol/inspector';

const FEWEST_SHOWN = 16;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** The part of a kernel that is in sight. Not rounded, so that many small turns of a wheel add up. */
export class View {
  readonly start: number;
  readonly span: number;

  constructor(
    readonly total: number,
    start = 0,
    span = total,
  ) {
    this.span = clamp(span, Math.min(FEWEST_SHOWN, total), total);
    this.start = clamp(start + (span - this.span) / 2, 0, total - this.span);
  }

  get range(): InstructionRange {
    const start = Math.round(this.start);
    return { start, end: Math.min(this.total, start + Math.round(this.span)) };
  }

  get isWhole(): boolean {
    return Math.round(this.span) >= this.total;
  }

  get isClosest(): boolean {
    return this.span <= FEWEST_SHOWN;
  }

  has(at: number): boolean {
    const { start, end } = this.range;
    return start <= at && at < end;
  }

  /** The instruction `around` keeps its place; the middle does, if that one is out of sight. */
  zoomed(factor: number, around = -1): View {
    const span = new View(this.total, 0, this.span / factor).span;
    const fixed = this.has(around) ? around + 0.5 : this.start + this.span / 2;
    return new View(this.total, fixed - ((fixed - this.start) * span) / this.span, span);
  }

  moved(by: number): View {
    return new View(this.total, this.start + by, this.span);
  }

  centredOn(at: number): View {
    return new View(this.total, at - this.span / 2, this.span);
  }

  showing(at: number): View {
    return this.has(at) ? this : this.centredOn(at);
  }
}

/** Shares a width out among instructions: a column for each while they fit, and then a column for each pixel. */
export class Scale {
  readonly columns: number;
  private readonly span: number;

  constructor(
    readonly range: InstructionRange,
    readonly width: number,
  ) {
    this.span = range.end - range.start;
    this.columns = Math.max(1, Math.min(this.span, Math.floor(width)));
  }

  /** The instructions of a column. Each is in exactly one. */
  rangeOf(column: number): InstructionRange {
    const firstOf = (each: number): number => this.range.start + Math.ceil((each * this.span) / this.columns);
    return { start: firstOf(column), end: firstOf(column + 1) };
  }

  columnOf(at: number): number {
    return Math.floor(((at - this.range.start) * this.columns) / this.span);
  }

  columnAt(x: number): number {
    return clamp(Math.floor((x * this.columns) / this.width), 0, this.columns - 1);
  }

  leftOf(column: number): number {
    return Math.round((10 * column * this.width) / this.columns) / 10;
  }

  middleOf(at: number): number {
    return this.leftOf(this.columnOf(at) + 0.5);
  }

  /** The left and right ends of what is in sight of a range. */
  extentOf({ start, end }: InstructionRange): [left: number, right: number] | undefined {
    const [first, past] = [Math.max(start, this.range.start), Math.min(end, this.range.end)];
    if (first >= past) return undefined;
    // A column that two ranges share goes to the later one.
    const column = this.columnOf(first);
    return [this.leftOf(column), this.leftOf(Math.max(column + 1, this.columnOf(past)))];
  }

  /** The instructions within some pixels of a point. */
  near(x: number, pixels: number): InstructionRange {
    return { start: this.rangeOf(this.columnAt(x - pixels)).start, end: this.rangeOf(this.columnAt(x + pixels)).end };
  }
}
