import type { Code } from './code';
import { findFlow, type Flow } from './flow';
import { findLiveness } from './liveness';
import { RegisterSet } from './register-set';
import { registers, SCALAR_REGISTERS, VECTOR_REGISTERS } from './registers';
import type { Effects } from './roles';

export interface Routine {
  readonly name: string;
  readonly code: Code;
}

/** Gives the function that starts at an address. */
export type Routines = (address: number) => Routine | undefined;

// The calling convention, from llvm/lib/Target/AMDGPU/AMDGPUCallingConv.td.
const VECTOR_ARGUMENTS = registers('v', 0, 31);
const ARGUMENTS = [VECTOR_ARGUMENTS, registers('s', 0, 32)];
/** From v48 on, runs of eight alternate with those that a function must preserve. */
const NOT_PRESERVED = [
  registers('v', 0, 39),
  ...Array.from({ length: 13 }, (_, run) => registers('v', 48 + run * 16, 55 + run * 16)),
  registers('a', 0, 31),
  registers('s', 0, 29),
];

/** What a call reads and overwrites, which its text does not show. */
export class Calls {
  private readonly known = new Map<number, Effects | undefined>();

  constructor(private readonly routineAt: Routines) {}

  nameAt(address: number | undefined): string | undefined {
    return address === undefined ? undefined : this.routineAt(address)?.name;
  }

  /** One entry for each instruction. */
  effectsIn({ code, transfers, blocks }: Flow): Effects[] {
    const effects: Effects[] = code.map(({ decoded }) => decoded);
    const isCalling = [...transfers.values()].some((transfer) => 'address' in transfer);
    for (const { start, end } of isCalling ? blocks : []) {
      let since = start;
      for (let index = start; index < end; index++) {
        const transfer = code[index]?.decoded.unit === 'branch' ? transfers.get(index) : undefined;
        if (!transfer || !('address' in transfer)) continue;
        const callee = this.effectsAt(transfer.address) ?? guessedEffects(effects.slice(since, index));
        const { reads = [], writes = [] } = effects[index] ?? {};
        effects[index] = { reads: [...reads, ...callee.reads], writes: [...writes, ...callee.writes] };
        since = index + 1;
      }
    }
    return effects;
  }

  private effectsAt(address: number | undefined): Effects | undefined {
    if (address === undefined) return undefined;
    if (this.known.has(address)) return this.known.get(address);
    this.known.set(address, undefined); // A function that calls itself gets the guess.
    const code = this.routineAt(address)?.code;
    if (!code) return undefined;
    const flow = findFlow(code, [address]);
    const effects = this.effectsIn(flow);
    const written = writtenBy(effects);
    for (const [index, { kind }] of flow.transfers) {
      // Whatever it has written there may be its result.
      if (kind === 'unknown-jump') effects[index] = { reads: written.ranges(VECTOR_ARGUMENTS), writes: [] };
    }
    const { atEntry } = findLiveness(flow, effects, RegisterSet.of(VECTOR_REGISTERS, SCALAR_REGISTERS));
    const summary = {
      reads: ARGUMENTS.flatMap((range) => atEntry.ranges(range)),
      writes: NOT_PRESERVED.flatMap((range) => written.ranges(range)),
    };
    this.known.set(address, summary);
    return summary;
  }
}

function writtenBy(effects: readonly Effects[]): RegisterSet {
  const written = new RegisterSet();
  for (const { writes } of effects) for (const range of writes) written.add(range);
  return written;
}

/** The arguments are taken to be the argument registers that were written on the way to the call. */
function guessedEffects(leadingUp: readonly Effects[]): Effects {
  return { reads: writtenBy(leadingUp).ranges(VECTOR_ARGUMENTS), writes: NOT_PRESERVED };
}
