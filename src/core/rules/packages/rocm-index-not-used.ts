import { listOf } from '../../../base/prose';
import type { PackageSource } from '../../config/facts/python';
import { describeIndex, findIndex } from '../../knowledge/indexes';
import { isTorchOrCompanion } from '../../knowledge/packages';
import type { Offer } from '../../packages/choose';
import { parseRequirement } from '../../packages/requirement';
import { BACKEND_NAMES, installTorchStep } from '../../stack/advice';
import type { Component, Stack, StackFault } from '../../stack/stack';
import { replaceWith } from '../fixes';
import { foreignBuilds, unusedRocmIndex } from './foreign-builds';
import type { Rule } from '../rule';

export const rocmIndexNotUsed: Rule = {
  id: 'rocm-index-not-used',
  severity: 'warning',
  evidence: 'text',
  summary: 'A ROCm index is named, and the package comes from PyPI all the same',
  why: `pip takes the highest version from all its indexes, so with \`--extra-index-url\` PyPI's newer CUDA build wins. PyPI also steps in silently when the ROCm index has no wheel for this Python or this version. And a package that is installed already is left as it is, whatever index is named later.

uv prefers an extra index to PyPI, so the same line is right there. A \`+rocm\` version is right for both.`,
  example: {
    file: 'install.sh',
    bad: 'pip install torch --extra-index-url https://download.pytorch.org/whl/rocm6.2',
    good: 'pip install torch --index-url https://download.pytorch.org/whl/rocm6.2',
  },
  *checkStack(stack) {
    for (const component of foreignBuilds(stack)) {
      const offer = unusedRocmIndex(component);
      if (component.askedAgain) yield alreadyThere(component, component.askedAgain);
      // An address that is no index has a rule of its own.
      else if (offer?.source && offer.refusal !== 'absent' && !mayBeForUv(stack, offer))
        yield passedOver(stack, component, offer, offer.source);
    }
  },
};

function nameOf({ url }: PackageSource): string {
  const index = findIndex(url.text);
  return index ? describeIndex(index) : 'the ROCm index';
}

/** A requirements file does not say what installs it. */
function mayBeForUv({ isDeclared, nearby }: Stack, { refusal, source }: Offer): boolean {
  return (
    isDeclared &&
    source?.option !== undefined &&
    (refusal === 'outranked' || refusal === 'prerelease') &&
    nearby(/\buv (?:pip|add|sync)\b|astral\.sh\/uv/)
  );
}

function alreadyThere(
  { name, backend = 'cuda', at, resolved, origin }: Component,
  again: NonNullable<Component['askedAgain']>,
): StackFault {
  const cause = resolved?.neededBy
    ? `${resolved.neededBy} has brought in`
    : origin === 'image'
      ? 'the image has'
      : 'an earlier line has installed';
  return {
    component: name,
    at: again.wanted.text.at,
    problem: `This does not install ${name} from ${nameOf(again.source)}: ${cause} the build for ${BACKEND_NAMES[backend]}, which meets the requirement and stays.`,
    step:
      origin === 'image'
        ? 'Add --force-reinstall, or start from an image for ROCm.'
        : `Install ${name} from this index first, or add --force-reinstall here.`,
    related: [{ at, message: `The other ${name} is installed here` }],
  };
}

function passedOver(
  stack: Stack,
  { name, at, backend = 'cuda', resolved, step }: Component,
  { refusal, build }: Offer,
  source: PackageSource,
): StackFault {
  const index = nameOf(source);
  const takes = `so ${step?.action.kind === 'install' ? step.action.install.tool : 'pip'} takes PyPI's ${name}, which is built for ${BACKEND_NAMES[backend]}.`;
  const common = {
    component: name,
    at: resolved?.neededBy ? at : (source.option?.at ?? source.url.at),
    related: [{ at, message: `${name} is asked for here` }],
  };
  if (refusal === 'python' && build?.pythons) {
    const pythons = listOf(build.pythons, 'or');
    return {
      ...common,
      at,
      related: [],
      problem: `${index} has ${name} only for Python ${pythons}, and this is Python ${listOf(stack.pythons ?? [], 'or')}, ${takes}`,
      step: `Use Python ${pythons}.`,
    };
  }
  if (refusal === 'prerelease')
    return {
      ...common,
      problem: `${index} has only development versions of ${name}, which count only with --pre, ${takes}`,
      step: 'Add --pre, and name the index with --index-url.',
    };
  const elsewhere = isTorchOrCompanion(name)
    ? installTorchStep(stack, name, resolved?.requirement.specifier)
    : `Ask for a version that the index has.`;
  if (refusal === 'system')
    return {
      ...common,
      problem: `${index} has no ${name} for ${stack.platform === 'windows' ? 'Windows' : 'Linux'}, ${takes}`,
      step: elsewhere,
    };
  if (refusal !== 'outranked')
    return {
      ...common,
      at,
      related: [],
      problem: `${index} has no ${name} of the version that is needed${resolved?.neededBy ? ` by ${resolved.neededBy}` : ''}, ${takes}`,
      step: elsewhere,
    };

  // With --index-url, every package of the command must come from there.
  const wanted = step?.action.kind === 'install' ? step.action.install.wanted : [];
  const isAlone =
    source.role === 'extra' && wanted.every(({ text }) => isTorchOrCompanion(parseRequirement(text.text).name));
  const pin = build?.version && `${name}==${build.version}`;
  const option = source.option?.text ?? 'an extra index';
  return {
    ...common,
    problem: `With ${option}, ${index} is searched together with PyPI, which has a higher version, ${takes}`,
    step: isAlone
      ? 'Name the index with --index-url.'
      : pin
        ? `Ask for ${pin}, or install ${name} by itself with --index-url.`
        : `Ask for the version with its +rocm part.`,
    fix:
      isAlone && source.option?.text === '--extra-index-url'
        ? replaceWith(source.option, '--index-url', 'guess')
        : resolved?.wanted.text.text === name
          ? replaceWith(resolved.wanted.text, pin, 'guess')
          : undefined,
  };
}
