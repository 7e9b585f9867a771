import { collect, groupBy } from '../../base/lists';
import { countOf } from '../../base/prose';
import type { RuleContext, Destination, FileContext } from '../analysis/context';
import { inGivenBuilds } from '../analysis/given-builds';
import { viewOf } from '../analysis/machine-view';
import type { AuditFacts } from '../audit/facts';
import { shown } from '../config/facts/value';
import type { Finding, Fix, Report } from '../findings/finding';
import { mergeFindings } from '../findings/merge';
import type { Stack, StackFault } from '../stack/stack';
import { stacksOf } from '../stack/stacks';
import { RULES } from '.';
import type { Rule } from './rule';

const REPEATS_SHOWN = 5;

/** The machine that a file runs on. */
export interface RunsOn extends Destination {
  /** The editor's own machine, standing in for one that nobody named. What it shows is only noted. */
  readonly presumed?: boolean;
}

/** What a presumed machine shows. It tells of the machine more than of the file, so a workspace needs it only once. */
interface HostNote extends Finding {
  readonly presumed: true;
}

const CHECKS: readonly ((context: RuleContext) => Finding[])[] = [
  ...RULES.map((rule) => (context: RuleContext) => findingsOf(rule, 'file', rule.checkFile?.(context))),
  (context) => stacksOf(context).flatMap((stack) => checkStack(stack, 'file')),
  (context) => inGivenBuilds(context, (build) => collect(CHECKS, (check) => check(build))),
];

/** A finding, with the fault that it words. */
export interface StackFinding extends Finding {
  readonly fault: StackFault;
}

export function checkStack(stack: Stack, foundIn: Finding['foundIn']): StackFinding[] {
  return RULES.flatMap((rule) =>
    [...(rule.checkStack?.(stack) ?? [])].flatMap((fault) =>
      findingsOf(rule, foundIn, [{ ...fault, message: messageOf(fault) }]).map((finding) => ({
        ...finding,
        fault,
      })),
    ),
  );
}

function messageOf({ problem, step, otherwise }: StackFault): string {
  return `${problem} ${step}${otherwise ? ` Or ${otherwise.charAt(0).toLowerCase()}${otherwise.slice(1)}` : ''}`;
}

/** `bindFix` is the edit that says that the file runs on a presumed machine. */
export function checkFile(base: FileContext, runsOn: RunsOn, bindFix?: Fix): Finding[] {
  const bound = { ...base, ...viewOf(runsOn, base.facts.file), views: new Map() };
  if (!runsOn.presumed) return mergeFindings(collect(CHECKS, (check) => check(bound)));

  let hostMatters = false;
  const withhold = (answer: () => unknown): undefined => {
    hostMatters ||= answer() !== undefined;
  };
  const unbound: RuleContext = {
    ...bound,
    machineFor: (scope) => withhold(() => bound.machineFor(scope)),
    gpusFor: (scope) => withhold(() => bound.gpusFor(scope)),
    destinationFor: (scope) => withhold(() => bound.destinationFor(scope)),
  };
  const findings: Finding[] = [];

  for (const check of CHECKS) {
    hostMatters = false;
    for (const finding of check(unbound)) findings.push(finding);
    // A rule runs a second time only when the host would have told it something.
    if (hostMatters) for (const finding of check(bound)) findings.push(ifOnHost(finding, bindFix));
  }
  return mergeFindings(findings);
}

export function checkBuild(facts: AuditFacts): Finding[] {
  return RULES.flatMap((rule) => findingsOf(rule, 'build', rule.checkBuild?.(facts)));
}

export function ifOnHost(finding: Finding, fix: Fix | undefined): HostNote {
  const message = `If this runs on this machine: ${finding.message}`;
  return { ...finding, message, fix, severity: 'info', presumed: true };
}

export function isHostNote(finding: Finding): finding is HostNote {
  return 'presumed' in finding;
}

export function findingsOf(rule: Rule, foundIn: Finding['foundIn'], reports: Iterable<Report> = []): Finding[] {
  const byCause = groupBy(reports, (report) => report.cause ?? report);
  return [...byCause.values()].flatMap(([first, ...repeats]) => {
    if (!first) return [];
    const { at, fix, severity = rule.severity, kind = rule.kind ?? rule.id, subject = {} } = first;
    const others = repeats.filter(({ message }) => message !== first.message);
    const count = others.length > 0 ? ` The same goes for ${countOf(others.length, 'other file')}.` : '';
    const related = [
      ...(first.related ?? []),
      ...others.slice(0, REPEATS_SHOWN).map(({ at, message }) => ({ at, message })),
    ];
    return {
      rule: rule.id,
      kind,
      subject,
      foundIn,
      severity,
      at,
      message: shown({ text: first.message + count }),
      related,
      fix,
      ...(first.identity !== undefined && { identity: first.identity }),
    };
  });
}
