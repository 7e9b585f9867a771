import { listOf } from '../../../base/prose';
import type { RuleContext } from '../../analysis/context';
import { type GivenTarget, targetsGiven } from '../../analysis/projects/build-targets';
import { leavesTargetOpen, placeWithoutGpu, unreadList } from '../../analysis/projects/open-targets';
import { hipSwitchOf, type ProjectBuild, projectBuildsOf } from '../../analysis/projects/project-builds';
import type { Report } from '../../findings/finding';
import { holdsFor } from '../../knowledge/projects';
import type { Rule } from '../rule';
import { defaultTooNew } from './default-targets';
import { fetchedAt } from './wording';

export const projectRejectsTarget: Rule = {
  id: 'project-rejects-target',
  severity: 'warning',
  evidence: 'text',
  summary: 'A known project is given a target that it refuses, or none where it needs one',
  why: `Some projects build only for a list of GPUs, take one target at a time, or need to be given one where they find no GPU: in an image build, and on GitHub's runners. A default list may hold a target that the installed ROCm is too old for. See [Projects](../projects.md).

The rule is quiet for most forks, and for a checkout that the script patches.`,
  example: {
    file: 'install.sh',
    bad: 'GPU_ARCHS=gfx1030 pip install flash-attn==2.8.3',
    good: 'GPU_ARCHS=gfx942 pip install flash-attn==2.8.3',
  },
  *checkFile(context) {
    for (const build of projectBuildsOf(context)) {
      const { project, origin, options } = build;
      const { targets } = project;
      if (!targets || origin.isPatched || !hipSwitchOf(build) || options.has(targets.unless ?? '')) continue;
      const given = (origin.isFork && !acceptedByFork(build) ? undefined : targetsGiven(build, targets)) ?? [];
      const fault =
        refused(build, given) ?? misspelled(build, given) ?? missing(context, build) ?? defaultTooNew(context, build);
      if (fault) yield { ...fault, related: fetchedAt(build) };
    }
  },
};

function acceptedByFork({ project, origin: { fork } }: ProjectBuild): readonly string[] | undefined {
  const rows = project.targets?.forks ?? [];
  return (
    fork && rows.find((row) => row.repository === fork.repository.toLowerCase() && row.ref.test(fork.ref))?.targets
  );
}

function refused(build: ProjectBuild, given: readonly GivenTarget[]): Report | undefined {
  const { project, origin } = build;
  const { fork } = origin;
  const label = fork ? `${fork.repository} (${fork.ref === 'HEAD' ? 'no version is pinned' : fork.ref})` : build.label;
  const { accepts = [], needsOne } = project.targets ?? {};
  const accepted = acceptedByFork(build) ?? accepts.find((row) => holdsFor(origin.version, row))?.targets;
  const others = given.filter(({ processor }) => accepted?.includes(processor) === false);
  const [first] = others;
  if (!accepted || !first || (needsOne && others.length < given.length)) return undefined;
  return {
    at: first.at,
    subject: { target: first.processor },
    message: `${label} builds only for ${listOf(accepted)}, and stops at ${first.processor}. Name one of those, or take a version or fork that has ${first.processor}.`,
  };
}

function misspelled({ project, options }: ProjectBuild, [first, ...rest]: readonly GivenTarget[]): Report | undefined {
  const second = rest.find(({ processor }) => processor !== first?.processor);
  if (!first || !second) return undefined;
  if (project.targets?.onlyOne)
    return {
      at: second.at,
      subject: { target: second.processor },
      message: `${project.name} takes one GPU architecture, and configuring stops at ${second.processor} beside ${first.processor}. Make a build for each.`,
    };
  const list = options.get(first.option)?.value;
  if (!project.targets?.spaceSeparated || !list?.text.includes(';')) return undefined;
  return {
    at: list.at,
    subject: { variable: first.option },
    message: `${project.name} splits ${first.option} at spaces, so the compiler gets this list as one target. Write "${list.text.replaceAll(';', ' ')}".`,
  };
}

function missing(context: RuleContext, build: ProjectBuild): Report | undefined {
  const { project, origin, label, scope } = build;
  const { required } = project.targets ?? {};
  if (!required || !holdsFor(origin.version, required) || !leavesTargetOpen(context.facts, build)) return undefined;
  const { when, goesOn, example } = required;
  // With no switch for HIP, the same command builds for CUDA.
  if (!project.options?.some(({ turnsOnHip }) => turnsOnHip) && !scope.site.image?.isRocm) return undefined;
  const place = placeWithoutGpu(context, scope);
  // A CI job may only want to see it compile.
  if (when === 'no-gpu' && (!place || (goesOn && place === 'runner'))) return undefined;
  const reason =
    when === 'always'
      ? ''
      : ` and finds no GPU ${place === 'image' ? 'while an image is built' : "on GitHub's runners"}`;
  const effect = goesOn ?? 'the build stops';
  const unread = unreadList(build);
  if (unread)
    return {
      at: unread.nameAt,
      subject: { variable: unread.name },
      message: `${label} does not use ${unread.name} for its kernels${reason}, so ${effect}. Give the target as in ${example}.`,
    };
  return {
    at: hipSwitchOf(build)?.nameAt ?? build.at,
    message: `${label} is given no target in its own option${reason}, so ${effect}. Add one, as in ${build.tool === 'make' ? example.replace(/^-D/, '') : example}.`,
  };
}
