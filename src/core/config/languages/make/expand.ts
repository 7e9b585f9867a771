import { dirname, resolvePath } from '../../../../base/paths';
import { escapeRegExp } from '../../../../base/regexp';
import type { Span } from '../../../../base/span';
import type { Assignment } from '../../facts/facts';
import { HOLE, Value } from '../../facts/value';
import type { Process } from '../../interpreter/process';

type MakeFunction = (args: readonly Value[], at: Span) => Value | undefined;

const eachWord = (text: Value, at: Span, change: (word: Value) => Value): Value =>
  Value.join(text.words().map(change), ' ', at);

function patsubst(from: Value, to: Value, text: Value, at: Span): Value {
  const pattern = new RegExp(`^${escapeRegExp(from.text).replace('%', '(.*)')}$`, 'd');
  return eachWord(text, at, (word) =>
    pattern.test(word.text)
      ? to.replace(/%/g, () => word.groups(pattern)[0] ?? '')
      : word.known === undefined
        ? word.as(HOLE)
        : word,
  );
}

/** What the `%` of a pattern stands for in a name. */
export function stemOf(pattern: string, name: Value): Value | undefined {
  return name.groups(new RegExp(`^${escapeRegExp(pattern).replace('%', '(.+)')}$`, 'd'))[0];
}

function filter(patterns: Value | undefined, text: Value | undefined, at: Span, keeps: boolean): Value | undefined {
  if (patterns?.known === undefined || text?.known === undefined) return undefined;
  const wanted = patterns.words().map((pattern) => pattern.text);
  const matches = (word: Value): boolean =>
    wanted.some((pattern) => pattern === word.text || (pattern.includes('%') && stemOf(pattern, word)));
  return Value.join(
    text.words().filter((word) => matches(word) === keeps),
    ' ',
    at,
  );
}

const SOURCE_PATTERN = /^((?:[\w.-]+\/)*)\*(\.(?:c|cc|cpp|cxx|cu|hip))$/;
const MAX_MATCHES = 50;

const FUNCTIONS = new Map<string, MakeFunction>([
  [
    'subst',
    ([from, to, text]) =>
      from?.known && to && text ? text.replace(new RegExp(escapeRegExp(from.text), 'g'), () => to) : undefined,
  ],
  ['patsubst', ([from, to, text], at) => from && to && text && patsubst(from.trim(), to.trim(), text, at)],
  [
    'addprefix',
    ([prefix, text], at) => prefix && text && eachWord(text, at, (word) => Value.concat([prefix, word], at)),
  ],
  [
    'addsuffix',
    ([suffix, text], at) => suffix && text && eachWord(text, at, (word) => Value.concat([word, suffix], at)),
  ],
  ['filter', ([patterns, text], at) => filter(patterns, text, at, true)],
  ['filter-out', ([patterns, text], at) => filter(patterns, text, at, false)],
  ['strip', ([text], at) => text && eachWord(text, at, (word) => word)],
  [
    'notdir',
    ([text], at) =>
      text?.known === undefined ? undefined : eachWord(text, at, (word) => word.slice(word.text.lastIndexOf('/') + 1)),
  ],
  ['firstword', ([text]) => text?.words()[0]],
  ['word', ([index, text]) => (text?.known === undefined ? undefined : text.words()[Number(index?.text) - 1])],
]);

/** Expands `$(…)` in a Makefile. Nothing is run: `$(shell …)` and its like are unknown. */
export class MakeExpander {
  /** The text of each `=` variable, which is expanded anew at every use. */
  readonly deferred = new Map<Assignment, Value>();
  /** The text of each `define`, which is expanded likewise. */
  readonly macros = new Map<string, Value>();
  private evaluate: ((text: Value) => void) | undefined;
  private readonly locals = new Map<string, Value>();
  private readonly expanding = new Set<string>();

  constructor(private readonly process: Process) {}

  withLocals<T>(locals: Readonly<Record<string, Value>>, body: () => T): T {
    const outer = Object.keys(locals).map((name) => [name, this.locals.get(name)] as const);
    for (const [name, value] of Object.entries(locals)) this.locals.set(name, value);
    const result = body();
    for (const [name, value] of outer) {
      if (value) this.locals.set(name, value);
      else this.locals.delete(name);
    }
    return result;
  }

  /** Expands a line that stands by itself, and hands on the text of each `$(eval …)` in it. */
  expandLine(line: Value, evaluate: (text: Value) => void): void {
    this.evaluate = evaluate;
    this.expand(line);
    this.evaluate = undefined;
  }

