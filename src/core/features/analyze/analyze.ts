import { InputError } from '../../../base/input-error';
import { memoize } from '../../../base/memoize';
import { listOf } from '../../../base/prose';
import { type Binary, demangle, type KernelDetails, type Objdump, whyNoObjects } from '../../binary';
import { analyzeKernels } from '../../isa/analyze';
import type { KernelAnalysis } from '../../isa/model';
import { selectKernels } from '../../kernels/query';
import { checkTargetOption, targetFilter, targetOf } from '../../kernels/targets';

export interface AnalysisQuery {
  /** Words of the mangled or the demangled name. */
  readonly name?: string;
  readonly target?: string;
}

/** One kernel at a time, since a library's do not fit in memory together. Throws InputError when there is none. */
export async function* analyzeBinary(
  binary: Binary,
  shownPath: string,
  { name, target }: AnalysisQuery,
  objdump: () => Objdump,
): AsyncGenerator<KernelAnalysis> {
  if (binary.objects.length === 0) throw new InputError(`nothing to analyze in ${shownPath}: ${whyNoObjects(binary)}`);
  checkTargetOption(target);
  const objects = binary.objects.filter(targetFilter(target));
  if (objects.length === 0) {
    const targets = listOf([...new Set(binary.objects.map(targetOf))]);
    throw new InputError(`${shownPath} has no code for ${target}, only for ${targets}`);
  }
  const demangled = memoize(demangle);
  const isWanted = (kernel: KernelDetails): boolean => selectKernels([kernel], { search: name }, demangled).length > 0;
  let foundAny = false;
  for (const object of objects) {
    for await (const kernel of analyzeKernels(object, isWanted, objdump)) {
      foundAny = true;
      yield kernel;
    }
  }
  if (foundAny) return;
  throw new InputError(name ? `no kernel in ${shownPath} has '${name}' in its name` : `${shownPath} has no kernels`);
}
