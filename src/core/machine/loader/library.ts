import { DT_STRTAB, dynamicStringBytes, dynamicValue, readDynamicEntries } from '../../binary/elf/dynamic';
import type { ElfFile } from '../../binary/elf/elf-file';
import { readVersionNumbers, readVersions, type SymbolVersion } from '../../binary/elf/symbol-versions';
import { readDynamicSymbols } from '../../binary/elf/symbols';
import { beforeNul } from '../../binary/region';
import type { Links } from '../machine';

/** What the loader reads of a file before it binds any symbol. */
export interface Dynamic extends Links {
  readonly isProgram: boolean;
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
const LONGEST_SEARCH_PATH = 1 << 16;

/** Reads only these few names of a string table that may take many megabytes. */
export function readLinks(elf: ElfFile): Links | undefined {
  const entries = readDynamicEntries(elf);
  const address = dynamicValue(entries, DT_STRTAB);
  if (address === undefined) return undefined;
  const strings = elf.atAddress(address, 'the dynamic string table');
  const names = (wanted: number, limit = 4096): string[] =>
    entries
      .filter(({ tag }) => tag === wanted)
      .map(({ value }) => beforeNul(strings.from(value, "a library's name").peek(0, limit).toString()));
  return {
    machine: elf.machine,
    soname: names(DT_SONAME)[0],
    needed: names(DT_NEEDED),
    rpath: names(DT_RPATH, LONGEST_SEARCH_PATH)[0]?.split(':') ?? [],
    runpath: names(DT_RUNPATH, LONGEST_SEARCH_PATH)[0]?.split(':'),
  };
}

export function readDynamic(elf: ElfFile): Dynamic | undefined {
  const entries = readDynamicEntries(elf);
  const strings = dynamicStringBytes(elf, entries);
  const links = readLinks(elf);
  if (!strings || !links) return undefined;
  return {
    ...links,
    isProgram: elf.segments.some(({ type }) => type === PT_INTERP),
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
