/** The causes that several errors share. */
import type { UsualCause } from '../../schemas/error';

export const OVERRIDE_NEEDED: UsualCause = {
  text: 'The libraries have no code for this Radeon. On Linux, export HSA_OVERRIDE_GFX_VERSION=10.3.0 for an RX 6000 or 680M, or 11.0.0 for an RX 7000 or 780M, where the program itself gets it.',
  topic: 'no-override',
  gpu: /^gfx(?:90c|101|103[1-6]|1103|115[023])/,
};

export const WRONG_OVERRIDE: UsualCause = {
  text: "HSA_OVERRIDE_GFX_VERSION names another generation than the GPU's, or one that is no longer needed: unset it.",
  topic: 'override',
  on: ['linux', 'wsl'],
  sign: /HSA_OVERRIDE_GFX_VERSION[=:] ?"?\d/,
};

export const IGPU: UsualCause = {
  text: 'Device 0 is the integrated GPU: select the card with HIP_VISIBLE_DEVICES.',
  topic: 'selection',
  gpu: /^gfx(?:90c|103[5-7]|1103)/,
};

export const GROUPS: UsualCause = {
  text: 'The user or service is not in the render and video groups: sudo usermod -aG render,video $USER, then log in again.',
  topic: 'devices',
  on: ['linux'],
  sign: /permission denied/i,
};

export const CONTAINER: UsualCause = {
  text: "A container lacks --device /dev/kfd --device /dev/dri, or --group-add with the host's numeric render GID (rootless Podman: keep-groups).",
  topic: 'containers',
  on: ['linux'],
};

export const MASK: UsualCause = {
  text: 'HIP_, ROCR_ or CUDA_VISIBLE_DEVICES hides the GPU.',
  topic: 'masks',
};

export const MALFORMED_OVERRIDE: UsualCause = {
  text: 'HSA_OVERRIDE_GFX_VERSION is malformed: write 10.3.0, not gfx1030.',
  topic: 'malformed-override',
};

export const WSL_RUNTIME: UsualCause = {
  text: "Under WSL, a wheel's own torch/lib/libhsa-runtime64.so cannot reach the GPU: replace it with the one in /opt/rocm/lib.",
  topic: 'wsl',
  on: ['wsl'],
};

export const TORCH_NOT_ROCM: UsualCause = {
  text: "torch is PyPI's CUDA or CPU build, often put there by a later pip install or uv sync: reinstall it with --index-url https://download.pytorch.org/whl/rocmX.Y (Windows: AMD's index).",
  topic: 'wheels',
  sign: /\+(?:cu\d+|cpu)\b/,
};

export const FIRMWARE: UsualCause = {
  text: 'On Strix Halo and other new APUs, the kernel is too old or linux-firmware is faulty (MES 0x83): update both, or go back to the last firmware that worked.',
  topic: 'kernel',
  on: ['linux'],
  gpu: /^gfx(?:115|1103)/,
};

export const MIXED: UsualCause = {
  text: "Two ROCm releases are mixed, such as a distribution's or a wheel's with /opt/rocm: keep one on PATH and LD_LIBRARY_PATH.",
  topic: 'mixed-versions',
};

export const MODULES: UsualCause = {
  text: 'A batch job does not load the modules that the program was built with: load the same rocm module and compiler there.',
  topic: 'modules',
  on: ['linux'],
  sign: /srun|slurm|amrex|MPICH/i,
};

export const OTHER_TARGET: UsualCause = {
  text: "The build or wheel is for other targets. Add the GPU's (rocminfo names it) to GPU_TARGETS, CMAKE_HIP_ARCHITECTURES, PYTORCH_ROCM_ARCH or --offload-arch; an RX 9000 needs a wheel for ROCm 6.4 or later.",
  topic: 'built-for',
};

export const CXX_HEADERS: UsualCause = {
  text: 'Clang takes the newest GCC that it finds, whose C++ headers are missing: install the libstdc++-N-dev of the newest folder in /usr/lib/gcc/x86_64-linux-gnu (12 on Ubuntu 22.04, 14 on 24.04), or pass --gcc-install-dir.',
  topic: 'gcc',
  on: ['linux', 'wsl'],
};

export const PYTHON_VERSION: UsualCause = {
  text: "The index has no wheel for this Python version or platform: PyTorch's ROCm wheels are for Linux on x86-64, and AMD's mostly for Python 3.12.",
};

export const DEVICE_EXTRA: UsualCause = {
  text: 'torch came from AMD\'s multi-architecture index without its kernels: install "torch[device-gfxNNNN]" for your GPU.',
  topic: 'device-extra',
};
