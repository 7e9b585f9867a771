import { append } from '../../../base/lists';
import { programRuns } from '../../analysis/compiles';
import type { RuleContext } from '../../analysis/context';
import { derived } from '../../analysis/derived';
import { launchesHolding } from '../../analysis/environments';
import { enclosing } from '../../analysis/scopes';
import {
  type Assignment,
  type Facts,
  hasTrait,
  type Launch,
  type Loss,
  type LossReason,
  type ScopeKind,
} from '../../config/facts/facts';
import { shown } from '../../config/facts/value';
import { nameOf } from '../../config/programs/purpose';
import type { Report } from '../../findings/finding';
import { programIs, programNamed } from '../../knowledge/programs';
import { findVariable, isReadAtRunTime, isRocmOnly, typeOfVariable } from '../../knowledge/variables';
import { undeclaredArgument } from '../containers/undeclared-argument';
import { setHere } from '../fixes';
import type { Rule } from '../rule';

type Judge = (loss: Loss, facts: Facts) => (Pick<Report, 'message'> & Partial<Report>) | undefined;

const isForRuntime = ({ name }: Pick<Assignment, 'name'>): boolean =>
  isRocmOnly(name) && isReadAtRunTime(findVariable(name));
const isUsed = ({ uses }: Assignment): boolean => uses.has('launched') || uses.has('referenced');

/** For each name, the values that stay in some environment. */
const keptValues = derived(({ assignments }) => {
  const values = new Map<string, string[]>();
  for (const { name, value, uses } of assignments) if (uses.has('kept')) append(values, name, value.text);
  return values;
});

const ENDINGS: Partial<Record<ScopeKind, string>> = {
  subshell: 'the shell that is started for it, so nothing after that gets the value. Set it in the parent instead',
  cell: 'the shell that the notebook starts for it, so Python and later cells do not get it. Write %env NAME=value, before the GPU is first used',
  run: 'this RUN, so later steps and the container do not get it. Use ENV',
  post: 'this section, so the container does not get it when it runs. Export it under %environment',
  recipe:
    'this line of the recipe, since make starts a shell for each. Join the lines with &&, or export it at the top of the Makefile',
  step: 'this step, which has a shell of its own, so later ones do not get it. Put it under env or variables, or in GitHub Actions append it to $GITHUB_ENV',
};

const JUDGES: Record<LossReason, Judge> = {
  'scope-ends'({ assignment }, facts) {
    const { name, scope, value } = assignment;
    const ending = Object.entries(ENDINGS).find(([kind]) => enclosing(scope, kind as ScopeKind))?.[1];
    const isSetAnyway = keptValues(facts).get(name)?.includes(value.text);
    if (!ending || !isRocmOnly(name) || isSetAnyway) return undefined;
    if (isUsed(assignment) && !onlyInstallsPackages(facts, assignment)) return undefined;
    return { message: `The export of ${name} lasts only until the end of ${ending.replace('NAME', name)}.` };
  },
  'not-passed-on'({ assignment, cause }, facts) {
    if (
      !isForRuntime(assignment) ||
      isUsed(assignment) ||
      isSetInside(facts, assignment) ||
      assignment.scope.kind === 'job' ||
      (assignment.uses.has('kept') && hasTrait(facts, 'start-up', assignment.nameAt.file)) ||
      assignment.nameAt.file !== cause.at.file
    )
      return undefined;
    const { name } = assignment;
    const advice = (programNamed(nameOf(cause))?.passWith ?? 'Pass it with -e {name}').replace('{name}', name);
    return { message: `${shown(cause)} does not pass ${name} on to the program that it starts. ${advice}.` };
  },
  'build-argument'({ assignment }, facts) {
    const setAgain = keptValues(facts).has(assignment.name);
    if (!isForRuntime(assignment) || assignment.uses.has('referenced') || setAgain || !assignment.value.known)
      return undefined;
    return {
      message: `ARG lasts only for the build, and ${assignment.name} is read when the container runs. Add ENV ${assignment.name}=$${assignment.name}.`,
    };
  },
  'argument-out-of-scope'({ assignment: { name, value, nameAt }, cause }) {
    if (findVariable(name)?.setByImages || !(/^gfx\d/.test(value.text) || isForRuntime({ name }))) return undefined;
    const message = undeclaredArgument(name, true);
    return { at: cause.at, message, related: [{ at: nameAt, message: `${name} is declared here` }] };
  },
  'other-stage'({ assignment, cause }) {
    const message = `${assignment.name} is set in the stage ${shown(cause)}, from which the final image only copies files, so the container does not get it. Repeat the ENV in the last stage.`;
    return isForRuntime(assignment) && !assignment.uses.has('referenced') ? { message } : undefined;
  },
  'interpolation-only'({ assignment, cause }) {
    const message = `Compose uses .env only to fill in its own file, so the service ${shown(cause)} does not get ${assignment.name}. List the name under environment, or add env_file.`;
    return isForRuntime(assignment) && assignment.value.known && !assignment.uses.has('referenced')
      ? { message }
      : undefined;
  },
};

