import { memoize } from '../../base/memoize';
import { countOf, hex } from '../../base/prose';
import type { Calls } from './calls';
import type { Code } from './code';
import type { Flow } from './flow';
import type { Spills } from './spills';

const UNDECODED = /^[.<]/;
const INDEXED = /^(v_movrel|v_swaprel|s_set_gpr_idx_on)/;

const isOdd = memoize((mnemonic: string) => UNDECODED.test(mnemonic) || INDEXED.test(mnemonic));

function counted(found: Code, noun: string, consequence: string): string | undefined {
  const [first] = found;
  if (!first) return undefined;
  return `It has ${countOf(found.length, noun)} (${found.length > 1 ? 'the first ' : ''}at ${hex(first.address)}) ${consequence}.`;
}

/** What the analysis could not follow. */
export function findDoubts({ code, transfers }: Flow, spills: Spills, calls: Calls): string[] {
  const at = (indexes: readonly number[]): Code => indexes.flatMap((index) => code[index] ?? []);
  const all = [...transfers];
  const unknownCalls = all.filter(([, transfer]) => 'address' in transfer && !calls.nameAt(transfer.address));
  const odd = code.filter(({ decoded }) => isOdd(decoded.mnemonic));
  return [
    counted(
      odd.filter(({ text }) => UNDECODED.test(text)),
      'word',
      'that this llvm-objdump cannot decode, so the registers used there are not counted',
    ),
    counted(
      odd.filter(({ text }) => INDEXED.test(text)),
      'instruction',
      'with a register chosen at run time, so more may be live than is shown',
    ),
    counted(
      at(all.filter(([, { kind }]) => kind === 'unknown-jump').map(([index]) => index)),
      'jump',
      'to an address computed at run time, so more may be live than is shown',
    ),
    counted(
      at(unknownCalls.map(([index]) => index)),
      'call',
      'to code that was not found, whose arguments are guessed',
    ),
    spills.isInferred && 'It has both spills and private variables, which are told apart by their place in the frame.',
  ].filter((doubt) => typeof doubt === 'string');
}
