import { countOf } from '../../base/prose';

/**
 * A function's type, or a call's. Types are spelled as llvm-dis prints them today, with named structs written out, so
 * that equal types have equal text.
 */
export interface Signature {
  readonly result: string;
  readonly parameters: readonly string[];
  readonly variadic?: boolean;
}

/** A type that could not be read, alone or inside another. It differs from none. */
export const UNKNOWN_TYPE = '?';
/** Joins the types that a front end chooses between. */
export const EITHER = ' or ';
/** Structs of structs double in length at each level. */
const LONGEST_TYPE = 400;

const bounded = (type: string): string => (type.length > LONGEST_TYPE ? UNKNOWN_TYPE : type);

/** What a typed pointer points to is no part of its type once it is linked. */
export function pointerType(addressSpace: number): string {
  return addressSpace === 0 ? 'ptr' : `ptr addrspace(${addressSpace})`;
}

export function structType(fields: readonly string[], packed = false): string {
  const body = fields.length === 0 ? '{}' : `{ ${fields.join(', ')} }`;
  return bounded(packed ? `<${body}>` : body);
}

export function arrayType(length: number, element: string): string {
  return bounded(`[${length} x ${element}]`);
}

export function vectorType(length: number, element: string, scalable = false): string {
  return bounded(`<${scalable ? 'vscale x ' : ''}${length} x ${element}>`);
}

/** As in `float @__ocml_sin_f32(float)`. */
export function formatSignature(name: string, { result, parameters, variadic }: Signature): string {
  return `${result} @${name}(${[...parameters, ...(variadic ? ['...'] : [])].join(', ')})`;
}

export function typesDiffer(written: string, defined: string): boolean {
  if (written === defined) return false;
  return ![written, defined].some((type) => type.includes(UNKNOWN_TYPE)) && !written.split(EITHER).includes(defined);
}

/** In words, each way in which a declaration or call is unlike a definition. None means that it fits. */
export function differencesOf(written: Signature, defined: Signature): string[] {
  const [given, taken] = [written.parameters.length, defined.parameters.length];
  const result = typesDiffer(written.result, defined.result)
    ? [`its result is ${defined.result}, not ${written.result}`]
    : [];
  if ((given > taken && !defined.variadic) || (given < taken && !written.variadic))
    return [...result, `it takes ${countOf(taken, 'parameter')}, not ${given}`];
  const parameters = defined.parameters.flatMap((type, index) => {
    const own = written.parameters[index] ?? UNKNOWN_TYPE;
    return typesDiffer(own, type) ? `parameter ${index + 1} is ${type}, not ${own}` : [];
  });
  return [...result, ...parameters];
}

/** Whether it is a public function of ocml or ockl, by its name. */
export function isLibraryFunction(name: string): boolean {
  return /^__oc[mk]l_/.test(name);
}
