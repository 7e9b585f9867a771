import { crayCompilesOf } from '../../analysis/cray-compiles';
import { crayAccelerator } from '../../analysis/modules';
import { itemsOf } from '../../analysis/target-lists';
import { typeOfVariable } from '../../knowledge/variables';
import { parseTargetId } from '../../targets/target-id';
import type { Rule } from '../rule';

export const acceleratorModuleMismatch: Rule = {
  id: 'accelerator-module-mismatch',
  severity: 'warning',
  evidence: 'text',
  summary: "Cray's accelerator module names another GPU than the build",
  why: "Cray's wrappers `cc`, `CC` and `ftn` build offloaded code for the GPU that `craype-accel-amd-*` names, whatever `--offload-arch` says for HIP. When the two differ, one part of the program has no code for the GPU. Other compilers do not read the module, and are left alone.",
  example: {
    file: 'build.sh',
    bad: 'module load craype-accel-amd-gfx90a\nCC -x hip --offload-arch=gfx942 -c saxpy.cpp',
    good: 'module load craype-accel-amd-gfx942\nCC -x hip --offload-arch=gfx942 -c saxpy.cpp',
  },
  *checkFile({ facts }) {
    for (const { env, flags, run } of crayCompilesOf(facts)) {
      const accelerator = crayAccelerator(env);
      const targets = [
        ...flags.flatMap(({ value }) => value.groups(/^--(?:offload-arch|amdgpu-target)=(.+)/d)[0] ?? []),
        ...[...(run?.variables.values() ?? [])].flatMap(({ name, value }) =>
          typeOfVariable(name) === 'targets' ? value : [],
        ),
      ].flatMap(itemsOf);
      const processors = targets.map(({ text }) => parseTargetId(text).processor?.name);
      const [first] = targets;
      const mayAgree = processors.some((name) => !name || name.includes('generic') || name === accelerator?.target);
      if (!accelerator || !first || mayAgree) continue;
      const { written } = accelerator.module;
      yield {
        at: first.at,
        subject: { target: first.text },
        message: `This build is for ${processors[0]}, but ${written.text} makes Cray's wrappers build offloaded code for ${accelerator.target}. Load craype-accel-amd-${processors[0]}, or build for ${accelerator.target}.`,
        related: [{ at: written.at, message: 'The module is loaded here' }],
      };
    }
  },
};
