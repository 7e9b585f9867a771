import { append } from '../../base/lists';
import type { Block } from './blocks';
import type { Flow } from './flow';
import { lanePaths, type Passage, wavePaths } from './lane-paths';
import {
  fileOf,
  type RegisterFile,
  type Registers,
  RegisterSet,
  SCALAR_REGISTERS,
  VECTOR_REGISTERS,
} from './registers';
import type { Effects } from './roles';

export interface Liveness {
  /** For each file, the registers that are live before each instruction. */
  readonly counts: Readonly<Record<RegisterFile, Uint16Array>>;
  /** What the code reads before it writes it. */
  readonly atEntry: RegisterSet;
}

interface BlockState {
  readonly effects: Effects[];
  readonly written: RegisterSet;
  /** What some path has written before the block. */
  readonly defined: RegisterSet;
  readonly readFirst: RegisterSet;
  readonly liveOut: RegisterSet;
}

type States = (block: Block) => BlockState;

/** Repeats until no step reports a change. Going in the right order, that takes a pass for each level of loops. */
function settle<T>(items: readonly T[], step: (item: T) => readonly T[]): void {
  const waiting = new Set(items);
  while (waiting.size > 0) {
    for (const item of items) if (waiting.delete(item)) for (const next of step(item)) waiting.add(next);
  }
}

/** Drops the reads of registers that nothing has written: the compiler names such where any value will do. */
function dropUndefinedReads({ effects, defined, readFirst }: BlockState): void {
  const known = defined.copy();
  effects.forEach(({ reads, writes }, index) => {
    if (!reads.every((range) => known.has(range))) {
      effects[index] = { reads: reads.flatMap((range) => known.ranges(range)), writes };
    }
    for (const range of writes) known.add(range);
  });
  for (const { reads, writes } of effects.toReversed()) {
    for (const range of writes) readFirst.remove(range);
    for (const range of reads) readFirst.add(range);
  }
}

function solve(passages: readonly Passage[], file: Registers, stateOf: States): void {
  const wanted = RegisterSet.of(file);
  const liveIn = new Map(passages.map((passage) => [passage, stateOf(passage.block).readFirst.copy()]));
  const before = new Map<Passage, Passage[]>();
  for (const passage of passages) for (const next of passage.next) append(before, next, passage);
  settle(passages.toReversed(), (passage) => {
    const { written, defined, liveOut } = stateOf(passage.block);
    const out = new RegisterSet();
    for (const next of passage.next) out.addAll(liveIn.get(next) ?? out);
    out.keepOnly(wanted);
    const writtenHere = out.copy().keepOnly(written);
    liveOut.addAll(writtenHere);
    liveOut.addAll(out.keepOnly(defined));
    return liveIn.get(passage)?.addAll(out, written) ? (before.get(passage) ?? []) : [];
  });
}

/** `effects` has an entry for each instruction; `given` are the registers that hold something at the start. */
export function findLiveness(flow: Flow, effects: readonly Effects[], given: RegisterSet): Liveness {
  const { code, blocks, entries, walk, masking } = flow;
  const states = blocks.map(({ start, end }): BlockState => {
    const own = effects.slice(start, end);
    const written = new RegisterSet();
    for (const { writes } of own) for (const range of writes) written.add(range);
    return {
      effects: own,
      written,
      defined: new RegisterSet(),
      readFirst: new RegisterSet(),
      liveOut: new RegisterSet(),
    };
  });
  const stateOf: States = ({ index }) => states[index] as BlockState;

  for (const block of entries) stateOf(block).defined.addAll(given);
  for (const block of flow.hiddenEntries)
    stateOf(block).defined.addAll(RegisterSet.of(VECTOR_REGISTERS, SCALAR_REGISTERS));
  settle(walk.order, (block) => {
    const { written, defined } = stateOf(block);
    const after = defined.copy();
    after.addAll(written);
    return block.successors.filter((next) => stateOf(next).defined.addAll(after));
  });
  states.forEach(dropUndefinedReads);
  solve(lanePaths(code, walk.order, masking.elses), VECTOR_REGISTERS, stateOf);
  solve(wavePaths(walk.order), SCALAR_REGISTERS, stateOf);

  const counts = { v: new Uint16Array(code.length), a: new Uint16Array(code.length), s: new Uint16Array(code.length) };
  const atEntry = new RegisterSet();
  for (const block of blocks) {
    const { effects: own, liveOut: live } = stateOf(block);
    const now = { v: live.count('v'), a: live.count('a'), s: live.count('s') };
    for (let index = block.end - 1; index >= block.start; index--) {
      const { reads, writes } = own[index - block.start] as Effects;
      for (const range of writes) now[fileOf(range)] -= live.remove(range);
      for (const range of reads) now[fileOf(range)] += live.add(range);
      counts.v[index] = now.v;
      counts.a[index] = now.a;
      counts.s[index] = now.s;
    }
    if (entries.includes(block)) atEntry.addAll(live);
  }
  return { counts, atEntry };
}
