import { maySet } from '../../config/facts/facts';
import { runsApplication } from '../../config/programs/purpose';
import type { Rule } from '../rule';

export const missingRunTimeSwitch: Rule = {
  id: 'missing-run-time-switch',
  severity: 'warning',
  evidence: 'text',
  summary: 'A package is built with a variable that must also be set when it runs',
  why: `flash-attention up to 2.8.3 reads \`FLASH_ATTENTION_TRITON_AMD_ENABLE\` again as it is imported. Built with the switch and run without, it looks for compiled kernels that were never built: "No module named 'flash_attn_2_cuda'".`,
  example: {
    file: 'run.sh',
    bad: 'FLASH_ATTENTION_TRITON_AMD_ENABLE=TRUE pip install flash-attn==2.8.3\npython train.py',
    good: 'export FLASH_ATTENTION_TRITON_AMD_ENABLE=TRUE\npip install flash-attn==2.8.3\npython train.py',
  },
  *checkStack({ components, runs, env, container, nearby }) {
    for (const { name, row, step, origin, version } of components) {
      const variable = origin === 'source' ? row?.build?.alsoAtRun : undefined;
      const setting = variable && step?.env.bindings.get(variable);
      if (!variable || !step || !setting || !/^true$/i.test(setting.value?.text ?? '')) continue;
      const run = runs.find(({ command }) => command && runsApplication(command.words));
      const isImage = step.scope.site.kind === 'build' && (container !== undefined || !nearby(new RegExp(variable)));
      if (maySet(isImage ? env : (run?.env ?? env), variable) || !(run ?? isImage)) continue;
      yield {
        component: name,
        at: (isImage ? undefined : run?.at) ?? setting.assignment?.nameAt ?? step.at,
        subject: { variable },
        needsSettings: true,
        problem: `${name} is built with ${variable}, and runs without it. ${version ? 'It' : 'Unless it is a version that falls back by itself, it'} then fails to import.`,
        step: `Set ${variable}=${setting.value?.text} for the program too.`,
        related: [{ at: step.at, message: `${name} is built here` }],
      };
    }
  },
};
