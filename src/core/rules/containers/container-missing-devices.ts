import { groupBy } from '../../../base/lists';
import { derived } from '../../analysis/derived';
import { devicePathFaults } from '../../analysis/device-paths';
import { mentions } from '../../analysis/mentions';
import { type Container, type Facts, knownSetting } from '../../config/facts/facts';
import { isClient, needsGpu } from '../../config/programs/purpose';
import { findImage, imageIs } from '../../knowledge/images';
import { programIs } from '../../knowledge/programs';
import { ROCM_ADD_ONS } from '../../knowledge/tables/containers';
import { HIP_MASK, ROCR_MASK } from '../../knowledge/tables/variables';
import { isRocmOnly, typeOfVariable } from '../../knowledge/variables';
import type { Rule } from '../rule';
import { runsUnderWsl, WSL_ADVICE } from './wrong-devices-for-wsl';
import { asksForGpus, namesToolkitGpus, TOOLKIT_VARIABLE, usesAmdRuntime } from '../../analysis/container-toolkit';

const HOW: Record<Container['syntax'], (paths: string[]) => string> = {
  docker: (paths) => `Add ${paths.map((path) => `--device=${path}`).join(' ')}.`,
  compose: (paths) => `List ${paths.join(' and ')} under devices.`,
  quadlet: (paths) => `Add ${paths.map((path) => `AddDevice=${path}`).join(' and ')}.`,
  kubernetes: () => 'Ask for amd.com/gpu under resources.limits; the device plugin then adds them.',
  systemd: (paths) =>
    `Leave PrivateDevices off, and allow ${paths.map((path) => (path === '/dev/dri' ? 'char-drm' : path)).join(' and ')} with DeviceAllow.`,
};

const RUNTIME_ADVICE = `AMD's runtime adds only the GPUs that are asked for: set ${TOOLKIT_VARIABLE}=all in the container.`;

const launchesBySite = derived(({ launches }) => groupBy(launches, ({ scope }) => scope.site));
const commandsBySite = derived(({ commands }) => groupBy(commands, ({ scope }) => scope.site));
const assignmentsBySite = derived(({ assignments }) => groupBy(assignments, ({ scope }) => scope.site));
const usesPodman = derived(({ commands }) => commands.some(({ name }) => name === 'podman'));

