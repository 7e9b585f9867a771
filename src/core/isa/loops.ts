import { type Block, walkFrom } from './blocks';

export interface Loop {
  /** The first of the blocks at which it is entered. A compiler's loop has only one. */
  readonly header: Block;
  /** With those of the loops inside it, in the order of the code. */
  readonly blocks: readonly Block[];
  readonly parent: Loop | undefined;
  readonly depth: number;
}

/** The sets of blocks that all lead to one another. */
function cyclesAmong(blocks: readonly Block[]): Block[][] {
  const unseen = new Set(blocks);
  return walkFrom(blocks, new Set(blocks))
    .reverse()
    .map((block) => walkFrom([block], unseen, 'predecessors'))
    .filter(([first, second]) => second !== undefined || first?.successors.includes(first))
    .map((cycle) => cycle.sort((a, b) => a.index - b.index))
    .sort(([a], [b]) => (a?.index ?? 0) - (b?.index ?? 0));
}

/**
 * Outer before inner. A jump to a lower address is not enough, since compilers reorder blocks: a loop is a cycle, and
 * those inside it are the cycles that are left without the blocks at which it is entered.
 */
export function findLoops(reached: readonly Block[]): Loop[] {
  const loops: Loop[] = [];
  const isReached = new Set(reached);
  const search = (among: readonly Block[], parent: Loop | undefined): void => {
    for (const blocks of cyclesAmong(among)) {
      const inside = new Set(blocks);
      const entries = blocks.filter(({ predecessors }) =>
        predecessors.some((from) => !inside.has(from) && isReached.has(from)),
      );
      const header = entries[0] ?? blocks[0];
      if (!header) continue;
      const loop = { header, blocks, parent, depth: (parent?.depth ?? 0) + 1 };
      loops.push(loop);
      for (const entry of [header, ...entries]) inside.delete(entry);
      search([...inside], loop);
    }
  };
  search(reached, undefined);
  return loops;
}
