import { mentions } from '../../analysis/mentions';
import { shown } from '../../config/facts/value';
import { neighboursOf } from '../../analysis/surroundings';
import type { Rule } from '../rule';

const TOOLKIT = /amd-ctk|amd.container.(?:toolkit|runtime)|AMD_VISIBLE_DEVICES|amd\.com\/gpu|runtime[=: ]+amd/i;
/** AMD documents `--gpus` for these. */
const AMDS_OWN = /^(?:docker\.io\/)?rocm\//;

export const nvidiaRequestOnRocmImage: Rule = {
  id: 'nvidia-request-on-rocm-image',
  severity: 'warning',
  evidence: 'text',
  blames: 'container',
  summary: "A ROCm image asks NVIDIA's runtime for its GPU",
  why: 'When a service moves from a CUDA image to a ROCm one, its GPU request often stays behind. On an AMD host it fails with "could not select device driver", or the pod stays pending. `--gpus` works for AMD only with the AMD container toolkit, so it is a warning for an application whose project shows no sign of that toolkit, a note for the `rocm/` images, and nothing beside `--runtime=amd`.',
  example: {
    file: 'run.sh',
    bad: 'docker run --runtime=nvidia rocm/pytorch',
    good: 'docker run --device /dev/kfd --device /dev/dri rocm/pytorch',
  },
  *checkFile(context) {
    const { facts, workspace } = context;
    const hasToolkit = (): boolean =>
      mentions(facts, TOOLKIT) || neighboursOf(context, facts).some((path) => TOOLKIT.test(workspace.read(path) ?? ''));
    for (const { image, gpuRequests, devices, syntax, complete } of facts.containers) {
      const forAmd = gpuRequests.some(({ text, known }) => text.startsWith('amd') || known === undefined);
      const hasDevices = devices.some(({ text }) => /^\/dev\/(?:kfd|dxg)|amd\.com/.test(text));
      const request =
        gpuRequests.find(({ text }) => text.startsWith('nvidia')) ??
        (forAmd || hasDevices || !complete ? undefined : gpuRequests.find(({ text }) => text.endsWith('gpus')));
      if (!image?.isRocm || !request) continue;
      const instead =
        syntax === 'kubernetes'
          ? 'Ask for amd.com/gpu instead.'
          : hasDevices
            ? 'Remove it: the devices are enough.'
            : 'Give it the devices /dev/kfd and /dev/dri instead, or use the AMD container runtime.';
      const isForNvidia = request.text.startsWith('nvidia');
      const asks = isForNvidia
        ? `${request.text} cannot give it an AMD GPU`
        : `${request.text} gives it an AMD GPU only where the AMD container toolkit is set up`;
      yield {
        at: request.at,
        severity: isForNvidia || (!AMDS_OWN.test(image.name.text) && !hasToolkit()) ? 'warning' : 'info',
        message: `${shown(image.name)} is a ROCm image, but ${asks}. ${instead}`,
        related: [{ at: image.name.at, message: 'The image is chosen here' }],
      };
    }
  },
};
