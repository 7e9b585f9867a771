import { listOf } from '../../../base/prose';
import { effectiveSettings } from '../../analysis/environments';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import { overrideNode } from '../../knowledge/variables';
import { rename } from '../fixes';
import type { Rule } from '../rule';

export const gfxOverrideNode: Rule = {
  id: 'gfx-override-node',
  severity: 'warning',
  evidence: 'text',
  summary: "The node number in HSA_OVERRIDE_GFX_VERSION_<node> is not a GPU's",
  why: 'The suffix is a KFD topology node, not a GPU index. The CPUs come first, so node 0 is never a discrete GPU. `rocm-lens doctor` lists each GPU with its node.',
  example: { file: '.env', bad: 'HSA_OVERRIDE_GFX_VERSION_0=10.3.0', good: 'HSA_OVERRIDE_GFX_VERSION_1=10.3.0' },
  *checkFile({ facts, gpusFor }) {
    for (const { assignment } of effectiveSettings(facts)) {
      const node = overrideNode(assignment.name);
      if (node === undefined || assignment.scope.site.windows) continue;
      const gpus = assignment.scope.uncertain ? undefined : gpusFor(assignment.scope);
      if (gpus ? gpus.some((gpu) => gpu.node === node) : node > 0) continue;
      const meant = gpus?.[node]?.node;
      const nodes = gpus
        ? `The GPUs here are ${listOf(gpus.map((gpu) => `node ${gpu.node} (${gpu.processor})`))}.`
        : 'Node 0 is the CPU; the first GPU is usually node 1.';
      yield {
        at: assignment.nameAt,
        subject: { variable: assignment.name },
        message: `${assignment.name} overrides nothing: its suffix is a KFD node number, not a GPU index. ${nodes}`,
        fix: meant === undefined ? undefined : rename(assignment, `${OVERRIDE_VARIABLE}_${meant}`),
      };
    }
  },
};
