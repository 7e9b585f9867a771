import { findChip, findDistribution } from '../../../knowledge/machines';
import type { Distribution } from '../../../knowledge/schemas/machine';
import type { Machine } from '../../../machine/machine';
import type { PciGpu, SystemFacts } from '../../../machine/system/facts';

/** RHEL and SLES carry a far newer driver than their kernel's number says. */
const BACKPORTS_DRIVERS = /\.el\d|-1[56]\d{4}\./;

/** The facts of a machine whose GPUs need amdgpu, as those of WSL and Windows do not. */
export function linuxFacts(machine: Machine): SystemFacts | undefined {
  return machine.platform === 'linux' ? machine.system() : undefined;
}

/** AMD GPUs that no driver has. A copy of /sys may lack the links, so one that the topology lists is not among them. */
export function unboundGpus({ gpus = [] }: Machine, { pci = [], nodes = [] }: SystemFacts): PciGpu[] {
  const showsDrivers = pci.some(({ driver }) => driver);
  const isListed = ({ id }: PciGpu): boolean => {
    const chip = findChip(id);
    return !chip || nodes.length >= pci.length || gpus.some(({ processor }) => processor === chip.processor);
  };
  return pci.filter((gpu) => !gpu.driver && (showsDrivers || nodes.length === 0 || !isListed(gpu)));
}

/** Whether amdgpu has no GPU at all, on a machine that may have one for it. */
export function isDriverIdle({ pci, nodes = [] }: SystemFacts): boolean {
  return nodes.length === 0 && pci?.length !== 0 && !pci?.some(({ driver }) => driver === 'amdgpu');
}

/** Whether AMD's own driver is built for the running kernel. */
export function isBuilt({ amdgpu, kernel }: SystemFacts): boolean {
  return amdgpu.outOfTree === true || amdgpu.dkms.some(({ builtFor }) => builtFor.includes(kernel.release ?? ''));
}

/** The release of Linux that the kernel's own amdgpu comes from, where the kernel's number tells it. */
export function upstreamRelease({ kernel: { release = '' } }: SystemFacts): string | undefined {
  return BACKPORTS_DRIVERS.test(release) ? undefined : /^\d+\.\d+(?:\.\d+)?/.exec(release)?.[0];
}

export function describeDevice({ address, id }: PciGpu): string {
  const chip = findChip(id);
  return `AMD GPU at ${address}${chip ? ` (${chip.processor})` : ''}`;
}

/** Without os-release, a kernel's name tells Ubuntu's and RHEL's kind. */
export function distributionOf(system: SystemFacts | undefined): Distribution | undefined {
  const release = system?.kernel.release ?? '';
  const guess = /-(?:generic|oem)$/.test(release) ? ['ubuntu'] : /\.(?:el|fc)\d/.test(release) ? ['fedora'] : [];
  return findDistribution(system?.distribution.length ? system.distribution : guess);
}

export function rebootStep(system: SystemFacts): string {
  const command = distributionOf(system)?.initramfs;
  return `${command ? `run 'sudo ${command}'` : 'rebuild the initramfs'}, and reboot`;
}
