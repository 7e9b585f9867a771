import type { Fields } from '../region';
import { type StringTable, stringTable } from '../string-table';
import { type ElfFile, PT_DYNAMIC } from './elf-file';

const DT_NULL = 0;
export const DT_STRTAB = 5;
export const DT_SYMTAB = 6;
const DT_STRSZ = 10;

export interface DynamicEntry {
  readonly tag: number;
  readonly value: number;
}

/** Read through the program headers, as the loader does, so a file with no section table works too. */
export function readDynamicEntries(elf: ElfFile): DynamicEntry[] {
  const segment = elf.segments.find(({ type }) => type === PT_DYNAMIC);
  if (!segment) return [];
  const table = elf.region.load(segment.offset, segment.fileSize, 'the dynamic table');
  const entries = table.records(16, (at) => ({ tag: table.u64(at), value: table.u64(at + 8) }));
  const end = entries.findIndex(({ tag }) => tag === DT_NULL);
  return end < 0 ? entries : entries.slice(0, end);
}

export function dynamicValue(entries: readonly DynamicEntry[], wanted: number): number | undefined {
  return entries.find(({ tag }) => tag === wanted)?.value;
}

export function loadAtAddress(elf: ElfFile, address: number, size: number, field: string): Fields {
  return elf.atAddress(address, field).load(0, size, field);
}

/** Undefined when the file has no such table. */
export function dynamicStringBytes(elf: ElfFile, entries: readonly DynamicEntry[]): Buffer | undefined {
  const address = dynamicValue(entries, DT_STRTAB);
  const size = dynamicValue(entries, DT_STRSZ) ?? 0;
  return address === undefined ? undefined : elf.atAddress(address, 'the dynamic string table').peek(0, size);
}

export function readDynamicStrings(elf: ElfFile, entries: readonly DynamicEntry[]): StringTable {
  const address = dynamicValue(entries, DT_STRTAB) ?? -1;
  return stringTable(loadAtAddress(elf, address, dynamicValue(entries, DT_STRSZ) ?? 0, 'the dynamic string table'));
}
