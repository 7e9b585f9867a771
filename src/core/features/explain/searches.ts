import { isFailure } from '../../findings/diagnostic';
import type { Finding } from '../../findings/finding';
import type { CauseQuery } from '../../knowledge/tables/topics';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import { environmentOf } from '../../machine/environment';
import type { Machine } from '../../machine/machine';
import type { Project } from '../../project/project';
import type { ResolveRequest } from '../../resolve/resolution';
import { resolve } from '../../resolve/resolve';
import type { Advice } from '../doctor/advice';
import { checkDevices } from '../doctor/devices';
import { doctor as runDoctor, targetFor } from '../doctor/doctor';
import { checkRuntime, seenByHip } from '../doctor/runtime';
import type { Captured } from './details';
import { type Cause, isAbout, type WorkspaceEvidence } from './evidence';

/** Where the error happened. */
export interface ExplainContext {
  readonly machine: Machine;
  /** Those of the shell or editor that asks. */
  readonly variables: Readonly<Record<string, string | undefined>>;
  readonly cwd?: string;
  readonly project?: Project;
  /** What an audit of the project's builds has found. */
  readonly audited?: readonly Finding[];
}

export function linesAbout(
  query: CauseQuery,
  { target }: Captured,
  { machine }: ExplainContext,
  workspace?: WorkspaceEvidence,
): Cause[] {
  const isGpuElsewhere = !machine.gpus?.length || workspace?.namedGpu() !== undefined;
  return [
    ...(query.targetLists === 'lacking' && isGpuElsewhere ? (workspace?.doubtfulLists() ?? []) : []),
    ...(query.targetLists === 'holding' && target ? (workspace?.listsHolding(target) ?? []) : []),
    ...(workspace?.linesFor(query) ?? []),
    ...(query.wanted ? (workspace?.environmentsWithout(query.wanted) ?? []) : []),
  ];
}

export function listsLackingGpu({ machine, variables }: ExplainContext, workspace?: WorkspaceEvidence): Cause[] {
  const named = workspace?.namedGpu();
  if (workspace && named) return variables[OVERRIDE_VARIABLE] ? [] : workspace.allListsLacking(named);
  const processor = seenByHip(machine, environmentOf(variables))?.[0]?.reportedAs;
  return processor === undefined ? [] : (workspace?.listsLacking(processor) ?? []);
}

export function atEndsOfFiles(
  query: CauseQuery,
  captured: Captured,
  context: ExplainContext,
  workspace?: WorkspaceEvidence,
): Cause[] {
  return (workspace?.environments ?? [])
    .flatMap(({ machine = context.machine, over }) =>
      examine(query, captured, { machine, env: over(context.variables) }),
    )
    .filter(({ origin }) => origin);
}

/** Runs a query's models and checks in one environment. */
export function examine(query: CauseQuery, captured: Captured, place: ResolveRequest): Cause[] {
  const { consumers = [], kinds, narrowed, doctor, checks } = query;
  const { machine, env } = place;
  const request = { ...place, ...narrowed, target: targetFor({ ...place, target: captured.target }) };
  const resolutions = consumers.map((name) =>
    resolve(name, { ...request, compiler: name === 'clang' ? captured.tool : undefined }),
  );
  const installed = resolutions.filter((resolution) => resolution.installed);
  // The error shows that a tool ran, even where we cannot find it.
  const problems = (installed.length > 0 ? installed : resolutions.slice(0, 1))
    .flatMap((resolution) => resolution.problems)
    .filter(
      ({ kind, certain, variable }) => (kinds?.includes(kind) ?? true) && (certain || variable || installed.length > 0),
    );
  const canGiveIt = ({ rule, subject = {} }: Advice): boolean =>
    isAbout(subject, query) && (rule === undefined || query.rulesAbout?.includes(rule) === true);
  const advice = [
    ...(doctor === 'devices' ? checkDevices(machine) : []),
    ...(doctor === 'runtime' ? checkRuntime(machine, env).filter(canGiveIt) : []),
    ...(checks ? runDoctor(place).advice.filter(({ id }) => checks.includes(id)) : []),
  ].filter(isFailure);
  return [...problems, ...advice].map(({ message, origin }) => ({ message, origin }));
}
