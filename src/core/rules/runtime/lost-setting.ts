import { nameOf } from '../../config/commands/programs';
import type { Assignment, Facts, Loss, LossReason, ScopeKind } from '../../config/model/facts';
import { shown } from '../../config/model/value';
import type { Report } from '../../findings/finding';
import { findVariable, isRocmOnly } from '../../variables/variables';
import type { Rule } from '../rule';
import { enclosing } from '../support/scopes';

type Judge = (loss: Loss, facts: Facts) => (Pick<Report, 'message'> & Partial<Report>) | undefined;

const isForRuntime = ({ name }: Pick<Assignment, 'name'>): boolean =>
  isRocmOnly(name) && findVariable(name)?.phase === 'run' && !findVariable(name)?.obsolete;
const isUsed = ({ uses }: Assignment): boolean => uses.has('launched') || uses.has('referenced');

const ENDINGS: Partial<Record<ScopeKind, string>> = {
  subshell: 'the shell that is started for it, so nothing after that gets the value. Set it in the parent instead',
  run: 'this RUN, so later steps and the container do not get it. Use ENV',
  recipe:
    'this line of the recipe, since make starts a shell for each. Join the lines with &&, or export it at the top of the Makefile',
  step: 'this step, which has a shell of its own, so later ones do not get it. Put it under env or variables, or in GitHub Actions append it to $GITHUB_ENV',
};

const JUDGES: Partial<Record<LossReason, Judge>> = {
  'scope-ends'({ assignment }, facts) {
    const { name, scope, uses } = assignment;
    const ending = Object.entries(ENDINGS).find(([kind]) => enclosing(scope, kind as ScopeKind))?.[1];
    if (
      !ending ||
      !isRocmOnly(name) ||
      uses.has('kept') ||
      (isUsed(assignment) && !onlyInstallsPackages(facts, assignment))
    )
      return undefined;
    return { message: `The export of ${name} ends with ${ending}.` };
  },
  'not-passed-on'({ assignment, cause }) {
    if (
      !isForRuntime(assignment) ||
      isUsed(assignment) ||
      assignment.scope.kind === 'job' ||
      assignment.nameAt.file !== cause.at.file
    )
      return undefined;
    const { name } = assignment;
    const ways = new Map([
      ['sudo', `Write sudo ${name}=… before the program, or sudo -E`],
      ['systemctl', 'Set it with Environment= in the unit'],
      ['env', 'Set it after env -i'],
    ]);
    const advice = ways.get(nameOf(cause) ?? '') ?? `Pass it with -e ${name}`;
    return { message: `${shown(cause)} does not pass ${name} on to the program that it starts. ${advice}.` };
  },
  'build-argument'({ assignment }, facts) {
    const setAgain = facts.assignments.some(({ name, uses }) => name === assignment.name && uses.has('kept'));
    if (!isForRuntime(assignment) || assignment.uses.has('referenced') || setAgain || !assignment.value.known)
      return undefined;
    return {
      message: `ARG lasts only for the build, and ${assignment.name} is read when the container runs. Add ENV ${assignment.name}=$${assignment.name}.`,
    };
  },
  'argument-out-of-scope'({ assignment: { name, value, nameAt }, cause }) {
    // Framework images define this one themselves.
    if (name === 'PYTORCH_ROCM_ARCH' || !(/^gfx\d/.test(value.text) || isForRuntime({ name }))) return undefined;
    const message = `${name} is empty here: an ARG before the first FROM reaches a stage only when the stage declares it again. Add ARG ${name} after FROM.`;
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
  'ignored-line'({ assignment: { name, nameAt }, cause }) {
    if (!isRocmOnly(name)) return undefined;
    if (cause.text !== 'export')
      return {
        message: `systemd reads Environment= only in the [Service] section, so ${name} is not set. Move it there.`,
      };
    const fix = { title: 'Remove export', safe: false, edits: [{ at: { ...cause.at, end: nameAt.start }, text: '' }] };
    return {
      message: `This file is read by Docker or systemd, not by a shell, and a line that starts with export does not set ${name} there. Remove the word.`,
      fix,
    };
  },
  'spaces-around-equals'({ assignment: { name }, cause }) {
    const at = cause.editable;
    const fix = at && { title: 'Remove the spaces', safe: true, edits: [{ at, text: '=' }] };
    return isRocmOnly(name)
      ? { message: `With a space before the =, this does not set ${name}. Write ${name}=… with no spaces.`, fix }
      : undefined;
  },
};

export const lostSetting: Rule = {
  id: 'lost-setting',
  severity: 'warning',
  evidence: 'text',
  summary: 'A setting that stops short of the program that should read it',
  why: `| Written as | Why it is lost |
| --- | --- |
| \`export\` in a \`RUN\`, CI step, recipe line or subshell | that shell ends before anything uses it |
| a prefix on \`cd\` or \`source\` | it holds for that one command |
| \`export\` before \`sudo\`, \`docker run\` or \`systemctl start\` | they start the program with another environment |
| \`ARG\`, or \`ENV\` in a builder stage | the final image does not keep it |
| \`ARG\` before the first \`FROM\` | a stage sees it only after declaring it again |
| \`.env\` beside a Compose file | it only fills in the Compose file |
| \`Environment=\` outside \`[Service]\`; \`export\` in an env file | the line is not read |
| \`NAME = value\` | it is no assignment |`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/pytorch\nRUN export HSA_OVERRIDE_GFX_VERSION=10.3.0',
    good: 'FROM rocm/pytorch\nENV HSA_OVERRIDE_GFX_VERSION=10.3.0',
  },
  *check({ facts }) {
    for (const loss of facts.losses) {
      const report = JUDGES[loss.reason]?.(loss, facts);
      if (report) yield { at: loss.assignment.nameAt, ...report };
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
        message: `As a prefix, ${assignment.name} holds for this one command, which starts no GPU program. Put it before the program, or export it.`,
      };
    }
  },
};

/** In an image build, a runtime setting that reaches nothing but pip was meant for the container. */
function onlyInstallsPackages(facts: Facts, assignment: Assignment): boolean {
  if (
    !enclosing(assignment.scope, 'run') ||
    findVariable(assignment.name)?.kind !== 'override' ||
    assignment.uses.has('referenced')
  )
    return false;
  const reached = facts.launches.filter(({ env }) => env.bindings.get(assignment.name)?.assignment === assignment);
  const keptAnyway = facts.assignments.some(({ name, uses }) => name === assignment.name && uses.has('kept'));
  return (
    !keptAnyway && reached.every(({ command }) => command?.words.some(({ value }) => /^pip[\d.]*$/.test(value.text)))
  );
}
