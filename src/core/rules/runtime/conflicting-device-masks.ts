import type { RuleContext } from '../../analysis/context';
import { derived } from '../../analysis/derived';
import { distinctLaunches } from '../../analysis/environments';
import { mayHaveNvidia } from '../../analysis/gpus';
import { type Env, type KnownSetting, knownSetting, type Launch } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import { programIs } from '../../knowledge/programs';
import { CUDA_MASK, HIP_MASK, OVERRIDE_VARIABLE, ROCR_MASK } from '../../knowledge/tables/variables';
import { parseMask } from '../../runtime/masks';
import { replaceWith, setHere } from '../fixes';
import type { Rule } from '../rule';

export const conflictingDeviceMasks: Rule = {
  id: 'conflicting-device-masks',
  severity: 'warning',
  evidence: 'text',
  summary: "CUDA_VISIBLE_DEVICES contradicts ROCm's own variables for choosing GPUs",
  why: `HIP reads \`HIP_VISIBLE_DEVICES\`, and \`CUDA_VISIBLE_DEVICES\` only when that is unset. If the two name different GPUs, HIP ignores the CUDA one, and Ray and vLLM stop with an error. If only the CUDA mask is set, to \`-1\` or to nothing, it hides the AMD GPUs along with the NVIDIA ones.

Hiding all of one vendor's GPUs while the other mask picks some is fine. So are two different masks where the file or the machine shows that there are NVIDIA GPUs as well.`,
  example: {
    file: 'run.sh',
    bad: 'export HIP_VISIBLE_DEVICES=0,1\nexport CUDA_VISIBLE_DEVICES=2,3',
    good: 'export HIP_VISIBLE_DEVICES=2,3\nexport CUDA_VISIBLE_DEVICES=2,3',
  },
  *checkFile(context) {
    for (const launch of distinctLaunches(context.facts)) {
      const cuda = knownSetting(launch.env, CUDA_MASK);
      if (!cuda) continue;
      const hasOwnMask = launch.env.bindings.get(HIP_MASK)?.value !== undefined;
      const report = hasOwnMask ? disagreement(launch.env, cuda) : hidesAmd(launch, cuda);
      if (report && !(hasOwnMask && hasBothVendors(context, launch)))
        yield { ...report, subject: { variable: cuda.name } };
    }
  },
};

const usesNvidia = derived(
  ({ commands, containers }) =>
    commands.some(({ name }) => programIs(name, 'nvidia')) ||
    containers.some(
      ({ gpuRequests, devices }) => devices.length > 0 && gpuRequests.some(({ text }) => text === 'nvidia'),
    ),
);

function hasBothVendors(context: RuleContext, { scope }: Launch): boolean {
  return usesNvidia(context.facts) || mayHaveNvidia(context, scope) === true;
}

const selection = (setting: KnownSetting | undefined): string =>
  setting ? parseMask(setting.name, setting.text).entries.join(',') : '';

function disagreement(env: Env, cuda: KnownSetting): Report | undefined {
  const hip = knownSetting(env, HIP_MASK);
  if (!hip || !selection(hip) || !selection(cuda) || selection(hip) === selection(cuda)) return undefined;
  if (parseMask(HIP_MASK, hip.text).stop ?? parseMask(CUDA_MASK, cuda.text).stop) return undefined;
  return {
    at: cuda.at,
    message: `${CUDA_MASK}=${cuda.text} contradicts ${HIP_MASK}=${hip.text}. HIP follows ${HIP_MASK} alone, and tools that read both stop with an error. Give them one value, or remove one.`,
    related: [setHere(hip.assignment)],
    fix: replaceWith(cuda.value, hip.text, 'guess'),
  };
}

function hidesAmd({ env, scope }: Launch, cuda: KnownSetting): Report | undefined {
  // For one command, this is the usual way to ask for the CPU.
  if (
    !/^(?:-1)?$/.test(cuda.text) ||
    env.opaque ||
    cuda.assignment.scope.kind === 'prefix' ||
    cuda.assignment.scope.uncertain
  )
    return undefined;
  const rocr = knownSetting(env, ROCR_MASK);
  const wanted = env.bindings.has(ROCR_MASK)
    ? selection(rocr)
      ? rocr
      : undefined
    : knownSetting(env, OVERRIDE_VARIABLE);
  const isGpuService =
    scope.site.kind === 'container' &&
    scope.site.image?.isRocm === true &&
    cuda.text === '-1' &&
    !env.bindings.has(ROCR_MASK);
  if (!wanted && !isGpuService) return undefined;
  return {
    at: cuda.at,
    message: `HIP reads ${CUDA_MASK} when ${HIP_MASK} is unset, so ${cuda.text || 'an empty value'} hides the AMD GPUs too. Set ${HIP_MASK} as well, or remove this.`,
    related: wanted && [setHere(wanted.assignment)],
  };
}
