import type { Value } from './value';

/** A place that an installer takes packages from. */
export interface PackageSource {
  /** `index` takes the place of PyPI, `extra` and `links` are searched beside it, and `fallback` only when they fail. */
  readonly role: 'index' | 'extra' | 'links' | 'fallback';
  readonly url: Value;
  /** The option that names it, where one does. */
  readonly option?: Value;
}

/** A package that is asked for. */
export interface Wanted {
  /** A requirement as pip spells it, the address of a wheel, or a path. */
  readonly text: Value;
  /** The one index that it must come from. */
  readonly source?: PackageSource;
  /** A condition beside any that the text has. */
  readonly marker?: string;
}

/** An entry of a lock file. */
export interface Locked {
  readonly name: string;
  readonly version: Value;
  /** Undefined for PyPI. */
  readonly index: Value | undefined;
  /** The packages that it needs on every platform. */
  readonly requires: readonly string[];
}

/** What one run of an installer asks for. */
export interface Install {
  readonly tool: 'pip' | 'uv' | 'poetry' | 'conda';
  readonly wanted: readonly Wanted[];
  /** In the order of their priority. Without an `index` among them, PyPI is one too. */
  readonly sources: readonly PackageSource[];
  readonly constraints?: readonly Value[];
  /** False when words or files that cannot be read may ask for more, or name other sources. */
  readonly complete: boolean;
  /** A project's general list, such as the requirements.txt of a clone, when that is all that cannot be read. */
  readonly unreadList?: Value;
  /** What becomes of a package that is already there and fits. By default it stays. */
  readonly replaces?: 'if-newer' | 'always';
  readonly noDependencies?: boolean;
  readonly noIndex?: boolean;
  readonly prereleases?: boolean;
  /** uv's `--index-strategy`. */
  readonly strategy?: string;
  /** uv's `--torch-backend`. */
  readonly torchBackend?: Value;
  readonly locked?: readonly Locked[];
  /** Whether the lock file is followed even where the project has changed since. */
  readonly frozen?: boolean;
}

/** A virtual, conda or embedded environment, or the system's Python. */
export interface PythonPlace {
  /** The last name of its folder, since scripts spell the rest in many ways. Empty for the system's. */
  readonly name: string;
  /** Its folder, when that is in the workspace. */
  readonly folder?: string;
  /** Its folder on the machine that runs the file, when the file spells that out. */
  readonly path?: string;
}

/** What happens to a Python environment. */
export type PythonAction =
  | { readonly kind: 'install'; readonly install: Install }
  | { readonly kind: 'remove'; readonly names: readonly Value[] }
  | { readonly kind: 'create'; readonly seesSystem: boolean }
  /** An installer's own settings change, or something unreadable may install packages. */
  | { readonly kind: 'configure' | 'unknown' }
  | { readonly kind: 'run' };

/** Every value that the action was read from. */
export function valuesOfAction(action: PythonAction): Value[] {
  if (action.kind !== 'install') return action.kind === 'remove' ? [...action.names] : [];
  const { wanted, sources, constraints = [] } = action.install;
  const all = new Set([...sources, ...wanted.flatMap(({ source }) => source ?? [])]);
  return [
    ...wanted.map(({ text }) => text),
    ...[...all].flatMap(({ option, url }) => (option ? [option, url] : [url])),
    ...constraints,
  ];
}
