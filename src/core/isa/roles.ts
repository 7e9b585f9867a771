import { memoize } from '../../base/memoize';
import type { Destination, MnemonicRow, Unit } from '../knowledge/schemas/instruction';
import { DESTINATIONS, UNITS } from '../knowledge/tables/instruction-roles';
import { fileOf, halfOf, type Registers, sizeOf } from './registers';
import { type Operation, parseInstruction, registersIn } from './syntax';

/** The numbered registers that an instruction names. One that keeps part of its old value is in both lists. */
export interface Effects {
  readonly reads: readonly Registers[];
  readonly writes: readonly Registers[];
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

function selectorBit(modifiers: string, name: string, source: number): string | undefined {
  const at = modifiers.indexOf(`${name}:[`);
  return at < 0 ? undefined : modifiers[at + name.length + 2 + source * 2];
}

/** A packed operation names a pair even where it takes both its inputs from one of the two. */
function partRead({ mnemonic, modifiers }: Operation, source: number, range: Registers): Registers {
  if (sizeOf(range) !== 2 || fileOf(range) !== 'v' || !/^v_pk_\w+_[fb]32/.test(mnemonic)) return range;
  const low = selectorBit(modifiers, 'op_sel', source) ?? '0';
  const high = mnemonic === 'v_pk_mov_b32' ? low : (selectorBit(modifiers, 'op_sel_hi', source) ?? '1');
  if (low !== high) return range;
  return low === '0' ? { start: range.start, end: range.start + 2 } : { start: range.start + 2, end: range.end };
}

/** `text` is one instruction, as `parseInstruction` takes it. */
export function decode(text: string, hasSramEcc = false): Decoded {
  const operations = parseInstruction(text);
  const { mnemonic = '', operands = [], modifiers = '' } = operations[0] ?? {};
  const reads: Registers[] = [];
  const writes: Registers[] = [];
  // A branch's operand is a label, which may look like a register.
  for (const operation of /^s_c?branch/.test(mnemonic) ? [] : operations) {
    operandRoles(operation, hasSramEcc).forEach(({ operand, isRead, isWritten, writtenHalf }, index) => {
      for (const range of registersIn(operand)) {
        if (isRead) reads.push(partRead(operation, index - 1, range));
        if (isWritten) writes.push(writtenHalf && range.end - range.start === 2 ? halfOf(range, writtenHalf) : range);
      }
    });
  }
  return { mnemonic, operands, modifiers, unit: unitOf(mnemonic), reads, writes };
}
