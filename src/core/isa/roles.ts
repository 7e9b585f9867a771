import { memoize } from '../../base/memoize';
import type { Destination, MnemonicRow, Unit } from '../knowledge/schemas/instruction';
import { DESTINATIONS, UNITS } from '../knowledge/tables/instruction-roles';
import { hasInputs, type Input, inputsOf } from './inputs';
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

function writtenCount(destination: Destination, { operands }: Operation): number {
  if (destination === 'swapped' || (destination === 'with-carry' && operands.length > 3)) return 2;
  return destination === 'none' ? 0 : 1;
}

const keepsValue = (destination: Destination): boolean => destination === 'tied' || destination === 'swapped';

/** With SRAM ECC, a d16 load overwrites the whole register. */
function halfWritten(
  destination: Destination,
  { mnemonic }: Operation,
  hasSramEcc: boolean,
): 'low' | 'high' | undefined {
  if (destination !== 'low-half' && destination !== 'high-half') return undefined;
  return hasSramEcc && mnemonic.includes('_d16') ? undefined : destination === 'low-half' ? 'low' : 'high';
}

export function operandRoles(operation: Operation, hasSramEcc = false): OperandRole[] {
  const destination = destinationOf(operation);
  const written = writtenCount(destination, operation);
  return operation.operands.map((operand, index) => ({
    operand,
    isRead: keepsValue(destination) || index >= written,
    isWritten: index < written,
    writtenHalf: index === 0 ? halfWritten(destination, operation, hasSramEcc) : undefined,
  }));
}

/** `text` is one instruction, as `parseInstruction` takes it. `rangesIn` is `registersIn` with the caller's cache. */
export function decode(text: string, hasSramEcc = false, rangesIn = registersIn): Decoded {
  const operations = parseInstruction(text);
  const { mnemonic, operands, modifiers } = operations[0] as Operation;
  const unit = unitOf(mnemonic);
  const reads: Registers[] = [];
  const writes: Registers[] = [];
  let inputs: Input[] | undefined;
  // A branch's operand is a label, which may look like a register.
  for (const operation of unit === 'branch' && mnemonic.includes('branch') ? [] : operations) {
    const destination = destinationOf(operation);
    const written = writtenCount(destination, operation);
    const half = halfWritten(destination, operation, hasSramEcc);
    const result = hasInputs(operation.mnemonic) ? rangesIn(operation.operands[0] ?? '')[0] : undefined;
    for (let index = 0; index < operation.operands.length; index++) {
      for (const range of rangesIn(operation.operands[index] ?? '')) {
        if (index < written) writes.push(half && range.end - range.start === 2 ? halfOf(range, half) : range);
        if (index < written && !keepsValue(destination)) continue;
        const parts = result && index > 0 && inputsOf(operation, index - 1, range, result);
        if (parts) (inputs ??= []).push(...parts);
        else reads.push(range);
      }
    }
  }
  // An array that was pushed to keeps room for 17, which a long kernel pays for in garbage collection.
  return { mnemonic, operands, modifiers, unit, reads: reads.slice(), writes: writes.slice(), inputs: inputs?.slice() };
}
