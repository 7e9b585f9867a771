import { escapeMarkdown, listOf } from '../../../base/prose';
import { contains } from '../../../base/span';
import type { PackageSource, Wanted } from '../../config/facts/python';
import { describeIndex, findIndex } from '../../knowledge/indexes';
import { findPackage, isKnownPackage, isTorchOrCompanion, TORCH } from '../../knowledge/packages';
import { CONDA_TORCH } from '../../knowledge/tables/conda';
import { holds } from '../../packages/markers';
import { parseRequirement, type Requirement } from '../../packages/requirement';
import { counterpartOf, installTorchStep } from '../../stack/advice';
import { type Component, type Stack, titleOf } from '../../stack/stack';
import { builtFor, extrasText, gpusText } from './build-facts';
import { cardLine, type Offer, PLATFORM_NAMES } from './card-line';
import type { AssistedDocument, Hover } from './document';
import { installsOf, type InstallStep, stackAfter } from './installs';
import { code, paragraphs } from './markdown';

/** A matrix, a loop or a project's extras may run one line in several ways. Each costs a resolution. */
const MAX_WAYS = 6;

interface Line extends InstallStep {
  readonly wanted: Wanted;
  readonly requirement: Requirement;
}

/** What one run of a line comes to, in Markdown. */
interface Outcome {
  readonly summary: string;
  readonly details?: string;
  readonly offer?: Offer;
}

/** On a requirement that an installer reads: the build that this line gets. */
export function hoverOnPackage(document: AssistedDocument, offset: number): Hover | undefined {
  const cursor = { file: document.path, start: offset, end: offset };
  const lines = installsOf(document.facts).flatMap((each) =>
    each.install.wanted
      .filter(({ text }) => contains(text.at, cursor))
      .map((wanted): Line => ({ ...each, wanted, requirement: requirementOf(wanted, each) }))
      .filter(({ requirement }) => isKnownPackage(requirement.name)),
  );
  const ways = lines.slice(0, MAX_WAYS).flatMap((line) => {
    const outcome = outcomeOf(document, line);
    if (!outcome) return [];
    const { scope } = line.step;
    return { ...outcome, name: scope.name, card: outcome.offer && cardLine(document, outcome.offer, scope) };
  });
  const [first] = ways;
  if (!first || !lines[0]) return undefined;
  const { start, end } = lines[0].wanted.text.at;
  const more = lines.length > MAX_WAYS && `It runs in ${lines.length - MAX_WAYS} more ways, which are not shown.`;
  if (ways.every(({ summary }) => summary === first.summary))
    return { start, end, markdown: paragraphs(first.summary, first.details, more, first.card) };
  const items = ways.map(({ name, summary, card }) =>
    ['-', name && `With ${code(name)},`, summary, card].filter(Boolean).join(' '),
  );
  return { start, end, markdown: paragraphs('This line runs in several ways:', [...new Set(items)].join('\n'), more) };
}

