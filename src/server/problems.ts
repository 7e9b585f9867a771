import type { Range } from 'vscode-languageserver';
import { type Finding, isSpan, type Place, type Project } from '../core';

/** A finding with its places as lines and columns, taken while its offsets matched the text. Plain data. */
export interface Problem {
  readonly finding: Finding;
  readonly range: Range;
  readonly related: readonly { readonly file: string; readonly range: Range; readonly message: string }[];
}

/** A whole file, such as a binary, is placed at its start. */
export function rangeOf(project: Project, place: Place): Range {
  const position = (offset: number): Range['start'] => {
    const { line, column } = offset === 0 ? { line: 1, column: 1 } : project.linesOf(place.file).position(offset);
    return { line: line - 1, character: column - 1 };
  };
  const { start, end } = isSpan(place) ? place : { start: 0, end: 0 };
  return { start: position(start), end: position(end) };
}

export function problemOf(project: Project, finding: Finding): Problem {
  const related = (finding.related ?? []).map(({ at, message }) => ({
    file: at.file,
    range: rangeOf(project, at),
    message,
  }));
  return { finding, range: rangeOf(project, finding.at), related };
}
