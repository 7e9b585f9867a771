import { arrayType, pointerType, type Signature, structType, UNKNOWN_TYPE, vectorType } from './signature';

export interface TextFunction {
  readonly name: string;
  /** Where its name is written, without the `@` and quotes. */
  readonly start: number;
  readonly signature: Signature;
}

/** The types in textual IR. A call's parameters are the types of its arguments. */
export interface TextTypes {
  readonly declarations: readonly TextFunction[];
  /** Aliases of functions among them. */
  readonly definitions: readonly TextFunction[];
  readonly calls: readonly TextFunction[];
}

/** A function type has a signature. */
interface Type {
  readonly text: string;
  readonly signature?: Signature;
}

const TOKEN = /;.*|\/\*[^]*?(?:\*\/|$)|[@%!$]?"[^"]*"|[@%!#]?[-\w$.]+:?|\S/g;
const SCALAR = /^(?:i\d+|void|half|bfloat|float|double|fp128|x86_\w+(?<=fp80|amx|mmx)|ppc_fp128|label|metadata|token)$/;
const STARTS_TYPE = /^(?:[%{[<]|ptr$|target$)/;
const STARTS_FUNCTION = /^(?:declare|define|call|invoke|alias)$/;
const MAX_DEPTH = 64;
const UNKNOWN: Type = { text: UNKNOWN_TYPE };

const unquoted = (token: string): string => token.slice(1).replace(/^"|"$/g, '');

/** What is half typed, or no IR, is left out. */
export function readTextTypes(text: string): TextTypes {
  return new TypeReader(text).read();
}

class TypeReader {
  private readonly tokens: string[] = [];
  private readonly starts: number[] = [];
  /** For each named type, the token at which its body starts; once that is read, its text. */
  private readonly named = new Map<string, number | string>();
  private next = 0;
  private depth = 0;

  constructor(text: string) {
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      if (token.startsWith(';') || token.startsWith('/*')) continue;
      if (token === 'type' && this.tokens.at(-1) === '=')
        this.named.set(unquoted(this.tokens.at(-2) ?? ''), this.tokens.length + 1);
      this.tokens.push(token);
      this.starts.push(index);
    }
  }

  read(): TextTypes {
    const [declarations, definitions, calls]: [TextFunction[], TextFunction[], TextFunction[]] = [[], [], []];
    let assigned = -1;
    while (this.next < this.tokens.length) {
      const word = this.take();
      if (word === '=') assigned = this.next - 2;
      if (!STARTS_FUNCTION.test(word)) continue;
      const found = word === 'alias' ? this.functionAt(assigned, this.type().signature) : this.header();
      if (found)
        (word === 'declare' ? declarations : /^(?:define|alias)$/.test(word) ? definitions : calls).push(found);
    }
    return { declarations, definitions, calls };
  }

  private get token(): string {
    return this.tokens[this.next] ?? '';
  }

  /** The end of the text, or the start of the next function or call. */
  private get isAtEnd(): boolean {
    return this.token === '' || STARTS_FUNCTION.test(this.token);
  }

  private take(): string {
    return this.tokens[this.next++] ?? '';
  }

  private accept(token: string): boolean {
    return this.token === token && ++this.next > 0;
  }

  /** One token, or all up to the bracket that closes it. */
  private skip(): void {
    let open = 0;
    do {
      if (/^[([{<]$/.test(this.token)) open++;
      else if (/^[)\]}>]$/.test(this.token)) open--;
      this.next++;
    } while (open > 0 && !this.isAtEnd);
  }

  private functionAt(index: number, signature: Signature | undefined): TextFunction | undefined {
    const token = this.tokens[index] ?? '';
    if (!signature || !token.startsWith('@')) return undefined;
    return { name: unquoted(token), start: (this.starts[index] ?? 0) + (token[1] === '"' ? 2 : 1), signature };
  }

  /** Attributes, a type, a name and a list, which declarations and calls have alike. */
  private header(): TextFunction | undefined {
    while (!this.isAtEnd && !SCALAR.test(this.token) && !STARTS_TYPE.test(this.token)) this.skip();
    const type = this.type();
    let name = this.next;
    // With typed pointers, a call of another type goes through a cast.
    if (this.accept('bitcast')) {
      this.skip();
      name += this.tokens.slice(name, this.next).findIndex((token) => token.startsWith('@'));
    } else if (this.token.startsWith('@')) this.next++;
    const list = this.accept('(') ? this.list(')') : undefined;
    return this.functionAt(name, list && { result: type.signature?.result ?? type.text, ...list });
  }

  /** The type that starts each item. Undefined when the list is never closed. */
  private list(close: string): Omit<Signature, 'result'> | undefined {
    const parameters: string[] = [];
    let variadic = false;
    while (!this.accept(close)) {
      if (this.isAtEnd) return undefined;
      if (this.accept('...')) variadic = true;
      else parameters.push(this.type().text);
      while (!this.isAtEnd && this.token !== close && !this.accept(',')) this.skip();
    }
    return variadic ? { parameters, variadic } : { parameters };
  }

  private type(): Type {
    if (this.depth >= MAX_DEPTH) return UNKNOWN;
    this.depth++;
    let type: Type = { text: this.baseType() };
    while (this.token === '*' || this.token === '(' || this.token === 'addrspace') {
      if (this.accept('(')) {
        const list = this.list(')');
        type = { ...UNKNOWN, signature: list && { result: type.text, ...list } };
      } else {
        type = { text: this.pointer() };
        this.accept('*');
      }
    }
    this.depth--;
    return type;
  }

  /** An address space with a letter for its name depends on the data layout. */
  private pointer(): string {
    if (!this.accept('addrspace')) return pointerType(0);
    const space = Number(this.tokens[this.next + 1]);
    this.skip();
    return Number.isInteger(space) ? pointerType(space) : UNKNOWN_TYPE;
  }

  private baseType(): string {
    if (SCALAR.test(this.token)) return this.take();
    if (!STARTS_TYPE.test(this.token)) return UNKNOWN_TYPE;
    const first = this.take();
    if (first === 'ptr') return this.pointer();
    if (first.startsWith('%')) return this.namedType(unquoted(first));
    if (first === 'target') return (this.skip(), UNKNOWN_TYPE);
    if (first === '{' || (first === '<' && this.accept('{'))) {
      const fields = this.list('}')?.parameters;
      return fields ? structType(fields, first === '<' && this.accept('>')) : UNKNOWN_TYPE;
    }
    const scalable = this.accept('vscale') && this.accept('x');
    const length = Number(this.take());
    const element = this.accept('x') ? this.type().text : UNKNOWN_TYPE;
    if (!this.accept(first === '[' ? ']' : '>') || !Number.isInteger(length)) return UNKNOWN_TYPE;
    return first === '[' ? arrayType(length, element) : vectorType(length, element, scalable);
  }

  private namedType(name: string): string {
    const known = this.named.get(name) ?? UNKNOWN_TYPE;
    if (typeof known === 'string') return known;
    const { next } = this;
    this.named.set(name, UNKNOWN_TYPE); // It may point to itself.
    this.next = known;
    const { text } = this.type();
    this.named.set(name, text);
    this.next = next;
    return text;
  }
}
