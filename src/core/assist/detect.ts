import type { Project } from '../project';

// Stricter than the test in front of the readers, where a miss would lose a finding and a false hit costs little:
// `procmail`, `hip` and CUDA_VISIBLE_DEVICES must not start a server.
const ROCM_NAME =
  /(?<![a-z])[Rr][Oo][Cc][Mm]|\b(?:ROCR|HSA|HIP|HCC)_[A-Z]|AMDGPU|amdg(?:pu|cn)|amd\.com\/gpu|hip(?:cc|\/hip_)|gfx\d{2,3}[\da-f]|gfx[\d-]+-generic|--offload-arch|GPU_TARGETS|\/dev\/kfd|__oc(?:ml|kl|lc)_|AMD_(?:LOG_LEVEL|SERIALIZE|COMGR)|\bLANGUAGES\b.{0,40}\bHIP\b|\((?:hip|HIP)[ )]/;

export function namesRocm(text: string): boolean {
  return ROCM_NAME.test(text);
}

export function isRocmFileName(path: string): boolean {
  return /\.(?:hip|hsaco|rocm-lens\.json)$/.test(path);
}

/** The first configuration file of a project that shows that it has to do with ROCm. */
export function findRocmFile(project: Project): string | undefined {
  for (const path of project.discover()) {
    if (isRocmFileName(path) || namesRocm(project.textOf(path) ?? '')) return path;
  }
  return undefined;
}
