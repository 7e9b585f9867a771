import { memoize } from '../../base/memoize';
import { fileOf, type Registers, sizeOf } from './registers';
import type { Operation } from './syntax';

/** A read that matters only if a part of the result does. Where it does not, the compiler names any register. */
export interface Input {
  readonly read: Registers;
  readonly result: Registers;
}

const WIDE_MULTIPLY_ADD = /^v_mad_(co_)?[iu]64_[iu]32/;
const ON_PAIRS = /^v_pk_\w+_[fb]32/;

export const hasInputs = memoize((mnemonic: string) =>
  [WIDE_MULTIPLY_ADD, ON_PAIRS].some((kind) => kind.test(mnemonic)),
);

function registerOf({ start }: Registers, number: number): Registers {
  return { start: start + number * 2, end: start + number * 2 + 2 };
}

function selected({ modifiers }: Operation, name: string, source: number): number | undefined {
  const at = modifiers.indexOf(`${name}:[`);
  return at < 0 ? undefined : Number(modifiers[at + name.length + 2 + source * 2] === '1');
}

/** For an operation that `hasInputs`, what each register of a source goes into. Undefined unless that is a pair. */
export function inputsOf(
  operation: Operation,
  source: number,
  read: Registers,
  result: Registers,
): Input[] | undefined {
  const { mnemonic } = operation;
  if (fileOf(read) === 's' || sizeOf(read) !== 2 || sizeOf(result) !== 2) return undefined;
  const [low, high] = [registerOf(result, 0), registerOf(result, 1)];
  const input = (number: number, into: Registers): Input => ({ read: registerOf(read, number), result: into });
  if (WIDE_MULTIPLY_ADD.test(mnemonic)) return [input(0, result), input(1, high)];
  const forLow = selected(operation, 'op_sel', source) ?? 0;
  if (mnemonic === 'v_pk_mov_b32') return [input(forLow, source === 0 ? low : high)];
  return [input(forLow, low), input(selected(operation, 'op_sel_hi', source) ?? 1, high)];
}