function requirementOf({ text }: Wanted, { install }: InstallStep): Requirement {
  const requirement = parseRequirement(text.text);
  if (install.tool !== 'conda' && (requirement.name !== '' || requirement.url === undefined)) return requirement;
  // Conda has a syntax of its own, and a version that is not known hides the name from the parser.
  const name = /^(?:[\w/-]+::)?([\w.-]+)(?=$|[\s[<>=!~])/.exec(text.text)?.[1] ?? '';
  return parseRequirement(install.tool === 'conda' && Object.hasOwn(CONDA_TORCH, name) ? TORCH : name);
}

function outcomeOf(document: AssistedDocument, line: Line): Outcome | undefined {
  const { requirement, wanted, step } = line;
  const { name, pin, extras } = requirement;
  const stack = stackAfter(document, line);
  const title = `**${escapeMarkdown(name)}**`;
  const row = findPackage(name, pin, extras);
  const unknown = {
    summary: `${title}: which build this line gets is unknown.`,
    offer: { backend: undefined, code: [] },
  };
  if (!stack) return unknown;

  const system = stack.platform === 'windows' ? 'windows' : 'linux';
  if ([requirement.marker, wanted.marker].some((marker) => holds(marker, { system, pythons: stack.pythons }) === false))
    return { summary: `${title}: its marker leaves this line out on ${platformText(stack)}.` };
  const failure = stack.failures.find((each) => each.step === step && each.requirement.name === name);
  if (failure) {
    const places = listOf([...new Set(failure.offers.map(({ source }) => placeOf(source)))], 'or');
    const where = requirement.url === undefined && places ? ` on ${places}` : '';
    return { summary: `${title}: no build${where} fits this line on ${platformText(stack)}.` };
  }

  const component = stack.components.find((each) => each.name === name);
  if (component?.backend) return describeComponent(document, line, stack, component);
  if (row?.backend ?? row?.build)
    return isTorchOrCompanion(name)
      ? unknown
      : { ...unknown, details: counterpartText(stack, requirement, row.backend) };
  // It works with any back end, so the torch that it brings is what matters.
  const torch = stack.components.find((each) => each.name === TORCH && each.resolved?.wanted === wanted);
  return torch?.backend && describeComponent(document, line, stack, torch);
}

function platformText({ platform, pythons = [] }: Stack): string {
  return PLATFORM_NAMES[platform] + (pythons.length === 1 ? ` with Python ${pythons[0]}` : '');
}

function placeOf(source: PackageSource | undefined): string {
  const index = findIndex(source?.url.text);
  return index ? escapeMarkdown(describeIndex(index)) : 'an unknown index';
}

function originOf({ linkTo }: AssistedDocument, { step, install }: Line, component: Component): string {
  const { origin, resolved, at } = component;
  if (origin === 'image') return 'keeps the one in the image';
  if (component.step !== step) return `keeps the one from ${linkTo(at)}`;
  if (origin === 'source') return 'compiles it';
  if (install.tool === 'conda') return "gets it from conda's channels";
  return `gets it from ${resolved?.requirement.url === undefined ? placeOf(resolved?.source) : 'the file that it names'}`;
}

function describeComponent(document: AssistedDocument, line: Line, stack: Stack, component: Component): Outcome {
  const { name, backend, release, build, resolved, step } = component;
  const brought = name === line.requirement.name ? '' : `, which ${escapeMarkdown(line.requirement.name)} needs`;
  // Which other packages have such extras is not in the tables.
  const takesExtras = name === TORCH || resolved?.requirement.extras.some((extra) => extra.startsWith('device-'));
  const deviceExtras = takesExtras ? build?.deviceExtras : undefined;
  const parts = deviceExtras ? codeOfExtras(component, deviceExtras) : component.code;
  const isFromPypi = step === line.step && resolved && !resolved.source && resolved.requirement.url === undefined;
  const mayBeRouted = isFromPypi && stack.isDeclared && line.install.tool === 'pip' && isTorchOrCompanion(name);
  const gpus = deviceExtras && parts.length === 0 ? extrasText(deviceExtras) : gpusText(parts);
  const advice = component.askedAgain
    ? 'Uninstall it first, and this line gets the ROCm build.'
    : backend !== 'rocm' && counterpartText(stack, resolved?.requirement ?? line.requirement, backend);
  return {
    summary: `**${escapeMarkdown(titleOf(component))}** ${builtFor(backend, [release])}${brought}: this line ${originOf(document, line, component)}.`,
    details: paragraphs(
      mayBeRouted && 'The command that installs this file may name another index.',
      backend === 'rocm' && `**GPUs:** ${gpus}`,
      advice,
    ),
    offer: { backend, code: parts, deviceExtras },
  };
}

/** On AMD's index of all GPUs, the extras of the line choose the kernels. */
function codeOfExtras({ resolved }: Component, deviceExtras: readonly string[]): Component['code'] {
  const extras = resolved?.requirement.extras ?? [];
  const targets = deviceExtras.filter((each) => extras.includes('device-all') || extras.includes(`device-${each}`));
  return targets.length > 0 ? [{ targets }] : [];
}

function counterpartText(
  stack: Stack,
  { name, pin, extras, specifier }: Requirement,
  backend: Component['backend'],
): string | undefined {
  const row = findPackage(name, pin, extras);
  const step = isTorchOrCompanion(name)
    ? installTorchStep(stack, name, specifier?.replace(/\+[^,]*/g, ''))
    : row && counterpartOf(row, stack)?.step;
  const text = step ?? (backend === 'cuda' ? 'No equivalent for an AMD GPU is known.' : undefined);
  return text && `For an AMD GPU: ${escapeMarkdown(text.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase()))}`;
}
