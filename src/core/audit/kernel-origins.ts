import type { CodeObject, Kernel } from '../binary';

const SAMPLE_SIZE = 12;

/** A few objects, evenly spread. What most objects of a large library have, one of these has. */
export function sampleOf(objects: readonly CodeObject[]): CodeObject[] {
  const stride = Math.ceil(objects.length / SAMPLE_SIZE);
  return objects.filter((_, index) => index % stride === 0);
}

/** Whether LLVM wrote its metadata. That of hand-written and generated assembly leaves these fields out. */
export function isCompiled({ header }: CodeObject, { vgprSpills, dynamicStack }: Kernel): boolean {
  return vgprSpills !== undefined && (dynamicStack !== undefined || (header?.version ?? 0) < 5);
}
