import { createHash } from 'node:crypto';
import { unlessBadInput } from '../../../base/input-error';
import { memoize } from '../../../base/memoize';
import { basename, isAbsolute, recordedPath, sharedEnding } from '../../../base/paths';
import type { RecordedFile } from '../../binary/elf/line-table';
import type { FileSystem } from '../../io/interfaces';
import type { BuiltKernel } from './built-kernels';

/** What is compiled by itself, as against included. */
export const SOURCE_NAME = /\.(?:hip|cu|cpp|cc|cxx|c\+\+|C)$/;

/** What shows that a kernel is a file's: its line tables, the name of what was compiled, or nothing. */
export type Evidence = 'lines' | 'file-name' | 'none';

/** A saved source file, and what builds say about it. It remembers what it reads, so it serves one question. */
export class SourceFile {
  private readonly real: string;
  private readonly md5Of = memoize((path: string) => {
    const bytes = unlessBadInput(() => this.files.read(path));
    return bytes && createHash('md5').update(bytes).digest('hex');
  });

  constructor(
    private readonly files: FileSystem,
    readonly path: string,
  ) {
    this.real = files.realPath(path) ?? path;
  }

  /** Whether a path of a line table means this file, also after a build in a container or with -ffile-prefix-map. */
  readonly isRecordedAs = memoize((written: string): boolean => {
    const recorded = recordedPath(written);
    const real = isAbsolute(recorded) ? this.files.realPath(recorded) : undefined;
    if (real !== undefined) return real === this.real;
    if (basename(recorded) !== basename(this.path)) return false;
    const [theirs, ours] = [recorded.split('/').filter((name) => name !== '..'), this.path.split('/')];
    const shared = sharedEnding(theirs.join('/'), this.path);
    if (shared === theirs.length) return true;
    // Another file of that name may fit more of the path.
    const ending = theirs.slice(-shared - 1).join('/');
    return !ours.some((_, depth) => depth > 0 && this.isOtherFile([...ours.slice(0, depth), ending].join('/')));
  });

  /** Undefined when the kernel is another file's. */
  evidenceFor({ sources, hostSources, id }: BuiltKernel, binary: string): Evidence | undefined {
    if (sources.length > 0) return sources.some(({ path }) => this.isRecordedAs(path)) ? 'lines' : undefined;
    if (!SOURCE_NAME.test(this.path)) return 'none';
    if (this.isBuiltFromTwin(binary)) return undefined;
    const compiled = [...hostSources, (id.member ?? binary).replace(/\.(?:o|obj)$/, '')].filter((name) =>
      SOURCE_NAME.test(name),
    );
    if (compiled.some((name) => basename(name) === basename(this.path))) return 'file-name';
    // Link-time optimization leaves that one name for all the files that it merged.
    return compiled.length === 0 || hostSources.some((name) => name === 'ld-temp.o') ? 'none' : undefined;
  }

  /** By the checksum in the line table where there is one, which a checkout or a copy does not mislead; else by time. */
  hasChangedSince(builtMs: number, sources: readonly RecordedFile[]): boolean {
    const recorded = sources.find(({ path }) => this.isRecordedAs(path));
    return this.differs(this.path, recorded?.md5, builtMs);
  }

  /** Of the other files that gave a kernel instructions. */
  changedHeader(builtMs: number, sources: readonly RecordedFile[]): string | undefined {
    const isChanged = ({ path, md5 }: RecordedFile): boolean =>
      isAbsolute(path) && !this.isRecordedAs(path) && this.isNewer(path, builtMs) && this.differs(path, md5, builtMs);
    return sources.find(isChanged)?.path;
  }

  private differs(path: string, md5: string | undefined, builtMs: number): boolean {
    return md5 === undefined ? this.isNewer(path, builtMs) : md5 !== this.md5Of(path);
  }

  private isNewer(path: string, thanMs: number): boolean {
    return (this.files.stat(path)?.modifiedMs ?? 0) > thanMs;
  }

  private isOtherFile(path: string): boolean {
    return (this.files.realPath(path) ?? this.real) !== this.real;
  }

  /** As `build/scan/app` is from `scan/main.hip`, and not from `reduce/main.hip`. */
  private readonly isBuiltFromTwin = memoize((binary: string): boolean => {
    const ours = this.path.split('/');
    const theirs = binary.split('/').map((name) => name.replace(/\.(?:dir|co|hsaco|exe)$/, ''));
    const foreign = theirs.filter((name) => !ours.includes(name));
    return ours
      .slice(0, -1)
      .some(
        (folder, depth) =>
          !theirs.includes(folder) && foreign.some((name) => this.isOtherFile(ours.with(depth, name).join('/'))),
      );
  });
}
