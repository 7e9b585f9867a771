import { basename, dirname, isAbsolute, join } from '../../../base/paths';
import type { Machine } from '../machine';
import { foldersOf } from '../search';
import { librariesOfFiles, type LibrarySource, type SharedLibrary } from './library-sources';
import { configuredFolders, DEFAULT_FOLDERS } from './system-folders';

/** One library of a process, and how it came to be there. */
export interface Loaded {
  readonly name: string;
  readonly parent: Loaded | undefined;
  readonly edge: 'needed' | 'dlopen' | 'preload' | undefined;
  /** Undefined when the loader would not find it. */
  readonly found: Found | undefined;
  /** What its DT_NEEDED entries led to, whoever loaded them first. */
  readonly needs: Map<string, Loaded>;
}

interface Found {
  readonly library: SharedLibrary;
  readonly source: LibrarySource;
  /** What `$ORIGIN` stands for. */
  readonly origin: string;
  readonly by: string | undefined;
}

interface SearchFolder {
  readonly source: LibrarySource;
  readonly folder: string;
  readonly by: string;
}

export const LIBLLVM = /^libLLVM(?:-[\w.-]+)?\.so/;
export const HIP_RUNTIME = /^lib(?:amdhip64|hiprtc)\.so/;
export const COMGR = /^libamd_comgr\.so/;
const COMGR_NAMES = ['libamd_comgr.so.3', 'libamd_comgr.so.2', 'libamd_comgr.so'];
const ORIGIN = /\$(?:ORIGIN\b|\{ORIGIN\})/g;

/** Predicts what glibc's loader maps for a file, from file contents alone. */
export class Loader {
  private readonly system: LibrarySource;
  private readonly libraryPath: SearchFolder[];
  private readonly systemFolders: SearchFolder[];
  private readonly installFolders: SearchFolder[];

  constructor(
    private readonly machine: Machine,
    private readonly env: Readonly<Record<string, string | undefined>> = machine.env,
  ) {
    const { files, installs } = machine;
    this.system = librariesOfFiles(
      {
        realPath: (path) => (files.kind(path) === 'missing' ? undefined : files.realPath(path)),
        open: (path) => files.open(path),
      },
      (path) => files.describeLinks(path),
    );
    const onMachine = (folders: readonly string[], by: string): SearchFolder[] =>
      folders.map((folder) => ({ source: this.system, folder, by }));
    this.libraryPath = onMachine(foldersOf(env.LD_LIBRARY_PATH), 'LD_LIBRARY_PATH');
    this.systemFolders = [
      ...onMachine(configuredFolders(files), 'ld.so.conf'),
      ...onMachine(DEFAULT_FOLDERS, 'system folder'),
    ];
    this.installFolders = onMachine(
      installs.map(({ root }) => join(root, 'lib')),
      'assumed: ROCm install',
    );
  }

  /** In load order, the file itself first. Empty when it is no dynamic ELF file. */
  load(source: LibrarySource, path: string): Loaded[] {
    const library = source.library(path);
    if (!library?.dynamic) return [];
    const process = this.start(source, path, library);
    // What a library opens at run time comes after all that is needed at start.
    let linked = 0;
    for (const opener of process) {
      for (let next = process[linked]; next; next = process[++linked]) this.addNeeded(process, next);
      this.addOpened(process, opener);
    }
    return process;
  }

  /** What is mapped before a file of the machine starts, in load order. It reads no further than it is asked. */
  *atStart(path: string): Generator<Loaded> {
    const library = this.system.library(path);
    const process = library ? this.start(this.system, path, library) : [];
    for (const next of process) {
      yield next;
      this.addNeeded(process, next);
    }
  }

  private start(source: LibrarySource, path: string, library: SharedLibrary): Loaded[] {
    const found = { library, source, origin: dirname(library.path), by: undefined };
    const root: Loaded = { name: basename(path), parent: undefined, edge: undefined, found, needs: new Map() };
    const process = [root];
    for (const name of this.env.LD_PRELOAD?.match(/[^\s:]+/g) ?? []) this.add(process, root, name, 'preload');
    return process;
  }

