import { isReworked } from '../../analysis/cmake-project';
import { validTargets } from '../../analysis/target-ids';
import { targetListsOf } from '../../analysis/target-lists';
import { replaceFor } from '../fixes';
import type { Rule } from '../rule';

export const conflictingTargetFeatures: Rule = {
  id: 'conflicting-target-features',
  severity: 'error',
  evidence: 'text',
  summary: 'A target list names one processor both with and without xnack or sramecc',
  why: 'Code that does not name a feature runs in both of its modes, so beside code for one mode the runtime would have two matches. clang refuses the list with "invalid offload arch combinations".',
  example: {
    file: 'build.sh',
    bad: 'hipcc --offload-arch=gfx90a,gfx90a:xnack+ saxpy.hip',
    good: 'hipcc --offload-arch=gfx90a:xnack-,gfx90a:xnack+ saxpy.hip',
  },
  *checkFile(context) {
    for (const list of targetListsOf(context.facts)) {
      const mayConflict =
        list.consumer.separators && list.items.length > 1 && list.items.some(({ text }) => text.includes(':'));
      const targets = mayConflict && !isReworked(context, list) ? validTargets(list.items) : [];
      for (const bare of targets) {
        for (const feature of ['xnack', 'sramecc'] as const) {
          const other = bare.features[feature]
            ? undefined
            : targets.find(({ processor, features }) => processor === bare.processor && features[feature]);
          if (!other) continue;
          const opposite = `${bare.item.text}:${feature}${other.features[feature] === '+' ? '-' : '+'}`;
          yield {
            at: bare.item.at,
            message: `clang refuses ${bare.item.text} beside ${other.item.text}: either every entry for a processor names ${feature}, or none does. Write ${opposite}, or keep one of the two.`,
            related: [{ at: other.item.at, message: `${feature} is named here` }],
            fix: replaceFor(list, bare.item, opposite, 'guess'),
          };
        }
      }
    }
  },
};
