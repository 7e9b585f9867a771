import { once } from '../../../base/memoize';
import { listOf } from '../../../base/prose';
import { isForRocm } from '../../analysis/environments';
import { crayAccelerator } from '../../analysis/modules';
import { allTargets, coversProcessor } from '../../analysis/target-ids';
import { type TargetList, targetListsOf } from '../../analysis/target-lists';
import { type Facts, maySet } from '../../config/facts/facts';
import type { Value } from '../../config/facts/value';
import { isFailure } from '../../findings/diagnostic';
import { type Finding, isSpan, type Subject } from '../../findings/finding';
import type { CauseQuery } from '../../knowledge/tables/topics';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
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

/** A GPU that the user or the files name, and that the machine at hand does not have. */
export interface NamedGpu {
  readonly processor: string;
  /** How that is known, as a clause. */
  readonly basis: string;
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
    private readonly machine: Machine,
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
    const lists = this.onMachine.flatMap(targetListsOf);
    return this.listsWithout(processor, lists, `, and the GPU is ${processor}. Add ${processor}.`);
  }

  /** The chosen card; else, on a machine with no GPU, that of Cray's module. Undefined when they name several. */
  readonly namedGpu = once((): NamedGpu | undefined => {
    const { facts, project, machine } = this;
    const ofCards = facts
      .flatMap(({ file }) => project.machineOf(file).card ?? [])
      .map(({ gpu }) => ({ processor: gpu.processor, basis: `the GPU is ${gpu.label}` }));
    const ofModules = (): NamedGpu[] =>
      facts
        .flatMap(({ commands }) => commands.flatMap(({ env }) => crayAccelerator(env) ?? []))
        .map(({ target, module }) => ({ processor: target, basis: `the module ${module.name} is for ${target}` }));
    const named = ofCards.length > 0 || machine.gpus?.length ? ofCards : ofModules();
    const [first] = named;
    const isOwn = machine.gpus?.some(({ processor }) => processor === first?.processor);
    return !isOwn && named.every(({ processor }) => processor === first?.processor) ? first : undefined;
  });

  /** The target lists, when not one of them can have code for the GPU and no override makes it pass for another. */
  allListsLacking({ processor, basis }: NamedGpu): Cause[] {
    const lists = this.facts.flatMap(targetListsOf);
    const mayCover = lists.some(({ items }) => {
      const targets = allTargets(items);
      return items.length > 0 && (!targets || coversProcessor(targets, processor));
    });
    const isOverridden = this.facts.some(({ assignments }) =>
      assignments.some(({ name }) => name === OVERRIDE_VARIABLE),
    );
    return mayCover || isOverridden
      ? []
      : this.listsWithout(processor, lists, `, but ${basis}. Build for ${processor}.`);
  }

  /** The target lists that may leave out the GPU, which is not known for certain. */
  doubtfulLists(): Cause[] {
    return this.listsWithout(this.namedGpu()?.processor, this.facts.flatMap(targetListsOf), ' only.');
  }

  private listsWithout(processor: string | undefined, lists: readonly TargetList[], ending: string): Cause[] {
    return lists.flatMap(({ name, items }) => {
      const targets = allTargets(items);
      if (!targets?.[0] || (processor !== undefined && coversProcessor(targets, processor))) return [];
      const message = `${name} builds for ${listOf(items.map(({ text }) => text))}${ending}`;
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
