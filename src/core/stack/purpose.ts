import { basename } from '../../base/paths';
import type { Destination } from '../analysis/context';
import { namesToolkitGpus } from '../analysis/container-toolkit';
import type { Container, Env, Image } from '../config/facts/facts';
import type { PackageSource } from '../config/facts/python';
import { shown } from '../config/facts/value';
import { describeIndex, findIndex } from '../knowledge/indexes';
import { type Component, type Purpose, titleOf } from './stack';

/** In the name of a file, stage, service or extra: it is for other hardware, or for work that needs no GPU. */
const FOR_SOMETHING_ELSE =
  /(?<![a-z])(?:cuda|cu\d+|nvidia|nv|[cxtnh]pu|intel|ipex|openvino|mac(?:os)?|osx|apple|mps|metal|darwin|jetson|arm|aarch|ascend|vulkan|directml|dml|zluda|tests?|testing|docs?|lint|dev|ci|examples?|colab|helpers?|constraints)(?![a-z])/i;
const NAMED_FOR_AMD = /(?<![a-z])(?:rocm|amd(?!64)|hip|radeon)(?![a-z])/i;
const AMD_SOFTWARE =
  /whl\/[\w/]*rocm|radeon\.com\/rocm\/(?:manylinux|windows)|amd\.com\/\S*(?:whl|v2|gpu)|vllm\.ai\/rocm|\+rocm|(?:image:|FROM) .*rocm/;
/** With these, a build for CUDA or the CPU is the right one for an AMD GPU. */
export const OTHER_WAYS = /zluda|directml/i;

export function isNamedForSomethingElse(name: string): boolean {
  return FOR_SOMETHING_ELSE.test(name) && !NAMED_FOR_AMD.test(name);
}

export interface Evidence {
  readonly image?: Image;
  readonly components: readonly Component[];
  readonly sources: readonly PackageSource[];
  readonly container?: Container;
  readonly env: Env;
}

/** What an environment itself shows. */
export function ownPurpose({ image, components, sources, container, env }: Evidence): Purpose | undefined {
  const own = components.find((component) => component.image);
  if (image && (image.isRocm || own?.backend === 'rocm'))
    return { kind: 'image', reason: `${shown(image.name)} is for ROCm`, at: image.name.editable };
  const built = components.find(({ backend, row }) => backend === 'rocm' && row);
  if (built) return { kind: 'packages', reason: `${titleOf(built)} beside it is for ROCm`, at: built.at };
  const asking = components.find(({ row, backend }) => row?.extra === 'rocm' && backend === 'cpu');
  if (asking) return { kind: 'packages', reason: 'its rocm extra is asked for', at: asking.at };
  for (const { url } of sources) {
    const index = findIndex(url.text);
    if (index?.backend === 'rocm')
      return {
        kind: 'packages',
        reason: `this environment installs packages from ${describeIndex(index)}`,
        at: url.at,
      };
  }
  // Some generators hand over every vendor's devices.
  if (
    container?.gpuRequests.some(({ text }) => text === 'nvidia') &&
    container.devices.some(({ text }) => text.startsWith('/dev/accel'))
  )
    return undefined;
  const device = container?.devices.find(({ text }) => /^\/dev\/kfd|^amd\.com\//.test(text));
  if (device) return { kind: 'devices', reason: 'its container is given an AMD GPU', at: device.at };
  return container && namesToolkitGpus(env)
    ? { kind: 'devices', reason: 'its container is given an AMD GPU' }
    : undefined;
}

/** Undefined where the machine has no AMD GPU, or one of NVIDIA's too. */
export function boundPurpose({ card, machine }: Destination): Purpose | undefined {
  if (card) return { kind: 'binding', reason: `it is to run on ${card.gpu.label}` };
  const [gpu] = machine?.gpus ?? [];
  if (!machine || !gpu || machine.files.kind('/dev/nvidiactl') === 'file') return undefined;
  return { kind: 'binding', reason: `${machine.label} has an AMD GPU (${gpu.processor})` };
}

/** Whether another of these files is the project's way to an AMD GPU. */
export function hasAmdAlternative(paths: readonly string[], read: (path: string) => string | undefined): boolean {
  return paths.some((path) => {
    const text = read(path) ?? '';
    // A Compose file that only adds devices to a service changes none of its software.
    if (/\.ya?ml$/.test(path) && /^services:/m.test(text) && !/image:|build:|rocm/i.test(text)) return false;
    return (
      NAMED_FOR_AMD.test(basename(path)) ||
      AMD_SOFTWARE.test(text) ||
      text.includes('/dev/kfd') ||
      OTHER_WAYS.test(text)
    );
  });
}
