import type { Fields, Region } from '../region';
import type { StringTable } from '../string-table';
import { DT_SYMTAB, dynamicValue, loadAtAddress, readDynamicEntries, readDynamicStrings } from './dynamic';
import { type ElfFile, type ElfSection, ET_REL, SHT_DYNSYM, SHT_SYMTAB } from './elf-file';

export const SYMBOL_SIZE = 24;
const DT_HASH = 4;
const TYPES = ['none', 'object', 'function', 'section', 'file', 'common', 'tls'] as const;
const BINDINGS = ['local', 'global', 'weak'] as const;
const VISIBILITIES = ['default', 'internal', 'hidden', 'protected'] as const;
const FIRST_OS_SPECIFIC = 10;

export interface ElfSymbol {
  readonly name: string;
  /** `os-specific` is an indirect function on a host, and a kernel in a version 2 code object. */
  readonly type: (typeof TYPES)[number] | 'os-specific' | 'other';
  readonly binding: (typeof BINDINGS)[number] | 'unique' | 'other';
  readonly visibility: (typeof VISIBILITIES)[number];
  /** The index of its section: 0 when undefined, 0xfff1 when absolute. */
  readonly section: number;
  readonly value: number;
  readonly size: number;
}

function decodeSymbols(table: Fields, nameAt: StringTable): ElfSymbol[] {
  return table.records(SYMBOL_SIZE, (at) => {
    const type = table.u8(at + 4) & 15;
    const binding = table.u8(at + 4) >> 4;
    return {
      name: nameAt(table.u32(at)),
      type: TYPES[type] ?? (type === FIRST_OS_SPECIFIC ? 'os-specific' : 'other'),
      binding: BINDINGS[binding] ?? (binding === FIRST_OS_SPECIFIC ? 'unique' : 'other'),
      visibility: VISIBILITIES[table.u8(at + 5) & 3] ?? 'default',
      section: table.u16(at + 6),
      value: table.u64(at + 8),
      size: table.u64(at + 16),
    };
  });
}

/** In table order, with the null symbol first, so that relocations and version tables can index the list. */
export function readSymbolTable(elf: ElfFile, section: ElfSection): ElfSymbol[] {
  return decodeSymbols(elf.load(section), elf.stringsOf(section));
}

export function readDynamicSymbols(elf: ElfFile): ElfSymbol[] {
  const section = elf.sections.find(({ type }) => type === SHT_DYNSYM);
  if (section) return readSymbolTable(elf, section);
  const entries = readDynamicEntries(elf);
  const address = dynamicValue(entries, DT_SYMTAB);
  const hash = dynamicValue(entries, DT_HASH);
  if (address === undefined || hash === undefined) return [];
  const count = loadAtAddress(elf, hash, 8, 'the symbol hash table').u32(4);
  const table = loadAtAddress(elf, address, count * SYMBOL_SIZE, 'the dynamic symbol table');
  return decodeSymbols(table, readDynamicStrings(elf, entries));
}

/** The full symbol table, or the dynamic one of a stripped file. */
export function readSymbols(elf: ElfFile): ElfSymbol[] {
  const section = elf.sections.find(({ type }) => type === SHT_SYMTAB);
  return section ? readSymbolTable(elf, section) : readDynamicSymbols(elf);
}

/** From a defined symbol's first byte onwards. */
export function contentsOfSymbol(elf: ElfFile, { name, section, value }: ElfSymbol): Region {
  const field = `symbol ${name}`;
  if (elf.type !== ET_REL) return elf.atAddress(value, field);
  const home = elf.sections[section];
  if (!home) throw elf.region.malformed(`${field} lies in no section`);
  return elf.contents(home).from(value, field);
}
