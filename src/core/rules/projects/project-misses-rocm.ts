import type { RuleContext } from '../../analysis/context';
import { mentions } from '../../analysis/mentions';
import { machineHolding } from '../../analysis/path-settings';
import { hipSwitchOf, type ProjectBuild, projectBuildsOf } from '../../analysis/projects/project-builds';
import type { Facts } from '../../config/facts/facts';
import { DEFAULT_ROOT, installAt } from '../../machine/installs';
import type { Install, Machine } from '../../machine/machine';
import { newestFirst } from '../../machine/search';
import type { Rule } from '../rule';

const LEADS_CMAKE = /CMAKE_PREFIX_PATH|\bhip_(?:DIR|ROOT)\b/;
const MAY_MAKE_ROOT = /\/opt\/rocm|amdgpu-install|^(?:apt|dnf|yum|zypper|pacman)/m;
const ACTIVATES = /^[ \t]*(?:source|\.)[ \t]+["']?(\/\S*)\/bin\/activate\b/m;
const OTHER_ROOTS = ['HIP_PATH', 'ROCM_HOME', 'ROCM_ROOT', 'ROCM_DIR', 'HIP_HOME'];

export const projectMissesRocm: Rule = {
  id: 'project-misses-rocm',
  severity: 'warning',
  evidence: 'machine',
  summary: 'A known project looks for ROCm in /opt/rocm, and the machine has it elsewhere',
  why: `Many builds read one variable for ROCm's root, and otherwise take \`/opt/rocm\`. ROCm from Python wheels, from a site's folder, or in a versioned folder with no link is then not found.

The rule is quiet when the file names that variable, loads a module, or points CMake there through \`CMAKE_PREFIX_PATH\` or \`PATH\`.`,
  *checkFile(context) {
    const { facts } = context;
    for (const build of projectBuildsOf(context)) {
      const { project, scope, env, complete, tool } = build;
      const { root } = project;
      const on = hipSwitchOf(build);
      if (!root || !on || !complete || env.opaque || scope.site.windows || scope.site.image) continue;
      const machine = scope.uncertain ? undefined : context.machineFor(scope);
      if (!machine) continue;
      // With a wheel in place, rocm-sdk only unpacks it; other installers may make the default folder.
      const wheel = mentions(facts, MAY_MAKE_ROOT) ? undefined : activatedWheel(context, machine);
      const install = wheel ?? machineHolding(context, scope, DEFAULT_ROOT)?.installs[0];
      if (!install || machine.files.kind(DEFAULT_ROOT) !== 'missing') continue;
      if (machine.installs.some((each) => /^\/usr(?:\/local)?$/.test(each.root))) continue;
      if (machine.env[root.variable] !== undefined) continue;
      if (mentions(facts, new RegExp(`\\b${root.variable}\\b`))) continue;
      if (tool !== 'make' && (machine.env.PATH?.includes(install.root) || mayLeadCMake(facts, build, install.root)))
        continue;
      const other = OTHER_ROOTS.find((name) => env.bindings.has(name));
      const unset = tool === 'make' ? 'that is set' : "that is set, or ROCm's own bin folder put on PATH,";
      yield {
        at: on.nameAt,
        subject: { variable: root.variable },
        message: `${project.name} takes ROCm's root from ${root.variable}${other ? `, not from ${other}` : ''}. Unless ${unset} outside this file, it looks in ${DEFAULT_ROOT}, which does not exist on ${machine.label}${root.orElse ? `, and then in ${root.orElse}` : ''}. Set ${root.variable}=${install.root}.`,
      };
    }
  },
};

/** ROCm's development wheel, in an environment that the script activates. */
function activatedWheel({ facts, workspace }: RuleContext, { files }: Machine): Install | undefined {
  const prefix = ACTIVATES.exec(workspace.read(facts.file) ?? '')?.[1];
  return (prefix ? newestFirst(files, `${prefix}/lib`, 'python') : [])
    .flatMap((folder) => installAt(files, `${folder}/site-packages/_rocm_sdk_devel`) ?? [])
    .at(0);
}

const isWheel = (root: string): boolean => root.includes('/site-packages/');

/** CMake also searches beside each folder on PATH. A wheel's programs are started from the environment's folder. */
function mayLeadCMake(facts: Facts, { env }: ProjectBuild, root: string): boolean {
  if (mentions(facts, LEADS_CMAKE) || /rocm|hip/i.test(env.bindings.get('PATH')?.value?.text ?? '')) return true;
  return !isWheel(root) && mentions(facts, /(?<![\w/])(?:hipconfig|hipcc|amdclang)\b|^PATH=/m);
}
