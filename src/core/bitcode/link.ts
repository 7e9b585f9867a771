import { CONTROL_VARIABLES } from './controls';
import type { IrModule, IrSymbol } from './module';

export interface LinkInput {
  readonly path: string;
  readonly module: IrModule;
}

export interface Pulled {
  readonly name: string;
  /** The nearest public symbol on the way to it; undefined for one that was asked for. */
  readonly via?: string;
}

export interface Linked {
  /** Only those that give a symbol, in link order. */
  readonly libraries: readonly { readonly path: string; readonly symbols: readonly Pulled[] }[];
  /** The `__oclc_*` variables that are read. `path` and `value` are missing when no library defines one. */
  readonly controls: readonly (Pulled & { readonly path?: string; readonly value?: number })[];
  /** `definedIn` is a library that has it and was linked too early. */
  readonly unresolved: readonly (Pulled & { readonly definedIn?: string })[];
  /** Whether it reaches the hostcall service, which needs PCIe atomics and a host thread. */
  readonly hostcall: boolean;
}

const isIntrinsic = (name: string): boolean => name.startsWith('llvm.');

/** The names that a module expects from elsewhere. A linker drops a declaration that nothing uses. */
export function importsOf({ symbols }: IrModule): string[] {
  const used = new Set(symbols.flatMap((symbol) => symbol.references()));
  return symbols
    .filter(({ defined, name }) => !defined && !isIntrinsic(name) && used.has(name))
    .map(({ name }) => name);
}

export function exportsOf({ symbols }: IrModule): IrSymbol[] {
  return symbols.filter(({ defined, linkage }) => defined && (linkage === 'external' || linkage === 'weak'));
}

/**
 * Links as `llvm-link --only-needed` does: each library in turn gives what is undefined at that point,
 * and all that this needs of the same library. No library is visited twice, so order matters.
 */
export function linkOnDemand(
  wanted: readonly string[],
  inputs: readonly LinkInput[],
  own: readonly string[] = [],
): Linked {
  const pending = new Map<string, Pulled>(wanted.map((name) => [name, { name }]));
  const defined = new Set(own);
  const libraries = inputs
    .map(({ path, module }) => ({ path, symbols: pull(module, pending, defined) }))
    .filter(({ symbols }) => symbols.length > 0);
  const definitionOf = (name: string): { path: string; symbol: IrSymbol } | undefined =>
    inputs.flatMap(({ path, module }) =>
      exportsOf(module).flatMap((symbol) => (symbol.name === name ? { path, symbol } : [])),
    )[0];
  const reached = [...libraries.flatMap(({ symbols }) => symbols), ...pending.values()];
  return {
    libraries,
    controls: reached
      .filter(({ name }) => Object.hasOwn(CONTROL_VARIABLES, name))
      .map((control) => {
        const definition = pending.has(control.name) ? undefined : definitionOf(control.name);
        return { ...control, path: definition?.path, value: definition?.symbol.value };
      }),
    unresolved: [...pending.values()].map((symbol) => ({ ...symbol, definedIn: definitionOf(symbol.name)?.path })),
    hostcall: reached.some(({ name }) => name.startsWith('__ockl_hostcall_')),
  };
}

/** Takes what one library gives out of `pending`, and adds what that needs from elsewhere. */
function pull(module: IrModule, pending: Map<string, Pulled>, defined: Set<string>): Pulled[] {
  const symbols = new Map(module.symbols.map((symbol) => [symbol.name, symbol]));
  const taken = new Map(
    exportsOf(module).flatMap(({ name }) => (pending.has(name) ? [[name, pending.get(name) ?? { name }]] : [])),
  );
  for (const { name, linkage } of module.symbols) if (linkage === 'appending') taken.set(name, { name });
  for (const user of taken.values()) {
    const via = symbols.get(user.name)?.linkage === 'local' ? user.via : user.name;
    for (const name of symbols.get(user.name)?.references() ?? []) {
      const symbol = symbols.get(name);
      if (taken.has(name) || isIntrinsic(name) || (defined.has(name) && symbol?.linkage !== 'local')) continue;
      if (symbol?.defined) taken.set(name, { name, via });
      else if (!pending.has(name)) pending.set(name, { name, via });
    }
  }
  for (const name of taken.keys()) {
    if (symbols.get(name)?.linkage === 'local') continue;
    pending.delete(name);
    defined.add(name);
  }
  return [...taken.values()].filter(({ name }) => !isIntrinsic(name));
}
