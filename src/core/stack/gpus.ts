import type { Destination } from '../analysis/context';
import { runtimeEnvironment } from '../analysis/environments';
import { visibleCard } from '../analysis/gpus';
import { coversProcessor } from '../analysis/target-ids';
import { type Env, knownSetting } from '../config/facts/facts';
import { isTorchOrCompanion, TORCH, TRITONS } from '../knowledge/packages';
import { findProcessor } from '../knowledge/processors';
import { supportOf } from '../knowledge/releases';
import type { Support } from '../knowledge/schemas/stack';
import { OVERRIDE_VARIABLE } from '../knowledge/tables/variables';
import { environmentOf } from '../machine/environment';
import type { DeviceCode } from '../packages/device-code';
import { overrideOf, STAND_INS, suggestOverride } from '../runtime/overrides';
import { visibleGpus } from '../runtime/visible-gpus';
import { codeOfList } from './source-builds';
import type { StackGpu, Component, Stack } from './stack';

export const NO_VARIABLES: Env = { bindings: new Map(), opaque: false };

/** The GPUs of the destination, else the one that the file's own settings tell of. */
export function gpusOf(destination: Destination | undefined, env: Env, platform: Support['platform']): StackGpu[] {
  const { card, machine } = destination ?? {};
  // Windows reads no override.
  const read = platform === 'windows' ? NO_VARIABLES : env;
  const inherited = read.bindings.has(OVERRIDE_VARIABLE)
    ? undefined
    : overrideOf(environmentOf(machine?.env ?? {}))?.processor;
  const visible = card ? visibleCard(card, read) : visibleGpus(machine?.gpus, runtimeEnvironment(read));
  if (card ?? machine?.gpus?.length) {
    const discrete = visible?.filter(({ integrated }) => !integrated) ?? [];
    const used = new Map((discrete.length > 0 ? discrete : (visible ?? [])).map((gpu) => [gpu.processor, gpu]));
    return [...used.values()].flatMap(({ processor, reportedAs }) =>
      reportedAs ? { processor, runsAs: inherited ?? reportedAs, label: card?.gpu.label ?? processor } : [],
    );
  }
  const override = overrideOf(runtimeEnvironment(read));
  const posed = override?.processor;
  return posed && findProcessor(posed) ? [{ processor: undefined, runsAs: posed, label: posed }] : [];
}

/** An environment with torch that names one target for its extensions is made for that GPU. */
export function gpuOfExtensions(env: Env): StackGpu[] {
  const [only, more] = codeOfList(knownSetting(env, 'PYTORCH_ROCM_ARCH')?.value)?.targets ?? [];
  return only && !more && !env.bindings.has(OVERRIDE_VARIABLE)
    ? [{ processor: only, runsAs: only, label: `${only}, which PYTORCH_ROCM_ARCH names` }]
    : [];
}

/** Undefined where the sources leave it open. */
export function hasCodeFor({ targets, maybe }: DeviceCode, processor: string): boolean | undefined {
  if (
    coversProcessor(
      targets.map((target) => ({ processor: target, features: {} })),
      processor,
    )
  )
    return true;
  return maybe?.includes(processor) ? undefined : false;
}

/** Undefined when there is no part, or the sources leave it open for one and no other lacks the code. */
export function allHaveCodeFor(parts: readonly DeviceCode[], processor: string): boolean | undefined {
  const answers = parts.map((part) => hasCodeFor(part, processor));
  if (answers.includes(false)) return false;
  return answers.length === 0 || answers.includes(undefined) ? undefined : true;
}

/** What the rocBLAS of AMD's own packages has. */
export function codeOfRelease(rocm: string | undefined, platform: Support['platform']): DeviceCode[] {
  const support = rocm === undefined ? undefined : supportOf(rocm, platform);
  return support ? [{ holder: `the rocBLAS of ROCm ${rocm}`, targets: support.targets, maybe: support.maybe }] : [];
}

/** Every part that must have code for the GPUs. Torch stands for its companions, which are built like it. */
export function partsWithCode({ components, container }: Stack): { component: Component; code: DeviceCode }[] {
  // With no GPU, a framework's image serves to compile or to test.
  const isIdle = container && !container.privileged && container.devices.length + container.gpuRequests.length === 0;
  const counts = ({ name, origin, image, build }: Component): boolean =>
    !build?.deviceExtras &&
    (name === TORCH || origin === 'disk' || !isTorchOrCompanion(name)) &&
    !TRITONS.includes(name) &&
    !(isIdle && origin === 'image' && !image?.row.application);
  return components.filter(counts).flatMap((component) => component.code.map((code) => ({ component, code })));
}

/** The processor itself, else a usual stand-in, that every part has code for. Another sibling's code may not run. */
export function overrideInto(parts: readonly DeviceCode[], processor: string): ReturnType<typeof suggestOverride> {
  const sure = [processor, ...STAND_INS].filter((name) => parts.every((part) => hasCodeFor(part, name)));
  // No build has most integrated GPUs, so for them one that the sources leave open is the only thing to try.
  const possible = STAND_INS.filter((name) => allHaveCodeFor(parts, name) !== false);
  const lastResort = findProcessor(processor)?.integrated ? suggestOverride(processor, possible) : undefined;
  return suggestOverride(processor, sure) ?? lastResort;
}
