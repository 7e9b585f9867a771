/** The line that set a variable; 1-based. */
export interface Origin {
  readonly file: string;
  readonly line: number;
}

export type EnvEntry =
  | { readonly state: 'set'; readonly text: string; readonly origin?: Origin }
  | { readonly state: 'unset' }
  | { readonly state: 'unknown'; readonly origin?: Origin };

/** The variables that a program would start with. */
export interface Environment {
  get(name: string): EnvEntry;
}

export function environmentOf(variables: Readonly<Record<string, string | undefined>>): Environment {
  return {
    get(name) {
      const text = Object.hasOwn(variables, name) ? variables[name] : undefined;
      return text === undefined ? { state: 'unset' } : { state: 'set', text };
    },
  };
}
