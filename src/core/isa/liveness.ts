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

type Counts = Record<RegisterFile, number>;

export interface Liveness {
  /** For each file, the registers that are live before each instruction. */
  readonly counts: Readonly<Record<RegisterFile, Uint16Array>>;
  /** What the code reads before it writes it. */
  readonly atEntry: RegisterSet;
}

interface BlockState {
  /** The last instruction's first. */
  readonly backwards: readonly Effects[];
  /** What some path has written by the end of the block. Nothing else can be live there. */
  readonly defined: RegisterSet;
  readonly liveOut: RegisterSet;
}

type States = (block: Block) => BlockState;

/** Repeats until no step names more to do. Going in the right order, that takes a pass for each level of loops. */
function settle<T>(items: readonly T[], step: (item: T) => readonly T[]): void {
  const waiting = new Set(items);
  while (waiting.size > 0) {
    for (const item of items) if (waiting.delete(item)) for (const next of step(item)) waiting.add(next);
  }
}

export function writtenBy(effects: readonly Effects[]): RegisterSet {
  const written = new RegisterSet();
  for (const { writes } of effects) for (const range of writes) written.add(range);
  return written;
}

/** Drops the reads of registers that nothing has written: the compiler names such where any value will do. */
function withoutUndefinedReads(effects: readonly Effects[], defined: RegisterSet): Effects[] {
  const isDefined = (range: Registers): boolean => defined.has(range);
  return effects.map((own) => {
    const { reads, writes, inputs } = own;
    const kept =
      reads.every(isDefined) && (inputs?.every(({ read }) => isDefined(read)) ?? true)
        ? own
        : {
            reads: reads.flatMap((range) => defined.ranges(range)),
            writes,
            inputs: inputs?.filter(({ read }) => isDefined(read)),
          };
    for (const range of writes) defined.add(range);
    return kept;
  });
}

function statesOf(
  { blocks, entries, hiddenEntries, order }: Flow,
  effects: readonly Effects[],
  given: RegisterSet,
): States {
  const found = blocks.map(({ start, end }) => {
    const own = effects.slice(start, end);
    return { own, written: writtenBy(own), before: new RegisterSet() };
  });
  const at = ({ index }: Block): (typeof found)[number] => found[index] as (typeof found)[number];
  for (const block of entries) at(block).before.addAll(given);
  for (const block of hiddenEntries) at(block).before.addAll(RegisterSet.of(VECTOR_REGISTERS, SCALAR_REGISTERS));
  settle(order, (block) => {
    const { written, before } = at(block);
    written.addAll(before);
    return block.successors.filter((next) => at(next).before.addAll(written));
  });
  const states = found.map(({ own, written, before }) => ({
    backwards: withoutUndefinedReads(own, before).reverse(),
    defined: written,
    liveOut: new RegisterSet(),
  }));
  return ({ index }) => states[index] as BlockState;
}

/** Turns what is live after an instruction into what is live before it, and keeps `counts` in step. */
function stepBack({ reads, writes, inputs }: Effects, live: RegisterSet, counts: Counts): void {
  const needed = inputs?.filter(({ result }) => live.hasAny(result));
  for (const range of writes) counts[fileOf(range)] -= live.remove(range);
  for (const range of reads) counts[fileOf(range)] += live.add(range);
  if (needed) for (const { read } of needed) counts[fileOf(read)] += live.add(read);
}

function solve(passages: readonly Passage[], file: Registers, stateOf: States): void {
  const wanted = RegisterSet.of(file);
  const liveIn = new Map(passages.map((passage) => [passage, new RegisterSet()]));
  const before = new Map<Passage, Passage[]>();
  const uncounted = { v: 0, a: 0, s: 0 };
  const live = new RegisterSet();
  for (const passage of passages) for (const next of passage.next) append(before, next, passage);
  settle(passages.toReversed(), (passage) => {
    const { backwards, defined, liveOut } = stateOf(passage.block);
    live.clear();
    for (const next of passage.next) live.addAll(liveIn.get(next) ?? live);
    liveOut.addAll(live.keepOnly(defined));
    for (const effects of backwards) stepBack(effects, live, uncounted);
    return liveIn.get(passage)?.addAll(live.keepOnly(wanted)) ? (before.get(passage) ?? []) : [];
  });
}

/** `effects` has an entry for each instruction; `given` are the registers that hold something at the start. */
export function findLiveness(flow: Flow, effects: readonly Effects[], given: RegisterSet): Liveness {
  const { code, blocks, entries, order } = flow;
  const stateOf = statesOf(flow, effects, given);
  solve(lanePaths(code, order), VECTOR_REGISTERS, stateOf);
  solve(wavePaths(order), SCALAR_REGISTERS, stateOf);

  const counts = { v: new Uint16Array(code.length), a: new Uint16Array(code.length), s: new Uint16Array(code.length) };
  const atEntry = new RegisterSet();
  for (const block of blocks) {
    const { backwards, liveOut: live } = stateOf(block);
    const now = { v: live.count('v'), a: live.count('a'), s: live.count('s') };
    let index = block.end;
    for (const own of backwards) {
      stepBack(own, live, now);
      counts.v[--index] = now.v;
      counts.a[index] = now.a;
      counts.s[index] = now.s;
    }
    if (entries.includes(block)) atEntry.addAll(live);
  }
  return { counts, atEntry };
}
