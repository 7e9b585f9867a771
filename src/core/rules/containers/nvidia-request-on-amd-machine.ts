import type { Machine } from '../../machine/machine';
import type { Rule } from '../rule';

const TOOLKIT_FILES = ['/etc/cdi/amd.json', '/usr/bin/amd-ctk', '/usr/local/bin/amd-ctk'];

export const nvidiaRequestOnAmdMachine: Rule = {
  id: 'nvidia-request-on-amd-machine',
  severity: 'warning',
  evidence: 'machine',
  summary: "A container asks NVIDIA's runtime for a GPU on a machine that has only AMD's",
  why: `\`--gpus\`, \`runtime: nvidia\` and Compose's \`driver: nvidia\` go to NVIDIA's container toolkit. Without an NVIDIA GPU the container does not start: "could not select device driver". \`--gpus\` works for an AMD GPU only where AMD's container toolkit is set up, so with just a card named it gets a note.`,
  *checkStack({ container, destination, purpose, components }) {
    const requests = container && !container.image?.isRocm ? container.gpuRequests : [];
    const request =
      requests.find(({ text }) => text.startsWith('nvidia')) ?? requests.find(({ text }) => text.endsWith('gpus'));
    const isForNvidia = request?.text.startsWith('nvidia');
    if (
      !request ||
      requests.some(({ text }) => text.startsWith('amd')) ||
      (!isForNvidia && hasToolkit(destination?.machine))
    )
      return;
    const meant = purpose();
    if (meant?.kind !== 'binding') return;
    yield {
      component: components.find(({ image }) => image)?.name ?? request.text,
      at: request.at,
      severity: isForNvidia || destination?.machine ? undefined : 'info',
      problem: `${request.text} asks for an NVIDIA GPU${isForNvidia ? '' : " unless AMD's container toolkit is set up"}, but ${meant.reason}, so the container does not start.`,
      step:
        container?.syntax === 'kubernetes'
          ? 'Ask for amd.com/gpu, with an image for ROCm.'
          : 'Give it the devices /dev/kfd and /dev/dri instead, with an image for ROCm.',
    };
  },
};

function hasToolkit(machine: Machine | undefined): boolean {
  return machine !== undefined && TOOLKIT_FILES.some((path) => machine.files.kind(path) !== 'missing');
}