  private addNeeded(process: Loaded[], parent: Loaded): void {
    for (const name of parent.found?.library.links?.needed ?? this.llvmOfUnreadComgr(parent)) {
      parent.needs.set(name, this.add(process, parent, name, 'needed'));
    }
  }

  /** Where contents cannot be read, comgr is taken to need the libLLVM of its own install. */
  private llvmOfUnreadComgr({ name, found }: Loaded): string[] {
    if (!found || !COMGR.test(name)) return [];
    return ['llvm/lib', '../llvm/lib']
      .map((folder) => join(found.origin, folder))
      .flatMap((folder) => (this.machine.files.list(folder, 'libLLVM') ?? []).map((file) => join(folder, file)))
      .filter((file) => LIBLLVM.test(basename(file)))
      .slice(0, 1);
  }

  private addOpened(process: Loaded[], parent: Loaded): void {
    const library = parent.found?.library;
    const isRuntime = HIP_RUNTIME.test(library?.dynamic?.soname ?? parent.name);
    const isJit = library?.dynamic?.callsDlopen && library.dynamic.namesLlvm && !LIBLLVM.test(parent.name);
    if (!library || !(isRuntime || isJit)) return;
    const written = library.rocmLibraryNames();
    for (const family of [HIP_RUNTIME, COMGR]) {
      if (process.some(({ name, found }) => family.test(found?.library.dynamic?.soname ?? name))) continue;
      const named = written.filter((name) => family.test(name));
      const names = named.length === 0 && isRuntime && family === COMGR ? COMGR_NAMES : named;
      const name = names.find((candidate) => this.search(parent, candidate));
      if (name !== undefined) this.add(process, parent, name, 'dlopen');
    }
  }

  private add(process: Loaded[], parent: Loaded, name: string, edge: Loaded['edge']): Loaded {
    const byName = process.find((other) => other.name === name || other.found?.library.links?.soname === name);
    if (byName) return byName;
    const found = this.search(parent, name);
    const sameFile = found && process.find((other) => other.found?.library.path === found.library.path);
    if (sameFile) return sameFile;
    const loaded = { name: basename(name), parent, edge, found, needs: new Map<string, Loaded>() };
    process.push(loaded);
    return loaded;
  }

  private search(parent: Loaded, name: string): Found | undefined {
    const folders = name.includes('/') ? this.expand(parent, [dirname(name)], 'its path') : this.foldersFor(parent);
    const machine = parent.found?.library.links?.machine;
    for (const { source, folder, by } of folders) {
      const library = source.library(join(folder, basename(name)));
      const fits = machine === undefined || (library?.links?.machine ?? machine) === machine;
      if (library && fits) return { library, source, origin: source.realPath(folder) ?? folder, by };
    }
    return undefined;
  }

  private foldersFor(parent: Loaded): SearchFolder[] {
    const runpath = parent.found?.library.links?.runpath;
    const rpaths = (runpath ? [] : lineage(parent).reverse()).flatMap((loader) => {
      const links = loader.found?.library.links;
      return this.expand(loader, links && !links.runpath ? links.rpath : [], 'RPATH');
    });
    return [
      ...rpaths,
      ...this.libraryPath,
      ...this.expand(parent, runpath ?? [], 'RUNPATH'),
      ...this.systemFolders,
      // The loader would fail here, so whoever runs the file must point it at one of these.
      ...this.expand(parent, ['$ORIGIN'], 'assumed: same folder'),
      ...this.installFolders,
    ];
  }

  private expand({ found }: Loaded, folders: readonly string[], by: string): SearchFolder[] {
    return folders.flatMap((written) => {
      const folder = written.replace(ORIGIN, () => found?.origin ?? '');
      const source = folder !== written && found ? found.source : this.system;
      return isAbsolute(folder) ? [{ source, folder: join(folder), by }] : [];
    });
  }
}

/** From the first file of the process down to this one. */
export function lineage(loaded: Loaded): Loaded[] {
  return loaded.parent ? [...lineage(loaded.parent), loaded] : [loaded];
}
