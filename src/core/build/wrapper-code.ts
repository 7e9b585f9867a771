import { blanked } from '../../base/blanked';
import { resolvePath } from '../../base/paths';
import type { Span } from '../../base/span';
import type { Step, WrapperCode } from './steps';

export const MAX_WRAPPER_BYTES = 512 << 10;
const COMMENT = /^[ \t]*"""[^]*?"""|(?<=^|\s)(?:#|\/\/)(?:[ !#].*)?$|^[ \t]*#.*/gm;
const STATEMENT_START = /;|&&|\|\||:\s|\b(?:then|do)\b/;
const TESTS = /\b(?:if|elif|grep|startswith|match|search|MATCHES)\b|[=!]=|=~/;
const CASE_PATTERN = /^\s*[-\w=*|"' ]+\)/;

/** Gives each run of a wrapper that wrapper's text, where `read` has it. */
export function withWrapperCode<S extends Step>(
  steps: readonly S[],
  read: (path: string, step: S) => WrapperCode | undefined,
): S[] {
  const known = new Map<string, WrapperCode | undefined>();
  return steps.map((step) => {
    const program = step.compile?.wrapper && step.compile.program;
    if (!program) return step;
    const path = resolvePath(step.directory, program);
    if (!known.has(path)) known.set(path, withoutComments(read(path, step)));
    return { ...step, wrapperCode: known.get(path) };
  });
}

function withoutComments(code: WrapperCode | undefined): WrapperCode | undefined {
  if (!code || code.text.length > MAX_WRAPPER_BYTES || code.text.includes('\0')) return undefined;
  return { file: code.file, text: code.text.replace(COMMENT, blanked) };
}

/** Where the wrapper writes such text itself, as opposed to looking for it among its arguments. */
export function writtenIn(code: WrapperCode | undefined, pattern: RegExp): Span | undefined {
  if (!code) return undefined;
  const { file, text } = code;
  for (const { 0: found, index: start } of text.matchAll(new RegExp(pattern, 'g'))) {
    const end = start + found.length;
    const before = text.slice(text.lastIndexOf('\n', start) + 1, start);
    const after = text.slice(end, end + 80);
    const isTest =
      TESTS.test(before.split(STATEMENT_START).at(-1) ?? '') ||
      /^\S*["'] (?:not )?in\b/.test(after) ||
      (CASE_PATTERN.exec(before + found + after)?.[0].length ?? 0) > before.length;
    if (!isTest) return { file, start, end };
  }
  return undefined;
}
