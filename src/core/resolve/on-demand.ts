import { InputError, unlessBadInput } from '../../base/input-error';
import { groupBy } from '../../base/lists';
import { perObject } from '../../base/memoize';
import { basename, dirname, join } from '../../base/paths';
import { isBitcode } from '../bitcode/container';
import { CONTROL_VARIABLES } from '../bitcode/controls';
import { exportsOf, importsOf, type Linked, type LinkInput, linkOnDemand } from '../bitcode/link';
import { describeMismatch, mismatchesOf } from '../bitcode/mismatch';
import type { IrCall, IrModule } from '../bitcode/module';
import { readBitcode } from '../bitcode/read-bitcode';
import { readTextualIr } from '../bitcode/read-text';
import { formatSignature, isLibraryFunction, type Signature } from '../bitcode/signature';
import { decodeText } from '../io/text';
import { environmentOf } from '../machine/environment';
import type { Machine } from '../machine/machine';
import type { Resolution, ResolveRequest } from './resolution';
import { resolve } from './resolve';

/** What a user's code asks of the device libraries. */
export interface RequiredSymbols {
  readonly imports: readonly string[];
  /** What it defines itself, which no library replaces. */
  readonly exports: readonly string[];
  readonly processor?: string;
  /** Its declarations of ocml's and ockl's functions, each with its calls. */
  readonly declared?: readonly (IrCall & { readonly calls: readonly IrCall[] })[];
}

/** A function of ocml or ockl. */
export interface Definition {
  readonly name: string;
  readonly path: string;
  readonly signature: Signature;
}

/** A declaration or call of a module that is unlike the library's definition. */
export interface SignatureMismatch {
  readonly name: string;
  readonly kind: 'declaration' | 'call';
  /** False for a declaration that no call follows. */
  readonly fatal: boolean;
  readonly written: string;
  readonly defined: string;
  readonly path: string;
  readonly message: string;
}

const MAX_CACHED_MODULES = 64;
const modules = new Map<string, IrModule>();

/** From the bytes of a .bc or .ll file. */
export function readRequiredSymbols(bytes: Uint8Array, file: string): RequiredSymbols {
  const module = naming(file, () => (isBitcode(bytes) ? readBitcode(bytes) : readTextualIr(decodeText(bytes))));
  if (module.symbols.length === 0 && module.triple === undefined) {
    throw new InputError(`${file} is neither LLVM bitcode nor textual IR`);
  }
  const imports = naming(file, () => importsOf(module));
  const calls = groupBy(module.calls(), ({ name }) => name);
  const declared = module.symbols.flatMap(({ name, defined, signature }) =>
    !defined && signature && isLibraryFunction(name) ? { name, signature, calls: calls.get(name) ?? [] } : [],
  );
  return { imports, exports: exportsOf(module).map(({ name }) => name), processor: module.processor, declared };
}

function naming<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}

/** Kept by content, so that a swapped file is read again. */
function libraryModule({ files, label }: Machine, path: string): IrModule {
  const { sha256 = '' } = files.describeLibrary(path) ?? {};
  const cached = modules.get(sha256);
  if (cached) return cached;
  const file = files.open(path);
  if (!file) throw new InputError(`cannot read the contents of ${path} on ${label}`);
  try {
    const module = naming(path, () => readBitcode(file.read(0, file.size)));
    if (modules.size >= MAX_CACHED_MODULES) modules.clear();
    if (sha256) modules.set(sha256, module);
    return module;
  } finally {
    file.close();
  }
}

/** Follows a demand through the libraries of a resolution. Throws InputError when one cannot be read. */
export function linkRequiredSymbols(machine: Machine, resolution: Resolution, demand: RequiredSymbols): Linked {
  const inputs = existingPaths(resolution).map((path): LinkInput => ({ path, module: libraryModule(machine, path) }));
  const linked = linkOnDemand(demand.imports, inputs, demand.exports);
  if (!resolution.generatesControls) return linked;
  return { ...linked, unresolved: linked.unresolved.filter(({ name }) => !Object.hasOwn(CONTROL_VARIABLES, name)) };
}

function existingPaths({ libraries }: Resolution): string[] {
  return libraries.filter(({ exists }) => exists).map(({ path }) => path);
}

