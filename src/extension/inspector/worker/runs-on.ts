import {
  type Binary,
  type GpuSpec,
  gpuSpecOf,
  isGeneric,
  OVERRIDE_VARIABLE,
  parseGpu,
  processorOf,
  PROCESSORS,
  runtimeVersionOf,
  type RunVerdict,
  willItRun,
  withEnvironment,
} from '../../../core';
import type { Choice, RunsOn, RunsOnQuery } from '../../../protocol/inspector';
import { choose, mainGpuFirst } from './choices';
import { summarise } from './summary';
import type { MachineChoice } from './surroundings';

const STATUS = { yes: 'ok', partly: 'warning', depends: 'warning', no: 'error' } as const;

interface GpuChoice extends Choice {
  spec(env: Record<string, string>): GpuSpec;
}

function gpusOf({ value, machine }: MachineChoice): GpuChoice[] {
  return mainGpuFirst(machine).map((gpu) => ({
    value: `${value} ${gpu.node}`,
    label: gpuSpecOf(gpu, {}).label,
    group: `On ${machine.label}`,
    spec: (env) => ({ ...gpuSpecOf(gpu, { ...machine.env, ...env }), rocm: runtimeVersionOf(machine) }),
  }));
}

/** Newest first. A processor that no card is known for goes by its own name. */
const CARDS = PROCESSORS.filter(({ name }) => !isGeneric(name))
  .toReversed()
  .flatMap(({ name, cards, architecture }) =>
    (cards.length > 0 ? cards.map((card) => `${card} (${name})`) : [name]).map((label) => ({
      value: label,
      label,
      group: architecture,
      processor: name,
      spec: (env: Record<string, string>) => withEnvironment({ ...parseGpu(name), label }, env),
    })),
  );

export function runsOn(binary: Binary, machines: readonly MachineChoice[], query: RunsOnQuery): RunsOn {
  const targets = summarise(binary).targets.map(({ target }) => target);
  const gpus = machines.flatMap(gpusOf);
  const likely = gpus[0] ?? CARDS.find(({ processor }) => targets.some((target) => processorOf(target) === processor));
  const [gpu, choices] = choose<GpuChoice>([...gpus, ...CARDS], query.gpu ?? likely?.value);
  const override = query.override?.trim();
  const result = willItRun(binary.objects, gpu.spec(override ? { [OVERRIDE_VARIABLE]: override } : {}));
  const rows = targets.map((target) => fateOf(target, binary, result));
  return {
    gpu: choices,
    status: STATUS[result.verdict],
    verdict: result.summary,
    targets: rows.sort((a, b) => Number(b.loaded) - Number(a.loaded)),
  };
}

function fateOf(target: string, { objects }: Binary, { loads, rejected }: RunVerdict): RunsOn['targets'][number] {
  const loaded = loads.some((index) => objects[index]?.target === target);
  const refusal = rejected.find((refused) => refused.target === target)?.reason;
  return { target, loaded, reason: loaded ? 'loaded' : (refusal ?? 'not loaded') };
}
