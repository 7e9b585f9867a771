import { effectiveSettings } from '../../config/derived/environments';
import type { Rule } from '../rule';
import { placeOf, quoted, replaceWith } from '../support/fixes';
import { isJudgeable } from '../support/values';

const LOG_LEVELS: Readonly<Record<string, string>> = { error: '1', warn: '2', warning: '2', info: '3', debug: '4' };
const PLATFORMS: Readonly<Record<string, string>> = {
  hcc: 'amd',
  rocm: 'amd',
  hip: 'amd',
  amdgpu: 'amd',
  amd: 'amd',
  rocclr: 'amd',
  cuda: 'nvidia',
  nvcc: 'nvidia',
  nvidia: 'nvidia',
};

export const invalidVariableValue: Rule = {
  id: 'invalid-variable-value',
  severity: 'warning',
  evidence: 'text',
  summary: 'A value that its reader does not understand',
  why: "The HSA runtime's switches are exactly `0` or `1`, and HIP reads any word in a numeric setting as 0, so `true` turns nothing on. `HIP_PLATFORM` is `amd` or `nvidia`; hip-config stops on the old `hcc`.",
  example: { file: '.env', bad: 'HSA_XNACK=true', good: 'HSA_XNACK=1' },
  *check({ facts }) {
    for (const { assignment, variable } of effectiveSettings(facts)) {
      const { name, value, uses, scope } = assignment;
      if (
        value.text === '' ||
        !isJudgeable(assignment) ||
        !uses.has('exported') ||
        (variable.linuxOnly && scope.site.windows)
      )
        continue;
      const word = value.text.trim().toLowerCase();
      const at = placeOf(assignment);
      const platform = name === 'HIP_PLATFORM' && Object.hasOwn(PLATFORMS, word) ? PLATFORMS[word] : undefined;
      if (platform && platform !== value.text) {
        const message = `HIP_PLATFORM is amd or nvidia; hip-config stops on ${quoted(value.text)}. Write ${platform}.`;
        yield { at, message, fix: replaceWith(value, platform, true) };
      }
      const understood =
        variable.kind === 'switch'
          ? /^[01]$/.test(value.text)
          : variable.kind !== 'number' || /^\s*-?\d/.test(value.text);
      // A word for "off" in a numeric setting reads as 0, which is what was meant.
      const meansOff = /^(?:false|off|no|none|disabled?)$/.test(word);
      if (understood || (meansOff && variable.kind === 'number')) continue;
      const meant = /^(?:true|on|yes|enabled?|1)$/.test(word)
        ? '1'
        : meansOff || word === '0'
          ? '0'
          : name === 'AMD_LOG_LEVEL' && Object.hasOwn(LOG_LEVELS, word)
            ? LOG_LEVELS[word]
            : undefined;
      const effect =
        variable.kind === 'switch'
          ? `takes exactly 0 or 1, so with ${quoted(value.text)} the runtime keeps its default`
          : `takes a number, so HIP reads ${quoted(value.text)} as 0`;
      yield {
        at,
        message: `${name} ${effect}.${meant ? ` Write ${meant}.` : ''}`,
        fix: replaceWith(value, meant, variable.values?.length === 2),
      };
    }
  },
};
