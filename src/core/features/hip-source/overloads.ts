import { demangle } from '../../binary';
import type { KernelDefinition } from './definitions';
import { type Signature, signatureOf } from './signature';
import { isIdentifier, wordsOf } from './tokens';

/** With -fgpu-rdc, a static kernel gets a suffix that keeps it apart from those of other files. */
const UNIQUE_SUFFIX = /\.(?:intern|static|anon)\..*$/;
const BUILT_IN = /^(?:void|bool|char|short|int|long|signed|unsigned|float|double)$/;
const IGNORED = /^(?:const|volatile|__restrict(?:__)?|restrict|struct|class|enum|typename|__grid_constant__)$/;

export interface KernelSymbol extends Signature {
  readonly title: string;
  readonly isMangled: boolean;
}

export function readSymbol(symbol: string): KernelSymbol | undefined {
  const plain = symbol.replace(UNIQUE_SUFFIX, '');
  const title = demangle(plain);
  const bare = { title, scopes: [], isTemplate: false, templateArguments: undefined, parameters: undefined };
  if (!plain.startsWith('_Z')) return { ...bare, name: plain, isMangled: false };
  const signature = signatureOf(wordsOf(title.replace(/\(anonymous namespace\)::|\[abi:\w+\]/g, '')));
  const parameters = title.endsWith('(…)') ? undefined : signature?.parameters;
  return signature && { ...signature, parameters, title, isMangled: true };
}

interface TypeShape {
  readonly text: string;
  /** Any other name may be an alias or a template's parameter. */
  readonly isBuiltIn: boolean;
}

/** The same for `const unsigned* __restrict__ in = nullptr` and `unsigned int const*`. */
function shapeOf(parameter: readonly string[]): TypeShape {
  const all = parameter.includes('=') ? parameter.slice(0, parameter.indexOf('=')) : parameter;
  const pointers = all.filter((word) => word === '*' || word === '[').length;
  const end = all.findIndex((word) => word === '*' || word === '[');
  const type = end < 0 ? all : all.slice(0, end);
  const words = type.filter((word, index) => word !== '::' && type[index + 1] !== '::' && !IGNORED.test(word));
  const last = words.at(-1) ?? '';
  if (all[end] !== '*' && words.length > 1 && isIdentifier(last) && !BUILT_IN.test(last)) words.pop();
  const isBuiltIn = words.length > 0 && words.every((word) => BUILT_IN.test(word)) && !all.includes('(');
  const base = isBuiltIn
    ? words.filter((word) => word !== 'int' && (word !== 'signed' || words.includes('char'))).sort()
    : words;
  return { text: `${base.join(' ')} ${pointers > 0 && type.includes('const')} ${pointers}`, isBuiltIn };
}

/** How many items are written alike. Undefined when the lists cannot be the same. */
function agreement(written: Signature['parameters'], built: Signature['parameters']): number | undefined {
  // A pack or a macro stands for any number.
  const isOpen = (item: readonly string[]): boolean =>
    item.includes('...') || /^[A-Z_\d]{3,}(?: \(.*)?$/.test(item.join(' '));
  if (!written || !built || written.some(isOpen)) return 0;
  if (written.length !== built.length) return undefined;
  let alike = 0;
  for (const [index, item] of written.entries()) {
    const [ours, theirs] = [shapeOf(item), shapeOf(built[index] ?? [])];
    if (ours.text === theirs.text) alike++;
    else if (ours.isBuiltIn && theirs.isBuiltIn) return undefined;
  }
  return alike;
}

/** Undefined when the symbol cannot be this definition's. */
function fit(definition: KernelDefinition, symbol: KernelSymbol): number | undefined {
  if (symbol.isMangled && definition.isTemplate !== symbol.isTemplate) return undefined;
  const parameters = agreement(definition.parameters, symbol.parameters);
  const written = definition.templateArguments;
  if (parameters === undefined || !written) return parameters;
  // A specialization, which takes its symbol from the primary template. Default arguments may follow those written.
  const unsuffixed = (item: readonly string[] = []): string[] =>
    item.map((word) => word.replace(/^(\d+)[ul]+$/i, '$1'));
  const isSame = (item: readonly string[], index: number): boolean =>
    shapeOf(unsuffixed(item)).text === shapeOf(unsuffixed(symbol.templateArguments?.[index])).text;
  return written.every(isSame) ? parameters + 0.5 : undefined;
}

function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  return whole.reduce((matched, name) => matched + Number(name === part[matched]), 0) === part.length;
}

/** With `isOwn`, something other than its name shows that the symbol comes from the definition's file. */
export function hasNameOf(definition: KernelDefinition, symbol: KernelSymbol, isOwn: boolean): boolean {
  if (definition.name !== symbol.name) return false;
  // A declaration in a header may be what makes it extern "C".
  if (!symbol.isMangled) return definition.isExternC || (isOwn && !definition.isTemplate);
  if (definition.scopes.join() === symbol.scopes.join()) return isOwn || !definition.isExternC;
  return (isOwn || definition.mayBeNested) && isSubsequence(definition.scopes, symbol.scopes);
}

/** Of definitions that have the symbol's name. Undefined when none fits, or several fit equally. */
export function chooseOverload(named: readonly KernelDefinition[], symbol: KernelSymbol): KernelDefinition | undefined {
  const deepest = Math.max(...named.map(({ scopes }) => scopes.length));
  const [best, second] = named
    .filter(({ scopes }) => !symbol.isMangled || scopes.length === deepest)
    .map((definition) => ({ definition, score: fit(definition, symbol) ?? -1 }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= 0 && best.score !== second?.score ? best.definition : undefined;
}
