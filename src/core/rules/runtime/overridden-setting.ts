import { hasTrait } from '../../config/facts/facts';
import { isRocmOnly } from '../../knowledge/variables';
import type { Rule } from '../rule';

export const overriddenSetting: Rule = {
  id: 'overridden-setting',
  severity: 'info',
  evidence: 'text',
  summary: 'A setting is replaced before anything reads it',
  why: 'A second line in the same file, or a file that is sourced later, silently wins, and changing the first has no effect. Overriding a shared file or an inherited block is what those are for, so that is left alone.',
  example: {
    file: '.env',
    bad: 'HSA_OVERRIDE_GFX_VERSION=10.3.0\nHSA_OVERRIDE_GFX_VERSION=11.0.0',
    good: 'HSA_OVERRIDE_GFX_VERSION=11.0.0',
  },
  *checkFile({ facts }) {
    for (const { name, nameAt, value, uses, replacedBy } of facts.assignments) {
      if (!replacedBy || uses.hasOtherThan('exported')) continue;
      const isLayered = nameAt.file !== facts.file || hasTrait(facts, 'layered');
      if (isLayered || !isRocmOnly(name) || !value.known || value.text === replacedBy.value.text) continue;
      yield {
        at: nameAt,
        subject: { variable: name },
        message: `${name} is set again before anything reads this value. Remove one of the two settings.`,
        related: [{ at: replacedBy.nameAt, message: 'It is overridden here' }],
      };
    }
  },
};
