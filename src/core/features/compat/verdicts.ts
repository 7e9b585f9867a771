import type { Span } from '../../../base/span';
import { isFailure } from '../../findings/diagnostic';
import { isSpan } from '../../findings/finding';
import { COMPANIONS, TORCH, TRITONS } from '../../knowledge/packages';
import type { StackFinding } from '../../rules/engine';
import { BACKEND_NAMES } from '../../stack/advice';
import { allHaveCodeFor } from '../../stack/gpus';
import type { Component, Stack } from '../../stack/stack';
import type { ComponentVerdict } from './report';

export type Judged = Omit<ComponentVerdict, 'file' | 'line'> & { readonly at: Span | undefined };

/** A verdict for each part of a stack that bears on the GPU. */
export function judgeStack(stack: Stack, findings: readonly StackFinding[]): Judged[] {
  const usesRocm = stack.components.some(({ backend }) => backend === 'rocm');
  // A note is about a part that merely goes unused, which matters when nothing else uses the GPU.
  const faults = findings.filter(
    (finding) =>
      isFailure(finding) ||
      (!usesRocm && !stack.components.find(({ name }) => name === finding.fault.component)?.row?.optional),
  );
  const faulty = faults.map(({ fault: { component: name, problem, step, needsSettings }, at }): Judged => {
    const component = stack.components.find((each) => each.name === name);
    const verdict = needsSettings ? 'needs-settings' : 'fails';
    return {
      name,
      version: component?.version ?? null,
      verdict,
      reason: problem,
      step,
      at: isSpan(at) ? at : undefined,
      installed: component?.origin === 'disk',
    };
  });
  const isJudged = (name: string): boolean => faulty.some((each) => each.name === name);
  const others = stack.components.filter(
    (component) =>
      !isJudged(component.name) &&
      matters(component, stack) &&
      (faulty.length === 0 || (component.backend === 'rocm' && !component.image)) &&
      !(COMPANIONS.includes(component.name) && isJudged(TORCH)),
  );
  return [
    ...faulty,
    ...others.map((component) => ({
      ...soundVerdict(component, stack),
      name: component.name,
      version: component.version ?? null,
      step: null,
      at: component.at,
      installed: component.origin === 'disk',
    })),
  ];
}

/** A base image is only what others stand on, and Triton compiles for whatever GPU it finds. */
function matters(component: Component, { components }: Stack): boolean {
  const { name, backend, row, image, code, origin } = component;
  if (!backend || row?.optional || TRITONS.includes(name) || (backend === 'cpu' && !image?.row.application))
    return false;
  if (code.length > 0 || name === TORCH) return true;
  if (image && !image.row.application)
    return !components.some((other) => other !== component && other.backend === 'rocm');
  return origin !== 'image' || image !== undefined || components.every((other) => other.code.length === 0);
}

function soundVerdict(component: Component, stack: Stack): Pick<Judged, 'verdict' | 'reason'> {
  const { name, backend = 'rocm', release, build, resolved } = component;
  const { gpus, components, isConditional } = stack;
  const unknown = (reason: string): Pick<Judged, 'verdict' | 'reason'> => ({ verdict: 'unknown', reason });
  if (backend === 'vulkan' || backend === 'directml')
    return unknown(`It uses the GPU through ${BACKEND_NAMES[backend]}, without ROCm, so ROCm Lens does not check it.`);
  if (backend !== 'rocm')
    return unknown(`It is built for ${BACKEND_NAMES[backend]}, and nothing shows that it is meant for this GPU.`);
  const built = `It is built for ROCm${release ? ` ${release}` : ''}`;
  if (gpus.length === 0)
    return unknown(
      isConditional ? `${built}, and is installed under a condition that may depend on the GPU.` : `${built}.`,
    );

  const torch =
    COMPANIONS.includes(name) && component.code.length === 0
      ? components.find((other) => other.name === TORCH)
      : undefined;
  if (torch) return { ...soundVerdict(torch, stack), reason: `${built}, like the torch beside it.` };
  const extras = resolved?.requirement.extras ?? [];
  const brought = build?.deviceExtras?.filter(
    (each) => extras.includes('device-all') || extras.includes(`device-${each}`),
  );
  const code = brought && brought.length > 0 ? [{ targets: brought }] : component.code;
  const processors = [...new Set(gpus.map(({ runsAs }) => runsAs))];
  const answers = processors.map((processor) => allHaveCodeFor(code, processor));
  const wanted = processors.join(' and ');
  if (code.length === 0) return unknown(`${built}; the GPUs that it has code for are not known.`);
  if (answers.includes(false))
    return unknown(
      `${built}, with no code for ${wanted}; the files do not show whether the project works around that.`,
    );
  if (answers.includes(undefined)) return unknown(`${built}; it is not known whether it has code for ${wanted}.`);
  const posed = gpus.some(({ processor, runsAs }) => processor !== runsAs)
    ? ', which the GPU reports under the override'
    : '';
  return { verdict: 'runs', reason: `${built}, with code for ${wanted}${posed}.` };
}