/** Of two with one name, the first to be linked. */
function definitionsIn(machine: Machine, paths: readonly string[]): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  for (const path of paths) {
    for (const { name, signature } of exportsOf(libraryModule(machine, path)))
      if (signature && isLibraryFunction(name) && !definitions.has(name))
        definitions.set(name, { name, path, signature });
  }
  return definitions;
}

/** Compares a module's types with those in the libraries of a resolution. Throws InputError when one cannot be read. */
export function compareSignatures(
  machine: Machine,
  resolution: Resolution,
  { declared = [] }: RequiredSymbols,
): SignatureMismatch[] {
  const definitions = definitionsIn(machine, existingPaths(resolution));
  const all = declared.flatMap(({ name, signature, calls }) => {
    const definition = definitions.get(name);
    if (!definition) return [];
    return mismatchesOf({ name, signature }, calls, definition.signature).map((mismatch) => ({
      name,
      kind: mismatch.kind,
      fatal: mismatch.harmful,
      written: formatSignature(name, mismatch.use.signature),
      defined: formatSignature(name, definition.signature),
      path: definition.path,
      message: describeMismatch(name, mismatch, definition),
    }));
  });
  return [...new Map(all.map((mismatch) => [mismatch.message, mismatch])).values()];
}

/** The functions of a machine's ocml and ockl; undefined when it has none that can be read. */
export const definitionsOn = perObject((machine: Machine): ReadonlyMap<string, Definition> | undefined => {
  const definitions = unlessBadInput(() =>
    definitionsIn(machine, existingPaths(usualResolution({ machine, env: environmentOf(machine.env) }))),
  );
  return definitions?.size ? definitions : undefined;
});

/** Clang's own, or else what it would link from the first install that has device libraries. */
function usualResolution(request: ResolveRequest): Resolution {
  const installed = request.machine.installs.find(({ bitcode }) => bitcode)?.bitcode;
  const direct = resolve('clang', request);
  const flags = [...(request.flags ?? []), `--rocm-device-lib-path=${installed}`];
  return existingPaths(direct).length > 0 || !installed ? direct : resolve('clang', { ...request, flags });
}

interface SymbolHome {
  /** Such as `ocml.bc`; for a control, a pattern such as `oclc_daz_opt_*.bc`. */
  readonly library: string;
  /** The folder of device libraries that was read, when the machine has one. */
  readonly folder?: string;
  /** The file in it that defines the name. Missing beside a folder, it means that none does. */
  readonly path?: string;
  /** What a call to it pulls in, when clang resolves. */
  readonly linked?: Linked;
}

/** Where a `__ocml_*`, `__ockl_*` or `__oclc_*` name is defined; undefined for any other name. It never throws. */
export function locateSymbol(name: string, request?: ResolveRequest): SymbolHome | undefined {
  const family = /^__(ocml|ockl|oclc)_\w+$/.exec(name)?.[1];
  if (!family) return undefined;
  const stem = family === 'oclc' ? `${CONTROL_VARIABLES[name] ?? 'oclc'}_` : family;
  const library = family === 'oclc' ? `${stem}*.bc` : `${stem}.bc`;
  try {
    return { library, ...(request && searchMachine(name, stem, request)) };
  } catch (error) {
    if (error instanceof InputError) return { library };
    throw error;
  }
}

function searchMachine(name: string, stem: string, request: ResolveRequest): Partial<SymbolHome> {
  const { machine } = request;
  const resolution = usualResolution(request);
  const linked = existingPaths(resolution);
  if (linked[0] === undefined) return {};
  const folder = dirname(linked[0]);
  const others = (machine.files.list(folder, stem) ?? []).filter((file) => file.endsWith('.bc'));
  const path = [...linked, ...others.map((file) => join(folder, file))].find((file) =>
    exportsOf(libraryModule(machine, file)).some((symbol) => symbol.name === name),
  );
  if (path === undefined) return { folder };
  const demand = { imports: [name], exports: [] };
  return {
    library: basename(path),
    folder,
    path,
    linked: linked.includes(path) ? linkRequiredSymbols(machine, resolution, demand) : undefined,
  };
}
