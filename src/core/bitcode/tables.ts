import { type Block, type BlockInfo, records, textOf } from './bitstream';

export interface IrType {
  readonly kind: 'void' | 'label' | 'metadata' | 'function' | 'other';
  /** Of a function: the result's type, then each parameter's. */
  readonly signature?: readonly number[];
}

const TYPE_KINDS: Readonly<Record<number, IrType['kind']>> = { 2: 'void', 5: 'label', 16: 'metadata', 21: 'function' };
const [TYPE_COUNT, STRUCT_NAME] = [1, 19];

export function readTypes(block: Block, info: BlockInfo): IrType[] {
  return [...records(block, info)]
    .filter(({ code }) => code !== TYPE_COUNT && code !== STRUCT_NAME)
    .map(({ code, operands }) => {
      const kind = TYPE_KINDS[code] ?? 'other';
      return kind === 'function' ? { kind, signature: operands.slice(1) } : { kind };
    });
}

export interface Constant {
  /** The values that it is built from. */
  readonly parts: readonly number[];
  readonly integer?: number;
}

const [SET_TYPE, NULL, INTEGER] = [1, 2, 4];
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
