import type { Binary } from '../../binary';
import { type ElfFile, readElf } from '../../binary/elf/elf-file';
import { InputError } from '../../io/input-error';
import type { OpenFile } from '../../io/interfaces';
import { join } from '../../io/paths';
import { type Dynamic, type LlvmSymbols, readDynamic, readLlvmSymbols, readRocmLibraryNames } from './library';

/** A file that the loader could map. Each part is undefined when it cannot be read, as in a machine profile. */
export interface Library {
  /** With links resolved. */
  readonly path: string;
  readonly dynamic: Dynamic | undefined;
  llvmSymbols(): LlvmSymbols | undefined;
  rocmLibraryNames(): readonly string[];
}

type WithElf = <T>(path: string, read: (elf: ElfFile) => T) => T | undefined;

const NO_LLVM: LlvmSymbols = { exports: new Map(), imports: [] };

/** A place that holds libraries: the user's files, a machine or a wheel. It reads each library once. */
export class Shelf {
  private readonly libraries = new Map<string, Library>();

  constructor(
    readonly realPath: (path: string) => string | undefined,
    private readonly withElf: WithElf,
  ) {}

  library(path: string): Library | undefined {
    const real = this.realPath(path);
    if (real === undefined) return undefined;
    const library = this.libraries.get(real) ?? this.read(real);
    this.libraries.set(real, library);
    return library;
  }

  private read(path: string): Library {
    const attempt = <T>(read: (elf: ElfFile) => T): T | undefined => unlessDamaged(() => this.withElf(path, read));
    const dynamic = attempt(readDynamic);
    let symbols = dynamic?.namesLlvm === false ? NO_LLVM : undefined;
    let names: string[] | undefined;
    return {
      path,
      dynamic,
      llvmSymbols: () => (symbols ??= dynamic && attempt(readLlvmSymbols)),
      rocmLibraryNames: () => (names ??= attempt(readRocmLibraryNames) ?? []),
    };
  }
}

export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function shelfOfFiles(files: {
  realPath(path: string): string | undefined;
  open(path: string): OpenFile | undefined;
}): Shelf {
  return new Shelf(
    (path) => files.realPath(path),
    (path, read) => {
      const file = files.open(path);
      try {
        return file && read(readElf(file));
      } finally {
        file?.close();
      }
    },
  );
}

/** Its members lie under the wheel's own path, as they would under site-packages. */
export function shelfOfWheel(wheel: Binary): Shelf {
  const members = new Map(wheel.hosts.map(({ member, elf }) => [join(wheel.path, member ?? ''), elf]));
  return new Shelf(
    (path) => (members.has(path) ? path : undefined),
    (path, read) => {
      const elf = members.get(path);
      return elf && read(elf);
    },
  );
}
