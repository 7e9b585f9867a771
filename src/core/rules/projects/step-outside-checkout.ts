import { basename, dirname } from '../../../base/paths';
import { Checkouts, folderOf, originOfAddress } from '../../analysis/projects/checkouts';
import type { Command } from '../../config/facts/facts';
import { textsOf } from '../../config/programs/arguments';
import { programIs } from '../../knowledge/programs';
import type { Rule } from '../rule';

const MAY_BRING_FILES = /^(?:cd|pushd|cp|mv|ln|tar|unzip|rsync|source|\.)$/;

export const stepOutsideCheckout: Rule = {
  id: 'step-outside-checkout',
  severity: 'warning',
  evidence: 'project',
  summary: "A known project's build script is run outside the folder that was just cloned",
  why: '`git clone` makes a folder and does not enter it. The rule is quiet when the workspace has a script of that name, and after a command that may change the folder or bring files into it.',
  example: {
    file: 'build.sh',
    bad: 'export USE_ROCM=1\ngit clone https://github.com/pytorch/pytorch\npython tools/amd_build/build_amd.py',
    good: 'export USE_ROCM=1\ngit clone https://github.com/pytorch/pytorch\ncd pytorch\npython tools/amd_build/build_amd.py',
  },
  *checkFile({ facts, locate }) {
    let clone: { command: Command; name: string; scripts: string[] } | undefined;
    for (const command of facts.commands) {
      const { name, scope } = command;
      if (!name || MAY_BRING_FILES.test(name)) clone = undefined;
      else if (name === 'git') clone = cloneOf(command) ?? clone;
      if (!clone || clone.command.scope !== scope || !programIs(name, 'python')) continue;
      const script = command.words[1]?.value;
      if (!script || !clone.scripts.includes(script.text.replace(/^\.\//, ''))) continue;
      if (folderOf(command) !== folderOf(clone.command) || locate(command, script.text)) continue;
      yield {
        at: script.at,
        message: `This runs outside the cloned folder, and ${script.text} is inside it, so Python cannot open the file. Run cd ${clone.name} first.`,
        related: [{ at: clone.command.at, message: 'The clone is made here' }],
      };
      clone = undefined;
    }
  },
};

/** Of a known project, into a folder of the project's name. */
function cloneOf(command: Command): { command: Command; name: string; scripts: string[] } | undefined {
  const address = textsOf(command.words).find((text) => originOfAddress(text).project);
  if (!address) return undefined;
  const checkouts = new Checkouts();
  checkouts.follow(command);
  const { folder, project } = checkouts.holding(folderOf(command, basename(address).replace(/\.git$/, ''))) ?? {};
  if (!folder || !project?.preparation || dirname(folder) !== folderOf(command)) return undefined;
  return { command, name: basename(folder), scripts: [project.preparation.script] };
}
