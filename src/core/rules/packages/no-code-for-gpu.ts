import { escapeRegExp } from '../../../base/regexp';
import { HOLE } from '../../config/facts/value';
import { isTorchOrCompanion, TORCH } from '../../knowledge/packages';
import { PROCESSORS } from '../../knowledge/tables/processors';
import { OWN_TENSILE_FILES } from '../../knowledge/tables/libraries';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import type { DeviceCode } from '../../packages/device-code';
import { canExecute } from '../../runtime/overrides';
import { describeTargets, releaseWith, torchFor, fromIndex } from '../../stack/advice';
import { allHaveCodeFor, hasCodeFor, partsWithCode, overrideInto } from '../../stack/gpus';
import { type Component, type Stack, type StackFault, type StackGpu, titleOf } from '../../stack/stack';
import { overrideFor } from '../../targets/override';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';
import { torchIndexFix } from './torch-index-fix';

export const noCodeForGpu: Rule = {
  id: 'no-code-for-gpu',
  severity: 'warning',
  evidence: 'machine',
  summary: 'A wheel, image or ROCm release has no code for the GPU',
  why: `Each is built for a list of processors. On another, the first kernel stops with "invalid device function", or rocBLAS with "Cannot read TensileLibrary.dat". rocBLAS needs Tensile files for the GPU, whatever its library holds.

The GPU is the card or machine that you have named, as \`HSA_OVERRIDE_GFX_VERSION\` presents it. If you have named none, it is taken from the override or from a single \`PYTORCH_ROCM_ARCH\`. An override is advised only on Linux, and only to a processor of the same instruction set that every part has code for. The rule does not ask for one when a file nearby sets one that works.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM python:3.12\nENV HSA_OVERRIDE_GFX_VERSION=10.3.1\nRUN pip install torch --index-url https://download.pytorch.org/whl/rocm6.4',
    good: 'FROM python:3.12\nENV HSA_OVERRIDE_GFX_VERSION=10.3.0\nRUN pip install torch --index-url https://download.pytorch.org/whl/rocm6.4',
  },
  *checkStack(stack) {
    const parts = stack.gpus.length > 0 ? partsWithCode(stack) : [];
    for (const gpu of stack.gpus) {
      // An override to another instruction set has a rule of its own.
      if (gpu.processor && canExecute(gpu.processor, gpu.runsAs) === 'no') continue;
      const lacking = parts.filter(({ code }) => hasCodeFor(code, gpu.runsAs) === false);
      const [first] = lacking;
      if (!first || (first.component.origin !== 'disk' && stack.mentions(OWN_TENSILE_FILES))) continue;
      const override =
        stack.platform === 'linux'
          ? overrideInto(
              parts.map(({ code }) => code),
              gpu.processor ?? gpu.runsAs,
            )
          : undefined;
      if (
        !stack.override &&
        maybeSetElsewhere(
          stack,
          gpu,
          parts.map(({ code }) => code),
        )
      )
        continue;
      for (const component of new Set(lacking.map((part) => part.component))) {
        const code = lacking.find((part) => part.component === component)?.code;
        if (code) yield faultOf(stack, component, code, gpu, override);
      }
    }
  },
};

type Override = ReturnType<typeof overrideInto>;

/** Any override that people use with success counts, such as RDNA 1 as RDNA 2, which we do not advise. */
function maybeSetElsewhere(
  { platform, mayGetOverride }: Stack,
  { runsAs }: StackGpu,
  code: readonly DeviceCode[],
): boolean {
  const helps = (name: string): boolean => canExecute(runsAs, name) !== 'no' && allHaveCodeFor(code, name) !== false;
  const values =
    platform === 'windows' ? [] : PROCESSORS.flatMap(({ name }) => (helps(name) && overrideFor(name)) || []);
  const setting = `${OVERRIDE_VARIABLE}\\W*?(?:value\\W*?)?(?:[$${HOLE}]|${values.map(escapeRegExp).join('|')})`;
  return values.length > 0 && mayGetOverride(new RegExp(setting));
}

function faultOf(stack: Stack, component: Component, code: DeviceCode, gpu: StackGpu, override: Override): StackFault {
  const { holder } = code;
  const targets = [...new Set([...code.targets, ...(code.maybe ?? [])])];
  const { origin, image } = component;
  const given = stack.override && gpu.runsAs !== gpu.processor ? stack.override : undefined;
  const title =
    origin === 'image' && !image
      ? `The image's ${titleOf(component)}`
      : origin === 'disk'
        ? `The installed ${titleOf(component)}`
        : titleOf(component);
  const subject = `${title}${image?.row.asOf ? `, as of version ${image.row.asOf},` : ''}`;
  const wanted = given ? `${gpu.runsAs}, which the GPU reports under ${OVERRIDE_VARIABLE}=${given.text}` : gpu.label;
  const has = holder
    ? `${holder} has ${code.maybe ? 'at most ' : targets.length > 0 ? 'only ' : ''}`
    : `it is built for ${code.maybe ? 'at most ' : ''}`;
  const other = otherBuild(stack, component, code, gpu);
  const isNative = override?.processor === gpu.processor;
  const setting = isNative
    ? `Remove ${OVERRIDE_VARIABLE}`
    : `Set ${OVERRIDE_VARIABLE}=${override?.text}, so that it runs the ${override?.processor} code`;
  // The file that starts a container is where its GPU is chosen.
  const service = override && origin === 'image' && stack.container?.built ? stack.container.at : undefined;
  const place = given && override ? given.at : service;
  return {
    component: component.name,
    at: place ?? component.at,
    subject: { target: gpu.runsAs, variable: override && OVERRIDE_VARIABLE },
    needsSettings: override !== undefined,
    problem: `${subject} has no code for ${wanted}: ${has}${describeTargets(targets)}.`,
    step: override
      ? `${setting}.`
      : (other ?? `No known build has ${gpu.runsAs}; it would have to be compiled for it.`),
    otherwise: override && !isNative ? other : undefined,
    related: place ? [{ at: component.at, message: `${component.name} is chosen here` }] : undefined,
    fix: given ? replaceWith(given.value, override?.text, 'guess') : torchIndexFix(stack, component),
  };
}

function otherBuild(
  stack: Stack,
  { name, origin, image }: Component,
  { holder, isSplit }: DeviceCode,
  { runsAs }: StackGpu,
): string | undefined {
  if (isSplit)
    return `Install ${holder && !holder.startsWith(name) && !holder.includes('torch') ? 'rocm' : name}[device-${runsAs}] from the same index.`;
  if (!holder && (origin === 'source' || origin === 'build'))
    return `Add ${runsAs} to the targets that it is built for.`;
  if (name === TORCH && origin !== 'image') {
    const choice = torchFor(stack);
    return choice && fromIndex(stack, TORCH + choice.extras, choice.url);
  }
  const release = isTorchOrCompanion(name) || holder ? releaseWith(runsAs, stack) : undefined;
  if (release)
    return `Use ${origin === 'image' || stack.rocm?.at ? 'an image with ' : ''}ROCm ${release}, whose libraries have ${runsAs}.`;
  return image ? `Use a version of the image that has ${runsAs}, or one for Vulkan.` : undefined;
}
