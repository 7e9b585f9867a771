import { append } from '../../base/lists';
import type { Block } from './blocks';
import { BlockRegisters } from './block-registers';
import type { Flow } from './flow';
import { lanePaths, type Passage, wavePaths } from './lane-paths';
import { CountedSet, RegisterSet } from './register-set';
import { type RegisterFile, type Registers, SCALAR_REGISTERS, VECTOR_REGISTERS } from './registers';
import type { Effects } from './roles';

export interface Liveness {
  /** For each file, the registers that are live before each instruction. */
  readonly counts: Readonly<Record<RegisterFile, Uint16Array>>;
  /** What the code reads before it writes it. */
  readonly atEntry: RegisterSet;
}

type RegistersOf = (block: Block) => BlockRegisters;

/** Repeats until no step names more to do. Going in the right order, that takes a pass for each level of loops. */
function settle<T>(items: readonly T[], step: (item: T) => readonly T[]): void {
  const waiting = new Set(items);
  while (waiting.size > 0) {
    for (const item of items) if (waiting.delete(item)) for (const next of step(item)) waiting.add(next);
  }
}

function findDefined({ entries, hiddenEntries, order }: Flow, given: RegisterSet, registersOf: RegistersOf): void {
  const anything = RegisterSet.of(VECTOR_REGISTERS, SCALAR_REGISTERS);
  for (const block of entries) registersOf(block).defined.addAll(given);
  for (const block of hiddenEntries) registersOf(block).defined.addAll(anything);
  const after = new RegisterSet();
  settle(order, (block) => {
    const { written, defined } = registersOf(block);
    after.clear();
    after.addAll(defined);
    after.addAll(written);
    return block.successors.filter((next) => registersOf(next).defined.addAll(after));
  });
}

function solve(passages: readonly Passage[], file: Registers, registersOf: RegistersOf): void {
  const wanted = RegisterSet.of(file);
  const liveIn = new Map(passages.map((passage) => [passage, new RegisterSet()]));
  const before = new Map<Passage, Passage[]>();
  const live = new RegisterSet();
  for (const passage of passages) for (const next of passage.next) append(before, next, passage);
  settle(passages.toReversed(), (passage) => {
    live.clear();
    for (const next of passage.next) live.addAll(liveIn.get(next) ?? live);
    registersOf(passage.block).passBack(live);
    return liveIn.get(passage)?.addAll(live, wanted) ? (before.get(passage) ?? []) : [];
  });
}

/** `effects` has an entry for each instruction; `given` are the registers that hold something at the start. */
export function findLiveness(flow: Flow, effects: readonly Effects[], given: RegisterSet): Liveness {
  const { code, blocks, entries, order } = flow;
  const all = blocks.map(({ start, end }) => new BlockRegisters(effects.slice(start, end)));
  const registersOf: RegistersOf = ({ index }) => all[index] as BlockRegisters;
  findDefined(flow, given, registersOf);
  solve(wavePaths(order), SCALAR_REGISTERS, registersOf);
  solve(lanePaths(code, order), VECTOR_REGISTERS, registersOf);

  const counts = { v: new Uint16Array(code.length), a: new Uint16Array(code.length), s: new Uint16Array(code.length) };
  const atEntry = new RegisterSet();
  const live = new CountedSet();
  for (const block of order) {
    registersOf(block).count(live, counts, block.start);
    if (entries.includes(block)) atEntry.addAll(live);
  }
  return { counts, atEntry };
}
