import type { LineIndex } from '../../base/line-index';
import { Value } from '../config/facts/value';
import type { Format } from '../config/formats/format';
import { statementEnd, statementStart } from './statements';

const DIRECTIVE =
  /(?:#|;|\/\/|::|\b(?:rem|REM))[ \t]*rocm-lens:[ \t]*(disable-file|disable|machine)\b(?:[ \t]*=[ \t]*([^\s,]+(?:,[ \t]*[^\s,]+)*))?/dg;

interface Suppression {
  /** Undefined for every rule. */
  readonly rules: readonly string[] | undefined;
  readonly firstLine: number;
  readonly lastLine: number;
}

export interface Directives {
  readonly suppressions: readonly Suppression[];
  /** `host`, `none`, or the path of a profile from the file's folder. */
  readonly machine?: Value;
}

export function readDirectives(file: string, text: string, lines: LineIndex, format: Format | undefined): Directives {
  const suppressions: Suppression[] = [];
  let machine: Value | undefined;
  // In a saved notebook, each line of code is a JSON string.
  const isQuoted = format?.codeIn !== undefined;
  for (const { 1: verb, 2: written, index, indices } of text.matchAll(DIRECTIVE)) {
    const argument = isQuoted ? written?.replace(/(?:\\r|\\n|").*/, '') : written;
    const { line, column } = lines.position(index);
    const rules = argument === undefined || argument === 'all' ? undefined : argument.split(/,\s*/);
    const alone = (isQuoted ? /^\s*"\s*$/ : /^\s*$/).test(lines.lineText(line).slice(0, column - 1));
    if (verb === 'machine')
      machine ??= argument === undefined ? undefined : Value.ofSource(file, argument, indices?.[2]?.[0]);
    else if (verb === 'disable-file') suppressions.push({ rules, firstLine: 1, lastLine: Infinity });
    else
      suppressions.push({
        rules,
        firstLine: alone ? line : statementStart(lines, line, format),
        lastLine: alone ? statementEnd(lines, line + 1, format) : line,
      });
  }
  return { suppressions, machine };
}

export function isSuppressed({ suppressions }: Directives, rule: string, line: number): boolean {
  return suppressions.some(
    ({ rules, firstLine, lastLine }) => line >= firstLine && line <= lastLine && (rules?.includes(rule) ?? true),
  );
}
