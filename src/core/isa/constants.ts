import type { Code, Instruction } from './code';
import { fileOf, numberOf, sizeOf } from './registers';
import { numberIn, registersIn } from './syntax';

/** The low 32 bits of what an SGPR holds. */
export interface Constant {
  readonly value: number;
  /** It comes from the program counter. */
  readonly isAddress: boolean;
  /** The index of the first instruction that it rests on. */
  readonly since: number;
}

type Evaluate = (a: number, b: number) => number;

const OPERATIONS: readonly (readonly [RegExp, Evaluate])[] = [
  [/^s_mov_b(32|64)$/, (a) => a],
  [/^s_movk_i32$/, (a) => (a << 16) >> 16],
  [/^s_abs_i32$/, (a) => Math.abs(a)],
  [/^s_add(_co|_nc)?_[iu](32|64)$/, (a, b) => a + b],
  [/^s_sub(_co|_nc)?_[iu](32|64)$/, (a, b) => a - b],
];

/** Follows constants through SGPRs, and through the lanes that they are spilled to, in the order of the code. */
export class Constants {
  private readonly inSgprs = new Map<number, Constant>();
  private readonly inLanes = new Map<string, Constant | undefined>();

  /** Calls `visit` before each instruction takes effect. */
  static follow(code: Code, visit: (instruction: Instruction, index: number, known: Constants) => void): void {
    const known = new Constants();
    code.forEach((instruction, index) => {
      visit(instruction, index, known);
      known.run(instruction, index);
    });
  }

  of(operand: string | undefined, index: number): Constant | undefined {
    const [range] = registersIn(operand ?? '');
    if (range) return fileOf(range) === 's' ? this.inSgprs.get(numberOf(range)) : undefined;
    const value = numberIn(operand);
    return value === undefined ? undefined : { value, isAddress: false, since: index };
  }

  private run(instruction: Instruction, index: number): void {
    const { mnemonic, operands, writes } = instruction.decoded;
    if (mnemonic === 'v_writelane_b32') this.inLanes.set(`${operands[0]} ${operands[2]}`, this.of(operands[1], index));
    for (const range of writes) {
      if (fileOf(range) !== 's') continue;
      const result = this.resultOf(instruction, index);
      for (let part = 0; part < sizeOf(range); part++) this.inSgprs.delete(numberOf(range) + part);
      if (result) this.inSgprs.set(numberOf(range), result);
    }
  }

  private resultOf({ address, decoded: { mnemonic, operands } }: Instruction, index: number): Constant | undefined {
    if (/^s_get_?pc_/.test(mnemonic)) return { value: address + 4, isAddress: true, since: index };
    if (mnemonic === 'v_readlane_b32') return this.inLanes.get(`${operands[1]} ${operands[2]}`);
    const evaluate = OPERATIONS.find(([pattern]) => pattern.test(mnemonic))?.[1];
    if (!evaluate) return undefined;
    const [a, b] = [this.of(operands[1], index), this.of(operands[2] ?? '0', index)];
    if (!a || !b) return undefined;
    const since = Math.min(a.since, b.since);
    return { value: evaluate(a.value, b.value) | 0, isAddress: a.isAddress || b.isAddress, since };
  }
}
