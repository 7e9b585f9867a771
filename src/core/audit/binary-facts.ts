import { unlessBadInput } from '../../base/input-error';
import { groupBy } from '../../base/lists';
import { basename, join } from '../../base/paths';
import { type Binary, type CodeObject, type HostFile, type Kernel, openBinary, type OpenOptions } from '../binary';
import { isUsersKernel } from '../binary/code-object/kernel';
import { readRelocations } from '../binary/elf/relocations';
import { type ElfSymbol, readSymbols } from '../binary/elf/symbols';
import { type BuildMarks, readBuildMarks } from '../binary/marks';
import type { FileSystem } from '../io/interfaces';
import { sampleOf } from './kernel-origins';
import { librariesOfWheel, type LibrarySource } from '../machine/loader/library-sources';
import { importsTypeinfo, providesLlvm } from './loader/llvm-copies';
import type { Loaded, Loader } from '../machine/loader/loader';
import { type Preloading, readPreloading } from './preload';
import { uncheckedCode } from './unchecked-code';

/** What the audits need of a file, read while it is open. */
export interface BinaryFacts {
  readonly path: string;
  readonly modifiedMs: number;
  readonly targets: readonly string[];
  /** One for each host file that holds device code, and for each code object or bundle that stands alone. */
  readonly units: readonly Unit[];
  readonly relocatables: readonly Relocatable[];
  readonly preloading: readonly Preloading[];
  /** What the loader maps for the file, or for each library of a wheel. */
  readonly processes: readonly (readonly Loaded[])[];
  readonly problems: readonly string[];
}

export interface Instruments {
  readonly asan: boolean;
  readonly coverage: boolean;
}

export interface Unit {
  /** The file's name, and its member's. */
  readonly name: string;
  readonly host: Instruments | undefined;
  readonly objects: readonly ObjectFacts[];
}

export interface ObjectFacts {
  readonly target: string;
  readonly bundle: number | undefined;
  readonly eFlags: number | undefined;
  /** The last three are read only where an audit will look: a large library has thousands of objects. */
  readonly instruments: Instruments | undefined;
  readonly kernels: readonly string[];
  /** In an object with the sanitizer, the kernels and functions compiled without it. */
  readonly unchecked: readonly string[];
}

interface Relocatable {
  readonly name: string;
  /** Symbols of default visibility that a PC-relative relocation refers to. */
  readonly preemptible: readonly ElfSymbol[];
  readonly hidden: readonly ElfSymbol[];
  /** Undefined symbols of default visibility. */
  readonly declared: readonly string[];
  readonly defined: ReadonlySet<string>;
}

export interface BinaryReading extends Pick<OpenOptions, 'spool'> {
  readonly files: FileSystem;
  readonly loader: Loader;
  readonly source: LibrarySource;
}

const R_AMDGPU_REL32_LO = 10;

/** `instrumented`: the build asked for a sanitizer or coverage. Throws InputError. */
export async function readBinaryFacts(
  reading: BinaryReading,
  path: string,
  instrumented: boolean,
): Promise<BinaryFacts> {
  const binary = await openBinary(reading.files, path, { spool: reading.spool, bundlesOnly: true });
  try {
    const groups = groupBy(binary.objects, ({ host, member }) => host ?? member);
    const whole = groups.size > 0 && binary.format.endsWith('archive') ? archiveInstruments(binary) : undefined;
    return {
      path,
      modifiedMs: reading.files.stat(path)?.modifiedMs ?? 0,
      targets: [...new Set(binary.objects.flatMap(({ target }) => target ?? []))].sort(),
      units: [...groups.values()].map((objects) => unitOf(path, objects, instrumented, whole)),
      relocatables: binary.objects.flatMap((object) => unlessBadInput(() => relocatableOf(path, object)) ?? []),
      // The members of a static library end up together.
      preloading: (whole ? [binary.objects] : [...groups.values()]).flatMap((objects) =>
        readPreloading(nameOf(path, whole ? undefined : objects[0]?.member), objects),
      ),
      processes: processesOf(reading, binary),
      problems: binary.problems.map(({ message }) => message),
    };
  } finally {
    binary.close();
  }
}

/** Those of the names that the linked code objects of a file define. Throws InputError. */
export async function readLinkedSymbols(
  { files, spool }: BinaryReading,
  path: string,
  names: ReadonlySet<string>,
): Promise<Set<string>> {
  const binary = await openBinary(files, path, { spool, bundlesOnly: true });
  try {
    const linked = sampleOf(binary.objects.filter(({ header }) => header?.relocatable === false));
    const symbols = linked.flatMap((object) => object.symbols());
    return new Set(symbols.flatMap(({ name, section }) => (names.has(name) && section !== 'undefined' ? name : [])));
  } finally {
    binary.close();
  }
}

