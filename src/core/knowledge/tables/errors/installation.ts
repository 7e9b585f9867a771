import type { KnownError } from '../../schemas/error';
import { FIRMWARE, WRONG_OVERRIDE } from './usual-causes';

/** The errors of package managers, DKMS and the kernel. */
export const INSTALLATION_ERRORS: readonly KnownError[] = [
  {
    id: 'old-driver-package',
    pattern: /Depends: rock-dkms but it is not installable|Unable to locate package roc[km]-dkms/,
    topics: ['repositories'],
    meaning: "ROCm 4.5 replaced rock-dkms with amdgpu-dkms, which comes from AMD's amdgpu repository.",
    advice: 'Install the driver with amdgpu-install. A build or a container needs no driver, only rocm-dev.',
    source: 'ROCm/hip#2398',
  },
  {
    id: 'dkms-no-headers',
    pattern:
      /kernel headers for kernel \S+ cannot be found|kernel headers for this kernel do(?:es)? not seem to be installed/,
    vendor: 'named',
    topics: ['kernel'],
    meaning: 'DKMS has no headers for the running kernel.',
    advice:
      "Install linux-headers-$(uname -r) and linux-modules-extra-$(uname -r). In a container or WSL, pass --no-dkms: the driver is the host's.",
    source: 'dell/dkms@793fdab5',
  },
  {
    id: 'dkms-build-failed',
    pattern:
      /Bad return status for module build on kernel|error processing package amdgpu-dkms|amdgpu dkms failed for running kernel|dkms\/amdgpu\/\S*make\.log|amdgpu-dkms package post-installation script/,
    vendor: 'any',
    topics: ['kernel'],
    meaning:
      'amdgpu-dkms does not compile against this kernel, which is usually newer than that ROCm release supports.',
    advice:
      "Install a later release, boot a kernel that AMD lists for this one (and remove the newer headers), or use the kernel's own driver: purge amdgpu-dkms and run amdgpu-install --no-dkms. WSL and containers always need --no-dkms.",
    source: 'ROCm/rocm-install-on-linux#293; ROCm/legacy-rocm-build#1748',
  },
  {
    id: 'module-rejected',
    pattern:
      /Key was rejected by service|Loading of unsigned module is rejected|could not insert 'amdgpu': (?:Operation not permitted|Required key)/,
    vendor: 'any',
    topics: ['kernel'],
    meaning: 'Secure Boot refuses the module that DKMS built.',
    advice: "Enrol DKMS's key with mokutil --import and reboot, turn Secure Boot off, or use the kernel's own amdgpu.",
    source: 'Linux 6.1.195 kernel/module/signing.c; kmod 30',
  },
  {
    id: 'module-not-loaded',
    pattern:
      /Module amdgpu not found|could not insert 'amdgpu'|amd(?:gpu|kcl|ttm): (?:Unknown symbol|disagrees about version)/,
    topics: ['kernel'],
    meaning: 'The amdgpu module is missing for this kernel, or was built for another.',
    advice:
      "Install linux-modules-extra-$(uname -r), rebuild with 'sudo dkms autoinstall', and take nomodeset off the kernel's command line. WSL needs no module.",
    source: 'kmod 30',
  },
  {
    id: 'firmware-missing',
    pattern: /(?:Direct firmware load for|[Ff]ailed to load(?: firmware)?) "?amdgpu\//,
    topics: ['kernel'],
    meaning: 'The driver lacks a firmware file for this GPU.',
    advice: 'Update linux-firmware (Debian: firmware-amd-graphics from backports), rebuild the initramfs, and reboot.',
    source: 'Linux 6.1.195 drivers/base/firmware_loader/main.c',
  },
  {
    id: 'gpu-init-failed',
    pattern:
      /Fatal error during GPU init|amdgpu.*probe (?:of \S+ |with driver amdgpu )?failed with error|amdgpu_device_ip_init failed/,
    rank: 'symptom',
    topics: ['kernel'],
    meaning: 'The driver could not start the GPU.',
    advice:
      'A new GPU needs a newer kernel and linux-firmware. Else turn on Above 4G Decoding; in a VM, the card may not have been reset.',
    source: 'Linux 6.1.195 amdgpu',
  },
  {
    id: 'kfd-skips-gpu',
    pattern: /PCI rejects atomics|kfd.*(?:not supported in kfd|NOT added due to errors)/,
    topics: ['kernel'],
    meaning: 'The driver uses this GPU for display, but has not enabled it for compute.',
    advice: 'Put a card that needs PCIe atomics in a PCIe 3.0 slot wired to the CPU. A new GPU needs a newer kernel.',
    source: 'Linux 6.1.195 amdkfd/kfd_device.c',
  },
  {
    id: 'kernel-gpu-reset',
    pattern:
      /ring \S+ timeout|MES (?:failed to respond|might be in unrecoverable state)|GPU reset begin|amdgpu.*(?:queue preemption (?:failed|time ?out)|failed to remove hardware queue|Failed to evict)/i,
    rank: 'symptom',
    topics: ['kernel', 'override'],
    meaning: 'A job hung the GPU, and the driver resets it.',
    causes: [
      WRONG_OVERRIDE,
      FIRMWARE,
      {
        text: 'The kernel or amdgpu-dkms has a fault for this GPU: try another version, or the option amdgpu.cwsr_enable=0 for MES errors.',
      },
    ],
    source: 'Linux 6.1.195 amdgpu and amdkfd',
  },
  {
    id: 'kernel-page-fault',
    pattern: /\[(?:gfx|mm)hub\d?\] (?:no-retry |retry )?page fault|VM_L2_PROTECTION_FAULT_STATUS|amdgpu.*IO_PAGE_FAULT/,
    rank: 'symptom',
    topics: ['kernel', 'override'],
    meaning: 'The kernel logged a GPU access to unmapped memory.',
    causes: [
      WRONG_OVERRIDE,
      FIRMWARE,
      {
        text: 'With IO_PAGE_FAULT or several GPUs, the IOMMU blocks the access: boot with iommu=pt.',
        sign: /IO_PAGE_FAULT/,
      },
      { text: 'A kernel of the program reads out of bounds.' },
    ],
    source: 'Linux 6.1.195 amdgpu',
  },
  {
    id: 'apt-prefers-distribution',
    pattern: /Depends: (?:rocm|hip|hsa|roc|comgr)[\w.+-]* \([<>=]+ [^)]*\) but \S+ is to be installed/,
    topics: ['repositories'],
    meaning:
      "apt chose the distribution's own ROCm package, or one of another release, over the one that AMD's packages need.",
    advice:
      'Pin AMD\'s repository: in /etc/apt/preferences.d/rocm-pin-600, write "Package: *", "Pin: release o=repo.radeon.com" and "Pin-Priority: 600". Remove the lists and packages of other releases.',
    source: 'ROCm/rocm-install-on-linux@f297bde3 docs/install; logs quoted in public repositories',
  },
  {
    id: 'packages-for-other-system',
    pattern:
      /Depends: .* but it is not (?:installable|going to be installed)|nothing provides \S+.* needed by|Unsupported OS: /,
    vendor: 'named',
    topics: ['repositories'],
    meaning: "AMD's packages are for another release of the distribution, or a repository that they need is off.",
    advice:
      "Run apt update after adding a repository, and pin AMD's above the distribution's. Use the repository for this exact release (jammy, noble, el9), and a ROCm that supports it. On RHEL, turn on EPEL and CRB. Elsewhere, use the distribution's packages or a container.",
    source: 'apt 2.6.1; ROCm/rocm-install-on-linux@f297bde3 docs',
  },
  {
    id: 'no-such-repository',
    pattern:
      /repo\.radeon\.com[^]{0,160}?(?:does not have a Release file|404 Not Found)|(?:404|Failed to download metadata).*repo\.radeon\.com/,
    topics: ['repositories'],
    meaning: 'repo.radeon.com has nothing at that address.',
    advice:
      'Correct the version and the codename in the list: only some Ubuntu releases are served, a .0 release is written 6.4, and from ROCm 7 on the driver has numbers of its own. Remove a stale amdgpu-proprietary.list.',
    source: 'ROCm/legacy-rocm-build#5968 and #5160',
  },
  {
    id: 'repository-key',
    pattern:
      /repo\.radeon\.com.*(?:NO_PUBKEY|EXPKEYSIG|is not signed|signatures)|(?:NO_PUBKEY|EXPKEYSIG) 9386B48A1A693C5C|Signed-By.*repo\.radeon\.com/,
    topics: ['repositories'],
    meaning: "apt lacks AMD's current key, or two lists name different keys.",
    advice:
      'Save https://repo.radeon.com/rocm/rocm.gpg.key through gpg --dearmor as /etc/apt/keyrings/rocm.gpg, and name that file in signed-by in one list only.',
    source: 'ROCm/rocm-install-on-linux@f297bde3 docs/install; logs quoted in public repositories',
  },
  {
    id: 'no-wsl-package',
    pattern: /Unable to locate package hsa-runtime-rocr4wsl/,
    topics: ['repositories', 'wsl'],
    meaning: 'This ROCm release has no runtime for WSL; only some do.',
    advice:
      "Purge amdgpu-install, and install the version that AMD's WSL guide names, or follow librocdxg's guide for a later ROCm.",
    source: 'ROCm/legacy-rocm-build#3051, #4138 and #5361',
  },
  {
    id: 'no-such-package',
    pattern:
      /(?:Unable to locate package|No match for argument:|Unable to find a match:|target not found:) (?<name>(?:amdgpu|amdrocm|rocm|hip(?!p)|roc(?:blas|fft|rand|solver|sparse|prim|thrust|wmma)|rccl|miopen|migraphx|hsa-)[\w.+-]*)|Package '(?:amdgpu|rocm|hip)[\w.-]*' has no installation candidate/,
    topics: ['repositories'],
    meaning: 'No repository that is turned on has that package.',
    advice:
      "Add AMD's repository for this distribution and run apt update. Check the name: rocm-dkms is now amdgpu-dkms, headers are in -dev on Debian and -devel on RHEL, and a versioned name must match the repository's release.",
    source: 'ROCm/legacy-rocm-build#836',
  },
  {
    id: 'packages-collide',
    pattern: /trying to overwrite '[^']*(?:rocm|amdgpu|hip)[^']*'|file \S*(?:rocm|amdgpu)\S* .*conflicts with file/,
    topics: ['mixed-versions'],
    meaning: "Packages of two ROCm releases, or AMD's and the distribution's, own the same file.",
    advice: 'Remove the old ones first (amdgpu-install --uninstall --rocmrelease=all), then install one release.',
    source: 'dpkg 1.21; ROCm/rocm-install-on-linux@f297bde3 docs/install/amdgpu-install.rst',
  },
  {
    id: 'rocm-tool-missing',
    pattern:
      /\b(?:hipcc|hipconfig|rocminfo|rocm-smi|amd-smi|rocm_agent_enumerator|amdclang\+*|hipify-(?:perl|clang)|rocm-sdk|amdgpu-install)(?:\.\w+)?'?:? (?:command not found|not found|No such file|Command not found|is not recognized)|(?:No such file or directory|Not a directory|command not found): '?\S*(?:hipcc|hipconfig|rocminfo|rocm-smi|rocm_agent_enumerator)|Can't (?:exec|open perl script) "[^"]*(?:hip|rocm)/,
    rank: 'symptom',
    topics: ['root'],
    meaning: "One of ROCm's programs is not installed, or not where it is looked for.",
    causes: [
      { text: "ROCm's bin folder is not on PATH: add /opt/rocm/bin, load the rocm module, or activate the venv." },
      {
        text: 'The path is of another release or of the old layout: since ROCm 6, /opt/rocm/hip/bin is /opt/rocm/bin. Correct ROCM_PATH and HIP_PATH.',
        topic: 'root',
        sign: /\/hip\/bin/,
      },
      { text: "Only the runtime is installed, as with PyTorch's wheels: install rocm-hip-sdk." },
    ],
    source: 'ROCm/rocm-install-on-linux docs/install/post-install.rst',
  },
  {
    id: 'no-version-file',
    pattern:
      /\.info\/version(?:-dev)?['"]?.*(?:No such file|not found|cannot be read)|(?:No such file|not open|failed to open)[^]{0,80}?\.info\/version/,
    topics: ['root'],
    meaning: "The build reads ROCm's version from .info/version under its root, and that file is not there.",
    advice:
      'Set ROCM_PATH to the root and install rocm-core. Newer releases and distributions have no version-dev: update the project, or link that name to version.',
    source: 'ROCm/rocm-core',
  },
];
