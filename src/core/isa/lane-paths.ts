import type { Block } from './blocks';
import type { Code } from './code';
import { execStepOf } from './exec-mask';

/** A block as some lanes pass through it. */
export interface Passage {
  readonly block: Block;
  readonly next: Passage[];
}

/** The paths that the whole wave takes, which are those of its scalar registers. */
export function wavePaths(order: readonly Block[]): Passage[] {
  const passages = new Map(order.map((block): [Block, Passage] => [block, { block, next: [] }]));
  for (const { block, next } of passages.values())
    next.push(...block.successors.flatMap((to) => passages.get(to) ?? []));
  return [...passages.values()];
}

/** Whether only lanes that were switched off take this edge. It may lead through the blocks of a long branch. */
function isSkip(code: Code, from: Block, to: Block, hops = 3): boolean {
  if (from.skipTo) return from.skipTo === to;
  const [only, other] = from.predecessors;
  if (!only || other || hops === 0) return false;
  const isPassive = code.slice(from.start, from.end).every(({ decoded }) => execStepOf(decoded) === undefined);
  return isPassive && from.successors.length === 1 && isSkip(code, only, from, hops - 1);
}

/**
 * The paths that one lane can take, which are those of its vector registers. The wave runs both sides of an `if` and
 * may seem to skip both, but a lane runs just one. So the block between them has two passages.
 */
export function lanePaths(code: Code, order: readonly Block[], elses: ReadonlySet<number>): Passage[] {
  const passages = new Map(
    order.map((block): [Block, { usual: Passage; toElse?: Passage }] => {
      const isElse = elses.has(block.start) && block.successors.some((to) => to !== block.skipTo) && block.skipTo;
      return [block, { usual: { block, next: [] }, toElse: isElse ? { block, next: [] } : undefined }];
    }),
  );
  for (const [block, { usual, toElse }] of passages) {
    for (const to of new Set([...block.successors, block.skipTo])) {
      const there = to && passages.get(to);
      if (!there) continue;
      const from = toElse && to !== block.skipTo ? toElse : usual;
      from.next.push(there.toElse && isSkip(code, block, to) ? there.toElse : there.usual);
    }
  }
  return [...passages.values()].flatMap(({ usual, toElse }) => (toElse ? [usual, toElse] : [usual]));
}
