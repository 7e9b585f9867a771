import type { LineIndex } from '../../base/line-index';
import { relativePath } from '../../base/paths';
import { type Finding, isSpan, type Place, type Severity } from './finding';

/** Lines and columns are 1-based, and null for a binary. */
export interface Location {
  readonly file: string;
  readonly line: number | null;
  readonly column: number | null;
  readonly endLine: number | null;
  readonly endColumn: number | null;
}

/** A finding as `check` reports it. */
export interface Diagnostic extends Location {
  readonly severity: Severity;
  readonly rule: string;
  readonly message: string;
  readonly related: readonly (Location & { readonly message: string })[];
  readonly fix: { readonly title: string; readonly safe: boolean } | null;
}

export function inFileOrder(findings: readonly Finding[]): Finding[] {
  const start = ({ at }: Finding): number => (isSpan(at) ? at.start : 0);
  return findings.toSorted((a, b) => (a.at.file === b.at.file ? start(a) - start(b) : a.at.file < b.at.file ? -1 : 1));
}

/** In the order of files and lines, with paths relative to `folder`. */
export function toDiagnostics(
  findings: readonly Finding[],
  folder: string,
  linesOf: (file: string) => LineIndex,
): Diagnostic[] {
  const locate = (at: Place): Location => {
    const file = relativePath(folder, at.file);
    if (!isSpan(at)) return { file, line: null, column: null, endLine: null, endColumn: null };
    const lines = linesOf(at.file);
    const end = lines.position(at.end);
    return { file, ...lines.position(at.start), endLine: end.line, endColumn: end.column };
  };
  return inFileOrder(findings).map(({ at, severity, rule, message, related = [], fix }) => ({
    ...locate(at),
    severity,
    rule,
    message,
    related: related.map((each) => ({ ...locate(each.at), message: each.message })),
    fix: fix ? { title: fix.title, safe: fix.safe } : null,
  }));
}

export function isFailure({ severity }: { readonly severity: Severity }): boolean {
  return severity === 'error' || severity === 'warning';
}
