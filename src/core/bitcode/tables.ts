import { type Block, type BlockInfo, records, textOf } from './bitstream';
import { arrayType, pointerType, type Signature, structType, UNKNOWN_TYPE, vectorType } from './signature';

export interface IrType {
  /** As a `Signature` spells it. */
  readonly text: string;
  /** Of a function. */
  readonly signature?: Signature;
}

const PLAIN_TYPES: Readonly<Record<number, string>> = {
  2: 'void',
  3: 'float',
  4: 'double',
  5: 'label',
  10: 'half',
  13: 'x86_fp80',
  14: 'fp128',
  15: 'ppc_fp128',
  16: 'metadata',
  22: 'token',
  23: 'bfloat',
};
const TYPE = {
  count: 1,
  integer: 7,
  typedPointer: 8,
  array: 11,
  vector: 12,
  struct: 18,
  name: 19,
  namedStruct: 20,
  function: 21,
  pointer: 25,
};

/** A type comes after its parts, but for what a typed pointer points to. */
export function readTypes(block: Block, info: BlockInfo): IrType[] {
  const types: IrType[] = [];
  const textAt = (type: number): string => types[type]?.text ?? UNKNOWN_TYPE;
  for (const { code, operands } of records(block, info)) {
    const [variadic, result = 0, ...parameters] = operands;
    if (code === TYPE.function) {
      const signature = { result: textAt(result), parameters: parameters.map(textAt) };
      types.push({ text: UNKNOWN_TYPE, signature: variadic ? { ...signature, variadic: true } : signature });
    } else if (code !== TYPE.count && code !== TYPE.name) types.push({ text: typeText(code, operands, textAt) });
  }
  return types;
}

function typeText(code: number, operands: readonly number[], textAt: (type: number) => string): string {
  const [first = 0, second = 0, third] = operands;
  switch (code) {
    case TYPE.integer:
      return `i${first}`;
    case TYPE.pointer:
      return pointerType(first);
    case TYPE.typedPointer:
      return pointerType(second);
    case TYPE.array:
      return arrayType(first, textAt(second));
    case TYPE.vector:
      return vectorType(first, textAt(second), Boolean(third));
    case TYPE.struct:
    case TYPE.namedStruct:
      return structType(operands.slice(1).map(textAt), first !== 0);
    default:
      return PLAIN_TYPES[code] ?? UNKNOWN_TYPE;
  }
}

export interface Constant {
  /** The values that it is built from. */
  readonly parts: readonly number[];
  readonly integer?: number;
  /** The value that it is a cast of. */
  readonly castOf?: number;
}

const [SET_TYPE, NULL, INTEGER, CAST] = [1, 2, 4, 11];
const everyOther = (operands: number[], first: number): number[] =>
  operands.filter((_, index) => index >= first && (index - first) % 2 === 0);
const oldGepParts = (operands: number[]): number[] => everyOther(operands, 1 + (operands.length % 2));
const PARTS: Readonly<Record<number, (operands: number[]) => number[]>> = {
  7: (operands) => operands, // aggregate
  10: (operands) => operands.slice(1, 3), // binary operator
  11: (operands) => operands.slice(2, 3), // cast
  12: oldGepParts,
  13: (operands) => operands, // select
  17: (operands) => operands.slice(1, 3), // comparison
  20: oldGepParts, // inbounds
  21: (operands) => operands.slice(1, 2), // blockaddress
  24: (operands) => everyOther(operands, 3), // getelementptr with an inrange index
  27: (operands) => operands.slice(1, 2), // dso_local_equivalent
  29: (operands) => operands.slice(1, 2), // no_cfi
  31: (operands) => everyOther(operands, 6), // getelementptr with a range
  32: (operands) => everyOther(operands, 3), // getelementptr with flags
};

/** The low bit is the sign. */
export function signed(operand: number): number {
  return operand % 2 === 0 ? operand / 2 : -(operand - 1) / 2;
}

export function readConstants(block: Block, info: BlockInfo): Constant[] {
  return [...records(block, info)]
    .filter(({ code }) => code !== SET_TYPE)
    .map(({ code, operands }) => ({
      parts: PARTS[code]?.(operands) ?? [],
      castOf: code === CAST ? operands[2] : undefined,
      integer: code === NULL ? 0 : code === INTEGER ? signed(operands[0] ?? 0) : undefined,
    }));
}

/** Each attribute group's `"key"="value"` pairs, by the group's number. */
export function readAttributeGroups(block: Block, info: BlockInfo): Map<number, Map<string, string>> {
  return new Map([...records(block, info)].map(({ operands }) => [operands[0] ?? 0, stringAttributes(operands)]));
}

function stringAttributes(operands: number[]): Map<string, string> {
  const attributes = new Map<string, string>();
  let next = 2;
  const readString = (): string => {
    const end = operands.indexOf(0, next);
    const text = textOf(operands.slice(next, end));
    next = end < 0 ? operands.length : end + 1;
    return text;
  };
  while (next < operands.length) {
    const kind = operands[next++];
    if (kind === 0 || kind === 5) next += 1;
    else if (kind === 1 || kind === 6) next += 2;
    else if (kind === 3 || kind === 4) attributes.set(readString(), kind === 4 ? readString() : '');
    else break; // Ranges, which only parameters and results have.
  }
  return attributes;
}
