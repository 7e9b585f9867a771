import * as bindings from 'gecko-profiler-demangle/index_bg.js';
import wasm from 'gecko-profiler-demangle/index_bg.wasm';
import { mangledNames } from '../../base/mangled-name';

/** Longer names are not worth the time: back references make the result grow far faster than the name. */
const MAX_NAME_LENGTH = 16_384;

const LITERAL_SUFFIXES: Readonly<Record<string, string>> = {
  int: '',
  'unsigned int': 'u',
  long: 'l',
  'unsigned long': 'ul',
  'long long': 'll',
  'unsigned long long': 'ull',
};
const INTEGER_CAST = new RegExp(`\\((${Object.keys(LITERAL_SUFFIXES).join('|')})\\)(-?\\d+)`, 'g');

let isStarted = false;

// The package's own entry point imports its .wasm as a module, which Node 20 cannot do.
function start(): void {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm), { './index_bg.js': bindings });
  bindings.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
  isStarted = true;
}

/** Writes template arguments as source code does: the library's casts bury the digits that tell kernels apart. */
function tidy(text: string): string {
  return text
    .replace(INTEGER_CAST, (_, type: string, digits: string) => digits + LITERAL_SUFFIXES[type])
    .replace(/(?<=>) (?=>)/g, '');
}

function demangleFully(name: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  if (!isStarted) start();
  try {
    const text = bindings.demangle_any(name);
    return text === name.slice(1) ? undefined : tidy(text); // On failure it only drops the underscore.
  } catch {
    isStarted = false; // A trap leaves the instance in an unknown state.
    return undefined;
  }
}

/** The qualified name alone, for manglings that the library lacks, such as those of `requires` clauses. */
function demangleNameOnly(name: string): string | undefined {
  const mangled = mangledNames(name);
  if (!mangled) return undefined;
  const parts = mangled.names.map((part) => part.replace(/^_GLOBAL__N.*/, '(anonymous namespace)'));
  return `${parts.join('::')}${mangled.rest.startsWith('I') ? '<…>' : ''}(…)`;
}

/** A C++ symbol as its source spells it; any other name comes back unchanged. */
export function demangle(name: string): string {
  return name.startsWith('_Z') ? (demangleFully(name) ?? demangleNameOnly(name) ?? name) : name;
}
