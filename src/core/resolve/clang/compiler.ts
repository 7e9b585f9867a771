import { basename, dirname, join } from '../../io/paths';
import type { ProcessRunner } from '../../io/interfaces';
import { installAt, resourceMajor } from '../../machine/installs';
import type { Install, MachineFiles } from '../../machine/machine';
import { newestFirst, programAt } from '../../machine/search';
import type { CompilerFacts } from '../resolution';
import type { Search, Setting } from '../search';

/** The newest release that the model has been compared with. */
export const NEWEST_COMPARED = 22;

export interface Compiler {
  /** As messages name it. */
  readonly name: string;
  /** As it is run; undefined when it is not on the machine. */
  readonly path?: string;
  /** The folder of its real file. */
  readonly folder?: string;
  readonly resourceDir?: string;
  readonly major: number;
  readonly majorIsAssumed: boolean;
  readonly vendor: CompilerFacts['vendor'];
}

/** Tells which clang a program is from its path and its neighbours, unless the compiler itself has been asked. */
export function identifyCompiler(search: Search, name: string, found?: Setting, facts?: CompilerFacts): Compiler {
  const { files } = search;
  const path = found && search.absolute(found.text);
  const named = Number(/-(\d+)(?:\.\d+)*(?:\.exe)?$/.exec(name)?.[1]) || undefined;
  const folder = facts?.folder ?? (path && realFolder(files, path));
  const install = folder === undefined ? undefined : owningInstall(files, folder);
  const major = facts?.llvmMajor ?? named ?? (folder && majorAt(files, folder, path)) ?? install?.llvmMajor;
  const isDebian = /^\/usr\/(?:lib\/llvm-\d+\/)?bin$/.test(folder ?? '') && named !== undefined;
  const compiler = {
    name: basename(name),
    path,
    folder,
    major: major || NEWEST_COMPARED,
    majorIsAssumed: !major,
    vendor: facts?.vendor ?? (install ? 'amd' : isDebian || folder?.startsWith('/usr/lib/llvm-') ? 'debian' : 'other'),
  } as const;
  const version = `clang ${compiler.major}${major ? '' : ' is assumed'}`;
  if (found) search.note('compiler', found, major ? 'chosen' : 'assumed', version);
  else
    search.note('compiler', { source: name, text: '' }, 'assumed', `not found on ${search.machine.label}; ${version}`);
  return { ...compiler, resourceDir: facts?.resourceDir ?? (folder && resourceDirOf(files, folder, compiler.major)) };
}

/** ROCm's amdclang is a launcher of the clang in the install's LLVM folder. */
function realFolder(files: MachineFiles, path: string): string {
  const folder = dirname(files.realPath(path) ?? path);
  if (!basename(path).startsWith('amd') || programAt(files, join(folder, 'clang'))) return folder;
  const llvmBin = installAt(files, dirname(folder))?.llvmBin;
  return (llvmBin && files.realPath(llvmBin)) ?? folder;
}

function owningInstall(files: MachineFiles, folder: string): Install | undefined {
  const install = installAt(files, folder.replace(/(?:(?:\/lib)?\/llvm)?\/bin$/, ''));
  return install?.llvmBin && install.layout !== 'distribution' && install.layout !== 'conda' ? install : undefined;
}

function majorAt(files: MachineFiles, folder: string, path = ''): number | undefined {
  const inName = /\/llvm-?(\d+)\/bin\/|\/clang-(\d+)$/.exec(files.realPath(path) ?? '');
  return Number(inName?.[1] ?? inName?.[2]) || resourceMajor(files, dirname(folder));
}

/** Before 16 it is named by the whole version. */
export function resourceDirOf(files: MachineFiles, folder: string, major: number): string {
  const parent = join(dirname(folder), 'lib/clang');
  return (major < 16 ? newestFirst(files, parent, `${major}.`)[0] : undefined) ?? join(parent, String(major));
}

/** Runs `--version` and `-print-resource-dir`, and nothing else. Undefined when the program is no clang. */
export async function askCompiler(run: ProcessRunner, program: string): Promise<CompilerFacts | undefined> {
  const ask = async (flag: string): Promise<string> => {
    const result = await run({ program, args: [flag], timeoutMs: 10_000 }).catch(() => undefined);
    return result?.exitCode === 0 ? result.stdout.replaceAll('\\', '/') : '';
  };
  const [version, resource] = await Promise.all([ask('--version'), ask('-print-resource-dir')]);
  const [, vendor = '', major] = /^(.*)clang version (\d+)/m.exec(version) ?? [];
  if (!major) return undefined;
  const resourceDir = resource.trim() || undefined;
  // Before 19, InstalledDir is the folder of the link, and not of the real file.
  const folder = Number(major) >= 19 ? /^InstalledDir: (.+)$/m.exec(version)?.[1] : undefined;
  const kind = /^AMD/.test(vendor) ? 'amd' : /^(?:Debian|Ubuntu)/.test(vendor) ? 'debian' : 'other';
  return { llvmMajor: Number(major), vendor: kind, folder, resourceDir };
}
