import { fstatSync } from 'node:fs';
import { countOf } from '../../base/prose';
import type { FileSystem } from '../../core';
import { fitted, visible, widthOf } from './text';

const QUIET_MS = 500;
const FRAME_MS = 100;
const FRAMES = '|/-\\';
const CLEAR_LINE = '\r\x1b[K';
const NEWLINE = 10;

/** One line that says what is being read. Synchronous work lets no timer fire, so each read also draws it when due. */
export class Progress {
  private readonly started = performance.now();
  private readonly timer = setInterval(() => this.tick(), FRAME_MS).unref();
  private readonly seen = new Set<string>();
  private due = this.started + QUIET_MS;
  private frame = 0;
  private isShown = false;
  private path = '';
  private counted?: string;

  constructor(
    private readonly action: string,
    private readonly stream: Pick<NodeJS.WriteStream, 'write' | 'columns'>,
  ) {}

  watching(files: FileSystem): FileSystem {
    const at = (path: string): void => {
      this.path = path;
      this.tick();
    };
    const reading = (path: string): void => {
      this.seen.add(path);
      at(path);
    };
    return {
      ...files,
      list: (path) => (at(path), files.list(path)),
      read: (path) => (reading(path), files.read(path)),
      open(path) {
        reading(path);
        const file = files.open(path);
        return { ...file, read: (...range) => (at(path), file.read(...range)) };
      },
    };
  }

  count(noun: string, count: number): void {
    this.counted = countOf(count, noun);
    this.tick();
  }

  /** Call it before writing to standard output. */
  makeWayFor(output: string | Uint8Array): void {
    const { isTTY, fd } = process.stdout;
    const target = fstatSync(fd);
    if (!isTTY && !target.isFIFO() && !target.isSocket()) return this.tick();
    this.clear();
    // It would erase an unfinished line, or draw over what a pager or `grep` makes of the output.
    const last = output.at(-1);
    if (!isTTY || (last !== '\n' && last !== NEWLINE)) this.due = Infinity;
  }

  /** It comes back after another quiet moment. */
  clear(): void {
    if (this.isShown) this.stream.write(CLEAR_LINE);
    this.isShown = false;
    this.due = Math.max(this.due, performance.now() + QUIET_MS);
  }

  stop(): void {
    clearInterval(this.timer);
    this.clear();
    this.due = Infinity;
  }

  private tick(): void {
    const now = performance.now();
    if (now < this.due) return;
    this.due = now + FRAME_MS;
    const count = this.counted ?? (this.seen.size > 1 && countOf(this.seen.size, 'file'));
    const facts = [count, `${Math.round((now - this.started) / 1000)} s`].filter(Boolean).join(', ');
    const status = `${FRAMES[this.frame++ % FRAMES.length]} ${this.action} (${facts}) `;
    // A line that reaches the last column may wrap, and could not be cleared.
    const width = (this.stream.columns || 80) - 1;
    const path = fitted(visible(this.path.replace(`${process.cwd()}/`, '')), width - widthOf(status), 'end');
    this.stream.write(CLEAR_LINE + fitted(status + path, width, 'start'));
    this.isShown = true;
  }
}
