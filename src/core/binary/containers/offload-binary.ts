import { beforeNul, type Region } from '../region';
import type { DeviceEntry, EntryList } from './bundle';

const HEADER_SIZE = 32;
const ENTRY_SIZE = 40;
const MAX_STRINGS = 64;
const MAX_STRING_BYTES = 256;

function readStrings(binary: Region, offset: number, count: number, version: number): Map<string, string> {
  const pairSize = version === 1 ? 16 : 24;
  const table = binary.load(offset, Math.min(count, MAX_STRINGS) * pairSize, "an offload binary's string table");
  const stringAt = (at: number): string =>
    beforeNul(binary.from(table.u64(at), "an offload binary's string").peek(0, MAX_STRING_BYTES).toString());
  return new Map(table.records(pairSize, (at) => [stringAt(at), stringAt(at + 8)]));
}

/** Reads the offload binary, as the new driver and OpenMP write it, at the start of the region. */
export function readOffloadBinary(region: Region): EntryList {
  const header = region.load(0, HEADER_SIZE, "an offload binary's header");
  const version = header.u32(4);
  if (version !== 1 && version !== 2) throw region.malformed(`offload binary version ${version} is not known`);
  const binary = region.slice(0, Math.max(HEADER_SIZE, header.u64(8)), 'an offload binary');
  const count = version === 1 ? 1 : header.u64(24);
  const table = binary.load(header.u64(16), count * ENTRY_SIZE, "an offload binary's entry");
  const entries = table.records(ENTRY_SIZE, (at): DeviceEntry[] => {
    const strings = readStrings(binary, table.u64(at + 8), table.u64(at + 16), version);
    if (!/^(?:amdgcn|amdgpu|spirv64-amd)/.test(strings.get('triple') ?? '')) return [];
    const locate = (): Region => binary.slice(table.u64(at + 24), table.u64(at + 32), 'the image');
    return [{ id: undefined, target: strings.get('arch') || undefined, locate }];
  });
  return { entries: entries.flat(), size: binary.size };
}
