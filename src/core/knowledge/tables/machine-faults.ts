import type { Distribution, DkmsLimit, GpuFault, KernelLibrary } from '../schemas/machine';
import { SOURCES } from './sources';

/** Ubuntu's OEM kernel from 6.14.0-1018, and its generic one from 6.17.0-19, as users quote AMD's guide to Strix Halo. */
const UBUNTU_FOR_STRIX_HALO =
  /^6\.14\.0-(?:101[89]|10[2-9]\d)-oem|^6\.17\.0-(?:\d+-oem|(?:19|[2-9]\d|[1-9]\d\d)-generic)/;

export const GPU_FAULTS: readonly GpuFault[] = [
  {
    id: 'kernel-limits-memory',
    processors: ['gfx1151'],
    driver: 'in-tree',
    linux: { before: '6.16' },
    backported: UBUNTU_FOR_STRIX_HALO,
    message:
      'With kernel {kernel}, ROCm sees only about 15.5 GB of the memory set aside for {gpu}. Linux 6.16.9 fixes that; move to 6.18.4 or later.',
    source: 'ROCm/legacy-rocm-build#5444',
  },
  {
    id: 'kernel-lacks-fix',
    processors: ['gfx1151'],
    driver: 'in-tree',
    linux: { before: '6.18.4' },
    backported: UBUNTU_FOR_STRIX_HALO,
    curedWith: 'cwsr_size',
    message:
      "Kernel {kernel} has the wrong register count for {gpu}, so programs hang or stop with a memory access fault. Use Linux 6.18.4 or later (Ubuntu's 6.14.0-1018-oem and 6.17.0-19 have the fix), with ROCm 7.2 or later.",
    source: `ROCm/TheRock#2991; ${SOURCES.theRock} docs/faq.md`,
  },
  {
    id: 'rocm-lacks-fix',
    processors: ['gfx1151'],
    releases: [{ before: '7.2' }, { from: '7.9', before: '7.11' }],
    message:
      'ROCm {rocm} has the wrong register count for {gpu}, so programs crash, above all on a kernel that has the right one. Use ROCm 7.2, or 7.11 or later.',
    source: 'ROCm/TheRock#2991',
  },
  {
    id: 'dkms-on-apu',
    processors: ['gfx1151'],
    driver: 'dkms',
    linux: { before: '6.17' },
    message:
      "amdgpu-dkms {driver} has replaced the kernel's own driver, and {gpu} hangs or faults with it. Remove amdgpu-dkms, and install ROCm with --no-dkms.",
    source: 'ROCm/legacy-rocm-build#6182',
  },
  {
    id: 'firmware-bad',
    processors: ['gfx1150', 'gfx1151'],
    firmware: { part: 'mes', version: 0x83 },
    message:
      'MES firmware 0x83, from linux-firmware 20251125, makes {gpu} hang or stop with a memory access fault. Install a later linux-firmware or 20251111, rebuild the initramfs, and reboot.',
    source: 'ROCm/legacy-rocm-build#5724',
  },
  {
    id: 'numa-balancing',
    processors: ['gfx942'],
    numaBalancing: true,
    message:
      "Automatic NUMA balancing is on, and {gpu} can stall while it moves pages. Run 'sudo sysctl kernel.numa_balancing=0'.",
    source: `${SOURCES.rocmDocs}/how-to/rocm-for-ai/inference/vllm-benchmark.rst`,
  },
];

export const DKMS_LIMITS: readonly DkmsLimit[] = [
  { driver: '6.8.5', failsFrom: '6.11', source: 'ROCm/legacy-rocm-build#3870' },
  { driver: '6.12.12', failsFrom: '6.13', source: 'ROCm/legacy-rocm-build#4619' },
  { driver: '6.16.13', failsFrom: '6.18', source: 'ROCm/legacy-rocm-build#5905' },
];

