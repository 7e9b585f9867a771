import { dynamicStringBytes, readDynamicEntries, readDynamicStrings } from '../../binary/elf/dynamic';
import type { ElfFile } from '../../binary/elf/elf-file';
import { readVersionNumbers, readVersions, type SymbolVersion } from '../../binary/elf/symbol-versions';
import { readDynamicSymbols } from '../../binary/elf/symbols';

/** What the loader reads of a file before it binds any symbol. */
export interface Dynamic {
  readonly machine: number;
  readonly isProgram: boolean;
  readonly soname: string | undefined;
  readonly needed: readonly string[];
  readonly rpath: readonly string[];
  /** Where there is one, the loader ignores RPATH. */
  readonly runpath: readonly string[] | undefined;
  readonly versions: readonly SymbolVersion[];
  readonly namesLlvm: boolean;
  readonly callsDlopen: boolean;
}

interface LlvmExport {
  /** Weak ones are inline functions and templates, which any user of LLVM's headers has. */
  readonly strong: boolean;
  readonly version: string | undefined;
}

export interface LlvmSymbols {
  readonly exports: ReadonlyMap<string, LlvmExport>;
  /** Those without which it cannot load or run. */
  readonly imports: readonly string[];
}

const PT_INTERP = 3;
const DT_NEEDED = 1;
const DT_SONAME = 14;
const DT_RPATH = 15;
const DT_RUNPATH = 29;
const LLVM_NAME = /^_Z(?:T[VIS]|GV)?Z?NK?4llvm/;
const LONGEST_LIBRARY_NAME = 64;

export function readDynamic(elf: ElfFile): Dynamic | undefined {
  const entries = readDynamicEntries(elf);
  const valuesOf = (wanted: number): number[] => entries.filter(({ tag }) => tag === wanted).map(({ value }) => value);
  const strings = dynamicStringBytes(elf, entries);
  if (!strings) return undefined;
  const nameAt = readDynamicStrings(elf, entries);
  const names = (tag: number): string[] => valuesOf(tag).map(nameAt);
  return {
    machine: elf.machine,
    isProgram: elf.segments.some(({ type }) => type === PT_INTERP),
    soname: names(DT_SONAME)[0],
    needed: names(DT_NEEDED),
    rpath: names(DT_RPATH)[0]?.split(':') ?? [],
    runpath: names(DT_RUNPATH)[0]?.split(':'),
    versions: [...readVersions(elf, entries).values()],
    namesLlvm: strings.includes('4llvm'),
    callsDlopen: strings.includes('dlopen\0'),
  };
}

export function readLlvmSymbols(elf: ElfFile): LlvmSymbols {
  const entries = readDynamicEntries(elf);
  const symbols = readDynamicSymbols(elf);
  const versions = readVersions(elf, entries);
  const numbers = readVersionNumbers(elf, entries, symbols.length);
  const exports = new Map<string, LlvmExport>();
  const imports: string[] = [];
  for (const [index, { name, binding, visibility, section }] of symbols.entries()) {
    if (!LLVM_NAME.test(name) || binding === 'local' || visibility === 'hidden') continue;
    const version = versions.get(numbers[index] ?? 0);
    if (section === 0 && binding !== 'weak') imports.push(name);
    // A definition under another library's version is an executable's copy of that library's variable.
    if (section !== 0 && !version?.from) exports.set(name, { strong: binding === 'global', version: version?.name });
  }
  return { exports, imports };
}

/** The names of ROCm's libraries among a file's constants, which is all the trace that a `dlopen` leaves. */
export function readRocmLibraryNames(elf: ElfFile): string[] {
  const section = elf.section('.rodata');
  const names = new Set<string>();
  let carried = '';
  for (const chunk of section ? elf.contents(section).chunks() : []) {
    const text = carried + chunk.toString('latin1');
    for (const [name] of text.matchAll(/lib(?:amd_comgr|amdhip64)\.so[.\d]*(?=\0)/g)) names.add(name);
    carried = text.slice(-LONGEST_LIBRARY_NAME);
  }
  return [...names];
}
