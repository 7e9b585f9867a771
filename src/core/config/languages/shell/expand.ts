import type {
  CommandArgument,
  HereDoc,
  ParameterExpansionPart,
  ParsedScript,
  Word as WordNode,
  WordPart,
} from 'unbash';
import type { Span } from '../../../../base/span';
import { findVariable } from '../../../knowledge/variables';
import type { Binding, Word } from '../../facts/facts';
import { HOLE, Value } from '../../facts/value';
import type { Process } from '../../interpreter/process';
import { withDefault } from '../interpolate';
import type { ShellContext } from './context';
import { type Chunk, fieldsOf, fixed, joined, staysWhole } from './fields';
import { removeAffix, replacePattern } from './patterns';

const BARE = String.raw`[\w./:=,+%-]`;
const VARIABLE = String.raw`\$(?:[A-Za-z_]\w*\b|\d|\{\w+\})`;
const BARE_WORD = new RegExp(`^${BARE}*$`);
/** Text and variables, in double quotes or not: nearly all other words. */
const SIMPLE_WORD = new RegExp(`^(?:${BARE}|${VARIABLE}|"(?:[^"$\`\\\\]|${VARIABLE})+"){1,500}$`);
const SIMPLE_PART = new RegExp(`"|${VARIABLE}|[^"$]+`, 'y');
/** The shell passes on a pattern that matches no file, as `jax[rocm]`, `torch==2.5.*` and a URL's query do not. */
const MATCHES_NO_FILE =
  /^(?:[\w.-]+\[[a-z][\w,-]{2,}\](?:[=~]=[\w.+*]+)?|[\w.-]+==[\d.]+\*|https?:\/\/[\w./:@%+=-]+\?[\w.%=-]*)$/;
const HOME_FOLDER = /^(?:\w+=)?~/;

export interface ExpansionHost {
  readonly process: Process;
  readonly context: ShellContext;
  /** Reads a command substitution and gives its output. */
  substitute(script: ParsedScript | undefined, at: Span): Value;
}

/** Turns the words of one script into values. */
export class Expander {
  constructor(
    private readonly source: Value,
    private readonly host: ExpansionHost,
  ) {}

  span({ pos, end }: { pos: number; end: number }): Span {
    return this.source.spanOf(pos, end);
  }

  /** Counts a variable as used, without expanding it. */
  note(name: string, range: { pos: number; end: number }): void {
    const { tested, printing } = this.host.context;
    tested?.add(name);
    if (tested || !printing || findVariable(name)) this.host.process.lookup(name, this.span(range), printing);
  }

  /** A ROCm variable's name in a list, or given to a function, is there to be looked up, as by `${!name}`. */
  noteNames(items: readonly Value[]): void {
    for (const { text, at } of items) if (findVariable(text)) this.host.process.lookup(text, at);
  }

  noteOperands(arithmetic: string, at: Span): void {
    for (const name of arithmetic.match(/[A-Z][A-Z_\d]+/g) ?? []) this.host.process.lookup(name, at);
  }

  /** As on the right of `=`: no splitting. */
  value(word: WordNode): Value {
    if (BARE_WORD.test(word.text)) return this.source.slice(word.pos, word.end);
    return joined(this.chunksOf(word), this.span(word));
  }

  /** Without its last line end, as a command's output is. */
  hereDocument({ body, delimiter, operator }: HereDoc): Value {
    const raw = (): Value => (delimiter?.quoted ? this.source.slice(body.pos, body.end) : this.literal(body, true));
    const text = body.parts && !delimiter?.quoted ? joined(this.chunks(body.parts, true), this.span(body)) : raw();
    return text.replace(operator === '<<-' ? /(?<=^|\n)\t+|\n$/g : /\n$/g, () => '');
  }

  /** As on a command line: each word gives none, one or many. */
  words(nodes: readonly CommandArgument[], into: Word[] = []): Word[] {
    for (const node of nodes) {
      if (node.type !== 'Word') continue;
      if (BARE_WORD.test(node.text) || MATCHES_NO_FILE.test(node.text)) {
        const value = this.source.slice(node.pos, node.end);
        into.push({ value, at: value.editable ?? this.span(node) });
      } else this.appendFields(node, into);
    }
    return into;
  }

  private appendFields(word: WordNode, into: Word[]): void {
    const at = this.span(word);
    const chunks = this.chunksOf(word);
    if (chunks.every(staysWhole)) into.push({ value: joined(chunks, at), at });
    else for (const field of fieldsOf(chunks)) into.push({ value: Value.concat(field, at), at });
  }

  private chunksOf(word: WordNode): Chunk[] {
    if (SIMPLE_WORD.test(word.text)) return this.simpleChunks(word);
    const chunks = word.parts ? this.chunks(word.parts) : [fixed(this.literal(word, false))];
    const first = chunks[0];
    if (first && 'value' in first && HOME_FOLDER.test(word.text))
      chunks[0] = fixed(first.value.replace(/(?<=^(?:\w+=)?)~\w*/g, () => HOLE));
    return chunks;
  }

