import { isInAmdCompany } from '../../analysis/amd-company';
import { effectiveSettings } from '../../analysis/environments';
import { hasLiteralQuotes, placeOf } from '../../analysis/values';
import { CUDA_MASK } from '../../knowledge/tables/variables';
import { mindsQuotes } from '../../knowledge/variable-values';
import { isLinuxOnly, isRetired } from '../../knowledge/variables';
import { replaceFor } from '../fixes';
import type { Rule } from '../rule';

export const literalQuotes: Rule = {
  id: 'literal-quotes',
  severity: 'error',
  evidence: 'text',
  summary: 'Quotes that become part of a value',
  why: `A shell removes quotes. \`docker run --env-file\`, the list form of Compose's \`environment\`, the items of a JSON array and cmd's \`set\` do not, and the tool that reads the value then fails on its first character.

HIP removes one pair of double quotes from its own masks, so those are left alone.`,
  example: {
    file: 'compose.yaml',
    bad: 'services:\n  app:\n    environment:\n      - HSA_OVERRIDE_GFX_VERSION="11.0.0"',
    good: 'services:\n  app:\n    environment:\n      - HSA_OVERRIDE_GFX_VERSION=11.0.0',
  },
  *checkFile(context) {
    for (const { assignment, variable } of effectiveSettings(context.facts)) {
      const { name, value, scope } = assignment;
      if (
        !hasLiteralQuotes(assignment) ||
        /^(?:text|enum)$/.test(variable.value.type) ||
        !assignment.uses.has('exported')
      )
        continue;
      if (!mindsQuotes(variable, value.text) || isRetired(variable)) continue;
      if (variable.value.type !== 'targets' && !isInAmdCompany(context, variable, assignment)) continue;
      const isHipMask = variable.value.type === 'mask' && variable.readBy.includes('hip');
      if ((isHipMask && value.text.startsWith('"')) || (name === CUDA_MASK && !scope.site.image?.isRocm)) continue;
      // Windows scripts quote paths this way to paste them into commands, and have no HSA runtime to misread anything.
      if (scope.site.windows && (isLinuxOnly(variable) || assignment.uses.has('referenced'))) continue;
      const inner = value.text.trim().slice(1, -1);
      if (variable.value.type === 'integer' && inner === '0') continue;
      yield {
        at: placeOf(assignment),
        subject: { variable: name },
        message: `The quotes are kept here and become part of ${name}, so the tool that reads it cannot parse the value. Remove the quotes.`,
        fix: replaceFor(assignment, value, inner, /[\s#]/.test(inner) ? 'guess' : 'safe', 'Remove the quotes'),
      };
    }
  },
};
