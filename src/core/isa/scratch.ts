import type { Code } from './code';
import { findConstants } from './constants';
import type { Flow } from './flow';
import { fileOf, numberOf, overlaps, registers, type Registers, sizeOf } from './registers';
import type { Decoded } from './roles';
import { numberIn, registersIn } from './syntax';

/** A load or store in a lane's private memory. */
export interface ScratchAccess {
  readonly index: number;
  readonly isStore: boolean;
  /** In bytes from the start of the frame; undefined where it is computed at run time. */
  readonly offset: number | undefined;
  readonly dwords: number;
  /** A spill moves whole registers, is never volatile, and is no argument of a call. */
  readonly maySpill: boolean;
}

const ACCESS = /^(scratch|buffer)_(load|store)_/;
const WHOLE_REGISTERS = /_(dword(x\d)?|b(32|64|96|128)|block)$/;
const VOLATILE = /\b(glc|dlc|sc0|sc1|SCOPE_SYS)\b/;
const STACK_POINTER = 's32';

/**
 * Before gfx942 and gfx11, scratch memory is a buffer, whose resource arrives in s[0:3] and is either kept there or
 * moved once. Its last two registers never change, while any other resource has to be put together.
 */
function scratchResource(code: Code): string | undefined {
  const writersOf = (wanted: Registers): Code =>
    code.filter(({ decoded }) => decoded.writes.some((range) => overlaps(range, wanted)));
  const [overwrite] = writersOf(registers('s', 2, 3));
  const copy = code.find(({ text }) => /^s_mov_b64 s\[\S+, s\[2:3\]$/.test(text));
  const [upper] = copy && copy.address < (overwrite?.address ?? Infinity) ? copy.decoded.writes : [];
  if (upper && writersOf(upper).length === 1) return `s[${numberOf(upper) - 2}:${numberOf(upper) + 1}]`;
  return overwrite ? undefined : 's[0:3]';
}

/** The operands that hold the data, a lane's address and the wave's. */
function operandsOf({ mnemonic, operands }: Decoded): (string | undefined)[] {
  const [first, second, third, fourth] = operands;
  if (mnemonic.startsWith('buffer')) return [first, second, fourth];
  return mnemonic.startsWith('scratch_store') ? [second, first, third] : [first, second, third];
}

export function findScratchAccesses({ code, blocks, hasCalls }: Flow, wavefrontSize: number): ScratchAccess[] {
  const resource = code.some(({ decoded }) => decoded.unit === 'scratch') ? undefined : scratchResource(code);
  const accesses: ScratchAccess[] = [];
  let block = 0;
  code.forEach(({ decoded }, index) => {
    if (index === blocks[block]?.end) block++;
    if (decoded.unit !== 'scratch' && decoded.unit !== 'vmem') return;
    const [, kind, direction] = ACCESS.exec(decoded.mnemonic) ?? [];
    if (!kind || (kind === 'buffer' && decoded.operands[2] !== resource)) return;
    const [data = '', laneAddress, waveAddress] = operandsOf(decoded);
    // Past the range of its offset field, a spill gets its address from an SGPR that was set just before.
    const stated = waveAddress === 'off' || waveAddress === 'null' ? 0 : numberIn(waveAddress);
    const base = stated === undefined ? findConstants(code).used.get(index) : { value: stated, since: index };
    const isFixed = laneAddress === 'off' && base !== undefined && base.since >= (blocks[block]?.start ?? 0);
    const isArgument = hasCalls && waveAddress === STACK_POINTER;
    const field = numberIn(/offset:(\S+)/.exec(decoded.modifiers)?.[1]) ?? 0;
    const [range] = registersIn(data);
    accesses.push({
      index,
      isStore: direction === 'store',
      offset: isFixed ? base.value / (kind === 'buffer' ? wavefrontSize : 1) + field : isArgument ? -1 : undefined,
      dwords: range && fileOf(range) !== 's' ? sizeOf(range) : 1,
      maySpill: WHOLE_REGISTERS.test(decoded.mnemonic) && !VOLATILE.test(decoded.modifiers) && !isArgument,
    });
  });
  return accesses;
}
