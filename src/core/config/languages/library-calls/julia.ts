import { EITHER, pointerType, UNKNOWN_TYPE } from '../../../bitcode/signature';
import type { LibraryFunction } from '../../facts/library-functions';
import type { Value } from '../../facts/value';
import { listAt, withoutComments } from './brackets';

const STRING_OR_COMMENT = /"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'\\?.'|#=[^]*?=#|#.*/g;
/** Doc strings are matched too, so that an example in one is passed over. */
const CCALL = /"""[^]*?"""|\bccall(?=\(\s*(?:\$\(\s*)?"extern (__oc[mk]l_[^"\n]*)")/dg;
const INTERPOLATION = /\$(?:\w+|\([^()]*\))/g;
/** As `llvmcall` of Julia 1.12 lowers them. `Int` and `Clong` depend on the host, and so are left out. */
const SCALARS: readonly (readonly [RegExp, string])[] = [
  [/^(?:Cvoid|Nothing)$/, 'void'],
  [/^Bool$/, 'i1'],
  [/^(?:U?Int8|Cu?char)$/, 'i8'],
  [/^(?:U?Int16|Cu?short)$/, 'i16'],
  [/^(?:U?Int32|Cu?int)$/, 'i32'],
  [/^(?:U?Int64|Cu?longlong)$/, 'i64'],
  [/^Float16$/, 'half'],
  [/^(?:Float32|Cfloat)$/, 'float'],
  [/^(?:Float64|Cdouble)$/, 'double'],
  // Never in another address space. Older releases may pass an integer.
  [/^(?:Ptr|Ref)\{/, ['ptr', 'i64'].join(EITHER)],
];

/** Each `ccall("extern NAME", llvmcall, RESULT, (PARAMETERS…), …)`, which declares a function and calls it. */
export function functionsInJulia(source: Value): LibraryFunction[] {
  const code = withoutComments(source.text, STRING_OR_COMMENT);
  return [...code.matchAll(CCALL)].flatMap(({ 0: head, 1: written, index, indices }) => {
    const name = written?.replace(INTERPOLATION, '*');
    if (!name || !/^[\w*]+$/.test(name)) return [];
    // The values that follow may hold a `<` that is no bracket.
    const call = code.slice(index + head.length, index + head.length + 2_000).replace(/[<>]/g, ' ');
    const [, convention, result = '', tuple = ''] = listAt(call)?.items ?? [];
    const types = tuple.startsWith('(') && !tuple.includes('...') ? listAt(tuple)?.items : undefined;
    if (convention !== 'llvmcall' || !types) return [];
    const signature = {
      result: result.startsWith('Ref') ? UNKNOWN_TYPE : typeOf(result),
      parameters: types.map(typeOf),
    };
    const declared = { at: source.spanOf(...(indices?.[1] ?? [index, index])), signature };
    return { name, ...declared, calls: [declared] };
  });
}

function typeOf(written: string): string {
  const space = /^(?:\w+\.)?LLVMPtr\{.*,\s*(\d+)\s*\}$/.exec(written)?.[1];
  return space ? pointerType(Number(space)) : (SCALARS.find(([names]) => names.test(written))?.[1] ?? UNKNOWN_TYPE);
}
