interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Edit {
  readonly range: { readonly start: Position; readonly end: Position };
  readonly text: string;
}

/** A line, from 0, and its length before the edit. */
export interface TrackedLine {
  readonly line: number;
  readonly length: number;
}

function afterEdit({ line, length }: TrackedLine, { range: { start, end }, text }: Edit): number | undefined {
  const added = text.split('\n').length - 1 - (end.line - start.line);
  if (line < start.line) return line;
  if (line > end.line) return line + added;
  // Whole lines come or go above it, or new ones start at its end.
  const endsAbove =
    line === end.line && end.character === 0 && (text.endsWith('\n') || (text === '' && start.character === 0));
  if (endsAbove) return line + added;
  return line === start.line && start.character >= length && /^\r?\n/.test(text) ? line : undefined;
}

/** Where lines are after the edits of one change, which apply in order. A line that is itself edited is dropped. */
export function movedLines<T extends TrackedLine>(lines: readonly T[], edits: readonly Edit[]): T[] {
  return edits.reduce(
    (left, edit) =>
      left.flatMap((each) => {
        const line = afterEdit(each, edit);
        return line === undefined ? [] : { ...each, line };
      }),
    [...lines],
  );
}
