import { type Binary, type CodeObject, PROCESSORS, whyNoObjects } from '../../../core';
import type { FileSummary } from '../../../protocol/inspector';
import { groupBy } from '../../../protocol/listing';

const BUNDLE_NAMES = {
  'offload-bundle': 'Bundle',
  'offload-binary': 'Offload binary',
  'rdc-sections': 'RDC bundle',
  kpack: 'kpack',
};

export function targetOf({ target }: CodeObject): string {
  return target ?? 'no target';
}

/** Oldest first: by text alone, gfx1030 would come before gfx900. */
export function compareTargets(a: string, b: string): number {
  const rank = (target: string): number => PROCESSORS.findIndex(({ name }) => name === target.split(':')[0]);
  return rank(a) - rank(b) || a.localeCompare(b, 'en');
}

export function formatOf({ format, header }: CodeObject): string {
  if (!header) return format === 'bitcode' ? 'LLVM bitcode' : 'SPIR-V';
  const kind = header.version === undefined ? `Code object (ABI: ${header.abi})` : `Code object v${header.version}`;
  return header.relocatable ? `${kind}, not linked` : kind;
}

export function containerOf({ member, bundle }: CodeObject): string {
  const name =
    bundle &&
    `${BUNDLE_NAMES[bundle.format]} ${bundle.index + 1}${bundle.compression ? ` (${bundle.compression})` : ''}`;
  return [member, name].filter(Boolean).join(' › ');
}

export function summarise(binary: Binary): FileSummary {
  const { objects } = binary;
  const targets = [...groupBy(objects, targetOf)].map(([target, group]) => ({
    target,
    objects: group.length,
    bytes: group.reduce((sum, { size }) => sum + size, 0),
  }));
  return {
    bytes: binary.size,
    targets: targets.sort((a, b) => compareTargets(a.target, b.target)),
    objects: objects.map((object) => ({
      object: object.index,
      container: containerOf(object),
      target: targetOf(object),
      format: formatOf(object),
      bytes: object.size,
    })),
    problems: binary.problems.map(({ message }) => message),
    whyEmpty: objects.length === 0 ? whyNoObjects(binary) : undefined,
  };
}
