import { basename } from '../../io/paths';
import { runCommand } from '../commands/run-command';
import { wordOf } from '../model/facts';
import { Process } from '../model/process';
import { HOLE, Value } from '../model/value';
import { setPermanently } from './batch';
import type { Format } from './format';

const STRING = String.raw`@"\n.*?\n"@|@'\n.*?\n'@|"(?:${'`'}.|[^"${'`'}])*"|'(?:''|[^'])*'`;
const TOKEN = new RegExp(
  String.raw`<#.*?#>|#[^\n]*|${'`'}\n|[\n;{}()|,]|(?:${STRING}|\$\{[^}]*\}|${'`'}[^\n]|[^\s;{}()|,"'${'`'}])+`,
  'gs',
);
const SEGMENT = new RegExp(String.raw`${STRING}|[^"']+`, 'gs');
const REFERENCE = /`(.)|\$\([^)]*\)|\$\{?((?:env:)?\w+)\}?/gis;
const NO_PROGRAM =
  /^(?:[$[@.]|(?:if|elseif|else|foreach|for|while|switch|try|catch|finally|function|param|throw|[a-z]+-[a-z]+)$)/i;

export const powershell: Format = {
  id: 'powershell',
  path: /\.psm?1$/i,
  comment: '#',
  mayMatter: (text) => /rocm|hip|hsa_|gfx\d|_VISIBLE_DEVICES|AMD_/i.test(text),
  read(reading, source) {
    const process = Process.forFile(reading, { kind: 'host', windows: !/^#!|\$IsLinux|\/opt\/rocm/.test(source.text) });
    readPowershell(process, source);
    process.finish(basename(reading.facts.file), source.spanOf(0, 0));
  },
};

export function readPowershell(process: Process, source: Value): void {
  const tokens = source.matches(TOKEN).filter(({ text }) => !/^(?:<?#|`\n)/.test(text));
  readBlock(process, tokens.values());
}

/** Reads statements up to the closing brace. A block in braces may or may not run. */
function readBlock(process: Process, tokens: Iterator<Value>): void {
  let statement: Value[] = [];
  let parentheses = 0;
  for (let next = tokens.next(); !next.done; next = tokens.next()) {
    const token = next.value;
    parentheses = Math.max(0, parentheses + Number(token.text === '(') - Number(token.text === ')'));
    if (!/^[\n;{}]$/.test(token.text)) statement.push(token);
    else if (parentheses === 0) {
      readStatement(process, statement);
      statement = [];
      if (token.text === '}') return;
      if (token.text === '{') process.maybe(() => process.reading.step(() => readBlock(process, tokens)), token.at);
    }
  }
  readStatement(process, statement);
}

/** PowerShell's own variables get a `$` in the table, so that they stay apart from the environment's. */
function tableName(written: string): string {
  return /^env:/i.test(written) ? written.slice(4).toUpperCase() : `$${written.toUpperCase()}`;
}

function expand(process: Process, word: Value, printed = false): Value {
  const interpolated = (text: Value): Value =>
    text.replace(REFERENCE, (found, [, escaped, name]) =>
      escaped ? found.slice(1) : (name && process.lookup(tableName(name), found.at, printed)?.value) || HOLE,
    );
  return word.replace(SEGMENT, (segment) => {
    if (segment.text.startsWith('@')) return HOLE;
    const inner = segment.slice(1, segment.text.length - 1);
    return segment.text.startsWith("'") ? inner : interpolated(segment.text.startsWith('"') ? inner : segment);
  });
}

function readStatement(process: Process, tokens: readonly Value[]): void {
  const [first] = tokens;
  if (!first) return;
  const line = Value.join(tokens, ' ', first.at);
  const [target, append, right] = line.groups(/^\$\{?((?:env:)?\w+)\}? ?(\+?)= ?(.*)$/dis);
  if (target && right)
    return assign(process, target, append?.text ? Value.unknown(right.at) : evaluate(process, right), right);
  const args = tokens
    .filter(({ text }) => !/^[(),&]$/.test(text))
    .map((token) => expand(process, token, /^(?:write-|echo)/i.test(first.text)));
  if (/^(?:if|elseif|switch|while)$/i.test(first.text))
    for (const [, , name = ''] of line.text.matchAll(REFERENCE)) process.variables.forget(tableName(name));
  const [, name, value, lifetime] = args.filter(({ text }) => !/^-[a-z]+$/i.test(text));
  if (/SetEnvironmentVariable$|^setx$/i.test(first.text) && name && value) {
    return /^setx$/i.test(first.text) || (lifetime && !/process/i.test(lifetime.text))
      ? setPermanently(process, name, value)
      : assign(process, name.as(`env:${name.text}`), value, value);
  }
  if (/^(?:set|new)-item$/i.test(first.text) && name && value && /^env:/i.test(name.text))
    return assign(
      process,
      name.replace(/\\/g, () => ''),
      value,
      value,
    );
  // `set` is Set-Variable here, so cmd's spelling makes no environment variable.
  const [local, text] = /^set$/i.test(first.text) ? (name?.groups(/^(\w+)=(.*)$/d) ?? []) : [];
  if (local && text) return assign(process, local, text, text);
  if (first.text === '.' && name) {
    const path = process.locator()(name.text.replaceAll('\\', '/').replace(new RegExp(`^${HOLE}/`), ''));
    if (process.reading.include(path, (source) => readPowershell(process, source))) return;
  }
  const at = line.spanOf(0, line.text.length);
  if (/^(?:start-process|invoke-\w+|\.)$/i.test(first.text)) process.launch(at);
  else if (!NO_PROGRAM.test(first.text) || /^\.[\\/.]|^(?:llama|rocm|amd)-/.test(first.text))
    runCommand(process, commandWords(process, tokens).map(wordOf), at);
}

/** In a program's arguments, a comma joins its neighbours. */
function commandWords(process: Process, tokens: readonly Value[]): Value[] {
  const words: Value[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.text === '|') break;
    if (token.text === '&') continue;
    const value = /^[()]$/.test(token.text) ? Value.unknown(token.at) : expand(process, token);
    const previous = token.text === ',' || tokens[index - 1]?.text === ',' ? words.pop() : undefined;
    words.push(previous ? Value.concat([previous, value], token.at) : value);
  }
  return words;
}

/** Strings and whole numbers; an array of them is stored joined by spaces. */
function evaluate(process: Process, expression: Value): Value {
  const tokens = expression.matches(TOKEN);
  const values = tokens.filter(({ text }) => text !== ',').map((token) => expand(process, token));
  const simple = tokens.every(({ text }, index) =>
    index % 2 === 1 ? text === ',' : /^(?:["']|\d+$|\$[\w:]+$)/.test(text),
  );
  return simple && values.length > 0 ? Value.join(values, ' ', expression.at) : Value.unknown(expression.at);
}

function assign(process: Process, target: Value, value: Value, written: Value): void {
  const key = tableName(target.text);
  const name = target.as(key.replace('$', ''));
  const valueAt = written.spanOf(0, written.text.length);
  if (key.startsWith('$'))
    process.variables.set(key, { value, exported: false, assignment: process.record({ name, value, valueAt }, 'env') });
  else if (value.text === '') process.unset(key);
  else process.setEnv({ name, value, valueAt });
}
