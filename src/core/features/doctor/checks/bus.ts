import { listOf } from '../../../../base/prose';
import { compareVersions } from '../../../../base/versions';
import { findChip } from '../../../knowledge/machines';
import type { Machine } from '../../../machine/machine';
import type { PciGpu, SystemFacts } from '../../../machine/system/facts';
import type { Advice } from '../advice';
import {
  describeDevice,
  distributionOf,
  isBuilt,
  linuxFacts,
  rebootStep,
  unboundGpus,
  upstreamRelease,
} from './driver-state';

/** GPUs that are on the PCI bus and that ROCm cannot reach. Like cards fail alike, so one speaks for each kind. */
export function checkBus(machine: Machine): Advice[] {
  const system = linuxFacts(machine);
  if (!system?.pci) return [];
  const taken = system.pci.filter(({ driver }) => driver && driver !== 'amdgpu');
  return [
    ...oneOfEach(taken).map((gpu) => takenAdvice(gpu, machine)),
    ...oneOfEach(unboundGpus(machine, system)).flatMap((gpu) => unboundAdvice(gpu, system)),
    ...checkCompute(system),
  ];
}

function oneOfEach(gpus: readonly PciGpu[]): PciGpu[] {
  return gpus.filter((gpu) => gpus.find(({ id, driver }) => id === gpu.id && driver === gpu.driver) === gpu);
}

/** Beside a card that works, another may be kept for a virtual machine or a screen. */
function takenAdvice(gpu: PciGpu, { gpus = [] }: Machine): Advice {
  const isOld = gpu.driver === 'radeon';
  const step = isOld
    ? 'That driver is for cards older than those that current ROCm runs on.'
    : 'That driver reserves it for a virtual machine. To use it here, take its ID out of the kernel command line and /etc/modprobe.d, rebuild the initramfs, and reboot.';
  return {
    id: 'gpu-has-other-driver',
    severity: gpus.some(({ integrated }) => isOld || !integrated) ? 'info' : 'warning',
    message: `The ${describeDevice(gpu)} uses the driver ${gpu.driver}, not amdgpu, so ROCm cannot see it. ${step}`,
  };
}

function unboundAdvice(gpu: PciGpu, system: SystemFacts): Advice[] {
  const causes = [
    ...checkAge(gpu, system),
    ...(system.container ? [] : [...checkModule(system), ...checkFirmware(gpu, system)]),
  ];
  const step = system.amdgpu.loaded
    ? "amdgpu is loaded but does not drive it; 'sudo dmesg | grep amdgpu' says why."
    : "The amdgpu module is not loaded; 'sudo modprobe amdgpu' loads it or says why not.";
  const message = `The ${describeDevice(gpu)} is on the PCI bus with no driver, so ROCm cannot see it. ${step}`;
  return [...causes, { id: 'gpu-has-no-driver', severity: system.nodes?.length ? 'warning' : 'error', message }];
}

function checkAge(gpu: PciGpu, system: SystemFacts): Advice[] {
  const { lacks, has } = findChip(gpu.id)?.linux ?? {};
  const { version } = system.amdgpu;
  const linux = version ?? (isBuilt(system) ? undefined : upstreamRelease(system));
  if (!lacks || !linux) return [];
  const isCertain = compareVersions(linux, lacks) <= 0;
  if (!isCertain && (!has || compareVersions(linux, has) >= 0)) return [];
  const driver = version ? `amdgpu-dkms ${version}` : `Kernel ${system.kernel.release}`;
  const message = `${driver} is ${isCertain ? '' : 'probably '}too old for the ${describeDevice(gpu)}. Use ${has ? `Linux ${has} or later` : 'a newer kernel'}, or a current amdgpu-dkms.`;
  return [{ id: 'kernel-too-old', severity: isCertain ? 'error' : 'warning', message }];
}

function checkModule(system: SystemFacts): Advice[] {
  const { release, hasModules } = system.kernel;
  const { loaded, inTree } = system.amdgpu;
  if (loaded || isBuilt(system) || (hasModules !== false && inTree !== false)) return [];
  const extra = distributionOf(system)?.ids.includes('ubuntu')
    ? `linux-modules-extra-${release}`
    : "the kernel's full set of modules";
  const message =
    hasModules === false
      ? `The modules of the running kernel ${release} are no longer on disk, so amdgpu cannot load. Reboot into the installed kernel.`
      : `Kernel ${release} has no amdgpu module. Install ${extra}, or amdgpu-dkms.`;
  return [{ id: 'driver-not-installed', severity: 'error', message }];
}

function checkFirmware(gpu: PciGpu, system: SystemFacts): Advice[] {
  const present = system.amdgpu.firmware;
  const needed = findChip(gpu.id)?.firmware;
  const isMissing = needed
    ? needed.length > 0 && !needed.some((stem) => present?.includes(stem))
    : present?.length === 0;
  if (!present || !isMissing) return [];
  const files = needed
    ? ` (${listOf(
        needed.map((stem) => `${stem}_*.bin`),
        'or',
      )})`
    : '';
  const message = `/lib/firmware/amdgpu has no firmware for the ${describeDevice(gpu)}${files}, so the driver cannot start it. Install a current ${distributionOf(system)?.firmware ?? 'linux-firmware'}, ${rebootStep(system)}.`;
  return [{ id: 'firmware-missing', severity: 'error', message }];
}

/** kfd_device.c skips a GPU whose slot lacks PCIe atomics, unless its firmware can do without. */
function checkCompute({ pci = [], nodes }: SystemFacts): Advice[] {
  const driven = pci.filter(({ driver, id }) => driver === 'amdgpu' && (nodes?.length === 0 || findChip(id)));
  if (!nodes || nodes.length >= driven.length) return [];
  const which = nodes.length > 0 ? `only ${nodes.length} of them` : 'no GPU';
  const message = `amdgpu drives the ${listOf(driven.map(describeDevice))}, but its compute part (KFD) lists ${which}. The usual cause is a slot or virtual machine without PCIe atomics; 'sudo dmesg | grep kfd' shows the cause. Use a slot that is wired to the CPU.`;
  return [{ id: 'gpu-not-for-compute', severity: 'warning', message }];
}
