import { type ElfFile, SHT_DYNSYM, SHT_SYMTAB } from './elf/elf-file';

const ASAN_PREFIX = Buffer.from('__asan_');
const COVERAGE_SECTION = /^__llvm_(?:prf|cov)/;

/** Traces that build options leave in a host file or a code object. */
export interface BuildMarks {
  /** It names AddressSanitizer's symbols. That does not prove that every function is instrumented. */
  readonly asan: boolean;
  readonly coverageSections: readonly string[];
  readonly debugInfo: boolean;
}

/** Whether the name of any symbol holds these bytes. No symbol is decoded. */
export function namesSymbol(elf: ElfFile, part: Buffer): boolean {
  const tables = [SHT_DYNSYM, SHT_SYMTAB].map((wanted) => elf.sections.find(({ type }) => type === wanted));
  return tables.some((table) => table && elf.load(elf.linked(table)).bytes.includes(part));
}

export function readBuildMarks(elf: ElfFile): BuildMarks {
  const names = elf.sections.map(({ name }) => name);
  return {
    asan: namesSymbol(elf, ASAN_PREFIX),
    coverageSections: [...new Set(names.filter((name) => COVERAGE_SECTION.test(name)))].sort(),
    debugInfo: names.includes('.debug_line'),
  };
}
