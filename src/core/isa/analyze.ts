import { InputError } from '../../base/input-error';
import { once } from '../../base/memoize';
import { type CodeObject, demangle, type KernelDetails, type Objdump } from '../binary';
import { targetOf } from '../kernels/targets';
import { hardwareOf } from '../knowledge/processors';
import { analyzeCode, NO_CLUES, NO_CODE } from './analyze-code';
import { allocatedVgprsOf, budgetOf, RegisterLimits } from './budget';
import { findCauses } from './causes';
import type { KernelAnalysis, StatedFigures } from './model';
import { ObjectCode } from './object-code';

const NO_LINES =
  'The object has no line tables, so places are given as addresses. Compile with -gline-tables-only to see source lines.';

const NO_OWN_LINES =
  "llvm-objdump found no source lines for a kernel in the object's line tables, so places are given as addresses.";

function figuresOf(processor: string | undefined, kernel: KernelDetails): StatedFigures {
  return {
    vgprs: kernel.vgprs ?? null,
    agprs: kernel.agprs ?? null,
    sgprs: kernel.sgprs ?? null,
    allocatedVgprs: allocatedVgprsOf(processor, kernel) ?? null,
    vgprSpills: kernel.vgprSpills ?? null,
    sgprSpills: kernel.sgprSpills ?? null,
    scratch: kernel.scratch ?? null,
    lds: kernel.lds ?? null,
    occupancy: kernel.occupancy?.waves ?? null,
    maxOccupancy: kernel.occupancy?.maxWaves ?? null,
  };
}

function asSentence(text: string): string {
  return text.endsWith('.') ? text : `${text}.`;
}

/**
 * Analyses the `wanted` ones of an object's kernels. `objdump` may throw InputError, as when there is none: the kernels
 * then come with what their metadata shows, and say what was missing.
 */
export async function* analyzeKernels(
  object: CodeObject,
  wanted: (kernel: KernelDetails) => boolean,
  objdump: () => Objdump,
): AsyncGenerator<KernelAnalysis> {
  const all = object.kernels();
  const kernels = all.filter(wanted);
  const namesOf = (list: readonly KernelDetails[]): Set<string> => new Set(list.map(({ name }) => name));
  const objectCode = once(() => new ObjectCode(object, objdump(), namesOf(all), namesOf(kernels)));
  const processor = object.header?.processor;
  const target = targetOf(object);
  for (const kernel of kernels) {
    const missing: string[] = [];
    let found = { analysis: NO_CODE, clues: NO_CLUES };
    try {
      const { code, calls } = await objectCode().of(kernel.name);
      found = analyzeCode(code, kernel, calls);
      if (found.analysis.lines.length === 0) missing.push(object.marks()?.debugInfo ? NO_OWN_LINES : NO_LINES);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      missing.push(asSentence(error.message));
    }
    if (object.format === 'elf' && (processor === undefined || !hardwareOf(processor))) {
      missing.push(`ROCm Lens does not know the register files of ${target}, so there is no budget or occupancy.`);
    }
    const { analysis: code, clues } = found;
    const budget = budgetOf(processor, kernel, clues.isUnoptimized);
    yield {
      name: kernel.name,
      title: demangle(kernel.name),
      target,
      member: object.member ?? null,
      figures: figuresOf(processor, kernel),
      budget,
      causes: findCauses({ kernel, code, ...clues, budget, limits: RegisterLimits.of(processor, kernel) }),
      missing,
      ...code,
    };
  }
}
