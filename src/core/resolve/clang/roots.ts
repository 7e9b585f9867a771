import { basename, dirname } from '../../../base/paths';
import { DEFAULT_ROOT } from '../../machine/installs';
import type { Aspect } from '../resolution';
import { append, type Search, type Candidate } from '../search';
import type { Compiler } from './compiler';
import type { Options } from './options';

/** One run of clang's driver. */
export interface Driver {
  readonly search: Search;
  readonly compiler: Compiler;
  /** What the driver reads at its start, before it looks behind any `-Xarch_`. */
  readonly options: Options;
  /** What reaches the device compile for this target. */
  readonly device: Options;
  /** Stock clang 22 answers -fno-gpu-sanitize by dropping every option from the device compile. */
  readonly dropsDeviceOptions: boolean;
}

/** A root that the user gave, which is then the only one tried. */
export function givenRoot({ search, options }: Driver, subject: Aspect): Candidate | undefined {
  const flag = options.last('--rocm-path=');
  return flag?.text ? flag : search.variable(subject, 'ROCM_PATH');
}

export function resourceDir({ compiler, options }: Driver): Candidate | undefined {
  const own = compiler.resourceDir && { source: "clang's resource directory", text: compiler.resourceDir };
  return options.last('-resource-dir=', '-resource-dir') ?? (own || undefined);
}

export function sysrootOf({ options }: Driver): string {
  return options.last('--sysroot=', '--sysroot')?.text ?? '';
}

/** The roots that clang tries when it is given none. */
export function guessedRoots(driver: Driver): Candidate[] {
  const { search, compiler } = driver;
  const sysroot = sysrootOf(driver);
  // Before 19 the folder of the link, too, counts.
  const linkFolder = compiler.major < 19 && compiler.path ? dirname(compiler.path) : undefined;
  const folders = [linkFolder, compiler.folder, compiler.realFolder].filter((folder) => folder !== undefined);
  const newest = newestRelease(search, `${sysroot}/opt`);
  const system = compiler.major >= 16 ? ['/usr/local', '/usr'] : [];
  const roots = [
    ...folders.map((folder) => ({ source: 'the install that clang is in', text: deduceRoot(folder, compiler) })),
    ...folders.map((folder) => ({ source: "clang's prefix", text: dirname(folder) })),
    ...[resourceDir(driver) ?? []].flat(),
    { source: 'the default ROCm folder', text: sysroot + DEFAULT_ROOT },
    ...(newest ? [{ source: 'the highest /opt/rocm-*', text: `${sysroot}/opt/${newest}` }] : []),
    ...system.map((prefix) => ({ source: 'a system prefix', text: sysroot + prefix })),
  ];
  return roots.filter(({ text }, index) => text !== roots[index - 1]?.text);
}

function deduceRoot(folder: string, { major, vendor }: Compiler): string {
  const parent = dirname(folder);
  const prefix = basename(parent) === 'bin' ? dirname(parent) : parent;
  if (!/^(?:llvm$|aomp)/.test(basename(prefix))) return prefix;
  const root = dirname(prefix);
  return basename(root) === 'lib' && (major >= 21 || vendor === 'amd') ? dirname(root) : root;
}

/** A name that is no version counts as 0, and of equals the first that the directory lists stays. */
function newestRelease(search: Search, opt: string): string | undefined {
  const rank = (name: string): string => {
    const version = name.slice('rocm-'.length).replaceAll('-', '.');
    const parts = /^\d+(?:\.\d+){0,3}$/.test(version) ? version.split('.') : [];
    return [0, 1, 2, 3].map((index) => (parts[index] ?? '').padStart(10, '0')).join();
  };
  return search
    .names(opt, 'rocm-')
    .reduce<string | undefined>((best, name) => (best && rank(best) >= rank(name) ? best : name), undefined);
}

/** The "Found HIP installation" of `clang -v`. */
export function findHipRoot(driver: Driver): { root?: Candidate; given?: Candidate } {
  const { search, options, compiler } = driver;
  const flag = options.last('--hip-path=');
  // Clang 15 does not read HIP_PATH, and wants a version file under --hip-path.
  const isOld = compiler.major <= 15;
  const own = flag?.text ? flag : isOld ? undefined : search.variable('headers', 'HIP_PATH');
  const given = own ?? givenRoot(driver, 'headers');
  const isStamped = (root: string): boolean => {
    const inParent = root === `${sysrootOf(driver)}/usr/local` ? [] : [append(dirname(root), 'share/hip/version')];
    const stamps = [append(root, 'share/hip/version'), ...inParent, append(root, 'bin/.hipVersion')];
    return search.exists(root) && stamps.some((stamp) => search.exists(stamp) && isReadStamp(driver, stamp));
  };
  if (given && isOld && own)
    return {
      root: search.first('headers', [own], (path) => (isStamped(path) ? undefined : 'has no HIP version file')),
      given,
    };
  if (given) return { root: search.firstExisting('headers', [given]), given };
  const root = guessedRoots(driver).find(({ text }) => isStamped(text));
  // A profile may not have recorded the headers.
  const isBare =
    root && search.machine.kind !== 'profile' && !search.exists(append(root.text, 'include/hip/hip_runtime.h'));
  return {
    root: root && search.choose('headers', root, `has a HIP version file${isBare ? ', but no HIP headers' : ''}`),
  };
}

function isReadStamp({ search, options }: Driver, stamp: string): boolean {
  const text = search.text(stamp) ?? '';
  return (
    !!options.last('--hip-version=') || (/^HIP_VERSION_MAJOR=\d/m.test(text) && /^HIP_VERSION_MINOR=\d/m.test(text))
  );
}
