import { visibleIn } from '../../analysis/gpus';
import { mentions } from '../../analysis/mentions';
import { knownSetting } from '../../config/facts/facts';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import { programStartsOf } from '../../stack/starts';
import { lacksCode, usualCode } from '../../stack/usual-code';
import type { Rule } from '../rule';

const ANY_MASK = /_VISIBLE_DEVICES|GPU_DEVICE_ORDINAL/;
/** The ways in which a Python program is told its GPU. */
const NAMES_DEVICE = /--[\w-]*(?:device|gpu)|cuda:\d/;

export const integratedGpuInUse: Rule = {
  id: 'integrated-gpu-in-use',
  severity: 'warning',
  evidence: 'machine',
  summary: 'A program uses the integrated GPU of a computer that also has a card',
  why: `ROCm lists the graphics of a Ryzen CPU as one more GPU. llama.cpp spreads a model over the GPUs that it sees, and PyTorch computes on the first. Where ROCm's prebuilt libraries have no code for the integrated one, or an override makes it pose as another generation, the program crashes.`,
  *checkFile(context) {
    for (const { application, way, env, scope, at, command } of programStartsOf(context)) {
      if (way === 'client' || way === 'service' || scope.site.windows || env.opaque) continue;
      const machine = context.machineFor(scope);
      const gpus = (machine && visibleIn(context, scope, env)) ?? [];
      const integrated = gpus.find((gpu) => gpu.integrated);
      const card = gpus.findIndex((gpu) => !gpu.integrated);
      if (!machine || !integrated || card < 0) continue;
      if (mentions(context.facts, ANY_MASK) || Object.keys(machine.env).some((name) => ANY_MASK.test(name))) continue;
      if (command?.words.some(({ value }) => value.known === undefined && /^\W*$/.test(value.text))) continue;
      const choice = application ? application.choosesGpus : NAMES_DEVICE;
      if (!choice || mentions(context.facts, choice) || (!application && gpus[0] !== integrated)) continue;
      if (application?.leavesGpu && mentions(context.facts, application.leavesGpu)) continue;
      const { processor, reportedAs = processor } = integrated;
      const isOverridden = knownSetting(env, OVERRIDE_VARIABLE) !== undefined;
      const fails = isOverridden
        ? reportedAs.slice(0, -2) !== processor.slice(0, -2)
        : lacksCode(usualCode('linux'), { processor, runsAs: reportedAs, label: processor });
      if (!fails) continue;
      const use = application
        ? `this build of ${application.title} spreads its work over every GPU`
        : 'this program computes on the first GPU';
      const why = isOverridden
        ? `${OVERRIDE_VARIABLE} gives it code for ${reportedAs}, which it cannot run`
        : "ROCm's prebuilt libraries have no code for it";
      yield {
        at,
        message: `Assuming that ${use}, it crashes on the integrated ${processor}: ${why}. Set HIP_VISIBLE_DEVICES=${card} to leave only the ${gpus[card]?.processor}.`,
      };
    }
  },
};