  /** Gives what `chunks` would, without the parser's tree of parts, which is half the size of a whole script's. */
  private simpleChunks({ text, pos }: WordNode): Chunk[] {
    const chunks: Chunk[] = [];
    let quoted = false;
    for (let start = 0, end: number; start < text.length; start = end) {
      SIMPLE_PART.lastIndex = start;
      SIMPLE_PART.test(text);
      end = SIMPLE_PART.lastIndex;
      if (text[start] === '"') quoted = !quoted;
      else if (text[start] !== '$') chunks.push(fixed(this.source.slice(pos + start, pos + end)));
      else {
        const name = text[start + 1] === '{' ? text.slice(start + 2, end - 1) : text.slice(start + 1, end);
        chunks.push(this.chunkOf(name, false, this.source.spanOf(pos + start, pos + end), quoted));
      }
    }
    return chunks;
  }

  private chunks(parts: readonly WordPart[], quoted = false, into: Chunk[] = []): Chunk[] {
    for (const part of parts) {
      const isQuotes = part.type === 'DoubleQuoted' || part.type === 'LocaleString';
      if (isQuotes && part.parts.length > 0) this.chunks(part.parts, true, into);
      else into.push(this.part(part, quoted));
    }
    return into;
  }

  private literal({ pos, end }: { pos: number; end: number }, quoted: boolean): Value {
    const raw = this.source.slice(pos, end);
    if (!raw.text.includes('\\')) return raw;
    return raw.replace(quoted ? /\\[$`"\\\n]/g : /\\./gs, (escape) => (escape.text === '\\\n' ? '' : escape.slice(1)));
  }

  private part(part: WordPart, quoted: boolean): Chunk {
    switch (part.type) {
      case 'Literal':
        return fixed(this.literal(part, quoted));
      case 'SingleQuoted':
        return fixed(this.source.slice(part.pos + 1, part.end - 1));
      case 'AnsiCQuoted':
        return fixed(this.source.slice(part.pos + 2, part.end - 1).align(part.value));
      case 'DoubleQuoted':
      case 'LocaleString':
        return fixed(this.source.slice(part.end - 1, part.end - 1)); // Only an empty pair gets here.
      case 'SimpleExpansion':
        return this.chunkOf(part.text.slice(1), part.text === '$@', this.span(part), quoted);
      case 'ParameterExpansion':
        return this.parameter(part, quoted);
      case 'CommandExpansion':
        return { value: this.host.substitute(part.script, this.span(part)), split: !quoted };
      case 'ArithmeticExpansion':
        this.noteOperands(part.text, this.span(part));
        return fixed(Value.unknown(this.span(part)));
      default:
        return fixed(Value.unknown(this.span(part)));
    }
  }

  private lookup(name: string, at: Span): Binding | undefined {
    const { process, context } = this.host;
    context.tested?.add(name);
    if (name === 'PWD' && process.cwd) return { value: Value.implied(process.cwd, at), exported: false };
    return process.lookup(name, at, context.printing);
  }

  private chunkOf(name: string, all: boolean, at: Span, quoted: boolean): Chunk {
    const binding = this.lookup(name, at);
    if (all && binding?.items) return { items: binding.items, split: !quoted };
    return {
      value: binding ? (binding.items?.[0] ?? binding.value ?? Value.implied('', at)) : Value.unknown(at),
      split: !quoted,
    };
  }

  private parameter(part: ParameterExpansionPart, quoted: boolean): Chunk {
    const at = this.span(part);
    const { parameter, operation, index, prefix } = part;
    const all = parameter === '@' || index?.text === '@';
    if (!operation && !prefix && (!index || all || index.text === '0')) return this.chunkOf(parameter, all, at, quoted);
    const binding = this.lookup(parameter, at);
    const from = parameter === '@' && operation?.type === 'Slice' && !operation.length && Number(operation.offset.text);
    if (from && from > 0 && binding?.items?.slice(0, from - 1).every(({ text }) => text !== HOLE))
      return { items: binding.items.slice(from - 1), split: !quoted };
    if (!operation && index?.text === '*' && !prefix && binding?.value && !this.host.process.variables.get('IFS')) {
      return { value: binding.value, split: !quoted };
    }
    return { value: prefix || index ? Value.unknown(at) : this.operate(part, binding, at), split: !quoted };
  }

  private operate({ parameter, operation }: ParameterExpansionPart, binding: Binding | undefined, at: Span): Value {
    const { process } = this.host;
    const value = binding && (binding.value ?? Value.implied('', at));
    switch (operation?.type) {
      case 'Default': {
        const outer = value ?? (process.variables.isOpaque ? Value.unknown(at) : undefined);
        const result = withDefault(outer, operation.operator, () => this.value(operation.operand), at);
        if (operation.operator.endsWith('=') && !value)
          process.assign({ name: Value.implied(parameter, at), value: result });
        return result;
      }
      case 'Remove': {
        const pattern = this.pattern(operation.operand);
        if (value?.known === undefined && pattern === ':*') process.reading.facts.featureCuts.push(at);
        return (value && pattern !== undefined && removeAffix(value, operation.operator, pattern)) || Value.unknown(at);
      }
      case 'Replace': {
        const pattern = this.pattern(operation.pattern);
        const replaced =
          value &&
          pattern !== undefined &&
          replacePattern(value, operation.operator, pattern, this.value(operation.replacement));
        return replaced || Value.unknown(at);
      }
      default:
        return Value.unknown(at);
    }
  }

  /** Keeps the wildcards that `value` would make unknown. */
  private pattern(word: WordNode): string | undefined {
    return /^[^$`'"\\[(]*$/.test(word.text) ? word.text : word.text.includes('*') ? undefined : this.value(word).known;
  }
}
