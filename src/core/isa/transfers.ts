import { type Code, indexAt, type Instruction } from './code';
import { findConstants } from './constants';
import { numberIn } from './syntax';

/** Where an instruction sends the wave. `to` is the index of an instruction. */
export type Transfer =
  | { readonly kind: 'jump' | 'branch'; readonly to: number }
  /** `address` is undefined for a call through a pointer. A tail call does not come back. */
  | { readonly kind: 'call' | 'tail-call'; readonly address: number | undefined }
  /** A return, or a jump to an address that is computed at run time. */
  | { readonly kind: 'unknown-jump' }
  | { readonly kind: 'end' };

export type Transfers = ReadonlyMap<number, Transfer>;

function jumpTo(code: Code, address: number | undefined): Transfer {
  if (address === undefined) return { kind: 'unknown-jump' };
  const to = indexAt(code, address);
  return to === undefined ? { kind: 'tail-call', address } : { kind: 'jump', to };
}

/** From the encoding, since the text has a label's name in its place where there is one. */
function nearTarget({ address, encoding }: Instruction): number {
  return address + 4 + 4 * ((parseInt(encoding, 16) << 16) >> 16);
}

function transferOf(code: Code, instruction: Instruction, index: number): Transfer | undefined {
  const { mnemonic, operands } = instruction.decoded;
  if (mnemonic === 's_branch') return jumpTo(code, nearTarget(instruction));
  if (mnemonic.startsWith('s_cbranch')) {
    const to = indexAt(code, nearTarget(instruction));
    return to === undefined ? undefined : { kind: 'branch', to };
  }
  if (mnemonic.startsWith('s_call')) return { kind: 'call', address: nearTarget(instruction) };
  if (mnemonic.startsWith('s_swap')) return { kind: 'call', address: undefined };
  if (mnemonic.startsWith('s_set')) {
    // A branch too long for 16 bits adds its distance to the program counter, and jumps there.
    const pointer = findConstants(code).used.get(index);
    return jumpTo(code, pointer?.isAddress ? pointer.value : undefined);
  }
  if (!mnemonic.startsWith('s_add')) return { kind: 'end' };
  const [distance, size] = [numberIn(operands[0]), instruction.encoding.split(' ').length * 4];
  return jumpTo(code, distance === undefined ? undefined : instruction.address + size + distance);
}

/** By the index of the instruction. A call through a register has no address yet. */
export function findTransfers(code: Code): Transfers {
  const transfers = new Map<number, Transfer>();
  code.forEach((instruction, index) => {
    const transfer = instruction.decoded.unit === 'branch' && transferOf(code, instruction, index);
    if (transfer) transfers.set(index, transfer);
  });
  return transfers;
}
