import { listOf } from '../../../base/prose';
import { isFailure } from '../../findings/diagnostic';
import { bySeverity } from '../../findings/finding';
import { FALLBACK_TARGET } from '../../knowledge/tables/processors';
import { textOf } from '../../machine/environment';
import { installAt } from '../../machine/installs';
import type { Device, Gpu, Install, Machine } from '../../machine/machine';
import { compareConsumers, type Disagreement } from '../../resolve/compare';
import type { Resolution, ResolveRequest } from '../../resolve/resolution';
import type { VisibleGpu } from '../../runtime/visible-gpus';
import type { Advice } from './advice';
import { checkMachine } from './checks';
import { checkRuntime, reportedVariables, seenByHip } from './runtime';

/** Plain data. */
export interface DoctorReport {
  /** Whether no advice is an error or a warning. */
  readonly ok: boolean;
  /** The active ROCm and GPU, short enough for a status bar. */
  readonly summary: string;
  /** The label of a machine that is not the host. */
  readonly machine?: string;
  readonly platform: Machine['platform'];
  readonly installs: readonly Install[];
  /** Null when they cannot be listed. */
  readonly gpus: readonly Gpu[] | null;
  readonly visible: readonly VisibleGpu[] | null;
  readonly devices: readonly Device[];
  readonly variables: Readonly<Record<string, string>>;
  readonly target: string;
  readonly consumers: readonly Resolution[];
  readonly disagreements: readonly Disagreement[];
  /** The gravest first. */
  readonly advice: readonly Advice[];
}

/** Runs no program. */
export function doctor(request: ResolveRequest): DoctorReport {
  const { machine, env } = request;
  const visible = seenByHip(machine, env);
  const target = targetFor(request);
  const { resolutions, disagreements } = compareConsumers({ ...request, target });
  const ofMachine = checkMachine(machine, env);
  const advice = [
    ...ofMachine,
    ...checkRuntime(machine, env),
    // Hidden headers are told once, for the machine, where they are in every compiler's way.
    ...consumerAdvice(resolutions).filter(({ id }) => !ofMachine.some((other) => id === `tool-${other.id}`)),
    ...disagreements.map(({ message }): Advice => ({ id: 'tools-disagree', severity: 'info', message })),
  ].sort(bySeverity);
  return {
    ok: !advice.some(isFailure),
    summary: summarize(request),
    machine: machine.kind === 'host' ? undefined : machine.label,
    platform: machine.platform,
    installs: machine.installs,
    gpus: machine.gpus ?? null,
    visible: visible ?? null,
    devices: machine.devices,
    variables: reportedVariables(machine, env),
    target,
    consumers: resolutions,
    disagreements,
    advice,
  };
}

/** The one asked for, else that of the GPU which programs would use. */
export function targetFor({ machine, env, target }: ResolveRequest): string {
  return target ?? seenByHip(machine, env)?.[0]?.reportedAs ?? machine.gpus?.[0]?.processor ?? FALLBACK_TARGET;
}

/** Such as `ROCm 6.4.1 · 8× gfx942`. Much cheaper than the whole report. */
export function summarize({ machine, env }: Pick<ResolveRequest, 'machine' | 'env'>): string {
  const named = ['ROCM_PATH', 'CONDA_PREFIX'].flatMap((name) => textOf(env, name) || []);
  const [install] = [...named.flatMap((root) => installAt(machine.files, root) ?? []), ...machine.installs];
  const rocm = install ? `ROCm ${install.version ?? 'of unknown version'}` : 'No ROCm';
  const names = seenByHip(machine, env)?.map(({ reportedAs }) => reportedAs);
  if (!names) return rocm;
  const counted = [...new Set(names)].map((name) => {
    const count = names.filter((other) => other === name).length;
    return count > 1 ? `${count}× ${name}` : name;
  });
  return `${rocm} · ${counted.join(', ') || (machine.gpus?.length ? 'GPUs hidden' : 'no GPU')}`;
}

/**
 * A tool may be installed and never used for a GPU, so its failure is an error only when a setting causes it.
 * One fault often reaches several consumers, and is then told once.
 */
function consumerAdvice(resolutions: readonly Resolution[]): Advice[] {
  const found = resolutions
    .filter(({ installed }) => installed)
    .flatMap(({ title, problems }) => problems.map((problem) => ({ title, ...problem })));
  return found
    .filter((problem) => found.find(({ message }) => message === problem.message) === problem)
    .map(({ kind, message, fatal, certain, variable, origin }) => {
      const titles = found.filter((other) => other.message === message).map(({ title }) => title);
      const severity = fatal && certain && variable ? 'error' : fatal || certain ? 'warning' : 'info';
      return { id: `tool-${kind}`, severity, message: `${listOf(titles)}: ${message}`, origin };
    });
}
