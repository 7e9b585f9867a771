import { type ElfFile, SHT_REL, SHT_RELA } from './elf-file';
import { type ElfSymbol, readSymbolTable } from './symbols';

interface ElfRelocation {
  /** The name of the section that it patches; empty for the loader's relocations. */
  readonly section: string;
  readonly offset: number;
  readonly type: number;
  readonly symbol: ElfSymbol | undefined;
}

export function* readRelocations(elf: ElfFile): Generator<ElfRelocation> {
  const symbolTables = new Map<number, ElfSymbol[]>([[0, []]]);
  for (const section of elf.sections) {
    if (section.type !== SHT_RELA && section.type !== SHT_REL) continue;
    const symbols = symbolTables.get(section.link) ?? readSymbolTable(elf, elf.linked(section));
    symbolTables.set(section.link, symbols);
    const table = elf.load(section);
    yield* table.records(section.type === SHT_RELA ? 24 : 16, (at) => ({
      section: elf.sections[section.info]?.name ?? '',
      offset: table.u64(at),
      type: table.u32(at + 8),
      symbol: table.u32(at + 12) === 0 ? undefined : symbols[table.u32(at + 12)],
    }));
  }
}
