import { resolvePath } from '../../../base/paths';
import { type Fields, MalformedBinary } from '../region';
import { type ElfFile, ET_REL } from './elf-file';

// DWARF 5, sections 6.2 and 7.22. Versions 2 to 4 differ only in the header.
const SHF_COMPRESSED = 0x800;
const [LNCT_PATH, LNCT_DIRECTORY, LNCT_MD5] = [1, 2, 5];
const FORM = { data2: 0x05, data4: 0x06, string: 0x08, data1: 0x0b, udata: 0x0f, data16: 0x1e, lineStrp: 0x1f };
const OP = { extended: 0, copy: 1, advancePc: 2, advanceLine: 3, setFile: 4, constAddPc: 8, fixedAdvancePc: 9 };
const [END_SEQUENCE, SET_ADDRESS] = [1, 2];

export interface RecordedFile {
  /** Relative where the table does not name the compiler's folder, as before DWARF 5. */
  readonly path: string;
  /** Of the text that was compiled, in hexadecimal. */
  readonly md5: string | undefined;
}

export type RowVisitor = (address: number, file: RecordedFile, line: number) => void;

class Cursor {
  at = 0;

  constructor(readonly fields: Fields) {}

  private take(size: number): number {
    return (this.at += size) - size;
  }

  u8 = (): number => this.fields.u8(this.take(1));
  u16 = (): number => this.fields.u16(this.take(2));
  u32 = (): number => this.fields.u32(this.take(4));
  u64 = (): number => this.fields.u64(this.take(8));
  bytes = (size: number): Fields => this.fields.slice(this.take(size), size, 'a line table');

  leb(isSigned = false): number {
    for (let [value, scale] = [0, 1]; ;) {
      const byte = this.u8();
      value += (byte & 0x7f) * scale;
      scale *= 128;
      if (byte < 0x80) return isSigned && byte & 0x40 ? value - scale : value;
    }
  }

  string(): string {
    const end = this.fields.bytes.indexOf(0, this.at);
    const text = this.fields.text(this.at, end - this.at, 'a name in a line table');
    this.at = end + 1;
    return text;
  }
}

/** Visits each row of `.debug_line`. An object that is not linked, or whose tables are compressed, has none. Throws MalformedBinary. */
export function readLineTables(elf: ElfFile, visit: RowVisitor): void {
  const [lines, names] = [elf.section('.debug_line'), elf.section('.debug_line_str')];
  if (!lines || elf.type === ET_REL || (lines.flags | (names?.flags ?? 0)) & SHF_COMPRESSED) return;
  const all = new Cursor(elf.load(lines));
  const strings = new Cursor(names ? elf.load(names) : all.bytes(0));
  while (all.at < all.fields.size) readUnit(new Cursor(all.bytes(all.u32())), strings, visit);
}

function inFolder(folder: string | undefined, path: string): string {
  const forward = (text: string): string => text.replaceAll('\\', '/');
  return resolvePath(forward(folder || '.'), forward(path));
}

function readOldFiles(unit: Cursor): (RecordedFile | undefined)[] {
  const folders = ['.'];
  for (let name = unit.string(); name; name = unit.string()) folders.push(name);
  const files: (RecordedFile | undefined)[] = [undefined];
  for (let name = unit.string(); name; name = unit.string()) {
    const [folder = 0] = [unit.leb(), unit.leb(), unit.leb()];
    files.push({ path: inFolder(folders[folder], name), md5: undefined });
  }
  return files;
}

function readValue(unit: Cursor, strings: Cursor, form: number): string | number {
  if (form === FORM.string) return unit.string();
  if (form === FORM.udata) return unit.leb();
  if (form === FORM.data1) return unit.u8();
  if (form === FORM.data2) return unit.u16();
  if (form === FORM.data4) return unit.u32();
  if (form === FORM.data16) return unit.bytes(16).bytes.toString('hex');
  if (form !== FORM.lineStrp) throw new MalformedBinary(`a line table has the unknown form ${form}`, unit.fields.start);
  strings.at = unit.u32();
  return strings.string();
}

function readEntries(unit: Cursor, strings: Cursor): Map<number, string | number>[] {
  const format = Array.from({ length: unit.u8() }, () => [unit.leb(), unit.leb()] as const);
  const entries: Map<number, string | number>[] = [];
  for (let left = unit.leb(); left > 0 && format.length > 0; left--) {
    entries.push(new Map(format.map(([content, form]) => [content, readValue(unit, strings, form)])));
  }
  return entries;
}

function readFiles(unit: Cursor, strings: Cursor): RecordedFile[] {
  const [home, ...others] = readEntries(unit, strings).map((entry) => String(entry.get(LNCT_PATH)));
  const folders = [home, ...others.map((folder) => inFolder(home, folder))];
  return readEntries(unit, strings).map((entry) => ({
    path: inFolder(folders[Number(entry.get(LNCT_DIRECTORY))], String(entry.get(LNCT_PATH))),
    md5: entry.get(LNCT_MD5)?.toString(),
  }));
}

function readUnit(unit: Cursor, strings: Cursor, visit: RowVisitor): void {
  const version = unit.u16();
  if (version < 2 || version > 5) return;
  if (version === 5) unit.u16();
  const program = unit.u32() + unit.at;
  const step = unit.u8();
  unit.bytes(version >= 4 ? 2 : 1);
  const [lineBase, lineRange, firstSpecial] = [(unit.u8() << 24) >> 24, unit.u8() || 1, unit.u8()];
  const operandCounts = unit.bytes(firstSpecial - 1);
  const files = version === 5 ? readFiles(unit, strings) : readOldFiles(unit);

  let [address, file, line] = [0, 1, 1];
  const emit = (): void => {
    const recorded = files[file];
    if (recorded && line > 0) visit(address, recorded, line);
  };
  for (unit.at = program; unit.at < unit.fields.size;) {
    const op = unit.u8();
    if (op >= firstSpecial) {
      address += step * Math.floor((op - firstSpecial) / lineRange);
      line += lineBase + ((op - firstSpecial) % lineRange);
      emit();
    } else if (op === OP.extended) {
      const extended = new Cursor(unit.bytes(unit.leb()));
      const kind = extended.u8();
      if (kind === END_SEQUENCE) [address, file, line] = [0, 1, 1];
      else if (kind === SET_ADDRESS) address = extended.u64();
    } else if (op === OP.copy) emit();
    else if (op === OP.advancePc) address += step * unit.leb();
    else if (op === OP.advanceLine) line += unit.leb(true);
    else if (op === OP.setFile) file = unit.leb();
    else if (op === OP.constAddPc) address += step * Math.floor((255 - firstSpecial) / lineRange);
    else if (op === OP.fixedAdvancePc) address += unit.u16();
    else for (let left = operandCounts.u8(op - 1); left > 0; left--) unit.leb();
  }
}