export const lostSetting: Rule = {
  id: 'lost-setting',
  severity: 'warning',
  evidence: 'text',
  summary: 'A variable does not reach the program that should read it',
  why: `| Written as | Why it is lost |
| --- | --- |
| \`export\` in a \`RUN\`, CI step, recipe line or subshell, or after a notebook's \`!\` | that shell ends before anything uses it |
| a prefix on \`cd\` or \`source\` | it applies to that one command |
| \`export\` before \`sudo\`, \`ssh\`, \`docker run\`, \`docker exec\` or \`systemctl start\` | they start the program with another environment |
| \`ARG\`, or \`ENV\` in a builder stage | the final image does not keep it |
| \`ARG\` before the first \`FROM\` | a stage sees it only after declaring it again |
| \`.env\` beside a Compose file | it only fills in the Compose file |
| a script of exports that is run, not sourced | they end with its own shell |`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/pytorch\nRUN export HSA_OVERRIDE_GFX_VERSION=10.3.0',
    good: 'FROM rocm/pytorch\nENV HSA_OVERRIDE_GFX_VERSION=10.3.0',
  },
  *checkFile(context) {
    const { facts } = context;
    yield* runInsteadOfSourced(context);
    for (const loss of facts.losses) {
      const report = JUDGES[loss.reason](loss, facts);
      if (report) yield { at: loss.assignment.nameAt, subject: { variable: loss.assignment.name }, ...report };
    }
    const explained = new Set(facts.losses.map(({ assignment }) => assignment));
    for (const assignment of facts.assignments) {
      if (
        assignment.scope.kind !== 'prefix' ||
        explained.has(assignment) ||
        !isForRuntime(assignment) ||
        isUsed(assignment)
      )
        continue;
      yield {
        at: assignment.nameAt,
        subject: { variable: assignment.name },
        message: `As a prefix, ${assignment.name} applies only to this command, which starts no GPU program. Put it before the program, or export it.`,
      };
    }
  },
};

const settingsInContainers = derived(
  ({ assignments }) =>
    new Set(
      assignments
        .filter(({ scope }) => scope.site.kind === 'container')
        .map(({ name, value }) => `${name}=${value.text}`),
    ),
);

/** Whether a container is given the same setting by value. */
function isSetInside(facts: Facts, { name, value, scope }: Assignment): boolean {
  return scope.site.kind !== 'container' && settingsInContainers(facts).has(`${name}=${value.text}`);
}

/** In an image build, a runtime setting that reaches nothing but pip was meant for the container. */
function onlyInstallsPackages(facts: Facts, assignment: Assignment): boolean {
  if (
    !(enclosing(assignment.scope, 'run') ?? enclosing(assignment.scope, 'post')) ||
    typeOfVariable(assignment.name) !== 'override' ||
    assignment.uses.has('referenced')
  )
    return false;
  const isPip = ({ command }: Launch): boolean =>
    command?.words.some(({ value }) => programIs(value.text, 'python-installer')) === true;
  return !keptValues(facts).has(assignment.name) && launchesHolding(facts).get(assignment)?.every(isPip) === true;
}

/** A script that does nothing but export is of use only when it is sourced. */
function* runInsteadOfSourced({ facts, factsOf, locate }: RuleContext): Iterable<Report> {
  for (const run of programRuns(facts)) {
    const { words, name, at } = run;
    if (words.length > 2) continue;
    const path = (programIs(name, 'shell') ? words[1] : words[0])?.value.text ?? '';
    const file = /^[\w./-]+\.sh$/.test(path) ? locate(run, path) : undefined;
    const script = file === undefined || file === facts.file ? undefined : factsOf(file);
    const onlyExports =
      script?.commands.every((command) => command.name === 'echo') &&
      script.launches.every(({ env, label }) => label && !env.opaque);
    const setting = onlyExports
      ? script?.assignments.find(
          (each) => isRocmOnly(each.name) && each.uses.has('kept') && !each.uses.has('referenced'),
        )
      : undefined;
    if (setting)
      yield {
        at,
        subject: { variable: setting.name },
        message: `${path} only exports variables, such as ${setting.name}, and they end with its own shell. Write source ${path}.`,
        related: [setHere(setting)],
      };
  }
}
