import { isForAmd, lacksGroup, recipeBefore, recipeOf } from '../../analysis/container-access';
import { hasTrait } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import type { RuleContext } from '../../analysis/context';
import type { Rule } from '../rule';

export const groupNotInImage: Rule = {
  id: 'group-not-in-image',
  severity: 'warning',
  evidence: 'project',
  blames: 'container',
  summary: 'A group is added by a name that the image does not have',
  why: `The engine looks the name up in the image's \`/etc/group\`, not the host's, and stops with "Unable to find group render". Ubuntu, Debian, Python, Ollama and \`rocm/rocm-terminal\` images have \`video\` but no \`render\`.

\`useradd -G\` and \`usermod -G\` in a Dockerfile stop in the same way. A Dockerfile of the workspace is followed. The rule is quiet when it names the group, runs a script, or installs packages that may bring udev, which creates it.`,
  example: {
    file: 'run.sh',
    bad: 'docker run --device /dev/kfd --device /dev/dri --group-add render ollama/ollama:rocm',
    good: 'docker run --device /dev/kfd --device /dev/dri --group-add "$(stat -c %g /dev/kfd)" ollama/ollama:rocm',
  },
  *checkFile(context) {
    const { facts } = context;
    yield* joinedInBuild(context);
    for (const container of facts.containers) {
      const { groups = [], volumes = [] } = container.options ?? {};
      if (groups.length === 0 || !isForAmd(container) || volumes.some(({ text }) => text.includes('/etc/group')))
        continue;
      const recipe = recipeOf(facts, container);
      for (const group of groups) {
        if (!recipe || !lacksGroup(recipe, group.text)) continue;
        const added = recipe.built ? ', and the Dockerfile adds none' : '';
        yield {
          at: group.at,
          message: `${recipe.base.text} has no group ${group.text}${added}, so the container stops with "Unable to find group ${group.text}". Write the host's group ID instead, which getent group ${group.text} prints.`,
          related: [{ at: recipe.base.at, message: 'The image is chosen here' }],
        };
      }
    }
  },
};

function* joinedInBuild({ facts, workspace }: RuleContext): Iterable<Report> {
  if (!/(?:Docker|Container)file[^/]*$/i.test(facts.file) || !hasTrait(facts, 'mentions-rocm')) return;
  for (const command of facts.commands) {
    const { name = '', words, scope, at } = command;
    if (!/^user(?:add|mod)$/.test(name) || scope.uncertain || at.file !== facts.file) continue;
    // The step may allow for the failure.
    if (/^(?:\\\s*\n|.)*?(?:\|\||;)/.test(workspace.read(facts.file)?.slice(at.start) ?? '')) continue;
    const option = words.findIndex(({ value }) => /^(?:-[a-z]*G|--groups)$/.test(value.text));
    const recipe = option < 0 ? undefined : recipeBefore(facts, command);
    const group = recipe && words[option + 1]?.value.matches(/[^,]+/g).find(({ text }) => lacksGroup(recipe, text));
    if (group)
      yield {
        at: group.at,
        message: `${recipe.base.text} has no group ${group.text}, so ${name} fails. Run groupadd ${group.text} first, with -g and the host's ID of that group.`,
      };
  }
}
