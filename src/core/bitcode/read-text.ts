import type { IrModule, IrSymbol, Linkage } from './module';
import { readTextTypes } from './text-types';

// Strings and comments are matched too, so that an @ inside them is passed over.
const TOKENS = /@(?:"([^"\n]*)"|([-\w$.]+))|"[^"\n]*"|;.*/g;
const STARTS_SYMBOL = /^[ \t]*(?:(?:define|declare)(?:\s|$)|@(?:"[^"\n]*"|[-\w$.]+)\s*=)/;
const STARTS_OTHER = /^[ \t]*(?:attributes\s|target\s|source_filename\b|[!$^][-\w$.]*\s*=)/;

/** Reads textual IR, as far as its symbols, their types and what they name. It does not check that the IR is valid. */
export function readTextualIr(text: string): IrModule {
  const groups = new Map([...text.matchAll(/^attributes (#\d+) = (.*)/gm)].map(([, id, body]) => [id, body]));
  const attribute = ([header = '']: string[], key: string): string | undefined => {
    const attributes = header.replace(/#\d+/g, (id) => groups.get(id) ?? '');
    return new RegExp(`"${key}"="([^"]+)"`).exec(attributes)?.[1];
  };
  const entities = entitiesOf(text);
  const { declarations, definitions, calls } = readTextTypes(text);
  const signatures = new Map([...declarations, ...definitions].map(({ name, signature }) => [name, signature]));
  const symbols = entities.map((lines) => {
    const symbol = symbolOf(lines);
    return { ...symbol, signature: signatures.get(symbol.name), processor: attribute(lines, 'target-cpu') };
  });
  const first = symbols.findIndex(({ processor }) => processor !== undefined);
  return {
    triple: /^target triple\s*=\s*"(.*)"/m.exec(text)?.[1],
    processor: symbols[first]?.processor,
    features: attribute(entities[first] ?? [], 'target-features')?.split(',') ?? [],
    symbols,
    calls: () => calls,
  };
}

/** The lines of each global, which last until the next top-level entity. */
function entitiesOf(text: string): string[][] {
  const entities: string[][] = [];
  let current: string[] | undefined;
  for (const line of text.split(/\r\n?|\n/)) {
    if (STARTS_SYMBOL.test(line)) entities.push((current = []));
    else if (STARTS_OTHER.test(line)) current = undefined;
    current?.push(line);
  }
  return entities;
}

function symbolOf(lines: string[]): IrSymbol {
  const tokens = [...lines.join('\n').matchAll(TOKENS)];
  const [name = '', ...named] = tokens.flatMap(([, quoted, plain]) => quoted ?? plain ?? []);
  const header = (lines[0] ?? '').replace(TOKENS, '');
  const words = new Set(header.split(/\s+/));
  const isFunction = words.has('define') || words.has('declare');
  const integer = /\si\d+ (-?\d+)\s*(?:,[^\]}>]*)?$/.exec(header)?.[1];
  return {
    name,
    kind: isFunction ? 'function' : words.has('alias') || words.has('ifunc') ? 'alias' : 'variable',
    defined: isFunction ? words.has('define') : !words.has('external') && !words.has('extern_weak'),
    linkage: linkageOf(words),
    kernel: words.has('amdgpu_kernel'),
    value: isFunction || integer === undefined ? undefined : Number(integer),
    references: () => [...new Set(named)],
  };
}

function linkageOf(words: ReadonlySet<string>): Linkage {
  if (words.has('internal') || words.has('private')) return 'local';
  if (words.has('appending')) return 'appending';
  const replaceable = /^(?:(?:linkonce|weak)(?:_odr)?|common|extern_weak|available_externally)$/;
  return [...words].some((word) => replaceable.test(word)) ? 'weak' : 'external';
}
