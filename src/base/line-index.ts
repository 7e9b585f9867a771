/** Both are 1-based; columns count UTF-16 code units. */
interface Position {
  readonly line: number;
  readonly column: number;
}

export class LineIndex {
  private readonly starts: number[] = [0];

  constructor(readonly text: string) {
    for (const lineEnd = /\r\n?|\n/g; lineEnd.test(text);) this.starts.push(lineEnd.lastIndex);
  }

  /** For a file too large to hold. Its lines have places, but no text. */
  static ofChunks(chunks: Iterable<string>): LineIndex {
    const index = new LineIndex('');
    let offset = 0;
    for (const chunk of chunks) {
      for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', end + 1))
        index.starts.push(offset + end + 1);
      offset += chunk.length;
    }
    return index;
  }

  get count(): number {
    return this.starts.length;
  }

  position(offset: number): Position {
    let low = 0;
    for (let high = this.starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (this.starts[low] ?? 0) + 1 };
  }

  lineStart(line: number): number {
    return this.starts[line - 1] ?? this.text.length;
  }

  lineText(line: number): string {
    return this.text.slice(this.lineStart(line), this.lineStart(line + 1)).replace(/[\r\n]+$/, '');
  }
}
