import { closerOf, isIdentifier, opensArguments, splitList } from './tokens';

export interface Signature {
  readonly name: string;
  /** The namespaces and classes around it, outermost first, without those that have no name. */
  readonly scopes: readonly string[];
  readonly isTemplate: boolean;
  /** Of a specialization or an instantiation, each as its words. */
  readonly templateArguments: readonly (readonly string[])[] | undefined;
  /** Undefined where a symbol does not tell them. */
  readonly parameters: readonly (readonly string[])[] | undefined;
}

/** What takes parentheses in a declaration and is not its name. */
const SPECIFIER =
  /^(?:__attribute(?:__)?|__declspec|__launch_bounds__|__maxnreg__|__cluster_dims__|_Pragma|__pragma|alignas|decltype|noexcept|throw|requires|sizeof|void)$/;

/** Reads `a::b<T>::name<U>(parameters)` backwards from its parenthesis. `starts` has the `<` of each `>`. */
function declaratorAt(
  words: readonly string[],
  open: number,
  starts: ReadonlyMap<number, number>,
): Signature | undefined {
  const names: string[] = [];
  for (let index = open - 1; ; index -= 2) {
    index = (starts.get(index) ?? index + 1) - 1;
    if (!isIdentifier(words[index]) || SPECIFIER.test(words[index] ?? '')) break;
    names.unshift(words[index] ?? '');
    if (words[index - 1] !== '::') break;
  }
  const name = names.pop();
  if (name === undefined) return undefined;
  const angle = starts.get(open - 1);
  const parameters = splitList(words.slice(open + 1, closerOf(words, open)));
  return {
    name,
    scopes: names,
    isTemplate: angle !== undefined || words.includes('template') || parameters.some((each) => each.includes('auto')),
    templateArguments: angle === undefined ? undefined : splitList(words.slice(angle + 1, open - 1)),
    parameters: parameters.length === 1 && parameters[0]?.join() === 'void' ? [] : parameters,
  };
}

/** The function that the words before a body, or those of a demangled name, declare. */
export function signatureOf(words: readonly string[]): Signature | undefined {
  const starts = new Map<number, number>();
  const candidates: Signature[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    if (candidates.length > 0 && word === '->') break;
    if (word === 'requires' && candidates.some(({ name }) => !isMacroName(name))) break;
    if (word !== '(' && word !== '[' && !opensArguments(words, index)) continue;
    const close = closerOf(words, index);
    // A comparison among a template's parameters, as in `enable_if_t<N < 8>`, leaves its bracket open.
    if (word === '<' && close === words.length) continue;
    if (word === '<') starts.set(close, index);
    const found = word === '(' && declaratorAt(words, index, starts);
    if (found) candidates.push(found);
    index = close;
  }
  // Macros stand on either side of the name, as `LAUNCH_BOUNDS(256)` does.
  return candidates.findLast(({ name }) => !isMacroName(name)) ?? candidates.at(-1);
}

function isMacroName(name: string): boolean {
  return !/[a-z]/.test(name);
}
