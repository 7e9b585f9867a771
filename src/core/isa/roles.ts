import { memoize } from '../../base/memoize';
import type { Destination, MnemonicRow, Unit } from '../knowledge/schemas/instruction';
import { DESTINATIONS, UNITS } from '../knowledge/tables/instruction-roles';
import { type Input, inputsOf } from './inputs';
import { halfOf, type Registers } from './registers';
import { type Operation, parseInstruction, registersIn } from './syntax';

/** The numbered registers that an instruction names. One that keeps part of its old value is in both lists. */
export interface Effects {
  readonly reads: readonly Registers[];
  readonly writes: readonly Registers[];
  /** These are not among the `reads`. */
  readonly inputs?: readonly Input[];
}

/** The mnemonic and operands are those of its first operation. */
export interface Decoded extends Operation, Effects {
  readonly unit: Unit;
}

export interface OperandRole {
  readonly operand: string;
  readonly isRead: boolean;
  readonly isWritten: boolean;
  /** The other half keeps its value. */
  readonly writtenHalf?: 'low' | 'high';
}

const RETURNS = /\b(glc|sc0|TH_ATOMIC_\w*RETURN)\b/;
/** These patterns give every lane a source, so the old value is not needed. */
const FULL_PERMUTATION =
  /\b(bound_ctrl|quad_perm|dpp8|row_(half_)?mirror|(row|wave)_ro[lr]|row_(share|xmask|newbcast))/;

function lookUp<T>(rows: readonly MnemonicRow<T>[], otherwise: T): (mnemonic: string) => T {
  return memoize((mnemonic: string) => rows.find(([pattern]) => pattern.test(mnemonic))?.[1] ?? otherwise);
}

export const unitOf = lookUp(UNITS, 'other');
const usualDestination = lookUp(DESTINATIONS, 'first');

function destinationOf({ mnemonic, operands, modifiers }: Operation): Destination {
  const usual = usualDestination(mnemonic);
  if (usual === 'optional-mask') return operands.length > 2 ? 'first' : 'none';
  if (usual === 'if-returning') return RETURNS.test(modifiers) ? 'first' : 'none';
  if (usual === 'tied-if-returning') return RETURNS.test(modifiers) ? 'tied' : 'none';
  if (usual === 'selected-half') return /op_sel:\[[\d,]*1\]/.test(modifiers) ? 'high-half' : 'low-half';
  if (modifiers === '' || usual === 'none') return usual;
  if (/\blds\b/.test(modifiers)) return 'none';
  const preserved = modifiers.includes('UNUSED_PRESERVE') ? /dst_sel:(\w+)/.exec(modifiers)?.[1] : undefined;
  if (preserved?.startsWith('WORD')) return preserved === 'WORD_0' ? 'low-half' : 'high-half';
  if (preserved?.startsWith('BYTE')) return 'tied';
  if (!mnemonic.endsWith('_dpp') || mnemonic.startsWith('v_cmp')) return usual;
  return /_mask:(?!0xf\b)/.test(modifiers) || !FULL_PERMUTATION.test(modifiers) ? 'tied' : usual;
}

/** `hasSramEcc`: with it, a d16 load overwrites the whole register. */
export function operandRoles(operation: Operation, hasSramEcc = false): OperandRole[] {
  const { mnemonic, operands } = operation;
  const destination = destinationOf(operation);
  const keeps = destination === 'tied' || destination === 'swapped';
  const hasTwo = destination === 'swapped' || (destination === 'with-carry' && operands.length > 3);
  const written = destination === 'none' ? 0 : hasTwo ? 2 : 1;
  const half = destination === 'low-half' ? 'low' : destination === 'high-half' ? 'high' : undefined;
  const writtenHalf = hasSramEcc && mnemonic.includes('_d16') ? undefined : half;
  return operands.map((operand, index) => ({
    operand,
    isRead: keeps || index >= written,
    isWritten: index < written,
    writtenHalf: index === 0 ? writtenHalf : undefined,
  }));
}

/** `text` is one instruction, as `parseInstruction` takes it. */
export function decode(text: string, hasSramEcc = false): Decoded {
  const operations = parseInstruction(text);
  const { mnemonic = '', operands = [], modifiers = '' } = operations[0] ?? {};
  const reads: Registers[] = [];
  const writes: Registers[] = [];
  let inputs: Input[] | undefined;
  // A branch's operand is a label, which may look like a register.
  for (const operation of /^s_c?branch/.test(mnemonic) ? [] : operations) {
    const destination = writes.length;
    operandRoles(operation, hasSramEcc).forEach(({ operand, isRead, isWritten, writtenHalf }, index) => {
      for (const range of registersIn(operand)) {
        const parts = isRead && index > 0 && inputsOf(operation, index - 1, range, writes[destination]);
        if (parts) (inputs ??= []).push(...parts);
        else if (isRead) reads.push(range);
        if (isWritten) writes.push(writtenHalf && range.end - range.start === 2 ? halfOf(range, writtenHalf) : range);
      }
    });
  }
  return { mnemonic, operands, modifiers, unit: unitOf(mnemonic), reads, writes, inputs };
}
