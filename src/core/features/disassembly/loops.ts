import { countOf, printable } from '../../../base/prose';
import { placeName } from '../../isa/causes';
import type { AnalyzedLoop, InstructionRange, KernelAnalysis } from '../../isa/model';
import { describeMix } from '../analyze/report';

/** Compilers move blocks, so a loop can be in several of these. One lies wholly inside another, or apart from it. */
export interface LoopPiece extends InstructionRange {
  readonly depth: number;
  readonly name: string;
  readonly detail: string;
  /** Only the piece at which the loop is entered has it. */
  readonly mix?: string;
}

function detailOf({ instructions, peakVgprs, stores, reloads, privateAccesses }: AnalyzedLoop): string {
  return [
    stores > 0 && countOf(stores, 'spill'),
    reloads > 0 && countOf(reloads, 'reload'),
    privateAccesses > 0 && `${privateAccesses} private ${privateAccesses === 1 ? 'access' : 'accesses'}`,
    `peak ${countOf(peakVgprs, 'VGPR')}`,
    countOf(instructions, 'instruction'),
  ]
    .filter(Boolean)
    .join(', ');
}

/** In the order of the code, the outer first. */
export function loopPieces(kernel: KernelAnalysis): LoopPiece[] {
  const pieces = kernel.loops.flatMap((loop, index) =>
    loop.ranges.map(({ start, end }, part): LoopPiece => {
      const { depth, header, source, ranges } = loop;
      const name = `Loop ${index + 1} at ${printable(placeName(kernel, header, source))}`;
      const which = ranges.length > 1 ? `, part ${part + 1} of ${ranges.length}` : '';
      const isEntry = start <= header && header < end;
      return {
        start,
        end,
        depth,
        name: name + which,
        detail: '',
        ...(isEntry && { detail: detailOf(loop), mix: describeMix(loop) }),
      };
    }),
  );
  return pieces.sort((a, b) => a.start - b.start || a.depth - b.depth);
}
