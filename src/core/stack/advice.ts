import { listOf } from '../../base/prose';
import { DEVICE_INDEX, findIndex, STABLE_TORCH_INDEXES, torchIndexFor, urlOf } from '../knowledge/indexes';
import { isTorchOrCompanion, TORCH } from '../knowledge/packages';
import { isWithin, minorOf, supportOf } from '../knowledge/releases';
import type { Backend, Index, Package } from '../knowledge/schemas/stack';
import { SUPPORT } from '../knowledge/tables/support';
import { OVERRIDE_VARIABLE } from '../knowledge/tables/variables';
import { knownCatalogue } from '../packages/catalogue';
import { whyUnfit } from '../packages/choose';
import type { Build } from '../packages/listing';
import { parseRequirement } from '../packages/requirement';
import { Value } from '../config/facts/value';
import { fits } from '../packages/versions';
import { neededOverride } from '../runtime/overrides';
import { hasCodeFor } from './gpus';
import type { Stack } from './stack';

export const BACKEND_NAMES: Record<Backend, string> = {
  rocm: 'ROCm',
  cuda: 'CUDA',
  cpu: 'the CPU',
  xpu: "Intel's GPUs",
  vulkan: 'Vulkan',
  directml: 'DirectML',
};

const isCurrent = ({ wheels }: Index): boolean => wheels.some(({ lists }) => lists === 'older');
/** The longest tried of those that still get builds comes first. */
const BY_PREFERENCE = [...STABLE_TORCH_INDEXES.filter(isCurrent), ...STABLE_TORCH_INDEXES.toReversed()];

/** An index with a torch for this stack. */
export interface TorchChoice {
  readonly url: string;
  readonly build: Build | undefined;
  /** The extras that torch needs there, as in `[device-gfx1151]`. */
  readonly extras: string;
}

/** The newest torch on one of PyTorch's indexes that fits the stack's Python and has code for its GPUs. */
function torchOn(index: Index, { gpus, pythons, platform }: Stack, specifier = ''): Build | undefined {
  const where = { system: platform === 'windows' ? 'windows' : 'linux', pythons } as const;
  const source = { role: 'index', url: Value.implied(index.address, { file: '', start: 0, end: 0 }) } as const;
  const builds = knownCatalogue(source, parseRequirement(TORCH), where)?.builds ?? [];
  const serves = ({ targets = [] }: Build): boolean => gpus.every(({ runsAs }) => hasCodeFor({ targets }, runsAs));
  return builds.findLast((build) => !whyUnfit(build, where) && serves(build) && fits(build.version ?? '', specifier));
}

/** The index of the ROCm in use where that will do, else a recent one, else AMD's. */
export function torchFor(stack: Stack, specifier = ''): TorchChoice | undefined {
  const { rocm, components, gpus, sources } = stack;
  const named = sources.map(({ url }) => findIndex(url.text)).find((index) => index?.backend === 'rocm');
  const release =
    components.find(({ name, backend }) => isTorchOrCompanion(name) && backend === 'rocm')?.release ??
    named?.release ??
    rocm?.version;
  const preferred = release === undefined ? undefined : torchIndexFor(release);
  for (const index of [...(preferred ? [preferred] : []), ...BY_PREFERENCE]) {
    const build = torchOn(index, stack, specifier);
    if (build) return { url: urlOf(index), build, extras: '' };
  }
  const processors = gpus.map(({ runsAs }) => runsAs);
  if (!DEVICE_INDEX || specifier !== '' || !processors.every((each) => DEVICE_INDEX?.deviceExtras?.includes(each)))
    return undefined;
  return {
    url: urlOf(DEVICE_INDEX),
    build: undefined,
    extras: `[${(processors.length > 0 ? processors : ['all']).map((each) => `device-${each}`).join()}]`,
  };
}

/** A project's file has no options. */
export function fromIndex({ components, failures }: Stack, what: string, url: string): string {
  const isProject = [...components.map(({ at }) => at), ...failures.map(({ wanted }) => wanted.text.at)].some(
    ({ file }) => file.endsWith('.toml'),
  );
  return isProject ? `Give ${what} the index ${url} as its source.` : `Install ${what} with --index-url ${url}.`;
}

export function installTorchStep(stack: Stack, name: string, specifier = ''): string {
  const exact = name === TORCH ? torchFor(stack, specifier) : undefined;
  const [gpu] = stack.gpus;
  const override =
    gpu && stack.platform === 'linux' && !exact?.build ? neededOverride(gpu.runsAs, undefined) : undefined;
  const posing = gpu && override && torchFor({ ...stack, gpus: [{ ...gpu, runsAs: override.processor }] }, specifier);
  if (name === TORCH && specifier && posing?.build)
    return `Install ${TORCH} with --index-url ${posing.url}, and set ${OVERRIDE_VARIABLE}=${override?.text}.`;
  const choice = exact ?? torchFor(stack);
  if (!choice) return `No known build of ${name} supports this GPU; it would have to be compiled for it.`;
  const what =
    name === TORCH
      ? `${exact || !specifier ? '' : 'another version of '}${TORCH}${choice.extras}`
      : `${name} together with ${TORCH}${choice.extras}`;
  return fromIndex(stack, what, choice.url);
}

/** What the table says that an AMD GPU needs in the place of a package. */
export function counterpartOf(
  { forAmd = [] }: Package,
  { rocm, components }: Stack,
): { step: string; rename?: string } | undefined {
  const release = rocm?.version ?? components.find(({ name }) => name === TORCH)?.release;
  const row = forAmd.find((each) => !each.rocm || (release !== undefined && isWithin(release, each.rocm)));
  return row && { step: row.advice.replace('{rocm}', release ?? ''), rename: row.rename };
}

/** The nearest release whose libraries have a processor: the next newer, else the last older. */
export function releaseWith(processor: string, { rocm, platform }: Stack): string | undefined {
  const rows = SUPPORT.filter((row) => row.platform === platform && row.targets.includes(processor));
  const now = rocm && supportOf(rocm.version, platform);
  const position = now ? SUPPORT.indexOf(now) : -1;
  const newer = rows.find((row) => SUPPORT.indexOf(row) > position);
  const older = rows.findLast((row) => SUPPORT.indexOf(row) < position);
  // A GPU that an earlier release had was dropped, and the way back is the shorter one.
  const row = older ?? newer;
  return row && (row === older ? minorOf(row.rocm.from) : row.rocm.from);
}

export function describeTargets(targets: readonly string[]): string {
  return targets.length > 0 ? listOf(targets.toSorted((a, b) => a.length - b.length || (a < b ? -1 : 1))) : 'no GPU';
}
