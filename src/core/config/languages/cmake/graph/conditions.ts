import { compareVersions } from '../../../../../base/versions';
import type { CMakeArgument } from '../parse';
import { textOf } from './items';
import type { Contents } from './scope';

/** Undefined is undecided. */
type Outcome = boolean | undefined;

export interface Operands {
  /** An argument with its references filled in. */
  expand(argument: CMakeArgument): string | undefined;
  variable(name: string): Contents | undefined;
}

const TRUE = /^(?:ON|YES|TRUE|Y|[1-9]\d*)$/i;
const FALSE = /^(?:0|OFF|NO|FALSE|N|IGNORE|(?:.*-)?NOTFOUND|)$/i;
const PLAIN_PATTERN = /^\^?(?:[\d.]+|\([\d.|]+\))(?:\\\\\.)?\$?$/;
const MAX_DEPTH = 20;

export function isOn(text: string): boolean {
  return !FALSE.test(text);
}

const isWord = (argument: CMakeArgument | undefined, word: string): boolean =>
  argument?.kind === 'unquoted' && argument.text.text === word;

export function decidedText(contents: Contents | undefined): string | undefined {
  if (!contents?.exact || contents.isDefault) return undefined;
  const texts = contents.items.map(textOf);
  return texts.includes(undefined) ? undefined : texts.join(';');
}

/** Decides `if(…)` where it joins variables and comparisons with NOT, AND, OR and parentheses. */
export function decide(args: readonly CMakeArgument[], operands: Operands): Outcome {
  const terms: { joint?: string; args: CMakeArgument[] }[] = [{ args: [] }];
  let depth = 0;
  for (const argument of args) {
    depth += Number(isWord(argument, '(')) - Number(isWord(argument, ')'));
    if (depth > MAX_DEPTH) return undefined;
    if (depth === 0 && (isWord(argument, 'AND') || isWord(argument, 'OR')))
      terms.push({ joint: argument.text.text, args: [] });
    else terms.at(-1)?.args.push(argument);
  }
  // CMake gives AND no precedence over OR, and groups a longer mix of them in pairs.
  if (terms.length > 3 && new Set(terms.slice(1).map(({ joint }) => joint)).size > 1) return undefined;
  let outcome: Outcome = true;
  for (const { joint, args: own } of terms) {
    const pair: Outcome[] = [outcome, term(own, operands)];
    const decisive = joint === 'OR';
    outcome = pair.includes(decisive) ? decisive : pair.includes(undefined) ? undefined : !decisive;
  }
  return outcome;
}

function term(args: readonly CMakeArgument[], operands: Operands): Outcome {
  const [first, second, third] = args;
  if (!first) return undefined;
  if (isWord(first, 'NOT')) {
    const outcome = term(args.slice(1), operands);
    return outcome === undefined ? undefined : !outcome;
  }
  if (isWord(first, '(')) return isWord(args.at(-1), ')') ? decide(args.slice(1, -1), operands) : undefined;
  if (args.length === 2 && second && isWord(first, 'DEFINED')) {
    const contents = operands.variable(second.text.text);
    return decidedText(contents) === undefined ? undefined : !contents?.isUnset;
  }
  const left = operand(first, operands, false);
  if (args.length === 1) return left === undefined ? undefined : isOn(left);
  const right = third && args.length === 3 ? operand(third, operands, true) : undefined;
  return left === undefined || right === undefined ? undefined : compare(left, second?.text.text ?? '', right);
}

function compare(left: string, operator: string, right: string): Outcome {
  if (operator === 'STREQUAL') return left === right;
  // Only patterns that mean the same in JavaScript, and cannot be slow.
  if (operator === 'MATCHES')
    return PLAIN_PATTERN.test(right) ? new RegExp(right.replace('\\\\', '\\')).test(left) : undefined;
  const [, version, relation] = /^(VERSION_)?((?:LESS|GREATER)(?:_EQUAL)?|EQUAL)$/.exec(operator) ?? [];
  if (!relation || !/^\d/.test(left) || !/^\d/.test(right)) return undefined;
  // A part that is left out counts as 0.
  const order = version ? compareVersions(`${left}.0.0.0`, `${right}.0.0.0`) : parseFloat(left) - parseFloat(right);
  return relation.includes(order < 0 ? 'LESS' : order > 0 ? 'GREATER' : 'EQUAL');
}

/** A bare word is a variable's name. One that we never saw set may come from outside, unless it is compared with. */
function operand(argument: CMakeArgument, operands: Operands, mayBeText: boolean): string | undefined {
  const text = operands.expand(argument);
  if (text === undefined || argument.kind !== 'unquoted' || TRUE.test(text) || FALSE.test(text)) return text;
  const contents = operands.variable(text);
  if (contents) return decidedText(contents);
  return argument.text.text.includes('$') || (mayBeText && !text.includes('_')) ? text : undefined;
}
