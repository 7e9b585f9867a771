import { beforeNul, type Region } from '../region';
import { type StringTable, stringTable } from '../string-table';

const SECTION_SIZE = 40;
const PE_SIGNATURE = 0x4550;

export interface HostSection {
  readonly name: string;
  readonly locate: () => Region;
}

interface CoffLayout {
  readonly sectionsAt: number;
  readonly sectionCount: number;
  readonly stringsAt: number;
}

function layoutAt(region: Region, at: number): CoffLayout {
  const header = region.load(at, 20, 'the COFF header');
  if (header.u16(0) === 0 && header.u16(2) === 0xffff) {
    const big = region.load(at, 56, 'the /bigobj header');
    return { sectionsAt: big.size, sectionCount: big.u32(44), stringsAt: big.u32(48) + 20 * big.u32(52) };
  }
  const stringsAt = header.u32(8) + 18 * header.u32(12);
  return { sectionsAt: at + header.size + header.u16(16), sectionCount: header.u16(2), stringsAt };
}

/** Undefined when a file only happens to start with `MZ`. */
export function peHeaderOffset(region: Region): number | undefined {
  if (region.size < 64) return undefined;
  const at = region.load(60, 4, 'the DOS header').u32(0);
  return at + 4 <= region.size && region.load(at, 4, 'the PE signature').u32(0) === PE_SIGNATURE ? at + 4 : undefined;
}

export function coffSections(region: Region, headerAt: number): HostSection[] {
  const { sectionsAt, sectionCount, stringsAt } = layoutAt(region, headerAt);
  const table = region.load(sectionsAt, sectionCount * SECTION_SIZE, 'the section table');
  const field = 'the COFF string table';
  let longNameAt: StringTable | undefined;
  return table.records(SECTION_SIZE, (at) => {
    let name = beforeNul(table.text(at, 8, "a section's name"));
    if (stringsAt > 0 && /^\/\d+$/.test(name)) {
      longNameAt ??= stringTable(region.load(stringsAt, region.load(stringsAt, 4, field).u32(0), field));
      name = longNameAt(Number(name.slice(1)));
    }
    // An image pads the raw size, and an object leaves the virtual size 0.
    const size = table.u32(at + 20) === 0 ? 0 : Math.min(table.u32(at + 8) || Infinity, table.u32(at + 16));
    return { name, locate: () => region.slice(table.u32(at + 20), size, `section ${name}`) };
  });
}
