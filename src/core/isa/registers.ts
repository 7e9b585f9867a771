export type RegisterFile = 'v' | 'a' | 's';

/**
 * Adjacent 16-bit halves, in one numbering for all three files; `end` is past the last. Halves, because true16 code
 * and d16 loads keep two values in one register.
 */
export interface Registers {
  readonly start: number;
  readonly end: number;
}

const FILES: Readonly<Record<RegisterFile, Registers>> = {
  v: { start: 0, end: 2048 },
  a: { start: 2048, end: 2560 },
  s: { start: 2560, end: 2816 },
};
const FIRST_AGPR_WORD = FILES.a.start >> 5;
const FIRST_SGPR_WORD = FILES.s.start >> 5;
const WORDS = FILES.s.end >> 5;
const NO_WORDS = Array.from({ length: WORDS }, () => 0);

export const VECTOR_REGISTERS: Registers = { start: FILES.v.start, end: FILES.a.end };
export const SCALAR_REGISTERS = FILES.s;

/** Cut to the file's size. */
export function registers(file: RegisterFile, first: number, last = first): Registers {
  const { start, end } = FILES[file];
  return { start: Math.min(end, start + first * 2), end: Math.min(end, start + Math.max(first, last) * 2 + 2) };
}

export function halfOf({ start }: Registers, half: 'low' | 'high'): Registers {
  const low = start & ~1;
  return half === 'low' ? { start: low, end: low + 1 } : { start: low + 1, end: low + 2 };
}

export function fileOf({ start }: Registers): RegisterFile {
  return start < FILES.a.start ? 'v' : start < FILES.s.start ? 'a' : 's';
}

/** Of its first register, within its file. */
export function numberOf(range: Registers): number {
  return (range.start - FILES[fileOf(range)].start) >> 1;
}

export function sizeOf({ start, end }: Registers): number {
  return (end - start + 1) >> 1;
}

export function overlaps(a: Registers, b: Registers): boolean {
  return a.start < b.end && b.start < a.end;
}

/** As assembly writes it: `v3`, `v3.h` or `s[4:7]`. */
export function nameOf(range: Registers): string {
  const [file, first, size] = [fileOf(range), numberOf(range), sizeOf(range)];
  if (range.end - range.start === 1) return `${file}${first}.${range.start & 1 ? 'h' : 'l'}`;
  return size === 1 ? `${file}${first}` : `${file}[${first}:${first + size - 1}]`;
}

/** The registers with either half set. */
function countIn(word: number): number {
  const pairs = (word | (word >>> 1)) & 0x55555555;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function maskOf({ start, end }: Registers, word: number): number {
  const below = start - (word << 5);
  const above = (word << 5) + 32 - end;
  return (below > 0 ? -1 << below : -1) & (above > 0 ? -1 >>> above : -1);
}

export class RegisterSet {
  /** How many registers of each file it has, whole or in half. */
  vgprs = 0;
  agprs = 0;
  sgprs = 0;
  private changes = 0;
  // An array, since allocating a typed one for each block costs more than the analysis.
  private readonly words: number[] = NO_WORDS.slice();

  static of(...ranges: readonly Registers[]): RegisterSet {
    const set = new RegisterSet();
    for (const range of ranges) set.add(range);
    return set;
  }

  add(range: Registers): void {
    for (let word = range.start >> 5; word << 5 < range.end; word++) {
      this.setWord(word, (this.words[word] ?? 0) | maskOf(range, word));
    }
  }

  remove(range: Registers): void {
    for (let word = range.start >> 5; word << 5 < range.end; word++) {
      this.setWord(word, (this.words[word] ?? 0) & ~maskOf(range, word));
    }
  }

  has(range: Registers): boolean {
    for (let word = range.start >> 5; word << 5 < range.end; word++) {
      if (maskOf(range, word) & ~(this.words[word] ?? 0)) return false;
    }
    return true;
  }

  hasAny(range: Registers): boolean {
    for (let word = range.start >> 5; word << 5 < range.end; word++) {
      if (maskOf(range, word) & (this.words[word] ?? 0)) return true;
    }
    return false;
  }

  hasAll(other: RegisterSet): boolean {
    return other.words.every((word, index) => (word & ~(this.words[index] ?? 0)) === 0);
  }

  /** Tells whether any was new. */
  addAll(other: RegisterSet): boolean {
    const before = this.changes;
    for (let word = 0; word < WORDS; word++) this.setWord(word, (this.words[word] ?? 0) | (other.words[word] ?? 0));
    return this.changes !== before;
  }

  removeAll(other: RegisterSet): void {
    for (let word = 0; word < WORDS; word++) this.setWord(word, (this.words[word] ?? 0) & ~(other.words[word] ?? 0));
  }

  keepOnly(other: RegisterSet): this {
    for (let word = 0; word < WORDS; word++) this.setWord(word, (this.words[word] ?? 0) & (other.words[word] ?? 0));
    return this;
  }

  clear(): void {
    this.words.fill(0);
    this.vgprs = this.agprs = this.sgprs = 0;
  }

  private setWord(word: number, value: number): void {
    const before = this.words[word] ?? 0;
    if (value === before) return;
    this.words[word] = value;
    this.changes++;
    const more = countIn(value) - countIn(before);
    if (word < FIRST_AGPR_WORD) this.vgprs += more;
    else if (word < FIRST_SGPR_WORD) this.agprs += more;
    else this.sgprs += more;
  }

  /** Its members within a range, as runs that stay in one file. */
  ranges(within: Registers = { start: 0, end: FILES.s.end }): Registers[] {
    const runs: { start: number; end: number }[] = [];
    for (let half = within.start; half < within.end; half++) {
      if (!(((this.words[half >> 5] ?? 0) >>> (half & 31)) & 1)) continue;
      const last = runs.at(-1);
      if (last?.end === half && half !== FILES.a.start && half !== FILES.s.start) last.end++;
      else runs.push({ start: half, end: half + 1 });
    }
    return runs;
  }
}
