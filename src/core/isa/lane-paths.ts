import type { Block } from './blocks';
import type { Code } from './code';
import { execStepOf } from './exec-mask';
import { lastWrite } from './reaching';
import type { Registers } from './registers';
import { registersIn } from './syntax';

/** A block as some lanes pass through it. */
export interface Passage {
  readonly block: Block;
  readonly next: Passage[];
}

/** The block between the two sides of an `if`, where the way on depends on the way in. */
interface Fork {
  readonly elseSide: Block;
  /** The lanes that ran the first side are sure not to run the second. */
  readonly isExclusive: boolean;
  comesForElse(from: Block): boolean;
}

/** A long branch puts blocks of its own on an edge. */
const MOST_HOPS = 3;

/** The paths that the whole wave takes, which are those of its scalar registers. */
export function wavePaths(order: readonly Block[]): Passage[] {
  const passages = new Map(order.map((block): [Block, Passage] => [block, { block, next: [] }]));
  for (const { block, next } of passages.values()) {
    next.push(...block.successors.flatMap((to) => passages.get(to) ?? []));
  }
  return [...passages.values()];
}

function onlyPredecessor({ predecessors }: Block): Block | undefined {
  return predecessors.length === 1 ? predecessors[0] : undefined;
}

/** Whether only lanes that were switched off take this edge. */
function isSkip(code: Code, from: Block, to: Block, hops = MOST_HOPS): boolean {
  if (from.skipTo) return from.skipTo === to;
  const before = onlyPredecessor(from);
  if (!before || hops === 0 || from.successors.length > 1) return false;
  const isPassive = code.slice(from.start, from.end).every(({ decoded }) => execStepOf(decoded) === undefined);
  return isPassive && isSkip(code, before, from, hops - 1);
}

/** Where lanes differ, the exec mask is turned over. */
function maskFork(code: Code, block: Block): Fork | undefined {
  const elseSide = block.skipTo && block.successors.find((to) => to !== block.skipTo);
  if (!elseSide) return undefined;
  const steps = code.slice(block.start, block.end).map(({ decoded }) => execStepOf(decoded));
  if (!steps.includes('else') && !steps.includes('else-start')) return undefined;
  return { elseSide, isExclusive: true, comesForElse: (from) => isSkip(code, from, block) };
}

function leavesSet(code: Code, block: Block, flag: Registers, hops = MOST_HOPS): boolean {
  const write = code[lastWrite(code, block, flag) ?? -1]?.decoded;
  if (write) return write.mnemonic.startsWith('s_mov_') && write.operands[1] === '-1';
  const before = onlyPredecessor(block);
  return before !== undefined && hops > 0 && leavesSet(code, before, flag, hops - 1);
}

/** Where they agree, the compiler sets a flag on the way around the first side, and tests it here. */
function flagFork(code: Code, block: Block): Fork | undefined {
  const branch = code[block.end - 1]?.decoded.mnemonic;
  if (!branch?.startsWith('s_cbranch_vcc') || block.predecessors.length < 2) return undefined;
  const test = code.slice(block.start, block.end).findLast(({ decoded }) => decoded.operands[0]?.startsWith('vcc'));
  const { mnemonic = '', operands = [] } = test?.decoded ?? {};
  const [flag] = mnemonic.startsWith('s_and') && operands[1]?.startsWith('exec') ? registersIn(operands[2] ?? '') : [];
  if (!flag || lastWrite(code, block, flag) !== undefined) return undefined;
  const isTaken = /^s_and_b/.test(mnemonic) === (branch === 's_cbranch_vccnz');
  const elseSide = block.successors[isTaken ? 1 : 0];
  return elseSide && { elseSide, isExclusive: false, comesForElse: (from) => leavesSet(code, from, flag) };
}

/**
 * The paths that one lane can take, which are those of its vector registers. The blocks of an `if` and its `else`
 * have a path that skips both sides, which no lane takes. So the block between them has a second passage.
 */
export function lanePaths(code: Code, order: readonly Block[]): Passage[] {
  const ways = new Map(
    order.map((block) => {
      const fork = maskFork(code, block) ?? flagFork(code, block);
      const passage = (): Passage => ({ block, next: [] });
      return [block, { fork, usual: passage(), forElse: fork && passage() }];
    }),
  );
  for (const [block, { fork, usual, forElse }] of ways) {
    for (const to of new Set([...block.successors, block.skipTo])) {
      const there = to && ways.get(to);
      if (!there) continue;
      const next = (there.fork?.comesForElse(block) && there.forElse) || there.usual;
      if (to === fork?.elseSide) forElse?.next.push(next);
      if (to !== fork?.elseSide || !fork.isExclusive) usual.next.push(next);
    }
  }
  return [...ways.values()].flatMap(({ usual, forElse }) => (forElse ? [usual, forElse] : [usual]));
}
