import type { WrittenCall } from '../../facts/facts';
import type { Value } from '../../facts/value';
import type { Reading } from '../../interpreter/reading';

export interface CMakeArgument {
  /** Without its quotes or brackets. */
  readonly text: Value;
  readonly kind: 'unquoted' | 'quoted' | 'bracket';
}

export interface CMakeStatement extends WrittenCall {
  readonly args: readonly CMakeArgument[];
  /** The arguments with the parentheses among them, where there are any. */
  readonly grouped?: readonly CMakeArgument[];
  /** The statements of a block, with `elseif` and `else` among them. */
  readonly body: CMakeStatement[];
}

const TOKEN =
  /#\[(=*)\[.*?\]\1\]|#[^\n]*|\[(=*)\[.*?\]\2\]|"(?:\\.|[^"\\])*"|[()]|(?:\\.|[^\s()#"\\])(?:\\.|"[^"\n]*"|[^\s()#"\\])*|"/gs;
const BLOCKS = new Set(['if', 'foreach', 'while', 'function', 'macro']);

export function parseCMake(source: Value, reading: Reading): CMakeStatement[] {
  const root: CMakeStatement[] = [];
  const open: CMakeStatement[] = [];
  for (const statement of statementsOf(source, reading)) {
    reading.facts.writtenCalls.push(statement);
    if (statement.name === `end${open.at(-1)?.name}`) open.pop();
    else (open.at(-1)?.body ?? root).push(statement);
    if (BLOCKS.has(statement.name)) open.push(statement);
  }
  return root;
}

function* statementsOf(source: Value, reading: Reading): Generator<CMakeStatement> {
  let name = { text: '', start: 0 };
  let args: CMakeArgument[] = [];
  let parentheses: CMakeArgument[] = [];
  let depth = 0;
  for (const { 0: text, 2: level, index } of source.text.matchAll(TOKEN)) {
    const end = index + text.length;
    if (text.startsWith('#')) continue;
    if (text === '"') return reading.syntaxError(source.spanOf(index, end), 'This quote is never closed');
    if (text === '(' ? depth > 0 : text === ')' && depth > 1)
      parentheses.push({ text: source.slice(index, end), kind: 'unquoted' });
    if (text === '(') depth++;
    else if (text === ')' && depth > 0) {
      if (--depth > 0) continue;
      const grouped =
        parentheses.length > 0
          ? [...args, ...parentheses].sort((a, b) => a.text.at.start - b.text.at.start)
          : undefined;
      yield { name: name.text.toLowerCase(), args, grouped, at: source.spanOf(name.start, end), body: [] };
      [args, parentheses] = [[], []];
    } else if (depth === 0) name = { text, start: index };
    else if (level !== undefined)
      args.push({ text: source.slice(index + level.length + 2, end - level.length - 2), kind: 'bracket' });
    else if (text.startsWith('"')) args.push({ text: source.slice(index + 1, end - 1), kind: 'quoted' });
    else args.push({ text: source.slice(index, end), kind: 'unquoted' });
  }
  if (depth > 0)
    reading.syntaxError(
      source.spanOf(name.start, name.start + name.text.length),
      "This call's parenthesis is never closed",
    );
}

/** An `if` block cut at each `elseif` and `else`. An arm that a constant switches off is empty. */
export function armsOf(block: CMakeStatement): { conditions: CMakeStatement[]; arms: CMakeStatement[][] } {
  const conditions = [block];
  const arms: CMakeStatement[][] = [[]];
  for (const statement of block.body) {
    if (statement.name === 'else' || statement.name === 'elseif') {
      conditions.push(statement);
      arms.push([]);
    } else if (!isSwitchedOff(conditions.at(-1))) arms.at(-1)?.push(statement);
  }
  return { conditions, arms };
}

function isSwitchedOff(condition: CMakeStatement | undefined): boolean {
  const [only, more] = condition?.name === 'else' ? [] : (condition?.args ?? []);
  return !more && /^(?:0|FALSE|OFF|NO)$/i.test(only?.text.text ?? '');
}

export function stopsEarly(body: readonly CMakeStatement[], depth = 4): boolean {
  return body.some(
    ({ name, body: inner }) => /^(?:break|continue|return)$/.test(name) || (depth > 0 && stopsEarly(inner, depth - 1)),
  );
}
