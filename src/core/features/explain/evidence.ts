import { listOf } from '../../../base/prose';
import { isForRocm } from '../../analysis/environments';
import { allTargets, coversProcessor } from '../../analysis/target-ids';
import { targetListsOf } from '../../analysis/target-lists';
import { type Facts, maySet } from '../../config/facts/facts';
import type { Value } from '../../config/facts/value';
import { isFailure } from '../../findings/diagnostic';
import { type Finding, isSpan, type Subject } from '../../findings/finding';
import type { CauseQuery } from '../../knowledge/tables/topics';
import { findVariable } from '../../knowledge/variables';
import type { Origin } from '../../machine/environment';
import { environmentsOf, type WorkspaceEnvironment, workspaceFacts } from '../../project/overview';
import type { Project } from '../../project/project';
import type { Machine } from '../../machine/machine';
import { processorOf } from '../../targets/target-id';
import { isHostNote } from '../../rules/engine';

export interface Cause {
  readonly message: string;
  /** The line to change. Without it, the cause lies in the machine or in the variables of this process. */
  readonly origin?: Origin;
  readonly rule?: string;
}

/** What one pass over a workspace's configuration gives to the search for causes. */
export class WorkspaceEvidence {
  private readonly facts: Facts[] = [];
  /** Those of the files that run where the error happened. */
  private readonly onMachine: Facts[] = [];
  private readonly findings: (Finding & { readonly origin?: Origin })[] = [];
  /** Those that run on the machine itself, and not in a container or on a CI runner. */
  readonly environments: WorkspaceEnvironment[] = [];

  constructor(
    private readonly project: Project,
    machine: Machine,
    audited: readonly Finding[] = [],
  ) {
    for (const facts of workspaceFacts(project)) {
      const runsOn = project.machineOf(facts.file).machine;
      const runsHere = runsOn?.kind === machine.kind && runsOn.label === machine.label;
      this.facts.push(facts);
      if (runsHere) this.onMachine.push(facts);
      for (const finding of project.findings(facts.file)) {
        if (isSpan(finding.at) && (runsHere || !isHostNote(finding)))
          this.findings.push({ ...finding, origin: project.originOf(finding.at) });
      }
      this.environments.push(...environmentsOf(project, facts).filter(({ site }) => site === 'host'));
    }
    for (const finding of audited.filter(isFailure))
      this.findings.push({ ...finding, origin: isSpan(finding.at) ? project.originOf(finding.at) : undefined });
  }

  /** When the error names a target and some findings are about it, the others are about something else. */
  findingsFor(query: CauseQuery, target: string | undefined, callee?: string): Cause[] {
    const causes = this.findings.filter(
      (finding) => isCause(finding, query) && (!callee || (finding.subject.callee ?? callee) === callee),
    );
    const aboutTarget = causes.filter(({ subject }) => target !== undefined && subject.target === target);
    // A compiler's error quotes the very target that it rejects.
    const isQuoted = target !== undefined && query.targetLists === 'holding';
    const others = causes.filter(
      ({ subject }) => !isQuoted || processorOf(subject.target ?? target) === processorOf(target),
    );
    return (aboutTarget.length > 0 ? aboutTarget : others).map(({ rule, message, origin }) => ({
      rule,
      message,
      origin,
    }));
  }

  /** The target lists that leave out a processor. */
  listsLacking(processor: string): Cause[] {
    return this.onMachine.flatMap(targetListsOf).flatMap(({ name, items }) => {
      const targets = allTargets(items);
      if (!targets?.[0] || coversProcessor(targets, processor)) return [];
      const message = `${name} builds for ${listOf(items.map(({ text }) => text))}, and the GPU is ${processor}. Add ${processor}.`;
      return { message, origin: this.project.originOf(targets[0].item.at) };
    });
  }

  listsHolding(target: string): Cause[] {
    return this.facts
      .flatMap(targetListsOf)
      .flatMap(({ name, items }) =>
        items
          .filter(({ text }) => text === target)
          .map(({ at }) => ({ message: `${name} asks for ${target}.`, origin: this.project.originOf(at) })),
      );
  }

  /** The services, stages and scripts that use ROCm and end without a variable. */
  environmentsWithout(name: string): Cause[] {
    return this.facts
      .flatMap(({ launches }) => launches)
      .filter(({ label, env, scope }) => label !== undefined && isForRocm(env, scope) && !maySet(env, name))
      .map(({ label, at }) => ({ message: `${name} is not set in ${label}.`, origin: this.project.originOf(at) }));
  }

  /** The lines that set the query's variables or pass its flags. No other text of a file is quoted. */
  linesFor({ variables = [], flags }: CauseQuery): Cause[] {
    const { project } = this;
    const settings = this.facts
      .flatMap(({ assignments }) => assignments.filter(({ name }) => variables.includes(name)))
      .map(({ name, nameAt, value }) => ({
        message: `${name} is set${value.known === undefined ? '' : ` to '${value.text}'`}.`,
        origin: project.originOf(nameAt),
      }));
    const passed = this.facts
      .flatMap((facts) => (flags ? valuesOf(facts).flatMap((value) => value.matches(flags)) : []))
      .filter(({ known }) => known !== undefined)
      .map(({ text, at }) => ({ message: `${text} is passed.`, origin: project.originOf(at) }));
    return [...passed, ...settings];
  }
}

function valuesOf({ assignments, commands, cmakeCalls, flagLists }: Facts): Value[] {
  const words = [...commands, ...cmakeCalls, ...flagLists].flatMap((each) => each.words);
  return [...assignments, ...words].map(({ value }) => value);
}

function isCause({ rule, kind, subject }: Finding, query: CauseQuery): boolean {
  const { rules = [], rulesAbout = [], kinds } = query;
  const isOfKind = kind === rule || !kinds || kinds.includes(kind);
  return rules.includes(rule) || (rulesAbout.includes(rule) && isOfKind && isAbout(subject, query));
}

export function isAbout(
  { variable = '', flag = '', tool = '' }: Subject,
  { variables = [], flags, consumers = [] }: CauseQuery,
): boolean {
  return (
    variables.includes(findVariable(variable)?.name ?? variable) ||
    consumers.includes(tool) ||
    (flags !== undefined && flag.search(flags) >= 0)
  );
}
