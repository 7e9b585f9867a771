import { listOf } from '../../base/prose';
import type { Binary } from './model';

const EM_CUDA = 190;

/** For a file that opened without damage and has no objects. */
export function whyNoObjects({ format, hosts, kpackReferences }: Binary): string {
  const [reference] = kpackReferences;
  if (reference) {
    const cause = reference.found.length > 0 ? 'the files found there do not list it' : 'no such file exists';
    const advice = 'install the device package for your GPU';
    return `its device code was split off into ${listOf(reference.searchPaths, 'or')}, and ${cause}; ${advice}`;
  }
  const elf = format === 'elf' ? hosts[0]?.elf : undefined;
  if (elf?.machine === EM_CUDA) return 'it holds code for NVIDIA GPUs, not AMDGPU code';
  if (elf?.section('.nv_fatbin')) return 'it was built for NVIDIA GPUs and holds no AMDGPU code';
  if (elf?.sections.length === 0) return 'it has no section table, so any device code in it cannot be found';
  return 'it holds no AMDGPU code';
}
