import { join } from '../../../base/paths';
import { listOf } from '../../../base/prose';
import { findProcessor } from '../../knowledge/processors';
import { isWithin } from '../../knowledge/releases';
import type { HeaderNeed } from '../../knowledge/schemas/toolchain';
import { HEADER_NEEDS } from '../../knowledge/tables/toolchain';
import { hipVersionIn } from '../../machine/hip-headers';
import { spelled } from '../advice';
import type { Headers } from '../resolution';
import { append, type Candidate } from '../search';
import { holdsHip, type IncludeFolder, includeFolders, isDropped, realFolder, takenFolder } from './includes';
import { type Driver, findHipRoot } from './roots';

/** One compile's search for hip/hip_runtime.h. */
interface Choice {
  readonly driver: Driver;
  readonly folders: readonly IncludeFolder[];
  readonly taken: IncludeFolder;
  /** Whether clang includes its own declarations ahead of the source, as it does for a HIP whose version it knows. */
  readonly usesWrapper: boolean;
}

/** Which HIP headers a compile takes, and whether they go with its compiler. `libraryRoot` gave the bitcode. */
export function checkHeaders(driver: Driver, libraryRoot: Candidate | undefined): Headers | undefined {
  const { search, compiler, device } = driver;
  if (device.has('-nogpuinc', '-nocudainc', '--no-offload-inc')) return undefined;
  if (compiler.folder === undefined) search.doubt();
  const { root, given } = findHipRoot(driver);
  if (!root) {
    reportNoRoot(driver, given);
    return undefined;
  }
  // Another clang on PATH would bring other headers.
  if (!search.request.compiler?.includes('/') && search.request.env.get('PATH').state === 'unknown') search.doubt();
  const folders = includeFolders(driver, root);
  const taken = takenFolder(driver, folders);
  if (!taken) return undefined;
  const isStamped = ['share/hip/version', '../share/hip/version', 'bin/.hipVersion'].some(
    (stamp) => search.files.kind(search.absolute(append(root.text, stamp))) === 'file',
  );
  const usesWrapper = !device.has('-nohipwrapperinc') && (isStamped || !!device.last('--hip-version='));
  const choice = { driver, folders, taken, usesWrapper };
  traceChoice(choice);
  const own = append(root.text, 'include');
  // A root that clang only came upon, and takes nothing else from, is not one that the user meant.
  const isMeant = given !== undefined || compiler.vendor === 'amd' || libraryRoot?.text === root.text;
  if (!reportUnmetNeeds(choice, own) && isMeant) reportHidden(choice, own);
  return { folder: search.absolute(taken.text), version: versionIn(driver, taken.text), source: taken.source };
}

function reportNoRoot({ search, compiler, dropsDeviceOptions }: Driver, given: Candidate | undefined): void {
  if (search.problems.some(({ kind }) => kind === 'root')) return;
  const fault = given && search.exists(given.text) ? 'has no bin/.hipVersion' : 'does not exist';
  const cause = given ? `${spelled(given)} ${fault}` : 'No root that clang tries has share/hip/version';
  const message = `${cause}, so ${compiler.name} stops with "cannot find HIP runtime". Name the root that holds include/hip in ${compiler.major <= 15 ? '--rocm-path' : 'HIP_PATH or --hip-path'}.`;
  const details = { cause: given, path: given?.text };
  // Headers are a separate matter only as long as -nogpuinc can turn them off.
  if (dropsDeviceOptions) search.fail('headers', message, details);
  else search.warn('headers', message, details);
}

function versionIn({ search }: Driver, folder: string): string | undefined {
  return hipVersionIn(search.files, search.absolute(folder));
}

function headersIn(driver: Driver, folder: string): string {
  const version = versionIn(driver, folder);
  return `the HIP ${version ? `${version} ` : ''}headers in ${driver.search.absolute(folder)}`;
}

function traceChoice({ driver, folders, taken }: Choice): void {
  const { search } = driver;
  const takenPath = realFolder(driver, taken.text);
  for (const folder of folders) {
    if (
      folder !== taken &&
      (realFolder(driver, folder.text) === takenPath || !search.aside(() => holdsHip(driver, folder.text)))
    )
      continue;
    const version = versionIn(driver, folder.text);
    const holds = `hip_runtime.h${version ? ` of HIP ${version}` : ''}`;
    if (folder === taken) search.choose('headers', folder, `the first folder with ${holds}`);
    else if (isDropped(driver, folder, folders))
      search.note('headers', folder, 'ignored', 'clang has the same folder later in its search, and keeps that place');
    else search.note('headers', folder, 'rejected', `its ${holds} comes later in the search`);
  }
}

