/**
 * A mangled C++ symbol starts with its namespaces and then its own name, each after its length. `rest` is what follows
 * them. Undefined when it starts otherwise, or is cut short.
 */
export function mangledNames(symbol: string): { names: string[]; rest: string } | undefined {
  const isNested = symbol.startsWith('_ZN');
  const names: string[] = [];
  let rest = symbol.slice(isNested ? 3 : 2);
  for (let match; (isNested || names.length === 0) && (match = /^L?(\d+)/.exec(rest));) {
    const end = match[0].length + Number(match[1]);
    if (end > rest.length) return undefined;
    names.push(rest.slice(match[0].length, end));
    rest = rest.slice(end);
  }
  return names.length > 0 ? { names, rest } : undefined;
}
