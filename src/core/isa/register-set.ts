import { fileOfHalf, type Registers } from './registers';

/** Enough for all but gfx1250's registers past v255. A set grows when it needs to. */
const NO_WORDS = Array.from({ length: 40 }, () => 0);

function maskOf(range: Registers, word: number): number {
  const below = range.start - (word << 5);
  const above = (word << 5) + 32 - range.end;
  return (below > 0 ? -1 << below : -1) & (above > 0 ? -1 >>> above : -1);
}

/** The registers with either half set. */
function countIn(word: number): number {
  const pairs = (word | (word >>> 1)) & 0x55555555;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A bit for each half of a register. */
export class RegisterSet {
  // An array, since allocating a typed one for each block costs more than the analysis.
  protected readonly words: number[] = NO_WORDS.slice();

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

  hasAny(range: Registers): boolean {
    for (let word = range.start >> 5; word << 5 < range.end; word++) {
      if (maskOf(range, word) & (this.words[word] ?? 0)) return true;
    }
    return false;
  }

  hasAll(other: RegisterSet): boolean {
    return other.words.every((word, index) => (word & ~(this.words[index] ?? 0)) === 0);
  }

  /** Whether it has just those of `other` that are `within`. */
  equals(other: RegisterSet, within: RegisterSet): boolean {
    return within.words.every((word, index) => (word & (other.words[index] ?? 0)) === (this.words[index] ?? 0));
  }

  /** Adds those of `other`, or only those that are also `within`. Tells whether any was new. */
  addAll(other: RegisterSet, within = other): boolean {
    let grew = false;
    for (let word = 0; word < other.words.length; word++) {
      const before = this.words[word] ?? 0;
      const after = before | ((other.words[word] ?? 0) & (within.words[word] ?? 0));
      if (after === before) continue;
      this.setWord(word, after);
      grew = true;
    }
    return grew;
  }

  removeAll(other: RegisterSet): void {
    for (let word = 0; word < this.words.length; word++) {
      this.setWord(word, (this.words[word] ?? 0) & ~(other.words[word] ?? 0));
    }
  }

  clear(): void {
    this.removeAll(this);
  }

  /** Its members within a range of one file, as runs. */
  ranges(within: Registers): Registers[] {
    const runs: { start: number; end: number }[] = [];
    for (let half = within.start; half < within.end; half++) {
      if (!(((this.words[half >> 5] ?? 0) >>> (half & 31)) & 1)) continue;
      const last = runs.at(-1);
      if (last?.end === half) last.end++;
      else runs.push({ start: half, end: half + 1 });
    }
    return runs;
  }

  protected setWord(word: number, value: number): void {
    while (this.words.length < word) this.words.push(0);
    this.words[word] = value;
  }
}

/** Also knows how many registers of each file it has, whole or in half. */
export class CountedSet extends RegisterSet {
  vgprs = 0;
  agprs = 0;
  sgprs = 0;

  protected override setWord(word: number, value: number): void {
    const before = this.words[word] ?? 0;
    if (value === before) return;
    super.setWord(word, value);
    const more = countIn(value) - countIn(before);
    const file = fileOfHalf(word << 5);
    if (file === 'v') this.vgprs += more;
    else if (file === 'a') this.agprs += more;
    else this.sgprs += more;
  }
}
