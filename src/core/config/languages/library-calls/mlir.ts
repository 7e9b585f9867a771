import {
  arrayType,
  pointerType,
  type Signature,
  structType,
  UNKNOWN_TYPE,
  vectorType,
} from '../../../bitcode/signature';
import type { LibraryFunction } from '../../facts/library-functions';
import type { Value } from '../../facts/value';
import { listAt, withoutComments } from './brackets';

const STRING_OR_COMMENT = /"[^"\n]*"|\/\/.*/g;
const DECLARATION = /\b(llvm|func)\.func\s+(?:\w+\s+){0,4}@"?(__oc[mk]l_\w+)"?\s*(?=\()/dg;
const CALL = /\bcall\s+(?:\w+\s+){0,3}@"?(__oc[mk]l_\w+)/g;
const FLOATS = new Map([
  ['f16', 'half'],
  ['bf16', 'bfloat'],
  ['f32', 'float'],
  ['f64', 'double'],
]);

/** MLIR's verifier makes every call follow its declaration. */
export function functionsInMlir(source: Value): LibraryFunction[] {
  const code = withoutComments(source.text, STRING_OR_COMMENT);
  const called = new Set(Array.from(code.matchAll(CALL), ([, name]) => name));
  return [...code.matchAll(DECLARATION)].flatMap(({ 0: head, 1: dialect, 2: name = '', index, indices }) => {
    const signature = signatureAt(code, index + head.length);
    // Lowering func.func makes several parameters of a memref.
    if (!signature || (dialect === 'func' && signature.parameters.includes(UNKNOWN_TYPE))) return [];
    const declared = { at: source.spanOf(...(indices?.[2] ?? [index, index])), signature };
    return { name, ...declared, calls: called.has(name) ? [declared] : [] };
  });
}

/** Undefined for a function with a body. */
function signatureAt(code: string, start: number): Signature | undefined {
  const list = listAt(code, start);
  if (!list || list.items.some((item) => item.startsWith('%'))) return undefined;
  const arrow = /^\s*->\s*([!\w.]*)/.exec(code.slice(list.end, list.end + 200));
  const afterName = list.end + (arrow?.[0].length ?? 0);
  const bracketed = arrow && /[(<]/.test(code.charAt(afterName)) ? listAt(code, afterName) : undefined;
  const end = bracketed?.end ?? afterName;
  if (/^\s*(?:attributes\s*\{[^{}]*\}\s*)?\{/.test(code.slice(end, end + 1_000))) return undefined;
  const written = arrow?.[1] ? [arrow[1] + code.slice(afterName, end)] : (bracketed?.items ?? []);
  const results = written.map((item) => typeOf(item));
  return {
    result: results.length > 1 ? structType(results) : (results[0] ?? (arrow && !bracketed ? UNKNOWN_TYPE : 'void')),
    parameters: list.items.filter((item) => item !== '...').map((item) => typeOf(item)),
    variadic: list.items.includes('...'),
  };
}

function typeOf(written: string): string {
  const type = written.replace(/^!llvm\.|\{[^]*\}$|\s+/g, '');
  if (/^(?:i\d+|void)$/.test(type)) return type;
  const pointer = /^ptr(?:<(\d+)>)?$/.exec(type);
  if (pointer) return pointerType(Number(pointer[1] ?? 0));
  const [, kind, length, element] = /^(vector|array)<(\d+)x(.+)>$/.exec(type) ?? [];
  if (element) return (kind === 'array' ? arrayType : vectorType)(Number(length), typeOf(element));
  const struct = /^struct<(?:"[^"]*",)?(packed)?(?=\()/.exec(type);
  const fields = struct && listAt(type, struct[0].length)?.items;
  return fields ? structType(fields.map(typeOf), struct[1] !== undefined) : (FLOATS.get(type) ?? UNKNOWN_TYPE);
}