export const KERNEL_LIBRARIES: readonly KernelLibrary[] = [
  {
    name: 'rocBLAS',
    folder: 'rocblas',
    variable: 'ROCBLAS_TENSILE_LIBPATH',
    source: 'ROCm/rocBLAS@b520bc83 library/src/tensile_host.cpp',
  },
  {
    name: 'hipBLASLt',
    folder: 'hipblaslt',
    variable: 'HIPBLASLT_TENSILE_LIBPATH',
    optionalBeyond: ['gfx90a', 'gfx942', 'gfx1100', 'gfx1101', 'gfx1200', 'gfx1201'],
    source: 'ROCm/hipBLASLt@7d9fb683 CMakeLists.txt, library/src/amd_detail/rocblaslt/src/tensile_host.cpp',
  },
];

/** Debian's own rocBLAS and HIP ran these kernels on their siblings, until its HIP 6.4 dropped the patches. */
export const DEBIAN_FALLBACK = {
  targets: ['gfx900', 'gfx1010', 'gfx1030'],
  rocm: { before: '6.4' },
  source: "Debian's rocblas 5.5.1+dfsg-7 (patch 0012) and rocm-hipamd 6.4.3-5 (changelog)",
};

const INSTALL_GUIDE = 'ROCm/rocm-install-on-linux@f297bde docs';
const INITRAMFS = 'ROCm/rocm-cli@f57c95f2 crates/rocm-core/src/fix.rs';
const APT = {
  cxxHeaders: 'libstdc++-{gcc}-dev',
  kernelHeaders: 'linux-headers-{kernel}',
  initramfs: 'update-initramfs -u',
  closesDevices: true,
  source: `${INSTALL_GUIDE}; ${INITRAMFS}; Debian's systemd 252.39 (debian/rules) and firmware-nonfree 20250410`,
} as const;

/** systemd leaves /dev/kfd open to all, unless it is built with another group-render-mode. */
export const DISTRIBUTIONS: readonly Distribution[] = [
  { ids: ['ubuntu'], ...APT, firmware: 'linux-firmware' },
  { ids: ['debian'], ...APT, firmware: 'firmware-amd-graphics' },
  {
    ids: ['fedora', 'rhel', 'centos'],
    cxxHeaders: 'gcc-c++',
    kernelHeaders: 'kernel-devel-{kernel}',
    firmware: 'amd-gpu-firmware or linux-firmware',
    initramfs: 'dracut -f',
    source: `${INSTALL_GUIDE}; ${INITRAMFS}; Fedora's linux-firmware.spec`,
  },
  {
    ids: ['suse', 'opensuse', 'sles'],
    cxxHeaders: 'gcc{gcc}-c++',
    kernelHeaders: 'kernel-default-devel',
    firmware: 'kernel-firmware-amdgpu',
    initramfs: 'dracut -f',
    closesDevices: true,
    source: `${INSTALL_GUIDE}; openSUSE/kernel-firmware-tools@eb2ef2d; openSUSE's systemd.spec 255.7`,
  },
  {
    ids: ['arch'],
    cxxHeaders: 'gcc',
    kernelHeaders: "linux-headers (or your kernel's own -headers package)",
    firmware: 'linux-firmware',
    initramfs: 'mkinitcpio -P',
    source: 'archlinux/mkinitcpio@fc8137c man; ArchWiki on DKMS; arch-dev-public on linux-firmware 20250613',
  },
];

/** From this release the runtime looks for WSL's GPU unasked: ROCm/rocm-cli@f57c95f2 docs/wsl.md. */
export const DXG_DETECTION = { variable: 'HSA_ENABLE_DXG_DETECTION', defaultFrom: '7.13' };

/** The parts that AMD releases together under one number, by their names in its apt repository. */
export const CORE_PACKAGES =
  /^(?:rocm-core|hsa-rocr|hip-runtime-amd|hip-dev|comgr|rocm-device-libs|rocm-llvm|rocminfo|hipcc|rocblas|hipblas)$/;
