import { LineIndex } from '../../../base/line-index';
import { type Signature, signatureOf } from './signature';
import { closerOf, isIdentifier, type Token, tokensOf } from './tokens';

export interface KernelDefinition extends Signature {
  /** Both from 1. The first is that of `template`, where there is one. */
  readonly line: number;
  readonly lastLine: number;
  readonly isExternC: boolean;
  /** A macro before it, such as `BEGIN_MY_NAMESPACE`, may have opened namespaces that `scopes` lacks. */
  readonly mayBeNested: boolean;
}

/** The inside of a pair of braces. */
interface Scope {
  readonly outer: Scope | undefined;
  readonly names: readonly string[];
  readonly isExternC: boolean;
  /** Kernels are defined only in namespaces and classes. */
  readonly holdsDeclarations: boolean;
  readonly isKernel?: boolean;
  /** The words before it, which go on after it where it is an initializer, as in `template <Config C = Config{}>`. */
  readonly head?: Token[];
}

interface Conditional {
  readonly scope: Scope;
  readonly pending: readonly Token[];
  readonly brackets: number;
  isSkipped: boolean;
  /** After `#if 1`. */
  isSettled: boolean;
}

const NAMESPACE_MACRO = /^(?=[A-Z_\d]+$).*(?:NAMESPACE|(?:^|_)NS(?:_|$))/;

/** Quick, for files that have none. */
export function mayDefineKernels(source: string): boolean {
  return source.includes('__global__') || source.includes('((global');
}

/** The `__global__` functions that have a body. Of the branches of an `#if`, each is read unless its condition is `0`. */
export function findKernelDefinitions(source: string): KernelDefinition[] {
  if (!mayDefineKernels(source)) return [];
  const scanner = new Scanner(new LineIndex(source));
  for (const token of tokensOf(source)) scanner.read(token);
  return scanner.found;
}

function marksKernel(words: readonly string[], macros: ReadonlySet<string>): boolean {
  return words.some((word, index) => macros.has(word) || (word === 'global' && words[index - 3] === '__attribute__'));
}

/** The names that a `namespace` or a class adds; undefined for any other braces. */
function namesOpenedBy(all: readonly string[]): string[] | undefined {
  const words: string[] = [];
  for (let index = 0; index < all.length; index++) {
    const word = all[index] ?? '';
    if (word === '<' || word === '[') index = closerOf(all, index);
    else if (all[index + 1] === '(' && /^(?:__\w+|alignas|[A-Z_\d]+)$/.test(word)) index = closerOf(all, index + 1);
    else words.push(word);
  }
  const namespace = words.lastIndexOf('namespace');
  if (namespace >= 0) {
    const names = words.slice(namespace + 1).filter((word) => word !== 'inline');
    return names.filter((word, index) => isIdentifier(word) && (index === 0 || names[index - 1] === '::'));
  }
  const type = words.findIndex((word) => word === 'struct' || word === 'class');
  if (type < 0 || words.includes('(') || words.includes('=')) return undefined;
  const bases = words.indexOf(':', type);
  return words
    .slice(type + 1, bases < 0 ? undefined : bases)
    .filter((word) => word !== 'final')
    .slice(-1);
}

class Scanner {
  readonly found: { -readonly [Field in keyof KernelDefinition]: KernelDefinition[Field] }[] = [];
  private scope: Scope = { outer: undefined, names: [], isExternC: false, holdsDeclarations: true };
  /** The declaration so far, and how many of its parentheses are open. */
  private pending: Token[] = [];
  private brackets = 0;
  private isInMacroCall = false;
  private justClosed: Scope | undefined;
  private readonly conditionals: Conditional[] = [];
  private readonly kernelMacros = new Set(['__global__']);
  private mayBeNested = false;
  private firstUnclosed = 0;

  constructor(private readonly lines: LineIndex) {}

