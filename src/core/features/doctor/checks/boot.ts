import type { Machine } from '../../../machine/machine';
import type { SystemFacts } from '../../../machine/system/facts';
import type { Advice } from '../advice';
import { isDriverIdle, linuxFacts, rebootStep } from './driver-state';

const STOPS_MODESET = /^(?:nomodeset|amdgpu\.modeset=0)$/;
const BLACKLISTS = /blacklist=(?:.*,)?amdgpu(?:,|$)/;
const NO_REMAPPING = /^(?:iommu=(?:.*,)?pt|(?:amd_|intel_)?iommu=off|iommu\.passthrough=(?:1|on|y))/;

/** Boot options and modprobe's configuration. */
export function checkBoot(machine: Machine): Advice[] {
  const system = linuxFacts(machine);
  return system ? [...checkBlocks(system), ...checkIommu(machine, system)] : [];
}

/** Servers blacklist the driver and load it later, so this is a fault only while it has no GPU. */
function checkBlocks(system: SystemFacts): Advice[] {
  if (!isDriverIdle(system) || (system.container && !system.pci)) return [];
  const severity = system.pci ? 'error' : 'warning';
  const fromOptions = (system.kernel.options ?? []).flatMap((option): Advice[] => {
    const id = STOPS_MODESET.test(option)
      ? 'boot-nomodeset'
      : BLACKLISTS.test(option)
        ? 'driver-blacklisted'
        : undefined;
    const message = `The kernel was started with ${option}, which stops the amdgpu driver from using the GPU. Take it off the kernel command line (GRUB_CMDLINE_LINUX in /etc/default/grub), update the boot loader, and reboot.`;
    return id ? [{ id, severity, message }] : [];
  });
  const fromFiles = (system.container ? [] : system.amdgpu.blockedBy).map(({ file, line, text }): Advice => ({
    id: 'driver-blacklisted',
    severity,
    message: `'${text}' in ${file} ${text.startsWith('options') ? 'turns off' : 'blacklists'} the driver, so ROCm finds no GPU. Remove that line, ${rebootStep(system)}.`,
    origin: { file, line },
  }));
  return [...fromOptions, ...fromFiles];
}

/** As RCCL warns at its start, but for an IOMMU that is seen to be off: ROCm/rccl@0cbce2a7 src/init.cc. */
function checkIommu({ gpus = [] }: Machine, { kernel: { options, release = '' }, pci = [] }: SystemFacts): Advice[] {
  const count = gpus.filter(({ integrated }) => !integrated).length;
  if (count < 2 || !options || options.some((option) => NO_REMAPPING.test(option)) || /cray|azure/.test(release))
    return [];
  if (pci.length > 0 && pci.every(({ remapped }) => remapped === false)) return [];
  const message = `The kernel was started without iommu=pt. With the IOMMU on, a program that uses these ${count} GPUs together can hang, as RCCL warns. If one does, add iommu=pt to the kernel command line.`;
  return [{ id: 'iommu-not-passthrough', severity: 'warning', message }];
}
