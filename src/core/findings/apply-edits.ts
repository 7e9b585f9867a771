import type { TextEdit } from './finding';

/** Applies the edits of one file. Of two that overlap, the later is left for another pass. */
export function applyEdits(text: string, edits: readonly TextEdit[]): { text: string; applied: number } {
  let result = '';
  let done = 0;
  let lastStart = -1;
  let applied = 0;
  for (const { at, text: replacement } of edits.toSorted((a, b) => a.at.start - b.at.start)) {
    if (at.start < done || at.start === lastStart) continue;
    result += text.slice(done, at.start) + replacement;
    [lastStart, done] = [at.start, at.end];
    applied++;
  }
  return { text: result + text.slice(done), applied };
}