  read(token: Token): void {
    const { text } = token;
    if (text.startsWith('#')) return this.directive(text);
    if (this.conditionals.some(({ isSkipped }) => isSkipped)) return;
    if (text === '>' || text === ',') this.pending = this.justClosed?.head ?? this.pending;
    this.justClosed = undefined;
    // A parenthesis that is still being typed ends there, but a macro may be given whole functions as text.
    if (text === ';' && !(this.brackets > 0 && this.isInMacroCall)) this.forget();
    else if (text === '{' && this.brackets === 0) this.open();
    else if (text === '}' && this.brackets === 0) this.close(token);
    else if (this.scope.holdsDeclarations) this.add(token);
  }

  private add(token: Token): void {
    const { text } = token;
    if (text === '(' && this.brackets++ === 0)
      this.isInMacroCall = /^[A-Z_\d]{3,}$/.test(this.pending.at(-1)?.text ?? '');
    if (text === ')' && this.brackets > 0) this.brackets--;
    if (this.pending.length === 0 && NAMESPACE_MACRO.test(text)) this.mayBeNested = true;
    else if (text === ':' && /^(?:public|private|protected)$/.test(this.pending.at(-1)?.text ?? '')) this.forget();
    else this.pending.push(token);
  }

  private forget(): void {
    this.pending = [];
    this.brackets = 0;
  }

  private open(): void {
    const outer = this.scope;
    const words = this.pending.map(({ text }) => text);
    const isExternC = outer.isExternC || words.includes('"C"');
    const signature = marksKernel(words, this.kernelMacros) ? signatureOf(words) : undefined;
    if (signature) {
      const line = this.lineOf(this.firstOfDeclaration());
      // A friend belongs to the namespace around its class.
      const scopes = [...(words.includes('friend') ? (outer.outer?.names ?? []) : outer.names), ...signature.scopes];
      this.found.push({
        ...signature,
        scopes,
        line,
        lastLine: this.lines.count,
        isExternC,
        mayBeNested: this.mayBeNested,
      });
    }
    const names = words.at(-2) === 'extern' ? [] : signature ? undefined : namesOpenedBy(words);
    this.scope = {
      outer,
      names: names ? [...outer.names, ...names] : outer.names,
      isExternC,
      holdsDeclarations: names !== undefined,
      isKernel: signature !== undefined,
      head: this.pending,
    };
    this.forget();
  }

  /** A macro that needs no semicolon may stand on the lines before it. */
  private firstOfDeclaration(): Token | undefined {
    return this.pending.find(
      ({ text }) =>
        this.kernelMacros.has(text) ||
        /^(?:template|extern|static|inline|void|__attribute__|__launch_bounds__)$/.test(text),
    );
  }

  private close(token: Token): void {
    if (this.scope.isKernel) {
      // The branches of an `#if` may each give a signature for one body.
      for (const definition of this.found.slice(this.firstUnclosed)) definition.lastLine = this.lineOf(token);
      this.firstUnclosed = this.found.length;
    }
    this.justClosed = this.scope;
    this.scope = this.scope.outer ?? this.scope;
    this.forget();
  }

  private lineOf(token: Token | undefined): number {
    return this.lines.position(token?.offset ?? 0).line;
  }

  private directive(text: string): void {
    const [, name = '', rest = ''] = /^#\s*(\w*)\s*(.*?)\s*$/s.exec(text) ?? [];
    const current = this.conditionals.at(-1);
    const [isFalse, isTrue] = [/^\(?(?:0|false)\)?$/.test(rest), /^\(?(?:1|true)\)?$/.test(rest)];
    if (name.startsWith('if')) {
      const { scope, brackets } = this;
      this.conditionals.push({ scope, brackets, pending: [...this.pending], isSkipped: isFalse, isSettled: isTrue });
    } else if (name.startsWith('el') && current) {
      current.isSkipped = current.isSettled || isFalse;
      current.isSettled ||= isTrue;
      // Each branch starts from the same state, or a brace that all of them open would count several times.
      if (!current.isSkipped)
        [this.scope, this.brackets, this.pending] = [current.scope, current.brackets, [...current.pending]];
    } else if (name === 'endif') this.conditionals.pop();
    else if (name === 'define') {
      const [macro = '', ...body] = rest.split(/\W+/);
      if (!/^\w+\(|[{;]/.test(rest) && body.some((word) => this.kernelMacros.has(word))) this.kernelMacros.add(macro);
    }
  }
}
