import { halfOf, type RegisterFile, registers, type Registers } from './registers';

/** One operation. A VOPD instruction has two. */
export interface Operation {
  readonly mnemonic: string;
  readonly operands: readonly string[];
  /** All that follows the last operand, such as `offset:16 glc`. */
  readonly modifiers: string;
}

/** Commas and spaces end an operand, except in brackets. */
const OPERAND = /(?:[^\s,[(]|\[[^\]]*\]|\([^)]*\))+/g;
const OPERATION = new RegExp(`^(\\S*)\\s*(${OPERAND.source}(?:\\s*,\\s*${OPERAND.source})*)?\\s*(.*)`, 's');
const REGISTER = /\b([vas])(?:(\d+)(?:\.([lh]))?\b|\[(\d+)(?::(\d+))?\])/g;
/** Past v255, gfx1250 encodes the low bits, and llvm-objdump gives the real register in a comment. */
export const RENUMBERED = /\bv(?:\d+|\[[\d:]+\])(\.[lh])? ?\/\*(v\d+|v\[[\d:]+\])(?:\.[lh])?\*\//g;

/** The registers that an operand names, whatever is around them, as in `-|v1|` or `[v2, v7]`. */
export function registersIn(operand: string): readonly Registers[] {
  const found: Registers[] = [];
  for (const { 1: file, 2: only, 3: half, 4: first = only, 5: last = first } of operand.matchAll(REGISTER)) {
    const whole = registers(file as RegisterFile, Number(first), Number(last));
    if (whole.end > whole.start) found.push(half ? halfOf(whole, half === 'l' ? 'low' : 'high') : whole);
  }
  return found;
}

function parseOperation(text: string): Operation {
  const { 1: mnemonic = '', 2: list, 3: modifiers = '' } = OPERATION.exec(text.trim()) ?? [];
  return { mnemonic, operands: list?.match(OPERAND) ?? [], modifiers };
}

/** `text` is one instruction, with no label before it and no line comment after it. */
export function parseInstruction(text: string): Operation[] {
  const plain = text.includes('/*') ? text.replace(RENUMBERED, '$2$1').replace(/\/\*.*?\*\//g, '') : text;
  return plain.includes('::') ? plain.split('::').map(parseOperation) : [parseOperation(plain)];
}

/** The value of an operand that is a whole number. */
export function numberIn(operand: string | undefined): number | undefined {
  const [, sign, digits] = /^(?:lit(?:64)?\()?(-?)(0x[\da-f]+|\d+)\)?$/i.exec(operand ?? '') ?? [];
  return digits === undefined ? undefined : Number(BigInt.asIntN(32, BigInt(digits) * (sign ? -1n : 1n)));
}
