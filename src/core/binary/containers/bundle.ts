import { SPIRV_TARGET } from '../../targets/target-id';
import type { Region } from '../region';
import { BUNDLE_MAGIC } from '../sniff';

const ENTRY_HEADER_SIZE = 24;
const MAX_ID_BYTES = 1024;

/** One device image of a container. Locating it is left for later, so that damage spares its neighbours. */
export interface DeviceEntry {
  readonly id: string | undefined;
  readonly target: string | undefined;
  readonly locate: () => Region;
}

export interface EntryList {
  readonly entries: readonly DeviceEntry[];
  /** The container's own length in bytes. */
  readonly size: number;
}

/** No entry for the host, or for another vendor's GPU. */
export function entriesOfId(id: string, locate: () => Region): DeviceEntry[] {
  if (id.startsWith('host-') || !/-(?:amdgcn|amdgpu[\d.]*|spirv64-amd)-/.test(id)) return [];
  // Target IDs contain dashes themselves: gfx10-3-generic, gfx90a:xnack-.
  const target = /-(gfx.*)$/.exec(id)?.[1] ?? (id.endsWith(SPIRV_TARGET) ? SPIRV_TARGET : undefined);
  return [{ id, target, locate }];
}

/** Reads the plain offload bundle at the start of the region. */
export function readBundle(region: Region): EntryList {
  const header = region.load(0, BUNDLE_MAGIC.length + 8, 'the bundle header');
  if (header.text(0, BUNDLE_MAGIC.length, 'the magic') !== BUNDLE_MAGIC)
    throw region.malformed('not an offload bundle');
  const entries: DeviceEntry[] = [];
  let at = header.size;
  let end = at;
  for (let left = header.u64(BUNDLE_MAGIC.length); left > 0; left--) {
    const entry = region.load(at, ENTRY_HEADER_SIZE, 'a bundle entry');
    const [offset, size, idSize] = [entry.u64(0), entry.u64(8), entry.u64(16)];
    if (idSize === 0 || idSize > MAX_ID_BYTES) throw region.malformed(`a bundle entry's ID has ${idSize} bytes`, at);
    const id = region.load(at + ENTRY_HEADER_SIZE, idSize, "a bundle entry's ID").bytes.toString();
    if (size > 0) entries.push(...entriesOfId(id, () => region.slice(offset, size, 'the code object')));
    at += ENTRY_HEADER_SIZE + idSize;
    end = Math.max(end, at, offset + size <= region.size ? offset + size : 0);
  }
  return { entries, size: end };
}
