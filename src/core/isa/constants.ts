import { memoize, perObject } from '../../base/memoize';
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

const operationOf = memoize((mnemonic: string) => OPERATIONS.find(([pattern]) => pattern.test(mnemonic))?.[1]);

/** By the index of an instruction. */
export interface Constants {
  /** What it writes to an SGPR. */
  readonly written: ReadonlyMap<number, Constant>;
  /** For a jump or a memory access, what the last SGPR that it reads holds. */
  readonly used: ReadonlyMap<number, Constant>;
}

/** Follows constants through SGPRs, and through the lanes that they are spilled to, in the order of the code. */
export const findConstants = perObject((code: Code): Constants => {
  const [written, used, inSgprs] = [
    new Map<number, Constant>(),
    new Map<number, Constant>(),
    new Map<number, Constant>(),
  ];
  const inLanes = new Map<string, Constant | undefined>();

  const valueOf = (operand: string | undefined, index: number): Constant | undefined => {
    const [range] = registersIn(operand ?? '');
    if (range) return fileOf(range) === 's' ? inSgprs.get(numberOf(range)) : undefined;
    const value = numberIn(operand);
    return value === undefined ? undefined : { value, isAddress: false, since: index };
  };
  const resultOf = ({ address, decoded: { mnemonic, operands } }: Instruction, index: number): Constant | undefined => {
    if (/^s_get_?pc_/.test(mnemonic)) return { value: address + 4, isAddress: true, since: index };
    if (mnemonic === 'v_readlane_b32') return inLanes.get(`${operands[1]} ${operands[2]}`);
    const evaluate = operationOf(mnemonic);
    const [a, b] = evaluate ? [valueOf(operands[1], index), valueOf(operands[2] ?? '0', index)] : [];
    if (!evaluate || !a || !b) return undefined;
    const since = Math.min(a.since, b.since);
    return { value: evaluate(a.value, b.value) | 0, isAddress: a.isAddress || b.isAddress, since };
  };

  code.forEach((instruction, index) => {
    const { mnemonic, operands, unit, reads, writes } = instruction.decoded;
    const base = unit === 'branch' || unit === 'scratch' || unit === 'vmem' ? reads.at(-1) : undefined;
    const held = base && fileOf(base) === 's' ? inSgprs.get(numberOf(base)) : undefined;
    if (held) used.set(index, held);
    if (mnemonic === 'v_writelane_b32') inLanes.set(`${operands[0]} ${operands[2]}`, valueOf(operands[1], index));
    for (const range of writes) {
      if (fileOf(range) !== 's') continue;
      const result = resultOf(instruction, index);
      for (let part = 0; part < sizeOf(range); part++) inSgprs.delete(numberOf(range) + part);
      if (!result) continue;
      inSgprs.set(numberOf(range), result);
      written.set(index, result);
    }
  });
  return { written, used };
});
