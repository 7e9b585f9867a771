/** What one x86-64 instruction does, as far as following a few of them needs. */
export interface Instruction {
  readonly size: number;
  /** `if-zero` and `if-not-zero` are je and jne; `end` is any other way out. */
  readonly flow: 'next' | 'call' | 'jump' | 'if-zero' | 'if-not-zero' | 'end';
  /** Where a jump leads, or the address that a RIP-relative `lea` forms. */
  readonly address?: number;
  /** The constant that a `mov` loads. */
  readonly constant?: number;
}

export const LONGEST_INSTRUCTION = 15;

/** Decodes the moves, tests and jumps that compilers put around a call. Undefined for any other instruction. */
export function decodeInstruction(bytes: Buffer, address: number): Instruction | undefined {
  const code = Buffer.concat([bytes], 2 * LONGEST_INSTRUCTION);
  let at = 0;
  // Padding, segments, and the prefix that a linker leaves on a call that it has made direct.
  while (at < LONGEST_INSTRUCTION && [0x66, 0x67, 0x2e, 0x64, 0xf3].includes(code.readUInt8(at))) at++;
  const isShort = code.subarray(0, at).includes(0x66);
  const rex = code.readUInt8(at) >> 4 === 4 ? code.readUInt8(at++) : 0;
  const first = code.readUInt8(at++);
  const opcode = first === 0x0f ? 0x100 + code.readUInt8(at++) : first;
  const within = (low: number, high: number): boolean => opcode >= low && opcode <= high;
  const jump = (flow: Instruction['flow'], width: number): Instruction => ({
    size: at + width,
    flow,
    address: address + at + width + code.readIntLE(at, width),
  });
  const operand = at + operandSize(code, at);

  if (opcode === 0xe8) return jump('call', 4);
  if (opcode === 0xe9 || opcode === 0xeb) return jump('jump', opcode === 0xe9 ? 4 : 1);
  if (within(0x70, 0x7f) || within(0x180, 0x18f)) {
    const condition = opcode & 15;
    return jump(condition === 4 ? 'if-zero' : condition === 5 ? 'if-not-zero' : 'end', first === 0x0f ? 4 : 1);
  }
  if (opcode === 0xc3) return { size: at, flow: 'end' };
  if (opcode === 0xff) return { size: operand, flow: ((code.readUInt8(at) >> 3) & 7) === 2 ? 'call' : 'end' };
  if (opcode === 0x8d && (code.readUInt8(at) & 0xc7) === 5)
    return { size: operand, flow: 'next', address: address + operand + code.readInt32LE(at + 1) };
  if (within(0xb8, 0xbf) && !isShort) {
    const constant = rex & 8 ? Number(code.readBigUInt64LE(at)) : code.readUInt32LE(at);
    return { size: at + (rex & 8 ? 8 : 4), flow: 'next', constant };
  }
  if (opcode === 0xc7 && !isShort) return { size: operand + 4, flow: 'next', constant: code.readUInt32LE(operand) };
  if (within(0x50, 0x5f) || opcode === 0x90 || opcode === 0xc9) return { size: at, flow: 'next' };
  if (opcode === 0x6a) return { size: at + 1, flow: 'next' };
  if (opcode === 0x83) return { size: operand + 1, flow: 'next' };
  const isArithmetic = opcode < 0x40 && (opcode & 7) < 4;
  const isMove = within(0x84, 0x8b) || opcode === 0x8d || within(0x140, 0x14f);
  return isArithmetic || isMove || within(0x11e, 0x11f) ? { size: operand, flow: 'next' } : undefined;
}

/** Of the ModRM byte at an offset, with its SIB byte and displacement. */
function operandSize(code: Buffer, at: number): number {
  const [mode, base] = [code.readUInt8(at) >> 6, code.readUInt8(at) & 7];
  if (mode === 3) return 1;
  const hasIndex = base === 4;
  const isAbsolute = mode === 0 && (hasIndex ? code.readUInt8(at + 1) & 7 : base) === 5;
  return 1 + Number(hasIndex) + (mode === 1 ? 1 : mode === 2 || isAbsolute ? 4 : 0);
}
