import { toolRuns } from '../../analysis/tool-runs';
import { knownSetting, maySet } from '../../config/facts/facts';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import { parseOverride } from '../../targets/override';
import type { Rule } from '../rule';

export const flydslWrongTarget: Rule = {
  id: 'flydsl-wrong-target',
  severity: 'warning',
  evidence: 'project',
  summary: 'FlyDSL takes its target from a variable that was meant for something else',
  why: `FlyDSL reads \`ARCH\`, then \`FLYDSL_GPU_ARCH\`, then \`HSA_OVERRIDE_GFX_VERSION\`. Many scripts export \`ARCH=x86_64\` for the CPU. And FlyDSL joins an override's numbers as they are, so \`9.0.10\` becomes gfx9010 instead of gfx90a.

The rule applies to commands that run a Python file which imports \`flydsl\`.`,
  *checkFile(context) {
    for (const { env } of toolRuns(context)
      .filter(({ consumer }) => consumer === 'flydsl')
      .map(({ command }) => command)) {
      const arch = knownSetting(env, 'ARCH');
      if (arch && /^(?:x86|amd64|arm|aarch64|ppc)/.test(arch.text)) {
        yield {
          at: arch.at,
          message: `FlyDSL reads ARCH as its GPU target, before FLYDSL_GPU_ARCH, so it compiles for ${arch.text}. Give this variable another name, or do not export it.`,
        };
      }
      const override =
        maySet(env, 'ARCH') || maySet(env, 'FLYDSL_GPU_ARCH') ? undefined : knownSetting(env, OVERRIDE_VARIABLE);
      const meant = override && parseOverride(override.text)?.processor;
      const joined = `gfx${override?.text.replaceAll('.', '')}`;
      if (override && meant && meant !== joined) {
        yield {
          at: override.at,
          message: `FlyDSL joins the numbers of ${OVERRIDE_VARIABLE} into ${joined}, which is not a processor. Set FLYDSL_GPU_ARCH=${meant} as well.`,
        };
      }
    }
  },
};