/** What the headers in a folder leave to a compiler that no longer gives it. */
function unmetNeeds({ driver, usesWrapper }: Choice, folder: string): HeaderNeed[] {
  const { search, compiler, device } = driver;
  const defined = device.options.map(({ text }) => /^-D ?(\w+)/.exec(text)?.[1]);
  return HEADER_NEEDS.filter(({ name, llvm, headers, clangHeader }) => {
    if (!isWithin(compiler.major, llvm) || defined.includes(name)) return false;
    if (clangHeader) {
      const own =
        compiler.resourceDir && search.files.describeHeader(join(compiler.resourceDir, 'include', clangHeader));
      if (!usesWrapper || !own || own.provides.includes(name)) return false;
    }
    const facts = headers.map((file) => search.files.describeHeader(search.absolute(append(folder, `hip/${file}`))));
    return facts.some((each) => each?.uses.includes(name)) && !facts.some((each) => each?.provides.includes(name));
  });
}

function reportUnmetNeeds(choice: Choice, own: string): boolean {
  const { driver, taken } = choice;
  const { search, compiler, device } = driver;
  const needs = unmetNeeds(choice, taken.text);
  const [first] = needs;
  if (!first) return false;
  // A file that is included first may define anything.
  if (compiler.majorIsAssumed || device.values('-include', '-imacros').length > 0) search.doubt();
  const better = [own, ...search.machine.installs.map(({ root }) => join(root, 'include'))].find(
    (folder) => search.aside(() => holdsHip(driver, folder)) && unmetNeeds(choice, folder).length === 0,
  );
  const cure = better === undefined ? undefined : cureWith(choice, better);
  const macro = needs.every(({ isWavefrontSize }) => isWavefrontSize)
    ? `, or pass -D${first.name}=${wavefrontSize(driver)}`
    : '';
  const advice =
    cure?.advice ?? `Install newer HIP headers, or use clang ${Number(first.llvm?.from) - 1} or older${macro}.`;
  const message = `${takes(choice)}. They use ${listOf(needs.map(({ name }) => name))}, which clang ${compiler.major} no longer provides, so a source that includes hip/hip_runtime.h stops with "use of undeclared identifier". ${advice}`;
  search.warn('headers-too-old', message, { cause: taken, path: taken.text, ...cure?.details });
  return true;
}

function wavefrontSize({ search, device }: Driver): number {
  const name = findProcessor(search.target.replace(/:.*/s, ''))?.name ?? search.target;
  return /^gfx1\d(?:\d\d|-)/.test(name) && !device.toggle('-mwavefrontsize64') ? 32 : 64;
}

/** A flag that names other headers is taken for a choice. A system folder or a variable gets in the way unasked. */
function reportHidden(choice: Choice, own: string): void {
  const { driver, taken } = choice;
  const [theirs, ours] = [taken.text, own].map((folder) => versionIn(driver, folder));
  const isUnasked = taken.group === 'default' || (taken.variable !== undefined && !taken.derived);
  if (!isUnasked || !theirs || !ours || theirs === ours || !holdsHip(driver, own)) return;
  const cure = cureWith(choice, own);
  if (!cure || unmetNeeds(choice, own).length > 0) return;
  const message = `${takes(choice)}, ahead of ${headersIn(driver, own)}, so the build mixes two releases. ${cure.advice}`;
  driver.search.warn('headers-hidden', message, { cause: taken, path: taken.text, ...cure.details });
}

function takes({ driver, taken }: Choice): string {
  const name = taken.variable ?? taken.flag;
  return `${name ? `Because of ${name}, ` : ''}${driver.compiler.name} takes ${headersIn(driver, taken.text)}`;
}

/** The least change after which the search ends at a better folder, if there is one. */
function cureWith(
  { driver, folders, taken }: Choice,
  better: string,
):
  | { advice: string; details: { suggestion?: string; remedy: { flag?: string; text: string | undefined } } }
  | undefined {
  const text = driver.search.absolute(better);
  const helps = (changed: readonly IncludeFolder[]): boolean => {
    const found = driver.search.aside(() => takenFolder(driver, changed));
    return found !== undefined && realFolder(driver, found.text) === realFolder(driver, text);
  };
  const withSystem = (others: readonly IncludeFolder[]): IncludeFolder[] => {
    const end = others.findLastIndex(({ group, flag }) => group === 'user' || flag === '-isystem') + 1;
    return others.toSpliced(end, 0, { source: '-isystem', text, group: 'system' });
  };
  const noRemedy = { remedy: { text: undefined } };
  const name = taken.derived ? undefined : (taken.variable ?? taken.flag);
  if (name && helps(folders.map((folder) => (folder === taken ? { ...folder, text } : folder))))
    return { advice: `Name ${text} in its place.`, details: { ...noRemedy, suggestion: text } };
  if (helps(withSystem(folders))) {
    const isOwn = isDropped(driver, { source: '-I', text, group: 'user' }, folders);
    const advice = `Pass -isystem ${text}${isOwn ? '; clang would ignore a -I of that folder' : ''}.`;
    return { advice, details: { remedy: { flag: '-isystem', text } } };
  }
  if (!name || !helps(withSystem(folders.filter((folder) => folder !== taken)))) return undefined;
  return { advice: `Take that folder out of ${name}, and pass -isystem ${text}.`, details: noRemedy };
}
