import type { ByteSource } from '../../io/interfaces';
import { type Fields, Region } from '../region';
import { type StringTable, stringTable } from '../string-table';

export const ET_REL = 1;
export const EM_AMDGPU = 224;
export const SHT_SYMTAB = 2;
export const SHT_RELA = 4;
export const SHT_NOTE = 7;
const SHT_NOBITS = 8;
export const SHT_REL = 9;
export const SHT_DYNSYM = 11;
export const PT_LOAD = 1;
export const PT_DYNAMIC = 2;
export const PT_NOTE = 4;

const HEADER_SIZE = 64;
const SECTION_SIZE = 64;
const SEGMENT_SIZE = 56;
const SHN_XINDEX = 0xffff;

export interface ElfSection {
  readonly index: number;
  readonly name: string;
  readonly type: number;
  readonly flags: number;
  readonly address: number;
  readonly offset: number;
  readonly size: number;
  readonly link: number;
  readonly info: number;
}

interface ElfSegment {
  readonly type: number;
  readonly offset: number;
  readonly address: number;
  readonly fileSize: number;
}

/** Whether an ELF file's first bytes say 64-bit and little-endian, as every AMDGPU object and ROCm host is. */
export function isElf64(head: Uint8Array): boolean {
  return head[4] === 2 && head[5] === 1;
}

/** A 64-bit little-endian ELF file. Its tables are read on first use; damage throws MalformedBinary. */
export class ElfFile {
  readonly osAbi: number;
  readonly abiVersion: number;
  readonly type: number;
  readonly machine: number;
  readonly flags: number;
  private readonly header: Fields;
  private sectionList: ElfSection[] | undefined;
  private segmentList: ElfSegment[] | undefined;

  constructor(readonly region: Region) {
    const header = region.load(0, HEADER_SIZE, 'the ELF header');
    if (header.u32(0) !== 0x464c457f) throw region.malformed('not an ELF file');
    if (!isElf64(header.bytes)) throw region.malformed('not a 64-bit little-endian ELF file');
    this.header = header;
    this.osAbi = header.u8(7);
    this.abiVersion = header.u8(8);
    this.type = header.u16(16);
    this.machine = header.u16(18);
    this.flags = header.u32(48);
    this.sectionTable(); // Linkers put it last, so this finds a truncated file at once.
    this.segmentTable();
  }

  get sections(): readonly ElfSection[] {
    return (this.sectionList ??= this.readSections());
  }

  get segments(): readonly ElfSegment[] {
    return (this.segmentList ??= this.readSegments());
  }

  section(name: string): ElfSection | undefined {
    return this.sections.find((section) => section.name === name);
  }

  contents({ name, type, offset, size }: ElfSection): Region {
    return this.region.slice(type === SHT_NOBITS ? 0 : offset, type === SHT_NOBITS ? 0 : size, `section ${name}`);
  }

  load(section: ElfSection): Fields {
    return this.contents(section).loadAll(`section ${section.name}`);
  }

  /** The section that another names in its `link`, such as the string table of a symbol table. */
  linked(section: ElfSection): ElfSection {
    const linked = this.sections[section.link];
    if (!linked) throw this.region.malformed(`section ${section.name} links to missing section ${section.link}`);
    return linked;
  }

  stringsOf(section: ElfSection): StringTable {
    return stringTable(this.load(this.linked(section)));
  }

  /** From a virtual address to the end of its segment. */
  atAddress(address: number, field: string): Region {
    const segment = this.segments.find(
      (load) => load.type === PT_LOAD && address >= load.address && address < load.address + load.fileSize,
    );
    if (!segment) throw this.region.malformed(`${field} lies in no segment`);
    return this.region.slice(segment.offset, segment.fileSize, field).from(address - segment.address, field);
  }

  private sectionTable(): Region {
    const field = 'the section table';
    const offset = this.header.u64(40);
    // A count that does not fit in the header is kept in the first entry.
    const count = offset === 0 ? 0 : this.header.u16(60) || this.region.load(offset, SECTION_SIZE, field).u64(32);
    return this.region.slice(offset, count * SECTION_SIZE, field);
  }

  private segmentTable(): Region {
    return this.region.slice(this.header.u64(32), this.header.u16(56) * SEGMENT_SIZE, 'the program header table');
  }

  private readSections(): ElfSection[] {
    const table = this.sectionTable().loadAll('the section table');
    if (table.size === 0) return [];
    const namesIndex = this.header.u16(62) === SHN_XINDEX ? table.u32(40) : this.header.u16(62);
    const field = 'the table of section names';
    const entry = table.slice(namesIndex * SECTION_SIZE, SECTION_SIZE, field);
    const nameAt = namesIndex === 0 ? () => '' : stringTable(this.region.load(entry.u64(24), entry.u64(32), field));
    return table.records(SECTION_SIZE, (at) => ({
      index: at / SECTION_SIZE,
      name: nameAt(table.u32(at)),
      type: table.u32(at + 4),
      flags: table.u64(at + 8),
      address: table.u64(at + 16),
      offset: table.u64(at + 24),
      size: table.u64(at + 32),
      link: table.u32(at + 40),
      info: table.u32(at + 44),
    }));
  }

  private readSegments(): ElfSegment[] {
    const table = this.segmentTable().loadAll('the program header table');
    return table.records(SEGMENT_SIZE, (at) => ({
      type: table.u32(at),
      offset: table.u64(at + 8),
      address: table.u64(at + 16),
      fileSize: table.u64(at + 32),
    }));
  }
}

export function readElf(source: ByteSource): ElfFile {
  return new ElfFile(new Region(source));
}
