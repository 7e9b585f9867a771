import { listOf } from '../../../base/prose';
import type { Device, Machine } from '../../machine/machine';
import { exists } from '../../machine/search';
import type { Advice } from './advice';
import { distributionOf, isDriverIdle } from './checks/driver-state';

const KFD = '/dev/kfd';
const PASS_DEVICES = `--device ${KFD} --device /dev/dri`;

/** Whether the device files are there, and open to the user. */
export function checkDevices(machine: Machine): Advice[] {
  const denied = pathsOf(machine, 'denied');
  if (denied.length > 0) {
    const message = `You may not open ${listOf(denied)}, so the runtime sees no GPU. ${accessStep(machine)}`;
    return [{ id: 'device-denied', severity: 'error', message }];
  }
  if (machine.platform === 'wsl' && pathsOf(machine, 'absent').length > 0) {
    const step = machine.system()?.container
      ? 'Pass --device /dev/dxg to the container.'
      : 'Use WSL 2 with the AMD driver for Windows.';
    return [{ id: 'wsl-no-device', severity: 'error', message: `WSL has no /dev/dxg, so it sees no GPU. ${step}` }];
  }
  const missing = checkPresence(machine);
  return missing.length > 0 ? missing : [...checkGroup(machine), ...noteWithoutGpus(machine)];
}

function pathsOf({ devices }: Machine, access: Device['access']): string[] {
  return devices.filter((device) => device.access === access).map(({ path }) => path);
}

function accessStep(machine: Machine): string {
  const system = machine.system();
  if (system?.container)
    return "Start the container with --group-add and the number of the host's render group; with Podman, --group-add keep-groups.";
  if (system?.renderGroup === 'pending')
    return 'You were added to the render group after this session began. Log in again.';
  if (system?.renderGroup === 'member')
    return `You are in the render group; see with 'ls -l ${KFD} /dev/dri' whether they belong to another. A batch job must ask for its GPUs.`;
  return `Run 'sudo usermod -aG render,video $USER' and log in again${system ? '' : '; in a container, pass --group-add'}.`;
}

function checkPresence(machine: Machine): Advice[] {
  const { devices, gpus, files, platform } = machine;
  const system = machine.system();
  const absent = pathsOf(machine, 'absent');
  const hasKfd = devices.some(({ path, access }) => path === KFD && access !== 'absent');
  const renderNodes = devices.filter(({ path }) => path !== KFD);
  const isListed = renderNodes.length > 0 || Boolean(gpus?.length);
  if (platform !== 'linux') return [];
  // A job or a container may be given only some of the GPUs.
  const lacksAll = isListed && renderNodes.length > 0 && renderNodes.every(({ access }) => access === 'absent');
  if (isListed && (absent.includes(KFD) || lacksAll)) {
    const message = `The driver lists a GPU, but ${listOf(absent)} ${absent.length > 1 ? 'are' : 'is'} missing. In a container, pass ${PASS_DEVICES}.`;
    return [{ id: 'device-missing', severity: 'error', message }];
  }
  if (isListed || !system?.container || system.pci?.length === 0) return [];
  const hasDri = exists(files, '/dev/dri');
  const hostHasGpu = system.amdgpu.loaded === true || system.pci !== undefined;
  if (hasKfd ? hasDri : !hasDri && !hostHasGpu) return [];
  const message = `This container has no ${hasKfd ? '/dev/dri' : KFD}, so the runtime sees no GPU. Start it with ${PASS_DEVICES}.`;
  return [{ id: 'device-missing', severity: 'error', message }];
}

/** Where the devices cannot be tried, as in a sysroot, the groups tell. */
function checkGroup(machine: Machine): Advice[] {
  const system = machine.system();
  if (!system?.renderGroup || system.renderGroup === 'member' || system.hasDeviceRule) return [];
  const distribution = distributionOf(system);
  if (!pathsOf(machine, 'present').includes(KFD) || (distribution && !distribution.closesDevices)) return [];
  const message = `The user is not in the render group, which ${KFD} ordinarily belongs to, so the runtime sees no GPU. ${accessStep(machine)}`;
  return [{ id: 'device-denied', severity: 'warning', message }];
}

function noteWithoutGpus(machine: Machine): Advice[] {
  const { gpus, label, files } = machine;
  const system = machine.system();
  // The checks of the bus say more.
  if (gpus?.length || (system?.pci?.length && isDriverIdle(system))) return [];
  if (!gpus) {
    const message = `The GPUs of ${label} cannot be listed, so HIP_VISIBLE_DEVICES, HSA_OVERRIDE_GFX_VERSION and the like are not checked against them.`;
    return [{ id: 'gpus-unknown', severity: 'info', message }];
  }
  const isLoaded = system?.amdgpu.loaded ?? files.kind('/sys/module/amdgpu') === 'directory';
  const cause = isLoaded ? 'The amdgpu driver lists no GPU' : 'No amdgpu driver is loaded';
  const message = `${cause}. Builds work if they name their targets; nothing can run here.`;
  return [{ id: 'no-gpu', severity: 'info', message }];
}
