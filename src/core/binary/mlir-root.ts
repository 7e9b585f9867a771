import { unlessBadInput } from '../../base/input-error';
import { type ElfFile, PT_LOAD } from './elf/elf-file';
import { type Extent, findExport, findInSymbolTable } from './elf/find-symbol';
import { offsetsOf, overlappingChunks } from './find-bytes';
import type { Region } from './region';
import { decodeInstruction, LONGEST_INSTRUCTION } from './x86';

/** What one file says of the ROCm path that MLIR falls back on. With neither field, it holds no such code. */
export interface MlirRootFacts {
  readonly path?: string;
  /** Why a path that may be there cannot be read; it follows the file's name in a sentence. */
  readonly unreadable?: string;
}

/** The end of an instruction that loads the address of a constant. */
interface Reference {
  readonly end: number;
  readonly target: number;
}

interface Part {
  readonly address: number;
  readonly region: Region;
}

/** mlir::ROCDL::getROCMPath returns the first of three variables that is set, and else a string literal. */
const FUNCTION = '_ZN4mlir5ROCDL11getROCMPathEv';
const EARLIER_VARIABLES = ['ROCM_PATH', 'ROCM_ROOT'];
const LAST_VARIABLE = 'ROCM_HOME';
const EM_X86_64 = 62;
const ET_EXEC = 2;
const LEA = 0x8d;
/** How a program with fixed addresses passes a constant as the first argument. */
const MOV_EDI = 0xbf;
/** Unoptimised, the function takes about 200 bytes. */
const FUNCTION_BYTES = 512;
const MAX_STEPS = 32;
const PATH_MAX = 4096;

/**
 * Follows the code from its `getenv("ROCM_HOME")` as if that gave null, to the string that it then loads. Neither the
 * string's spelling nor its place among the constants would tell it from the others.
 */
export function readMlirRoot(elf: ElfFile): MlirRootFacts {
  const exported = findExport(elf, FUNCTION);
  const names = exported ? [] : addressesOf(elf, LAST_VARIABLE);
  if (!exported && names.length === 0) return {};
  if (elf.machine !== EM_X86_64) return { unreadable: 'is not x86-64 code' };

  const symbol = exported ?? findInSymbolTable(elf, FUNCTION);
  const sites = symbol
    ? referencesIn(elf, symbol).filter(({ target }) => stringAt(elf, target) === LAST_VARIABLE)
    : partsOf(elf, /^\.l?text/)
        .flatMap((part) => findReferences(elf, part, (target) => names.includes(target)))
        .filter((site) => followsEarlierVariables(elf, site));
  if (!symbol && sites.length === 0) return {};

  const found = sites.flatMap(({ end }) => stringAfterFailedCall(elf, end) ?? []);
  // Inlined into a caller, a short default may become immediates, and the next string is then the caller's own.
  const [path, ...others] = new Set(symbol ? found : found.filter((text) => /^$|^[^\s:]*\/|^[\w.-]+$/.test(text)));
  return path !== undefined && others.length === 0
    ? { path }
    : { unreadable: 'sets it in code that ROCm Lens does not recognise' };
}

/** The sections of a name or, in a file with no section table, all that is loaded. */
function partsOf(elf: ElfFile, name: RegExp): Part[] {
  if (elf.sections.length > 0)
    return elf.sections
      .filter((section) => name.test(section.name))
      .map((section) => ({ address: section.address, region: elf.contents(section) }));
  return elf.segments
    .filter(({ type }) => type === PT_LOAD)
    .map(({ address, offset, fileSize }) => ({ address, region: elf.region.slice(offset, fileSize, 'a segment') }));
}

function addressesOf(elf: ElfFile, text: string): number[] {
  return partsOf(elf, /^\.l?rodata/).flatMap(({ address, region }) =>
    Array.from(offsetsOf(region, Buffer.from(`${text}\0`)), (offset) => address + offset),
  );
}

function bytesAt(elf: ElfFile, address: number, size: number): Buffer | undefined {
  return unlessBadInput(() => elf.atAddress(address, 'an address').peek(0, size));
}

function stringAt(elf: ElfFile, address: number): string | undefined {
  const bytes = bytesAt(elf, address, PATH_MAX);
  const end = bytes?.indexOf(0) ?? -1;
  const text = end < 0 ? undefined : bytes?.toString('utf8', 0, end);
  return text === undefined || /[\p{Cc}\uFFFD]/u.test(text) ? undefined : text;
}

function referencesIn(elf: ElfFile, { address, size }: Extent): Reference[] {
  const code = elf.atAddress(address, 'the code');
  const region = code.slice(0, Math.min(code.size, size || FUNCTION_BYTES, 2 * FUNCTION_BYTES), 'the code');
  return findReferences(elf, { address, region }, () => true);
}

/** By pattern, since instructions cannot be told apart from the middle of the code. */
function findReferences(elf: ElfFile, { address, region }: Part, isWanted: (target: number) => boolean): Reference[] {
  const references: Reference[] = [];
  for (const [offset, bytes] of overlappingChunks(region, 6)) {
    const start = address + offset;
    for (let at = bytes.indexOf(LEA); at >= 0 && at + 6 <= bytes.length; at = bytes.indexOf(LEA, at + 1)) {
      if (((bytes[at + 1] ?? 0) & 0xc7) !== 5) continue;
      const target = start + at + 6 + bytes.readInt32LE(at + 2);
      if (isWanted(target)) references.push({ end: start + at + 6, target });
    }
    if (elf.type !== ET_EXEC) continue;
    for (let at = bytes.indexOf(MOV_EDI); at >= 0 && at + 5 <= bytes.length; at = bytes.indexOf(MOV_EDI, at + 1)) {
      const target = bytes.readUInt32LE(at + 1);
      const isWide = bytes[at - 1] === 0x48 && (bytes[at + 5] ?? 0) === 0;
      if (isWanted(target)) references.push({ end: start + at + (isWide ? 9 : 5), target });
    }
  }
  return references;
}

/** Other code reads ROCM_HOME too, but not last of these three. */
function followsEarlierVariables(elf: ElfFile, { end }: Reference): boolean {
  const segment = elf.segments.findLast(({ type, address }) => type === PT_LOAD && address < end);
  const address = Math.max(end - FUNCTION_BYTES, segment?.address ?? 0);
  const names = referencesIn(elf, { address, size: end - address })
    .sort((a, b) => a.end - b.end)
    .map(({ target }) => stringAt(elf, target))
    .filter((text) => text?.startsWith('ROCM_'));
  return names.slice(-3, -1).join() === EARLIER_VARIABLES.join();
}

/** The first string whose address is loaded from here on, if the next call returns null. */
function stringAfterFailedCall(elf: ElfFile, start: number): string | undefined {
  let [calls, tests] = [0, 0];
  for (let step = 0, address = start; step < MAX_STEPS; step++) {
    const bytes = bytesAt(elf, address, LONGEST_INSTRUCTION);
    const instruction = bytes && decodeInstruction(bytes, address);
    if (!instruction || instruction.flow === 'end') return undefined;
    const { flow, size, constant, address: target } = instruction;
    const loaded = flow === 'next' ? (target ?? (elf.type === ET_EXEC ? constant : undefined)) : undefined;
    const text = loaded === undefined ? undefined : stringAt(elf, loaded);
    if (text !== undefined) return text;
    if (flow === 'call' && ++calls > 1) return undefined;
    if (flow.startsWith('if') && (calls === 0 || ++tests > 1)) return undefined;
    address = flow === 'jump' || flow === 'if-zero' ? (target ?? 0) : address + size;
  }
  return undefined;
}