export const containerMissingDevices: Rule = {
  id: 'container-missing-devices',
  severity: 'warning',
  evidence: 'text',
  blames: 'container',
  summary: 'A ROCm container without /dev/kfd and /dev/dri',
  why: `The runtime opens \`/dev/kfd\` and each GPU's render node under \`/dev/dri\`. Without either it finds no GPU, and most programs carry on with the CPU.

\`AMD_VISIBLE_DEVICES\`, \`--gpus\`, a Swarm resource, CDI names, the Kubernetes device plugin, \`privileged\` and WSL's \`/dev/dxg\` all count as giving them. A container with neither device is reported only when it plainly needs a GPU: one that only compiles, is the client of a server, or hides its GPUs with \`-1\` does not.

A container with only \`/dev/dri\` also counts as one for ROCm when its variables choose a ROCm GPU, or install ROCm as it starts.

A systemd service that chooses a GPU is checked in the same way when \`PrivateDevices\`, \`DevicePolicy\` or \`DeviceAllow\` confines it.`,
  example: {
    file: 'run.sh',
    bad: 'docker run --device /dev/dri ollama/ollama:rocm',
    good: 'docker run --device /dev/kfd --device /dev/dri ollama/ollama:rocm',
  },
  *checkFile(context) {
    const { facts } = context;
    for (const container of facts.containers) {
      const { devices, mountedDevices = [], image, at, syntax, scope } = container;
      const givenOtherwise = devices.some(
        ({ known }) => known === undefined || /^(?!\/)|^\/dev(?:\/dxg|\/?(?::|$))/.test(known),
      );
      if (!container.complete || container.privileged || givenOtherwise || asksForGpus(container)) continue;
      if (devicePathFaults(container).length > 0) continue;
      const inside = launchesBySite(facts).get(scope.site) ?? [];
      const byRuntime = usesAmdRuntime(container);
      if (inside.some(({ env }) => namesToolkitGpus(env) || (byRuntime && env.opaque))) continue;
      const missing = ['/dev/kfd', '/dev/dri'].filter(
        (path) => !devices.some(({ text }) => text.startsWith(path) && !text.startsWith('/dev/dri/card')),
      );
      const mounted = mountedDevices.filter(({ text }) => /^\/dev\/(?:kfd|dri)/.test(text));
      // Rootless Podman has no device cgroup, so there a mount is enough.
      if (mounted.length > 0 && (syntax === 'quadlet' || usesPodman(facts))) continue;
      const hasOnlyDri = missing.length === 1 && missing[0] === '/dev/kfd';
      const addOn = ROCM_ADD_ONS.find(({ variable, pattern }) =>
        assignmentsBySite(facts)
          .get(scope.site)
          ?.some(({ name, value }) => name === variable && pattern.test(value.text)),
      );
      const forRocm =
        (hasOnlyDri && (addOn !== undefined || isSetUpForRocm(facts, container))) ||
        image?.isRocm === true ||
        (syntax === 'systemd' && choosesGpu(facts, container)) ||
        [...devices, ...mounted].some(({ text }) => text.startsWith('/dev/kfd'));
      const wantsGpu = devices.some(({ text }) => /^\/dev\/(?:kfd|dri)/.test(text)) || mounted.length > 0;
      if (missing.length === 0 || !forRocm || !(wantsGpu || plainlyNeedsGpu(facts, container))) continue;
      if (syntax !== 'kubernetes' && runsUnderWsl(context, container)) {
        const message = `${subjectOf(container)} is not given WSL's GPU device, so the ROCm runtime finds no GPU. ${WSL_ADVICE}`;
        if (missing.includes('/dev/kfd')) yield { at, message };
        continue;
      }
      const hint =
        mounted.length > 0
          ? ' (a volume shows a device but gives no access to it)'
          : devices.some(({ text }) => text.startsWith('/dev/dri/card'))
            ? ' (a card node is not a render node)'
            : '';
      yield {
        at,
        message: `${subjectOf(container)} is not given ${missing.join(' or ')}${hint}, so ${addOn?.loses ?? 'the ROCm runtime finds no GPU'}. ${byRuntime ? RUNTIME_ADVICE : HOW[syntax](missing)}`,
      };
    }
  },
};

function subjectOf({ image, syntax }: Container): string {
  if (image) return `The container of ${image.name.text}`;
  return syntax === 'systemd' ? 'This service' : 'This container';
}

function choosesGpu(facts: Facts, { scope }: Container): boolean {
  return (launchesBySite(facts).get(scope.site) ?? []).some(({ env }) =>
    [...env.bindings].some(
      ([name, { value }]) =>
        isRocmOnly(name) && /^(?:mask|override)$/.test(typeOfVariable(name) ?? '') && /^\d/.test(value?.text ?? ''),
    ),
  );
}

/** Those who move to Vulkan or only decode video often leave ROCm's variables behind. */
function isSetUpForRocm(facts: Facts, container: Container): boolean {
  const name = container.image?.name.text ?? '';
  const otherWay = /vulkan|radv|_VK_|libva|vaapi/i;
  return choosesGpu(facts, container) && !findImage(name) && !otherWay.test(name) && !mentions(facts, otherWay);
}

function plainlyNeedsGpu(facts: Facts, container: Container): boolean {
  const { scope, image } = container;
  const inside = launchesBySite(facts).get(scope.site) ?? [];
  const commands = commandsBySite(facts).get(scope.site) ?? [];
  const hidesGpus = inside.some(({ env }) =>
    [HIP_MASK, ROCR_MASK].some((name) => knownSetting(env, name)?.text === '-1'),
  );
  if (hidesGpus || commands.some(({ words }) => isClient(words))) return false;
  // A CI job that starts one with no GPU only sees whether it comes up.
  const isSmokeTest = container.syntax === 'docker' && scope.parent?.site.kind === 'ci';
  const startsServer =
    !isSmokeTest && commands.every(({ name }) => name === 'serve') && imageIs(image?.name.text, 'server');
  // The groups of the devices are of no use without them.
  const joinsGroup = !isSmokeTest && container.options?.groups.some(({ text }) => /^(?:render|video)$/.test(text));
  return (
    ((joinsGroup === true || choosesGpu(facts, container)) &&
      !commands.some(({ name }) => programIs(name, 'compiler', 'build-tool'))) ||
    startsServer ||
    commands.some(({ words }) => needsGpu(words))
  );
}
