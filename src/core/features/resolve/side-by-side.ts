import { InputError } from '../../../base/input-error';
import { splitWords } from '../../command-line/words';
import type { Facts } from '../../config/facts/facts';
import { mainGpuFirst } from '../../kernels/gpus';
import { FALLBACK_TARGET } from '../../knowledge/tables/processors';
import type { Machine } from '../../machine/machine';
import { compareConsumers, type Disagreement } from '../../resolve/compare';
import { describeLinked, linkerOf, statusOf } from '../../resolve/describe';
import { linkRequiredSymbols } from '../../resolve/on-demand';
import type { Resolution, ResolveRequest } from '../../resolve/resolution';

/** One tool's column in the inspector. */
export interface ConsumerView extends Resolution {
  readonly status: string;
  /** Where it departs from most of the others. */
  readonly differsIn: readonly Disagreement['aspect'][];
  /** What the symbols pull in. */
  readonly pulledIn?: string;
}

interface SideBySide {
  /** Those that are installed come first. */
  readonly consumers: readonly ConsumerView[];
  readonly disagreements: readonly string[];
}

/** `typed` holds the flags and the symbols as the user typed them. */
export function sideBySide(request: ResolveRequest, typed: { flags?: string; symbols?: string }): SideBySide {
  const symbols = typed.symbols?.trim() ? splitWords(typed.symbols) : undefined;
  const { resolutions, disagreements } = compareConsumers({
    ...request,
    flags: splitWords(typed.flags ?? ''),
    symbols,
  });
  const consumers = resolutions.map((resolution) => ({
    ...resolution,
    status: resolution.installed ? statusOf(resolution) : `if installed, ${statusOf(resolution)}`,
    linker: linkerOf(resolution),
    differsIn: disagreements
      .filter(({ groups }) => groups.slice(1).some(({ consumers }) => consumers.includes(resolution.consumer)))
      .map(({ aspect }) => aspect),
    pulledIn: symbols && pulledIn(request.machine, resolution, symbols),
  }));
  return {
    consumers: consumers.sort((a, b) => Number(b.installed) - Number(a.installed)),
    disagreements: disagreements.map(({ message }) => message),
  };
}

/** The machine's GPUs, then what the workspace builds for. Never empty. */
export function likelyTargets(machine: Machine, requested: readonly string[]): string[] {
  const likely = new Set([...mainGpuFirst(machine).map(({ processor }) => processor), ...requested]);
  return likely.size > 0 ? [...likely] : [FALLBACK_TARGET];
}

/** The folder of the last Python environment that a script uses outside any container. It decides which FlyDSL runs. */
export function lastPythonPrefix({ pythonSteps }: Facts): string | undefined {
  const place = pythonSteps.findLast(({ scope }) => scope.site.kind === 'host')?.place;
  return place?.path ?? place?.folder;
}

function pulledIn(machine: Machine, resolution: Resolution, imports: string[]): string {
  try {
    return describeLinked(linkRequiredSymbols(machine, resolution, { imports, exports: [] })).join('\n');
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
