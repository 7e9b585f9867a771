import { halfOf, type RegisterFile, registers, type Registers } from './registers';

/** One operation. A VOPD instruction has two. */
export interface Operation {
  readonly mnemonic: string;
  readonly operands: readonly string[];
  /** All that follows the last operand, such as `offset:16 glc`. */
  readonly modifiers: string;
}

const REGISTER = /\b([vas])(?:(\d+)(?:\.([lh]))?\b|\[(\d+)(?::(\d+))?\])/g;
/** Past v255, gfx1250 encodes the low bits, and llvm-objdump gives the real register in a comment. */
const RENUMBERED = /\bv(?:\d+|\[[\d:]+\])(\.[lh])? ?\/\*(v\d+|v\[[\d:]+\])(?:\.[lh])?\*\//g;

/** The registers that an operand names, whatever is around them, as in `-|v1|` or `[v2, v7]`. */
export function registersIn(operand: string): Registers[] {
  const found: Registers[] = [];
  REGISTER.lastIndex = 0;
  for (let match = REGISTER.exec(operand); match; match = REGISTER.exec(operand)) {
    const first = match[2] ?? match[4];
    const whole = registers(match[1] as RegisterFile, Number(first), Number(match[5] ?? first));
    if (whole.end > whole.start) found.push(match[3] ? halfOf(whole, match[3] === 'l' ? 'low' : 'high') : whole);
  }
  return found;
}

function parseOperation(text: string): Operation {
  const nameEnd = text.search(/\s|$/);
  const operands: string[] = [];
  let [start, depth] = [nameEnd, 0];
  let space = -1;
  for (let at = nameEnd; at < text.length; at++) {
    const character = text[at];
    if (character === '[' || character === '(') depth++;
    else if (character === ']' || character === ')') depth--;
    else if (depth > 0) continue;
    else if (character === ',') {
      operands.push(text.slice(start, at).trim());
      start = at + 1;
      space = -1;
    } else if (character === ' ' || character === '\t') {
      if (at === start) start++;
      else if (space < 0) space = at;
    }
  }
  const end = space < 0 ? text.length : space;
  if (end > start) operands.push(text.slice(start, end));
  return { mnemonic: text.slice(0, nameEnd), operands, modifiers: text.slice(end).trim() };
}

/** `text` is one instruction, with no label before it and no line comment after it. */
export function parseInstruction(text: string): Operation[] {
  const plain = text.includes('/*') ? text.replace(RENUMBERED, '$2$1').replace(/\/\*.*?\*\//g, '') : text;
  return plain.split('::').map((part) => parseOperation(part.trim()));
}

/** The value of an operand that is a whole number. */
export function numberIn(operand: string | undefined): number | undefined {
  const [, sign, digits] = /^(?:lit(?:64)?\()?(-?)(0x[\da-f]+|\d+)\)?$/i.exec(operand ?? '') ?? [];
  return digits === undefined ? undefined : Number(BigInt.asIntN(32, BigInt(digits) * (sign ? -1n : 1n)));
}
