import type { Code } from './code';
import type { Decoded } from './roles';
import type { Transfers } from './transfers';

/** From the index of an instruction that switches lanes off to that of the one that brings them back. */
export type Skips = ReadonlyMap<number, number>;

type Step = 'narrow' | 'flip' | 'else' | 'else-start' | 'restore' | 'whole-wave' | 'set';

interface OpenRegion {
  /** Undefined where a branch shows the way around, or no lane is switched off. */
  from: number | undefined;
  /** The operand that holds the lanes to bring back. */
  saved: string | undefined;
  /** It may as well have been a restore, so it counts only if it closes in straight-line code. */
  readonly isGuess?: boolean;
}

const isExec = (operand: string | undefined): boolean => operand === 'exec' || operand === 'exec_lo';

export function execStepOf({ mnemonic, operands, unit }: Decoded): Step | undefined {
  if (unit !== 'salu') return unit === 'valu' && mnemonic.startsWith('v_cmpx') ? 'narrow' : undefined;
  if (mnemonic.includes('_saveexec_')) {
    if (operands[1] === '-1') return 'whole-wave';
    if (/^s_and(n2|_not1)_/.test(mnemonic)) return 'else';
    return mnemonic.startsWith('s_or_') ? 'else-start' : 'narrow';
  }
  if (!isExec(operands[0]) || mnemonic.startsWith('s_cmp')) return undefined;
  if (mnemonic.startsWith('s_and')) return 'narrow';
  if (mnemonic.startsWith('s_xor')) return 'flip';
  return mnemonic.startsWith('s_or') || operands[1] === '-1' ? 'restore' : 'set';
}

/** A short `if` has no `s_cbranch_execz`, yet the lanes that it leaves out keep their old values. */
export function findSkips(code: Code, transfers: Transfers): Skips {
  const skips = new Map<number, number>();
  let open: OpenRegion[] = [];
  let copyOfExec: string | undefined;

  const close = (at: number, operands: readonly string[]): void => {
    const match = open.findLastIndex(({ saved }) => saved !== undefined && operands.includes(saved));
    for (const { from } of open.splice(Math.max(0, match))) if (from !== undefined) skips.set(from, at);
  };

  code.forEach(({ decoded }, index) => {
    const { mnemonic, operands, unit } = decoded;
    const step = execStepOf(decoded);
    if (step === undefined && unit !== 'salu' && unit !== 'branch') return;
    const last = open.at(-1);
    const transfer = unit === 'branch' ? transfers.get(index) : undefined;
    if (transfer && transfer.kind !== 'call') {
      if (last && mnemonic.startsWith('s_cbranch_exec')) last.from = undefined;
      open = transfer.kind === 'branch' && transfer.to > index ? open.filter(({ isGuess }) => !isGuess) : [];
      return;
    }
    const saved = mnemonic.includes('_saveexec_') ? operands[0] : undefined;
    if (step === undefined) {
      if (!isExec(operands[1])) return;
      if (mnemonic.startsWith('s_mov')) copyOfExec = operands[0];
      // An `if` with an `else` goes on to keep only the lanes that it left out.
      else if (last && mnemonic.startsWith('s_xor') && last.saved === operands[2]) last.saved = operands[0];
      return;
    }
    if (step === 'else' || step === 'else-start' || step === 'restore' || step === 'set')
      close(index, operands.slice(1));
    if (step === 'narrow' || step === 'else') open.push({ from: index, saved: saved ?? copyOfExec });
    else if (step === 'flip') open.push({ from: index, saved: operands[2] });
    else if (step === 'whole-wave') open.push({ from: undefined, saved });
    else if (step === 'set' && !last) open.push({ from: index, saved: copyOfExec, isGuess: true });
    copyOfExec = undefined;
  });
  return skips;
}
