import { unlessBadInput } from '../../../base/input-error';
import { once } from '../../../base/memoize';
import { join } from '../../../base/paths';
import type { Binary } from '../../binary';
import { type ElfFile, readElf } from '../../binary/elf/elf-file';
import type { OpenFile } from '../../io/interfaces';
import type { Links, MachineFiles } from '../machine';
import {
  type Dynamic,
  type LlvmSymbols,
  readDynamic,
  readLinks,
  readLlvmSymbols,
  readRocmLibraryNames,
} from './library';

/** A file that the loader could map. Each part is undefined when it cannot be read, as in a machine profile. */
export interface SharedLibrary {
  /** With links resolved. */
  readonly path: string;
  /** Cheap to read, and a profile may hold it. */
  readonly links: Links | undefined;
  readonly dynamic: Dynamic | undefined;
  llvmSymbols(): LlvmSymbols | undefined;
  rocmLibraryNames(): readonly string[];
}

type WithElf = <T>(path: string, read: (elf: ElfFile) => T) => T | undefined;

const ELF32 = '\x7fELF\x01';
const NO_LLVM: LlvmSymbols = { exports: new Map(), imports: [] };

/** A place that holds libraries: the user's files, a machine or a wheel. It reads each library once. */
export class LibrarySource {
  private readonly libraries = new Map<string, SharedLibrary | undefined>();

  constructor(
    readonly realPath: (path: string) => string | undefined,
    private readonly withElf: WithElf,
    /** The loader passes over such a file and searches on. */
    private readonly is32Bit: (path: string) => boolean = () => false,
    private readonly linksOf?: (path: string) => Links | undefined,
  ) {}

  library(path: string): SharedLibrary | undefined {
    const real = this.realPath(path);
    if (real === undefined) return undefined;
    if (!this.libraries.has(real)) this.libraries.set(real, this.is32Bit(real) ? undefined : this.read(real));
    return this.libraries.get(real);
  }

  private read(path: string): SharedLibrary {
    const attempt = <T>(read: (elf: ElfFile) => T): T | undefined => unlessBadInput(() => this.withElf(path, read));
    const dynamic = once(() => attempt(readDynamic));
    let symbols: LlvmSymbols | undefined;
    let names: string[] | undefined;
    return {
      path,
      links: this.linksOf ? this.linksOf(path) : attempt(readLinks),
      get dynamic() {
        return dynamic();
      },
      llvmSymbols: () => (symbols ??= dynamic() && (dynamic()?.namesLlvm ? attempt(readLlvmSymbols) : NO_LLVM)),
      rocmLibraryNames: () => (names ??= attempt(readRocmLibraryNames) ?? []),
    };
  }
}

export function librariesOfFiles(
  files: Pick<MachineFiles, 'realPath' | 'open'>,
  linksOf?: MachineFiles['describeLinks'],
): LibrarySource {
  const withFile = <T>(path: string, read: (file: OpenFile) => T): T | undefined => {
    const file = unlessBadInput(() => files.open(path));
    try {
      return file && read(file);
    } finally {
      file?.close();
    }
  };
  return new LibrarySource(
    (path) => files.realPath(path),
    (path, read) => withFile(path, (file) => read(readElf(file))),
    (path) => withFile(path, (file) => String.fromCharCode(...file.read(0, ELF32.length)) === ELF32) ?? false,
    linksOf,
  );
}

/** Its members lie under the wheel's own path, as they would under site-packages. */
export function librariesOfWheel(wheel: Binary): LibrarySource {
  const members = new Map(wheel.hosts.map(({ member, elf }) => [join(wheel.path, member ?? ''), elf]));
  return new LibrarySource(
    (path) => (members.has(path) ? path : undefined),
    (path, read) => {
      const elf = members.get(path);
      return elf && read(elf);
    },
  );
}
