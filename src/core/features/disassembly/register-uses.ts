import { hasSramEcc } from '../../isa/object-code';
import { halfOf, type Registers, VECTOR_REGISTERS } from '../../isa/registers';
import { parseInstruction, registersIn, RENUMBERED } from '../../isa/syntax';
import { isaVersion } from '../../knowledge/processors';
import { processorOf } from '../../targets/target-id';
import { implicitRegisters, rolesOf } from '../assembly/accesses';
import { withRealRegisters } from '../assembly/statement';
import type { RegisterUse } from './model';

const NAMED =
  /\b(?:[vas](?:\d+(?:\.[lh])?\b|\[\d+(?::\d+)?\])|(vcc|exec|flat_scratch|m0|ttmp|(?:src_)?scc)(?:_(lo|hi)|(\d+)|\[(\d+):(\d+)\])?(?!\w))/g;
/** They are numbered after the SGPRs, in this order. */
const SPECIAL = ['vcc', 'exec', 'flat_scratch', 'm0', 'scc', 'ttmp'];

function special(name: string, first = 0, last = 1): Registers {
  const base = VECTOR_REGISTERS.end + SPECIAL.indexOf(name.replace('src_', '')) * 4;
  return { start: base + first * 2, end: base + last * 2 + 2 };
}

function registersOf([text, name, half, number, first, last]: RegExpMatchArray): Registers | undefined {
  if (name === undefined) return registersIn(text)[0];
  const only = half ? Number(half === 'hi') : number;
  return special(name, Number(only ?? first ?? 0), Number(only ?? last ?? 1));
}

/** `text` is one instruction as llvm-objdump prints it. Nearly all read `exec`, so that is left out where it is implied. */
export function registerUses(text: string, target: string): RegisterUse[] {
  const isRenumbered = text.includes('/*');
  const plain = isRenumbered ? withRealRegisters(text) : text;
  const lengths = isRenumbered && new Map(Array.from(text.matchAll(RENUMBERED), (at) => [at.index, at[0].length]));
  const uses: RegisterUse[] = [];
  // The operands name their registers in this order.
  const columns = Array.from(plain.matchAll(NAMED), ({ index }) => index);
  let at = 0;
  for (const operation of parseInstruction(text)) {
    const nameStart = plain.indexOf(operation.mnemonic, at);
    at = nameStart + operation.mnemonic.length;
    const { reads, writes } = implicitRegisters(operation, isaVersion(processorOf(target))?.major);
    for (const name of new Set([...reads.filter((each) => each !== 'exec'), ...writes])) {
      const { start, end } = special(name);
      uses.push([nameStart, at, start, end, !writes.includes(name) ? 'r' : reads.includes(name) ? 'rw' : 'w', true]);
    }
    for (const { operand, isRead, isWritten, writtenHalf } of rolesOf(operation, hasSramEcc(target))) {
      for (const match of operand.matchAll(NAMED)) {
        const [whole, column] = [registersOf(match), columns.shift()];
        if (!whole || column === undefined) continue;
        const { start, end } = writtenHalf && whole.end - whole.start === 2 ? halfOf(whole, writtenHalf) : whole;
        const length = (lengths && lengths.get(column)) || match[0].length;
        uses.push([column, column + length, start, end, !isWritten ? 'r' : isRead ? 'rw' : 'w']);
      }
    }
  }
  return uses;
}
