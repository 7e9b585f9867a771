import { escapeMarkdown } from '../../../base/prose';
import type { Env, Scope } from '../../config/facts/facts';
import type { Backend, Support, System } from '../../knowledge/schemas/stack';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import type { DeviceCode } from '../../packages/device-code';
import { canExecute } from '../../runtime/overrides';
import { allHaveCodeFor, gpusOf, hasCodeFor, NO_VARIABLES, overrideInto } from '../../stack/gpus';
import type { StackGpu } from '../../stack/stack';
import { unitOf } from '../../stack/tracks';
import type { AssistedDocument } from './document';
import { code } from './markdown';

export const PLATFORM_NAMES: Record<Support['platform'], string> = { linux: 'Linux', windows: 'Windows', wsl: 'WSL' };

/** What an index, an image or a package offers a GPU. */
export interface Offer {
  readonly backend: Backend | undefined;
  /** Every part must have code for the GPU. Empty when nothing is known. */
  readonly code: readonly DeviceCode[];
  readonly deviceExtras?: readonly string[];
  readonly systems?: readonly System[];
  /** Whether it comes without the libraries that hold kernels. */
  readonly isSlim?: boolean;
}

/** Says whether the bound card, or each GPU of the bound machine, is served. `scope` tells the system and the override. */
export function cardLine(document: AssistedDocument, offer: Offer, scope: Scope | undefined): string | undefined {
  const { machine, card } = document;
  if (!machine && !card) return undefined;
  const platform = platformOf(document, scope);
  // A mask or an override that cannot be read leaves no GPU, and then the card itself is judged.
  const gpus = [variablesAtEnd(document, scope), NO_VARIABLES]
    .map((env) => gpusOf({ machine, card }, env, platform).filter(({ processor }) => processor))
    .find(({ length }) => length > 0);
  return gpus?.map((gpu) => verdictOn(gpu, offer, platform)).join(' ');
}

function platformOf({ machine, path }: AssistedDocument, scope: Scope | undefined): Support['platform'] {
  if (scope ? scope.site.windows : /\.(?:bat|cmd|ps1)$/i.test(path)) return 'windows';
  if (machine?.platform === 'windows') return scope?.site.image ? 'wsl' : 'windows';
  return machine?.platform === 'wsl' ? 'wsl' : 'linux';
}

function variablesAtEnd({ facts }: AssistedDocument, scope: Scope | undefined): Env {
  const unit = scope && unitOf(scope);
  return facts?.launches.findLast((launch) => unitOf(launch.scope) === unit)?.env ?? NO_VARIABLES;
}

function verdictOn(gpu: StackGpu, offer: Offer, platform: Support['platform']): string {
  const { backend, code: parts, deviceExtras, systems, isSlim } = offer;
  const card = `**${escapeMarkdown(gpu.label)}**`;
  const system = platform === 'windows' ? 'windows' : 'linux';
  if (backend === 'vulkan' || backend === 'directml') return `Whether it uses your ${card} depends on the driver.`;
  if (backend && backend !== 'rocm') return `This build does not use your ${card}.`;
  if (systems && !systems.includes(system)) return `It has nothing for your ${card} on ${PLATFORM_NAMES[system]}.`;
  if (isSlim) return `It has no library kernels for your ${card}, or for any GPU.`;
  if (deviceExtras && !parts.some((part) => hasCodeFor(part, gpu.runsAs))) {
    return deviceExtras.includes(gpu.runsAs)
      ? `Your ${card} needs the extra ${code(`device-${gpu.runsAs}`)}.`
      : `It has no device extra for your ${card}.`;
  }
  return amongTargets(card, gpu, parts, platform) ?? `Whether it has code for your ${card} is unknown.`;
}

function amongTargets(
  card: string,
  { runsAs, processor = runsAs }: StackGpu,
  parts: readonly DeviceCode[],
  platform: Support['platform'],
): string | undefined {
  const fit = canExecute(processor, runsAs);
  if (runsAs !== processor && fit === 'yes' && allHaveCodeFor(parts, runsAs))
    return `Your ${card} is among them, since the override presents it as ${runsAs}.`;
  if (runsAs !== processor && fit === 'mostly' && allHaveCodeFor(parts, runsAs))
    return `Your ${card} poses as ${runsAs}, which is among them, but may not run all of that code.`;
  const own = allHaveCodeFor(parts, processor);
  if (own === undefined) return undefined;
  if (own) {
    const unless = runsAs === processor ? '' : `, once ${code(OVERRIDE_VARIABLE)} no longer presents it as ${runsAs}`;
    return `Your ${card} is among them${unless}.`;
  }
  const override = platform === 'linux' ? overrideInto(parts, processor) : undefined;
  const setting = override && code(`${OVERRIDE_VARIABLE}=${override.text}`);
  return override
    ? `Your ${card} is not among them, but runs the ${override.processor} code with ${setting}.`
    : `Your ${card} is not among them, and no override is known to help${platform === 'linux' ? '' : ` on ${PLATFORM_NAMES[platform]}`}.`;
}
