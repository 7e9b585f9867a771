import { listOf } from '../../../base/prose';
import { builtAndRunWith, builtIn } from '../../analysis/builds';
import { distinctLaunches, runtimeEnvironment } from '../../analysis/environments';
import { hipMask, visibleIn } from '../../analysis/gpus';
import { coversProcessor } from '../../analysis/target-ids';
import { knownSetting } from '../../config/facts/facts';
import { ROCR_MASK } from '../../knowledge/tables/variables';
import type { Gpu } from '../../machine/machine';
import { overrideOf } from '../../runtime/overrides';
import { describeGpu } from '../../runtime/visible-gpus';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';

export const maskSelectsWrongGpu: Rule = {
  id: 'mask-selects-wrong-gpu',
  severity: 'warning',
  evidence: 'machine',
  summary: 'A device mask picks a GPU that the project is not built for',
  why: 'On a desktop with a Ryzen CPU, one index is the integrated GPU. A mask that selects it hides the card that the code was built for, and the first kernel launch fails with "invalid device function". Where the file names no target, picking only the integrated GPU gets a note.',
  *checkFile(context) {
    for (const { env, scope } of distinctLaunches(context.facts)) {
      const mask = hipMask(env) ?? knownSetting(env, ROCR_MASK);
      const visible = mask && context.gpusFor(scope) && visibleIn(context, scope, env);
      const [chosen] = visible ?? [];
      if (!mask || !visible || !chosen) continue;
      const built = builtIn(context.facts, env) ?? builtAndRunWith(context.facts, mask.assignment);
      const fits = (gpu: Gpu): boolean => {
        const override = overrideOf(runtimeEnvironment(env), gpu.node);
        const { processor } = override ?? gpu;
        return built && processor
          ? coversProcessor(built.targets, processor)
          : !gpu.integrated || override?.text !== undefined;
      };
      const all = context.gpusFor(scope) ?? [];
      const index = all.findIndex(fits);
      const better = all[index];
      if (!better || visible.some(fits)) continue;
      const need = built
        ? `, but the code is built for ${listOf(built.targets.map(({ item }) => item.text))}, so kernels fail to launch`
        : '';
      const isOnlyMask = mask.name === ROCR_MASK || !env.bindings.get(ROCR_MASK)?.value;
      yield {
        at: mask.at,
        subject: { variable: mask.name },
        severity: built ? 'warning' : 'info',
        message: `${mask.name}=${mask.text} selects ${describeGpu(chosen)}${need}. The ${better.processor} is GPU ${index} of the machine.`,
        related: built && [{ at: built.list.at, message: 'The targets are named here' }],
        fix: isOnlyMask ? replaceWith(mask.value, String(index), 'guess') : undefined,
      };
    }
  },
};
