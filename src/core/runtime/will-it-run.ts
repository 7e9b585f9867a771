import { groupBy } from '../../base/lists';
import { countOf, listOf } from '../../base/prose';
import { type Feature, findProcessor } from '../knowledge/processors';
import { OVERRIDE_VARIABLE } from '../knowledge/tables/variables';
import { processorOf, SPIRV_TARGET } from '../targets/target-id';
import type { GpuSpec } from './gpu-spec';
import { type Agent, type Loadable, objectsLoaded, whyNotLoaded } from './loading';
import { canExecute, suggestOverride } from './overrides';

export interface RunVerdict {
  /** `partly`: only some bundles have code for it. `depends`: on something that is not known, which `summary` names. */
  readonly verdict: 'yes' | 'partly' | 'depends' | 'no';
  readonly summary: string;
  /** The indexes of the objects that the runtime would load. */
  readonly loads: readonly number[];
  /** The targets that it refuses. */
  readonly rejected: readonly { readonly target: string; readonly reason: string }[];
}

/** What is loaded in one of the states that the GPU's features can be in. */
interface Outcome {
  readonly agent: Agent;
  readonly loaded: readonly Loadable[];
  readonly served: number;
}

const unique = <T>(items: readonly T[]): T[] => [...new Set(items)];
const targetsOf = (objects: readonly Loadable[]): string[] => unique(objects.flatMap(({ target }) => target ?? []));

/** Each bundle needs a match. Files that lie loose in a wheel, one for each target, need one among them all. */
function groupAlternatives(objects: readonly Loadable[]): Loadable[][] {
  const groups = groupBy(objects, ({ member, host, bundle }) =>
    member !== undefined && !host ? undefined : bundle?.index,
  );
  return [...groups.values()];
}

function agentOf({ features, rocm }: GpuSpec, processor: string): Agent {
  const supported = findProcessor(processor)?.features ?? [];
  return { processor, rocm, features: Object.fromEntries(supported.map((name) => [name, features[name]])) };
}

function openFeatures({ features }: Agent): Feature[] {
  return (Object.keys(features) as Feature[]).filter((name) => features[name] === undefined);
}

function statesOf(agent: Agent): Agent[] {
  const [open] = openFeatures(agent);
  if (!open) return [agent];
  return (['-', '+'] as const).flatMap((sign) => statesOf({ ...agent, features: { ...agent.features, [open]: sign } }));
}

function outcomeOf(groups: Loadable[][], agent: Agent): Outcome {
  const loaded = groups.map((group) => objectsLoaded(group, agent));
  return { agent, loaded: loaded.flat(), served: loaded.filter(({ length }) => length > 0).length };
}

/** The settings that all the best outcomes share, though the GPU does not fix them. */
function conditionsOf(agent: Agent, best: readonly Outcome[]): string[] {
  return openFeatures(agent).flatMap((feature) => {
    const [sign, other] = unique(best.map((outcome) => outcome.agent.features[feature]));
    const means = feature === 'xnack' ? ` (HSA_XNACK=${sign === '+' ? 1 : 0})` : '';
    return other ? [] : [`${feature} is ${sign === '+' ? 'on' : 'off'}${means}`];
  });
}

function describeLoad(loaded: readonly Loadable[]): string {
  const targets = listOf(targetsOf(loaded), 'or');
  if (loaded.some(({ format, header }) => format === 'bitcode' || header?.relocatable)) {
    return `once linked, its ${targets} code is loaded`;
  }
  return `the runtime ${targets === SPIRV_TARGET ? 'compiles' : 'loads'} its ${targets} code`;
}

