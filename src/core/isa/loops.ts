import type { Block, Walk } from './blocks';

export interface Loop {
  readonly header: Block;
  /** The blocks that jump back to the header. */
  readonly latches: readonly Block[];
  parent: Loop | undefined;
  /** It can also be entered in the middle, as hand-written loops can. */
  hasSideEntry: boolean;
}

function outermost(loop: Loop): Loop {
  return loop.parent ? outermost(loop.parent) : loop;
}

/**
 * The innermost loop of each block that is in one. A jump to a lower address is not enough, since compilers reorder
 * blocks: a loop is what lies on the paths from a block back to itself.
 */
export function findLoops(walk: Walk): Map<Block, Loop> {
  const innermost = new Map<Block, Loop>();
  for (const header of walk.order.toReversed()) {
    const latches = header.predecessors.filter((block) => walk.isAncestor(header, block));
    if (latches.length === 0) continue;
    const loop: Loop = { header, latches, parent: undefined, hasSideEntry: false };
    innermost.set(header, loop);
    const waiting = [...latches];
    for (let block = waiting.pop(); block; block = waiting.pop()) {
      const known = innermost.get(block);
      const inner = known && outermost(known);
      if (inner === loop) continue;
      if (inner) inner.parent = loop;
      else innermost.set(block, loop);
      for (const before of (inner?.header ?? block).predecessors) {
        if (walk.isAncestor(header, before)) waiting.push(before);
        else loop.hasSideEntry = true;
      }
    }
  }
  return innermost;
}
