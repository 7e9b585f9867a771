import { type ConsumerView, likelyTargets, type Machine, PROCESSORS, sideBySide } from '../../../core';
import type { Choice, ConsumerReport, Libraries, LibrariesQuery, TraceStep } from '../../../protocol/inspector';
import { choose } from './choices';
import type { Links } from './links';
import { machineId, type Surroundings, type Survey } from './surroundings';

export function resolveLibraries(around: Surroundings, survey: Survey, query: LibrariesQuery): Libraries {
  const [setting, environment] = choose(survey.environments, query.environment);
  const wantedMachine = query.machine ?? (setting.machine && machineId(setting.machine));
  const [{ machine }, machines] = choose(around.machines(survey.environments), wantedMachine);
  const [{ value: targetId }, target] = choose(targetChoices(machine, survey.targets), query.target);
  const { root: cwd, pythonPrefix } = setting;
  const request = { machine, env: setting.over(machine.env), target: targetId, cwd, pythonPrefix };
  const { consumers, disagreements } = sideBySide(request, query);
  return {
    target,
    machine: machines,
    environment,
    consumers: consumers.map((consumer) => withLinks(consumer, around.links)),
    disagreements,
    problems: around.problems(),
    isUnbound: setting !== survey.environments[0] && !setting.machine,
  };
}

function targetChoices(machine: Machine, requested: readonly string[]): Choice[] {
  const first = likelyTargets(machine, requested);
  const others = PROCESSORS.filter(({ name }) => !first.includes(name)).toReversed();
  return [
    ...first.map((value) => ({ value, label: value })),
    ...others.map(({ name, architecture }) => ({ value: name, label: name, group: architecture })),
  ];
}

function withLinks(consumer: ConsumerView, links: Links): ConsumerReport {
  const { problems, trace } = consumer;
  return {
    ...consumer,
    problems: problems.map(({ fatal, message, origin }) => ({ fatal, message, link: origin && links.toLine(origin) })),
    trace: linkedTrace(trace, links),
  };
}

export function linkedTrace(trace: ConsumerView['trace'], links: Links): TraceStep[] {
  return trace.map(({ origin, ...step }) => ({ ...step, link: origin && links.toLine(origin) }));
}