function describeMiss(objects: readonly Loadable[], gpu: GpuSpec, agent: Agent): string {
  const nearMiss = objects.find(({ target }) =>
    [agent.processor, findProcessor(agent.processor)?.generic, SPIRV_TARGET].includes(processorOf(target ?? '')),
  );
  if (nearMiss) return `Its ${nearMiss.target} code is refused: ${whyNotLoaded(nearMiss, agent)}.`;
  const has = `It has code for ${listOf(targetsOf(objects))} only.`;
  if (gpu.override) return has;
  const sibling = suggestOverride(gpu.processor, targetsOf(objects).map(processorOf));
  const pose = sibling ? `, or try the ${sibling.processor} code with ${OVERRIDE_VARIABLE}=${sibling.text}` : '';
  // Each target of a split library is a package of its own.
  const cure = objects.every(({ bundle }) => bundle?.format === 'kpack')
    ? `Install its device package, such as rocm[device-${gpu.processor}] or amdrocm-${gpu.processor}`
    : `Build it with --offload-arch=${gpu.processor}`;
  return `${has} ${cure}${pose}.`;
}

function judge(objects: readonly Loadable[], gpu: GpuSpec, agent: Agent): Omit<RunVerdict, 'rejected'> {
  const groups = groupAlternatives(objects);
  const outcomes = statesOf(agent).map((state) => outcomeOf(groups, state));
  const served = Math.max(...outcomes.map((outcome) => outcome.served));
  const best = outcomes.filter((outcome) => outcome.served === served);
  const loaded = unique(best.flatMap((outcome) => outcome.loaded));
  const loads = loaded.map(({ index }) => index).sort((a, b) => a - b);
  if (served === 0) {
    return { verdict: 'no', loads, summary: `Does not run on ${gpu.label}. ${describeMiss(objects, gpu, agent)}` };
  }
  if (served < groups.length) {
    const missing = `${groups.length - served} of ${countOf(groups.length, 'bundle')}`;
    const summary = `Runs only in part on ${gpu.label}: there is no code for it in ${missing}, so their kernels fail to launch.`;
    return { verdict: 'partly', loads, summary };
  }
  if (best.length === outcomes.length) {
    return { verdict: 'yes', loads, summary: `Runs on ${gpu.label}: ${describeLoad(loaded)}.` };
  }
  const condition = listOf(conditionsOf(agent, best)) || 'its xnack and sramecc settings match';
  return { verdict: 'depends', loads, summary: `Runs on ${gpu.label} if ${condition}: ${describeLoad(loaded)}.` };
}

/** An override changes what is loaded, not what the hardware can execute. */
function underOverride(result: RunVerdict, gpu: GpuSpec, posed: string): RunVerdict {
  const poses = `${gpu.override?.variable}=${gpu.override?.text} makes it pose as ${posed}`;
  const executes = canExecute(gpu.processor, posed);
  if (result.verdict === 'no' || executes === 'yes') {
    return { ...result, summary: `${result.summary} ${poses}.` };
  }
  if (executes === 'no') {
    const summary = `Does not run on ${gpu.label}: ${poses}, whose code is loaded but has instructions that it cannot execute.`;
    return { ...result, verdict: 'no', summary };
  }
  const summary = `${result.summary} ${poses}, whose code may use instructions that it lacks.`;
  return { ...result, verdict: result.verdict === 'yes' ? 'depends' : result.verdict, summary };
}

/** Which of a file's objects the runtime would load on a GPU, or why none. */
export function willItRun(objects: readonly Loadable[], gpu: GpuSpec): RunVerdict {
  const refuse = (cause: string): RunVerdict => ({
    verdict: 'no',
    summary: `Does not run on ${gpu.label}: ${cause}.`,
    loads: [],
    rejected: [],
  });
  const targeted = objects.filter(({ target }) => target !== undefined);
  if (targeted.length === 0) return refuse('it holds no code for any processor');
  const posed = (gpu.override ?? gpu).processor;
  if (!posed) return refuse(`${gpu.override?.variable} is malformed, so the runtime finds no GPU at all`);
  const agent = agentOf(gpu, posed);
  const reasons = new Map<string, string>();
  for (const object of targeted) {
    const reason = whyNotLoaded(object, agent);
    if (reason && object.target) reasons.set(object.target, reason);
  }
  const result = {
    ...judge(targeted, gpu, agent),
    rejected: [...reasons].map(([target, reason]) => ({ target, reason })),
  };
  return posed === gpu.processor ? result : underOverride(result, gpu, posed);
}
