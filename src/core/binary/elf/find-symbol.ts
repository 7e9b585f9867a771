import { offsetsOf } from '../find-bytes';
import { DT_STRTAB, DT_SYMTAB, dynamicValue, loadAtAddress, readDynamicEntries } from './dynamic';
import { type ElfFile, SHT_SYMTAB } from './elf-file';
import { SYMBOL_SIZE } from './symbols';

/** Where a symbol is defined. */
export interface Extent {
  readonly address: number;
  readonly size: number;
}

const DT_GNU_HASH = 0x6ffffef5;

/** Looks a name up as the loader does, in a few small reads. Undefined too when the file has no GNU hash table. */
export function findExport(elf: ElfFile, name: string): Extent | undefined {
  const entries = readDynamicEntries(elf);
  const [table, symbols, strings] = [DT_GNU_HASH, DT_SYMTAB, DT_STRTAB].map((tag) => dynamicValue(entries, tag));
  if (table === undefined || symbols === undefined || strings === undefined) return undefined;
  const word = (offset: number): number => loadAtAddress(elf, table + offset, 4, 'the symbol hash table').u32(0);
  const [bucketCount, firstHashed, buckets] = [word(0), word(4), 16 + 8 * word(8)];
  const wanted = Buffer.from(`${name}\0`);
  const hash = wanted.subarray(0, -1).reduce((sum, byte) => (Math.imul(sum, 33) + byte) >>> 0, 5381);
  const first = bucketCount === 0 ? 0 : word(buckets + 4 * (hash % bucketCount));
  for (let index = first; index > 0 && index >= firstHashed; index++) {
    const link = word(buckets + 4 * (bucketCount + index - firstHashed));
    if (link >>> 1 === hash >>> 1) {
      const symbol = loadAtAddress(elf, symbols + index * SYMBOL_SIZE, SYMBOL_SIZE, 'a dynamic symbol');
      const written = elf.atAddress(strings + symbol.u32(0), "a symbol's name").peek(0, wanted.length);
      if (written.equals(wanted) && symbol.u16(6) !== 0) return { address: symbol.u64(8), size: symbol.u64(16) };
    }
    if (link & 1) break;
  }
  return undefined;
}

/** Looks a name up in the full symbol table, without decoding the other symbols. */
export function findInSymbolTable(elf: ElfFile, name: string): Extent | undefined {
  const table = elf.sections.find(({ type }) => type === SHT_SYMTAB);
  const names = new Set(table && offsetsOf(elf.contents(elf.linked(table)), Buffer.from(`${name}\0`)));
  if (!table || names.size === 0) return undefined;
  for (const chunk of elf.contents(table).chunks(SYMBOL_SIZE << 15)) {
    for (let at = 0; at + SYMBOL_SIZE <= chunk.length; at += SYMBOL_SIZE) {
      if (names.has(chunk.readUInt32LE(at)) && chunk.readUInt16LE(at + 6) !== 0)
        return { address: Number(chunk.readBigUInt64LE(at + 8)), size: Number(chunk.readBigUInt64LE(at + 16)) };
    }
  }
  return undefined;
}
