import { needsGpu } from '../../config/commands/programs';
import type { Container, Facts } from '../../config/model/facts';
import { shown } from '../../config/model/value';
import { findVariable, isRocmOnly } from '../../variables/variables';
import type { Rule } from '../rule';

const SERVES_MODELS = /ollama|vllm|sglang|text-generation|llama[.-]cpp|comfyui|localai|local-ai|whisper|invoke/i;
const HOW: Record<Container['syntax'], (paths: string[]) => string> = {
  docker: (paths) => `Add ${paths.map((path) => `--device=${path}`).join(' ')}.`,
  compose: (paths) => `List ${paths.join(' and ')} under devices.`,
  kubernetes: () => 'Ask for amd.com/gpu under resources.limits; the device plugin then adds them.',
};

export const containerMissingDevices: Rule = {
  id: 'container-missing-devices',
  severity: 'warning',
  evidence: 'text',
  summary: 'A ROCm container without /dev/kfd and /dev/dri',
  why: `The runtime opens \`/dev/kfd\` and each GPU's render node under \`/dev/dri\`. Without either it finds no GPU, and most programs carry on with the CPU.

The AMD container runtime, CDI names, the Kubernetes device plugin, \`privileged\` and WSL's \`/dev/dxg\` all count as giving them. A container with neither device is reported only when it plainly needs a GPU: one that only compiles does not.`,
  example: {
    file: 'run.sh',
    bad: 'docker run --device /dev/dri ollama/ollama:rocm',
    good: 'docker run --device /dev/kfd --device /dev/dri ollama/ollama:rocm',
  },
  *check({ facts }) {
    for (const container of facts.containers) {
      const { devices, gpuRequests, image, at, syntax } = container;
      const givenOtherwise =
        devices.some(({ known }) => known === undefined || /^(?!\/)|^\/dev(?:\/dxg|\/?(?::|$))/.test(known)) ||
        gpuRequests.length > 0;
      if (!container.complete || container.privileged || givenOtherwise) continue;
      const missing = ['/dev/kfd', '/dev/dri'].filter((path) => !devices.some(({ text }) => text.startsWith(path)));
      const [first, second] = missing;
      if (!first || (first === '/dev/kfd' && !image?.isRocm) || (second && !plainlyNeedsGpu(facts, container)))
        continue;
      const subject = image ? `The container of ${shown(image.name)}` : 'This container';
      yield {
        at,
        message: `${subject} is not given ${missing.join(' or ')}, so the ROCm runtime finds no GPU. ${HOW[syntax](missing)}`,
      };
    }
  },
};

function plainlyNeedsGpu({ launches }: Facts, { scope, image }: Container): boolean {
  const inside = launches.filter((launch) => launch.scope.site === scope.site);
  const commands = inside.flatMap(({ command }) => command ?? []);
  const choosesGpu = inside.some(({ env }) =>
    [...env.bindings].some(
      ([name, { value }]) =>
        isRocmOnly(name) && /^(?:mask|override)$/.test(findVariable(name)?.kind ?? '') && /^\d/.test(value?.text ?? ''),
    ),
  );
  const startsServer = commands.every(({ name }) => name === 'serve') && SERVES_MODELS.test(image?.name.text ?? '');
  return (
    (choosesGpu && !commands.some(({ name = '' }) => /hipcc|make|clang|ninja/.test(name))) ||
    startsServer ||
    commands.some(({ words }) => needsGpu(words))
  );
}