function nameOf(path: string, member: string | undefined): string {
  return member === undefined ? basename(path) : `${member} in ${basename(path)}`;
}

function instrumentsOf({ asan, coverageSections }: BuildMarks): Instruments {
  return { asan, coverage: coverageSections.some((name) => name.startsWith('__llvm_prf_')) };
}

/** With -fgpu-rdc an object holds bitcode, which is already instrumented. */
function bitcodeInstruments(object: CodeObject): Instruments {
  const names = object.symbols().map(({ name }) => name);
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  return { asan: has(/^(?:__asan_|asan\.module_ctor)/), coverage: has(/^__profc_/) };
}

function hostInstruments(host: HostFile | undefined): Instruments | undefined {
  if (!host?.elf) return undefined;
  const found = instrumentsOf(readBuildMarks(host.elf));
  // Code that is not instrumented may still name the sanitizer's interface, to cooperate with it.
  return { ...found, asan: found.asan && readSymbols(host.elf).some(({ name }) => name === '__asan_init') };
}

/** The members of a static library end up in one program, as if they had been linked. */
function archiveInstruments({ hosts }: Binary): Instruments {
  const members = hosts.flatMap((host) => unlessBadInput(() => hostInstruments(host)) ?? []);
  return { asan: members.some(({ asan }) => asan), coverage: members.some(({ coverage }) => coverage) };
}

function unitOf(path: string, objects: readonly CodeObject[], instrumented: boolean, whole?: Instruments): Unit {
  const host = objects[0]?.host && (whole ?? unlessBadInput(() => hostInstruments(objects[0]?.host)));
  const mayBeChecked = objects.filter(({ target }) => target?.endsWith('xnack+'));
  const deep =
    instrumented ||
    (host
      ? host.asan || host.coverage || sampleOf(mayBeChecked).some((object) => object.marks()?.asan)
      : mayBeChecked.length > 0);
  const bundles = new Set(objects.map(({ bundle }) => bundle)).size;
  const uneven = bundles * new Set(objects.map(({ target }) => target)).size !== objects.length;
  return {
    name: nameOf(path, objects[0]?.member),
    host,
    objects: objects.flatMap((object) => objectFactsOf(object, deep, uneven) ?? []),
  };
}

function objectFactsOf(object: CodeObject, deep: boolean, withKernels: boolean): ObjectFacts | undefined {
  if (object.target === undefined) return undefined;
  const marks = deep && object.format === 'elf' ? object.marks() : undefined;
  const namesOf = (kernels: Kernel[]): string[] => kernels.filter(isUsersKernel).map(({ name }) => name);
  return {
    target: object.target,
    bundle: object.bundle?.index,
    eFlags: object.header?.eFlags,
    instruments: deep && object.format === 'bitcode' ? bitcodeInstruments(object) : marks && instrumentsOf(marks),
    kernels: deep || withKernels ? namesOf(object.kernels()) : [],
    unchecked: marks?.asan ? (unlessBadInput(() => uncheckedCode(object)) ?? []) : [],
  };
}

function relocatableOf(path: string, object: CodeObject): Relocatable | undefined {
  const elf = object.header?.relocatable ? object.elf() : undefined;
  if (!elf) return undefined;
  const preemptible = new Set<ElfSymbol>();
  for (const { type, symbol } of readRelocations(elf)) {
    if (type === R_AMDGPU_REL32_LO && symbol?.visibility === 'default' && symbol.binding !== 'local')
      preemptible.add(symbol);
  }
  const globals = readSymbols(elf).filter(({ binding }) => binding !== 'local');
  return {
    name: nameOf(path, object.member),
    preemptible: [...preemptible],
    hidden: globals.filter(({ visibility }) => visibility !== 'default'),
    declared: globals.flatMap(({ name, section, visibility }) =>
      section === 0 && visibility === 'default' ? name : [],
    ),
    defined: new Set(globals.filter(({ section }) => section !== 0).map(({ name }) => name)),
  };
}

function processesOf({ loader, source }: BinaryReading, binary: Binary): Loaded[][] {
  if (binary.format !== 'elf' && binary.format !== 'zip') return [];
  const home = binary.format === 'zip' ? librariesOfWheel(binary) : source;
  const processes = binary.hosts.map(({ member }) => loader.load(home, join(binary.path, member ?? '')));
  // This reads the symbols of every library, which a wheel's cannot give once it is closed.
  return processes.filter((process) => process.filter(providesLlvm).length > 0 || process.some(importsTypeinfo));
}