  expand(text: Value, printed = false): Value {
    const { reading } = this.process;
    const parts: Value[] = [];
    let done = 0;
    for (let start; (start = text.text.indexOf('$', done)) >= 0;) {
      const bracketed = /[({]/.test(text.text.charAt(start + 1));
      const end = bracketed ? closing(text.text, start + 1) + 1 : start + 2;
      const inner = bracketed ? text.slice(start + 2, end - 1) : text.slice(start + 1, end);
      const at = text.spanOf(start, Math.min(end, text.text.length));
      parts.push(
        text.slice(done, start),
        inner.text === '$' ? inner : reading.affordable(reading.step(() => this.reference(inner, at, printed))),
      );
      done = end;
    }
    return parts.length === 0 ? text : Value.concat([...parts, text.slice(Math.min(done, text.text.length))], text.at);
  }

  private reference(inner: Value, at: Span, printed: boolean): Value {
    const [name, rest] = inner.groups(/^([a-z-]+)\s+(.*)$/ds);
    if (name && rest) return this.call(name.text, splitArguments(rest), at) ?? Value.unknown(at);
    const expanded = this.expand(inner);
    const [variable, from, to] = expanded.groups(/^([^:]+):(.*?)=(.*)$/ds);
    if (!variable || !from || !to) return this.variable(expanded.text, at, printed);
    const stem = (text: Value): Value => (from.text.includes('%') ? text : Value.concat([text.as('%'), text], at));
    return patsubst(stem(from), stem(to), this.variable(variable.text, at, printed), at);
  }

  private variable(name: string, at: Span, printed: boolean): Value {
    const local = this.locals.get(name);
    if (local) return this.process.reading.affordable(local);
    const binding = this.process.lookup(name, at, printed);
    const text = binding ? binding.assignment && this.deferred.get(binding.assignment) : this.macros.get(name);
    if (!text) return binding?.value ?? Value.unknown(at);
    if (this.expanding.has(name) || !this.process.reading.canExpand) return Value.unknown(at);
    this.expanding.add(name);
    const value = this.expand(this.process.reading.affordable(text), printed);
    this.expanding.delete(name);
    return value;
  }

  private call(name: string, args: readonly Value[], at: Span): Value | undefined {
    const [variable, list, body] = args;
    const { reading } = this.process;
    if (name === 'foreach' && variable && list && body && reading.canExpand) {
      const pass = (word: Value): Value => this.withLocals({ [variable.trim().text]: word }, () => this.expand(body));
      return eachWord(this.expand(list), at, (word) =>
        reading.canExpand ? reading.affordable(reading.step(() => pass(word))) : word.as(HOLE),
      );
    }
    const values = args.map((argument) => this.expand(argument, name === 'info'));
    if (name === 'call') return this.invoke(values, at);
    const { evaluate } = this;
    if (name === 'eval' && evaluate) {
      // What it defines is not yet used, so an `eval` in there has no effect.
      this.evaluate = undefined;
      evaluate(Value.join(values, ',', at));
      this.evaluate = evaluate;
    }
    return name === 'wildcard' ? values[0] && this.sourcesMatching(values[0], at) : FUNCTIONS.get(name)?.(values, at);
  }

  private invoke([name, ...values]: readonly Value[], at: Span): Value | undefined {
    const callee = name?.trim().known;
    if (!name || callee === undefined) return undefined;
    const parameters = [...'123456789'].map((key, index) => [key, values[index] ?? name.slice(0, 0)] as const);
    return this.withLocals(Object.fromEntries(parameters), () => this.variable(callee, at, false));
  }

  /** Only for patterns such as `src/*.cpp`, and only when the workspace has such files. */
  private sourcesMatching(patterns: Value, at: Span): Value | undefined {
    const { facts, sources } = this.process.reading;
    // A fragment is read from the folder of whichever Makefile includes it.
    if (patterns.known === undefined || !/\/(?:GNUm|[Mm])akefile$/.test(facts.file)) return undefined;
    const found: Value[] = [];
    for (const word of patterns.words()) {
      const [, folder = '', ending] = SOURCE_PATTERN.exec(word.text) ?? [];
      if (!ending) return undefined;
      const names = sources
        .list(resolvePath(dirname(facts.file), folder || '.'))
        .filter((name) => name.endsWith(ending) && /^\w[\w.-]*$/.test(name));
      found.push(...names.toSorted().map((name) => word.as(folder + name)));
    }
    return found.length > 0 && found.length <= MAX_MATCHES ? Value.join(found, ' ', at) : undefined;
  }
}

/** The index of the bracket that closes the one at `open`, or the text's end. */
export function closing(text: string, open: number): number {
  let depth = 0;
  for (let index = open; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === '(' || character === '{') depth++;
    else if ((character === ')' || character === '}') && --depth === 0) return index;
  }
  return text.length;
}

function splitArguments(text: Value): Value[] {
  const args: Value[] = [];
  let start = 0;
  for (let index = 0; index < text.text.length; index++) {
    if (/[({]/.test(text.text.charAt(index))) index = closing(text.text, index);
    else if (text.text[index] === ',') {
      args.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...args, text.slice(start)];
}
