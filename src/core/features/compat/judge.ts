import { listOf } from '../../../base/prose';
import type { Destination, RuleContext } from '../../analysis/context';
import { viewOf } from '../../analysis/machine-view';
import { versionAt } from '../../analysis/rocm-version';
import { type Facts, knownSetting } from '../../config/facts/facts';
import { isFailure } from '../../findings/diagnostic';
import { isSpan } from '../../findings/finding';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import { fileThatStarts, malformedIn } from '../../project/environments';
import type { Project } from '../../project/project';
import { RULES } from '../../rules';
import { checkStack, findingsOf } from '../../rules/engine';
import { unreadFile } from '../../rules/unread-file';
import { gpusOf, NO_VARIABLES } from '../../stack/gpus';
import { installedStack, sharedOverride, type Usage } from '../../stack/installed';
import type { Stack } from '../../stack/stack';
import { stacksOf } from '../../stack/stacks';
import { releaseStack } from '../../stack/system';
import { byVerdict, type Compatibility, type ComponentVerdict, summaryOf } from './report';
import { type Judged, judgeStack } from './verdicts';

/** A message ends in its step. */
export const LAST_SENTENCE = /(?<=\.) (?=[A-Z][^.]*(?:\.\S[^.]*)*[.?]$)/;

export function judge(
  project: Project,
  all: readonly Facts[],
  usage: Usage,
  destinationFor: (file?: string) => Destination,
): Compatibility {
  const contexts = all.map((facts): RuleContext => ({
    ...project.contextOf(facts),
    ...viewOf(destinationFor(facts.file), facts.file),
    views: new Map(),
  }));
  const shared = sharedOverride(all);
  const isSetNowhere = all.every(({ assignments }) => assignments.every(({ name }) => name !== OVERRIDE_VARIABLE));
  const withOverride = (stack: Stack): Stack => {
    // What only a README tells the user to set is still to be set.
    if (isSetNowhere) return { ...stack, mayGetOverride: () => false };
    // One script installs, and another sets the override and starts the program.
    const isOwn = stack.container ?? (stack.runs.length > 0 || stack.env.bindings.has(OVERRIDE_VARIABLE));
    if (!shared || isOwn || stack.gpus.length === 0) return stack;
    return {
      ...stack,
      override: knownSetting(shared, OVERRIDE_VARIABLE),
      gpus: gpusOf(stack.destination, shared, stack.platform),
    };
  };
  const stacks = [
    ...usage.environments.map((environment) =>
      installedStack(environment, usage, destinationFor(fileThatStarts(environment, usage))),
    ),
    ...withoutBuiltOnes(contexts.flatMap(stacksOf))
      .filter(({ destination }, _, every) => destination ?? every.every((other) => !other.destination))
      .map(withOverride),
  ];
  const verdictsOf = (stack: Stack): Judged[] => {
    const findings = checkStack(stack, 'file');
    return judgeStack(
      stack,
      findings.flatMap((finding) => project.configured([finding]).map(({ severity }) => ({ ...finding, severity }))),
    );
  };
  const meant = stacks
    .filter((stack) => stack.purpose() ?? stack.components.some(({ origin }) => origin === 'build'))
    .flatMap(verdictsOf);
  const main = destinationFor();
  const found = meant.length > 0 ? meant : stacks.flatMap(verdictsOf);
  const release =
    found.length === 0 && versionAt(main)
      ? verdictsOf(withOverride(releaseStack(main))).map((each) => ({ ...each, at: undefined }))
      : [];
  const components = distinct(
    [...found, ...release, ...contexts.flatMap((context) => settingFaults(project, context))].map((each) =>
      placed(project, each),
    ),
  );

  const destinations = [main, ...stacks.flatMap(({ destination }) => destination ?? [])];
  const labels = destinations.map((destination) =>
    gpusOf(destination, NO_VARIABLES, 'linux').map(({ label }) => label),
  );
  const gpu = listOf(labels.find(({ length }) => length > 0) ?? []) || null;
  const verdict = components[0]?.verdict ?? 'unknown';
  const notices = [
    ...contexts.flatMap((context) => findingsOf(unreadFile, 'file', unreadFile.checkFile?.(context))),
    ...usage.environments.flatMap(malformedIn),
  ];
  return {
    gpu,
    verdict,
    summary: summaryOf(verdict, gpu, components.length > 0),
    components,
    steps: [...new Set(components.flatMap(({ step }) => step ?? []))],
    notices: notices.map(({ at, message }) => ({ file: at.file, message })),
  };
}

/** A Dockerfile that a service builds is judged with that service's variables and devices. */
function withoutBuiltOnes(stacks: readonly Stack[]): Stack[] {
  const filesOf = ({ components }: Stack): string[] => components.map(({ at }) => `${at.file}:${at.start}`);
  const built = new Set(stacks.filter(({ container }) => container?.built).flatMap(filesOf));
  const installed = new Set(stacks.filter(({ isDeclared }) => !isDeclared).flatMap(filesOf));
  return stacks.filter(
    (stack) =>
      stack.container ??
      !(
        stack.components.length > 0 &&
        filesOf(stack).every((place) => (stack.isDeclared ? installed : built).has(place))
      ),
  );
}

/** What other rules find that keeps a program from its GPU. */
function settingFaults(project: Project, context: RuleContext): Judged[] {
  return RULES.flatMap((rule) => {
    const { blames } = rule;
    const findings = blames ? project.configured(findingsOf(rule, 'file', rule.checkFile?.(context))) : [];
    return findings.filter(isFailure).flatMap(({ at, message, subject: { variable } }): Judged[] => {
      const [reason = message, last = null] = message.split(LAST_SENTENCE);
      const verdict = blames === 'variable' ? 'needs-settings' : 'fails';
      const step = last && variable ? `${variable}: ${last}` : last;
      return blames && isSpan(at)
        ? [{ name: variable ?? blames, version: null, verdict, reason, step, at, installed: false }]
        : [];
    });
  });
}

function placed(project: Project, { at, ...component }: Judged): ComponentVerdict {
  return { ...component, file: at?.file ?? null, line: at ? project.originOf(at).line : null };
}

/** The gravest verdict of each component and line. */
function distinct(components: readonly ComponentVerdict[]): ComponentVerdict[] {
  const keyOf = ({ name, file, line, installed }: ComponentVerdict): string => `${name} ${file} ${line} ${installed}`;
  const sorted = components.toSorted(byVerdict);
  const first = new Map(sorted.toReversed().map((component) => [keyOf(component), component]));
  return sorted.filter((component) => first.get(keyOf(component)) === component);
}
