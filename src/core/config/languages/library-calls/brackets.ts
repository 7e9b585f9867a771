interface BracketedList {
  readonly items: readonly string[];
  /** The offset after its closing bracket. */
  readonly end: number;
}

const LONGEST_LIST = 4_000;

/** What the commas part between the bracket at `start` and the one that closes it. Undefined when none does. */
export function listAt(text: string, start = 0): BracketedList | undefined {
  const items: string[] = [];
  const rest = text.slice(start, start + LONGEST_LIST);
  let [depth, from] = [0, 1];
  for (const { 0: mark, index } of rest.matchAll(/"[^"\n]*"|->|[,()[\]{}<>]/g)) {
    if ('([{<'.includes(mark)) depth++;
    else if (')]}>'.includes(mark)) depth--;
    if (depth > 1 || (depth === 1 && mark !== ',')) continue;
    const item = rest.slice(from, index).trim();
    if (item) items.push(item);
    if (depth <= 0) return { items, end: start + index + 1 };
    from = index + 1;
  }
  return undefined;
}

/** With a space for each character of a comment. `pattern` matches strings too, so that none is taken for a comment. */
export function withoutComments(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => (/^["']/.test(found) ? found : ' '.repeat(found.length)));
}
