import type { Fix, Related } from '../../findings/finding';
import { describeIndex, findIndex } from '../../knowledge/indexes';
import { isTorchOrCompanion } from '../../knowledge/packages';
import { BACKEND_NAMES, counterpartOf, installTorchStep } from '../../stack/advice';
import { type Component, type Purpose, type Stack, type StackFault, titleOf } from '../../stack/stack';
import { replaceWith } from '../fixes';
import { goesUnused, hasRocmTorch, unwantedBuilds } from './foreign-builds';
import { torchIndexFix } from './torch-index-fix';

const BACKEND_IN_TEXT = /(?<=\/whl\/(?:nightly\/|test\/)?|\+|%2B)(?:cu\d{2,3}|[cx]pu)\b|(?<=^cupy-|^jax\[)cuda\d*x?/g;

/** What the two rules on builds for other hardware report. */
export function foreignBuildFaults(stack: Stack, isOwnCase: (purpose: Purpose) => boolean): StackFault[] {
  return unwantedBuilds(stack).flatMap(
    ({ component, purpose }) => (isOwnCase(purpose) && faultOf(stack, component, purpose)) || [],
  );
}

/** Whether the line itself chooses the CPU. */
function isDeliberate({ backend, resolved, origin, build }: Component, { platform }: Stack): boolean {
  const isDefault =
    platform === 'windows' && (origin === 'disk' || (!resolved?.source && !resolved?.requirement.pin?.includes('+')));
  return backend === 'cpu' && isTorchOrCompanion(build?.name ?? '') && !isDefault;
}

export function relatedTo({ at, reason }: Purpose): Related[] | undefined {
  return at && [{ at, message: `This shows that it is meant for an AMD GPU: ${reason}` }];
}

/** Undefined where the build may well be wanted. */
function faultOf(stack: Stack, component: Component, purpose: Purpose): StackFault | undefined {
  const { name, backend = 'cuda', row, resolved } = component;
  const isChosen = isDeliberate(component, stack) && !hasRocmTorch(stack);
  const servesAnother = stack.components.some((other) => other.backend === 'rocm' || other.backend === 'vulkan');
  if (isChosen && (servesAnother || purpose.kind === 'image' || purpose.kind === 'packages')) return undefined;

  const [written] = [resolved?.wanted.text, resolved?.source?.url].flatMap(
    (value) => value?.matches(BACKEND_IN_TEXT) ?? [],
  );
  const counterpart = row && counterpartOf(row, stack);
  const isNote = isChosen ? purpose.kind !== 'devices' : goesUnused(stack, component);
  return {
    component: name,
    at: written?.at ?? component.at,
    severity: isNote ? 'info' : undefined,
    problem: `${subjectOf(component, written !== undefined)} built for ${BACKEND_NAMES[backend]}, but ${purpose.reason}, so ${row?.symptom ?? 'it cannot use the GPU'}.`,
    step: isTorchOrCompanion(name)
      ? (routeStep(stack, component) ?? torchStep(stack, component))
      : (counterpart?.step ?? 'Leave it out, or use a build for ROCm.'),
    related: relatedTo(purpose),
    fix: renameFix(component, counterpart?.rename) ?? torchIndexFix(stack, component),
  };
}

/** It ends in "is". */
function subjectOf(component: Component, namesBackend: boolean): string {
  const { origin, resolved } = component;
  if (origin === 'disk') return `The ${titleOf(component)} that is installed is`;
  const isFromPypi = resolved && !resolved.source && !namesBackend && !resolved.requirement.url;
  const index = resolved?.source || isFromPypi ? findIndex(resolved?.source?.url.text) : undefined;
  const subject = titleOf(component) + (index ? ` from ${describeIndex(index)}` : '');
  return resolved?.neededBy ? `${resolved.neededBy} brings in ${subject}, which is` : `${subject} is`;
}

function torchStep(stack: Stack, { name, resolved, origin, at }: Component): string {
  const { neededBy, requirement } = resolved ?? {};
  const step = installTorchStep(stack, name, neededBy ? '' : requirement?.specifier?.replace(/\+[^,]*/g, ''));
  if (!neededBy) return origin === 'disk' ? `Uninstall ${name}. ${step}` : step;
  return at.file.endsWith('.toml')
    ? `List ${name} among the dependencies. ${step}`
    : `${step.slice(0, -1)} before ${neededBy}.`;
}

/** A project file names an index for each package. */
function routeStep({ components, sources }: Stack, { name, resolved, step }: Component): string | undefined {
  const hasIndex = sources.some(({ url }) => findIndex(url.text)?.backend === 'rocm');
  if (resolved?.isLocked && hasIndex && !components.some(({ backend }) => backend === 'rocm'))
    return `The lock file still holds that build; lock ${name} again, as with uv lock --upgrade-package ${name}.`;
  const routed = components.find(
    (other) =>
      other.backend === 'rocm' &&
      other.step === step &&
      other.resolved?.wanted.source &&
      isTorchOrCompanion(other.name),
  );
  if (!routed || resolved?.wanted.source) return undefined;
  return `${resolved?.neededBy ? `List ${name} among the dependencies, and give it` : `Give ${name}`} the same source as ${routed.name}.`;
}

function renameFix({ resolved }: Component, rename: string | undefined): Fix | undefined {
  const isBare = resolved && !resolved.neededBy && /^[\w.-]+$/.test(resolved.wanted.text.text);
  return isBare ? replaceWith(resolved.wanted.text, rename, 'guess') : undefined;
}
