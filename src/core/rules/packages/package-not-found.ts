import { listOf } from '../../../base/prose';
import { describeIndex, describeLocal, findIndex, STABLE_TORCH_INDEXES, urlOf } from '../../knowledge/indexes';
import { findPackage, isTorchOrCompanion, TORCH, COMPANIONS } from '../../knowledge/packages';
import { torchOfCompanion } from '../../packages/catalogue';
import type { Offer } from '../../packages/choose';
import type { Failure } from '../../packages/resolve';
import { order } from '../../packages/versions';
import { counterpartOf, installTorchStep } from '../../stack/advice';
import type { Stack, StackFault } from '../../stack/stack';
import type { Rule } from '../rule';

const NAMES_AN_INDEX = /index-url|INDEX_URL|find-links|pip.* -[if] /;
const VERSIONS_SHOWN = 4;

export const packageNotFound: Rule = {
  id: 'package-not-found',
  severity: 'error',
  evidence: 'text',
  summary: 'None of the package indexes in use has the requested ROCm package',
  why: `The install stops with "No matching distribution found", or with a conflict. PyPI takes no version with a \`+rocm\` part, each of PyTorch's indexes has a few versions for a few Pythons and for Linux alone, and torchvision and torchaudio each need one exact torch.

With uv, a source applies only to a package that is listed among the dependencies, so the Triton that torch needs must be listed too. A requirements file with no index is not reported when a file near it names one.`,
  example: {
    file: 'requirements.txt',
    bad: 'torch==2.6.0+rocm6.2.4',
    good: '--extra-index-url https://download.pytorch.org/whl/rocm6.2.4\ntorch==2.6.0+rocm6.2.4',
  },
  *checkStack(stack) {
    for (const failure of stack.failures) {
      const { requirement, wanted, offers, neededBy } = failure;
      if (
        COMPANIONS.includes(requirement.name) &&
        stack.failures.some((other) => other.step === failure.step && other.requirement.name === TORCH)
      )
        continue;
      const indexes = offers.map(({ source }) => source && findIndex(source.url.text));
      const isForRocm =
        [
          describeLocal(requirement.pin),
          findPackage(requirement.name),
          ...indexes,
          ...offers.map(({ build }) => build),
        ].some((each) => each?.backend === 'rocm') ||
        (requirement.wheel && !stack.isConditional && stack.purpose());
      if (
        !isForRocm ||
        indexes.some(
          (index) =>
            index?.isMissing === true ||
            (index?.layout === 'links' && offers.length === 1 && offers[0]?.refusal === 'absent'),
        )
      )
        continue;
      const mayGetIndex =
        stack.isDeclared && offers.every(({ source, refusal }) => !source && refusal === 'version') && !neededBy;
      if (mayGetIndex && stack.nearby(NAMES_AN_INDEX)) continue;
      yield {
        component: requirement.name,
        at: wanted.text.at,
        severity: mayGetIndex ? 'warning' : undefined,
        ...wordingOf(stack, failure),
      };
    }
  },
};

function placeOf({ source }: Offer): string {
  const index = findIndex(source?.url.text);
  return index ? describeIndex(index) : 'its index';
}

function wordingOf(
  stack: Stack,
  { requirement, offers, neededBy, against = [] }: Failure,
): Pick<StackFault, 'problem' | 'step'> {
  const { name, specifier = '', pin, url } = requirement;
  const asked = url ? `This wheel of ${name}` : name + specifier;
  const offer =
    offers.find(({ refusal }) => refusal !== 'version' && refusal !== 'absent') ??
    offers.find(({ source }) => source) ??
    offers[0];
  const place = offer && !url ? ` on ${placeOf(offer)}` : '';
  const elsewhere = isTorchOrCompanion(name)
    ? installTorchStep(stack, name)
    : 'Use the wheel for this Python and system.';
  if (offer?.refusal === 'python') {
    const pythons = listOf(offer.build?.pythons ?? [], 'or');
    return {
      problem: `${asked}${place} is only for Python ${pythons}, and this is Python ${listOf(stack.pythons ?? [], 'or')}, so the install fails.`,
      step: `Use Python ${pythons}, or a build for this one.`,
    };
  }
  if (offer?.refusal === 'system')
    return {
      problem: `${asked}${place} is only for ${stack.platform === 'windows' ? 'Linux, not for Windows' : 'Windows, not for Linux'}, so the install fails.`,
      step: elsewhere,
    };
  const needs = offer?.refusal === 'conflict' ? offer.build?.requires?.find((each) => each.includes('==')) : undefined;
  const rival = url ? against[0] : against.find((need) => need.neededBy && need.requirement.pin);
  if (needs ?? rival) {
    const conflict = needs
      ? `${asked} needs ${needs}`
      : `${rival?.neededBy ?? 'Another line'} needs ${name}${rival?.requirement.specifier}`;
    return {
      problem: `${conflict}, but another version is requested, so the install fails.`,
      step: 'Pin versions that were released together, or leave all but one unpinned.',
    };
  }
  if (neededBy) {
    const step = offers.some(({ source }) => source)
      ? `Take ${neededBy} from an index that has it.`
      : `List ${name} among the dependencies, with the same index as ${neededBy}.`;
    return { problem: `${neededBy} needs ${asked}, which is not${place}, so the install fails.`, step };
  }
  if (pin?.includes('+') && offers.every(({ source }) => !source))
    return {
      problem: `${asked} cannot be found: PyPI has no version with a +rocm part, and no other index is named.`,
      step: indexStep(name, pin),
    };
  const versions =
    offer?.listing?.builds
      .flatMap(({ version }) => version ?? [])
      .sort(order)
      .slice(-VERSIONS_SHOWN) ?? [];
  const row = findPackage(name);
  const listed =
    versions.length > 0
      ? `Ask for one that it has, such as ${listOf(versions, 'or')}.`
      : ((row && counterpartOf(row, stack)?.step) ?? elsewhere);
  return { problem: `${asked} is not${place}, so the install fails.`, step: listed };
}

function indexStep(name: string, pin: string): string {
  const torch = name === TORCH ? pin : `${torchOfCompanion(name, pin) ?? ''}+${pin.split('+')[1] ?? ''}`;
  const index = STABLE_TORCH_INDEXES.find(({ wheels }) => wheels.some(({ versions }) => versions.includes(torch)));
  return index
    ? `Add --extra-index-url ${urlOf(index)}.`
    : 'Name the index that this build comes from, with --extra-index-url.';
}
