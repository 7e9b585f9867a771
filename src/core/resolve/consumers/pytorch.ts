import { basename, dirname, join } from '../../../base/paths';
import { DEFAULT_ROOT } from '../../machine/installs';
import { findProgram } from '../../machine/search';
import { spelled, workingRoot } from '../advice';
import { findPackage } from '../packages';
import { append, type Consumer, type Search, type Candidate } from '../search';
import { runHipcc } from './hipcc';
import { CORE_WHEEL, DEVEL_WHEEL } from '../../machine/launchers';

/** Follows pytorch/pytorch 0011ec5c, torch/utils/cpp_extension.py. */
export const pytorch: Consumer = {
  name: 'pytorch',
  title: 'PyTorch extensions',
  resolve(search) {
    const program = findPackage(search, 'torch');
    const home = findHome(search, program);
    const found = { installed: program !== undefined, program, root: home && search.absolute(home.text) };
    const hipcc = home?.text ? search.executable(append(home.text, 'bin/hipcc')) : undefined;
    if (!home || hipcc === undefined) {
      reportNoHipcc(search, home);
      return { ...found, libraries: [] };
    }
    search.choose('compiler', { ...home, text: hipcc });
    const compiled = runHipcc(search, hipcc, search.request.flags ?? []);
    checkOneInstall(search, home, compiled.root);
    return { ...compiled, ...found };
  },
};

function findHome(search: Search, torch: string | undefined): Candidate | undefined {
  const given = search.variable('root', 'ROCM_HOME') ?? search.variable('root', 'ROCM_PATH', 'counts');
  if (given) return search.choose('root', given, 'taken unchecked');
  // Its releases differ in which wheels they know, and the installed one tells.
  const source = torch && search.text(join(torch, 'utils/cpp_extension.py'));
  const wheels = [DEVEL_WHEEL, CORE_WHEEL].filter((wheel) => source?.includes(wheel));
  const hipcc = findProgram(search.files, search.path(), 'hipcc');
  const above = hipcc && dirname(dirname(search.files.realPath(hipcc) ?? hipcc));
  return search.firstExisting('root', [
    ...wheels.map((wheel) => ({ source: `the ${wheel} package`, text: join(dirname(torch ?? ''), wheel) })),
    above ? { source: 'above the hipcc on PATH', text: basename(above) === 'hip' ? dirname(above) : above } : undefined,
    { source: 'the default ROCm folder', text: DEFAULT_ROOT },
  ]);
}

function reportNoHipcc(search: Search, home: Candidate | undefined): void {
  const suggestion = workingRoot(search, home?.text ?? '');
  const advice = `Set ${home?.variable ?? 'ROCM_HOME'} to ${suggestion ?? 'the root of a ROCm that has bin/hipcc'}.`;
  const path = home?.text ? append(home.text, 'bin/hipcc') : undefined;
  const fault =
    home && path
      ? `With ${spelled(home)}, PyTorch builds extensions with ${path}, which does not exist.`
      : 'PyTorch finds no ROCm root, so building an extension stops with "ROCM_HOME environment variable is not set".';
  search.fail(home && search.exists(home.text) ? 'compiler' : 'root', `${fault} ${advice}`, {
    cause: home,
    path,
    suggestion,
    remedy: { variable: home?.variable ?? 'ROCM_HOME', text: suggestion },
  });
}

function checkOneInstall(search: Search, home: Candidate, hipccRoot: string | undefined): void {
  const other = search.peek('ROCM_PATH');
  const [own, theirs] = [home.text, hipccRoot ?? ''].map((path) => search.files.realPath(search.absolute(path)));
  if (!other?.text || theirs === undefined || own === theirs) return;
  const message = `PyTorch takes hipcc and the headers from ${spelled(home)}, while hipcc takes clang and the device libraries from ${spelled(other)}. Give both the same root.`;
  search.warn('mixed', message, { cause: home, path: home.text, suggestion: other.text });
}
