import { InputError } from '../../base/input-error';
import { clipped } from '../../base/prose';
import { ambiguityOf, cardLabel, findCards } from '../knowledge/cards';
import { isGeneric } from '../knowledge/processors';
import type { Environment } from '../machine/environment';
import type { Gpu } from '../machine/machine';
import { formatTargetId, parseTargetId, SPIRV_TARGET, type TargetId } from '../targets/target-id';
import { type AppliedOverride, overrideOf } from './overrides';
import { xnackMode } from './visible-gpus';

/** A GPU to run on. A feature that is not named may be in either state. */
export interface GpuSpec extends TargetId {
  /** How messages name it. */
  readonly label: string;
  readonly override?: AppliedOverride;
  /** The version of the runtime, where it is known. */
  readonly rocm?: string;
}

/** A target ID, or the name of a card or chip: `gfx90a:xnack-`, `MI300X`, `Radeon RX 7900 XTX`, `Strix Halo`. */
export function parseGpu(text: string): GpuSpec {
  const { id, problem } = parseTargetId(text.trim());
  if (id && (isGeneric(id.processor) || id.processor === SPIRV_TARGET)) {
    throw new InputError(`${id.processor} is a target for code, not a GPU; name a processor, such as gfx1100`);
  }
  if (id) return { ...id, label: formatTargetId(id) };
  if (problem?.kind === 'unlisted' && !text.includes(':')) return { processor: text, features: {}, label: text };
  const cards = findCards(text);
  if (cards.length > 1) throw new InputError(`${ambiguityOf(text, cards)}; name the processor`);
  if (cards[0]) return { processor: cards[0].processor, features: {}, label: cardLabel(cards[0]) };
  const cause = problem?.kind === 'processor' ? `'${text}' is neither a target ID nor a known card` : problem?.message;
  throw new InputError(`${cause}${problem?.suggestion ? `; did you mean ${problem.suggestion}?` : ''}`);
}

/** Applies the variables that the runtime reads. `node` is the GPU's topology node, where it has one. */
export function withEnvironment(gpu: GpuSpec, env: Environment, node?: number): GpuSpec {
  const xnack = gpu.features.xnack ?? xnackMode(env);
  return { ...gpu, features: { ...gpu.features, xnack }, override: overrideOf(env, node) };
}

export function gpuSpecOf({ processor, name, node }: Gpu, env: Environment): GpuSpec {
  const label = name && name !== processor ? `${name} (${processor})` : processor;
  return withEnvironment({ processor, features: {}, label }, env, node);
}

/** All that a user has said of where files run: on this GPU, whatever others the machine has. */
export interface NamedCard {
  readonly gpu: GpuSpec;
  readonly rocm?: string;
}

/** Throws InputError. */
export function parseCard(name: string, rocm?: string): NamedCard {
  if (rocm !== undefined && !/^\d{1,2}\.\d{1,2}(?:\.\d+)?$/.test(rocm))
    throw new InputError(`'${clipped(rocm, 40)}' is not a ROCm release; write it as 6.4 or 7.2.1`);
  return { gpu: parseGpu(name), rocm };
}
