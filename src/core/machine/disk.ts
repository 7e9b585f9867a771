import { createHash } from 'node:crypto';
import { unlessBadInput } from '../../base/input-error';
import { type ElfFile, readElf } from '../binary/elf/elf-file';
import { readMlirRoot } from '../binary/mlir-root';
import { isBitcode, readProducer } from '../bitcode/container';
import { CONTROL_VARIABLES } from '../bitcode/controls';
import type { FileSystem } from '../io/interfaces';
import { readText } from '../io/text';
import { readHeaderFacts } from './hip-headers';
import { readLinks } from './loader/library';
import type { LibraryFacts } from './machine';
import type { TreeSource } from './tree-files';

/** A real file system, and what only its platform can tell. */
export interface Disk {
  readonly files: FileSystem;
  /** A directory's names as they are stored. Clang's choice between equal candidates depends on that order. */
  readonly scan: (path: string) => string[] | undefined;
  readonly canReadAndWrite: (path: string) => boolean;
}

const MAX_TEXT_BYTES = 256 << 10;
const MAX_HEADER_BYTES = 2 << 20;
const MAX_LIBRARY_BYTES = 64 << 20;

/** The part of a disk under `root`, which is empty for all of it. */
export function diskSource({ files, scan }: Disk, root: string): TreeSource {
  const onDisk = (path: string): string => root + (root ? path.replace(/^([A-Za-z]):/, '/$1') : path);
  const withFile = <T>(path: string, limit: number, use: (file: string) => T): T | undefined => {
    const stat = files.stat(onDisk(path));
    try {
      return stat?.kind === 'file' && stat.size <= limit ? use(onDisk(path)) : undefined;
    } catch {
      return undefined; // The tools that we model, too, pass over a file that they cannot read.
    }
  };
  const withElf = <T>(path: string, read: (elf: ElfFile) => T, otherwise?: T): T | undefined =>
    withFile(path, Infinity, (name) => {
      const file = files.open(name);
      try {
        return unlessBadInput(() => read(readElf(file))) ?? otherwise;
      } finally {
        file.close();
      }
    });
  return {
    node(path) {
      // A name in another case leads to the stored one, as a link does.
      const stored = root || path.endsWith('/') ? undefined : files.spelled?.(path);
      const target =
        stored !== undefined && stored !== path && files.stat(path) ? stored : files.readLink(onDisk(path));
      if (target !== undefined) return { kind: 'link', target };
      const stat = files.stat(onDisk(path));
      if (!stat || stat.kind === 'directory') return { kind: stat ? 'directory' : 'missing' };
      return stat.executable ? { kind: 'file', executable: true } : { kind: 'file' };
    },
    names: (path) => scan(onDisk(path)),
    text: (path) => withFile(path, MAX_TEXT_BYTES, (file) => readText(files, file)),
    library: (path) => withFile(path, MAX_LIBRARY_BYTES, (file) => describe(files.read(file))),
    links: (path) => withElf(path, readLinks),
    mlirRoot: (path) => withElf(path, readMlirRoot, { unreadable: 'is not a complete 64-bit ELF file' }),
    header: (path) => withFile(path, MAX_HEADER_BYTES, (file) => readHeaderFacts(readText(files, file))),
    open: (path) => withFile(path, Infinity, (file) => files.open(file)),
  };
}

function describe(bytes: Uint8Array): LibraryFacts {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return {
    size: bytes.length,
    sha256: createHash('sha256').update(bytes).digest('hex'),
    isBitcode: isBitcode(bytes),
    producer: readProducer(bytes),
    controls: Object.keys(CONTROL_VARIABLES).filter((name) => buffer.includes(name)),
  };
}
