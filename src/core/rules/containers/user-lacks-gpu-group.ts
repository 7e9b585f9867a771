import { isGiven, type Recipe, recipeOf } from '../../analysis/container-access';
import { CALLER, isRoot } from '../../config/facts/containers';
import type { Container, Facts } from '../../config/facts/facts';
import { HOLE, type Value } from '../../config/facts/value';
import type { Report } from '../../findings/finding';
import type { Rule } from '../rule';
import { accountsWithoutGroup, ignoredToolboxGroups, WHERE } from './host-accounts';
import { relativePath } from '../../../base/paths';
import { distributionNamedIn, findDistribution } from '../../knowledge/machines';

const MAY_GIVE_ACCESS = new RegExp(
  `render|sudo|/etc/group|^(?:useradd|usermod) .*-a?G (?!video |sudo )|^(?:groupadd|addgroup) .*${HOLE}`,
  'm',
);

export const userLacksGpuGroup: Rule = {
  id: 'user-lacks-gpu-group',
  severity: 'warning',
  evidence: 'project',
  blames: 'container',
  summary: 'The user of a container or a service is in no group that may open the GPU',
  why: `A device keeps its owner and mode from the host. On Ubuntu and Debian only root and the group \`render\` may open \`/dev/kfd\`, so any other user gets "Permission denied" and finds no GPU. \`video\` is not enough there. It is a note when the machine, or the file's path, is of a distribution that lets everyone in.

Rootless Podman maps the container's groups to other numbers, so only \`--group-add keep-groups\` helps. That is a note, since many hosts that run Podman let everyone open the devices. So is \`--group-add\` for \`toolbox create\`, which passes it to nothing.

An account that a script makes for a GPU server such as ollama needs the group too, from the script or from its unit.`,
  example: {
    file: 'run.sh',
    bad: 'docker run --device /dev/kfd --device /dev/dri --user 1000:1000 rocm/pytorch',
    good: 'docker run --device /dev/kfd --device /dev/dri --user 1000:1000 --group-add 992 rocm/pytorch',
  },
  *checkFile(context) {
    const { facts, root, destinationFor } = context;
    const inContainers = facts.containers.flatMap((container) => {
      const report = container.complete && isGiven(container, '/dev/kfd') && judge(facts, container);
      return report ? [{ report, scope: container.scope }] : [];
    });
    for (const { report, scope } of [
      ...inContainers,
      ...accountsWithoutGroup(context),
      ...ignoredToolboxGroups(context),
    ]) {
      const host = destinationFor(scope)?.machine?.system();
      const distribution =
        (host && findDistribution(host.distribution)) ?? distributionNamedIn(relativePath(root, facts.file));
      const isOpen = distribution !== undefined && !distribution.closesDevices;
      yield isOpen ? { ...report, severity: 'info' } : report;
    }
  },
};

function judge(facts: Facts, container: Container): Report | undefined {
  const { groups = [], engine, rootless, user: given } = container.options ?? {};
  const named = groups.find(({ text }) => /^(?:render|video)$/.test(text));
  if (engine === 'podman') {
    if (!rootless || !named || groups.some(({ known }) => known === undefined || known === 'keep-groups'))
      return undefined;
    return {
      at: named.at,
      severity: 'info',
      message: `Under rootless Podman, ${named.text} is not the host's group of that name. ${WHERE} ROCm finds no GPU. Use --group-add keep-groups instead.`,
    };
  }
  if (groups.some(({ text }) => text !== 'video')) return undefined;
  const recipe = recipeOf(facts, container);
  const user = given ?? recipe?.user;
  if (!user?.known || isRoot(user.text) || !hasNoOtherGroup(user, recipe)) return undefined;
  const becomesRoot = container.options?.args.some(({ text }) => /\bsudo\b/.test(text));
  return {
    at: given?.at ?? container.at,
    severity: becomesRoot ? 'info' : 'warning',
    message: `The container runs as ${user.text}, not root, and is not given the group of the GPU. ${WHERE} ROCm finds no GPU. Add the host's group ID for render with ${container.syntax === 'compose' ? 'group_add' : '--group-add'}.`,
    related: given ? [] : [{ at: user.at, message: 'The user is chosen here' }],
  };
}

/** A user without a group of its own also gets those that the image lists for it. */
function hasNoOtherGroup({ text }: Value, recipe: Recipe | undefined): boolean {
  const [name, group] = text.split(':');
  if (text === CALLER || group !== undefined) return text === CALLER || group === name;
  return recipe?.row !== undefined && recipe.steps !== undefined && !MAY_GIVE_ACCESS.test(recipe.steps);
}
