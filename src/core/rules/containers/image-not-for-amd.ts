import { maySet } from '../../config/facts/facts';
import { isRocmOnly } from '../../knowledge/variables';
import { BACKEND_NAMES } from '../../stack/advice';
import type { Component, Stack } from '../../stack/stack';
import { replaceWith } from '../fixes';
import { relatedTo } from '../packages/foreign-build-faults';
import type { Rule } from '../rule';

export const imageNotForAmd: Rule = {
  id: 'image-not-for-amd',
  severity: 'warning',
  evidence: 'text',
  summary: 'An image built for CUDA or the CPU is used for an AMD GPU',
  why: `Most projects publish a tag for each back end, and the plain one is for CUDA. It starts on an AMD machine, takes the devices, and computes on the CPU.

It is reported when the container is given \`/dev/kfd\` or \`amd.com/gpu\`, or when you have named a card or machine and the project has no other way to ROCm. An image that reaches the GPU through Vulkan is right, unless Vulkan is switched off or the container is given settings that only ROCm reads.`,
  example: {
    file: 'run.sh',
    bad: 'docker run --device /dev/kfd --device /dev/dri ollama/ollama:0.9.6',
    good: 'docker run --device /dev/kfd --device /dev/dri ollama/ollama:0.9.6-rocm',
  },
  *checkStack(stack) {
    const component = stack.components.find(({ image }) => image);
    const why = component && whyUnused(stack, component);
    const purpose = why ? stack.purpose() : undefined;
    if (!component?.image || !purpose || (purpose.kind !== 'devices' && purpose.kind !== 'binding')) return;
    const { row, written } = component.image;
    const other = row.forAmd && written.text.replace(/@.*/, '').replace(row.forAmd.replace, row.forAmd.with);
    yield {
      component: component.name,
      at: written.at,
      severity: row.backend === 'cpu' && purpose.kind === 'binding' ? 'info' : undefined,
      problem: `${component.name} ${why}, but ${purpose.reason}, so ${row.backend === 'vulkan' && !row.switch ? 'that setting does nothing' : 'the GPU goes unused'}.`,
      step: other
        ? `Use ${other}${purpose.kind === 'binding' && stack.container ? ', and give it /dev/kfd and /dev/dri' : ''}.`
        : (row.advice ?? 'Use an image for ROCm.'),
      related: relatedTo(purpose),
      fix: replaceWith(written, other, 'guess'),
    };
  },
};

function whyUnused({ env, mentions, container }: Stack, { backend, image }: Component): string | undefined {
  const { application, switch: needed } = image?.row ?? {};
  if (
    !backend ||
    backend === 'rocm' ||
    (backend === 'cpu' && !application) ||
    (!application && mentions(/rocm|vulkan/i))
  )
    return undefined;
  if (backend !== 'vulkan') return `is built for ${BACKEND_NAMES[backend]}`;
  if (needed)
    return maySet(env, needed) || !container ? undefined : `has no ROCm, and uses Vulkan only with ${needed}=1`;
  const setting = image?.row.forAmd && [...env.bindings].find(([name, { value }]) => value && isRocmOnly(name))?.[0];
  return setting && !mentions(/vulkan/i) ? `has no ROCm to read ${setting}, only Vulkan` : undefined;
}
