import { groupBy } from '../../../../base/lists';
import { listOf } from '../../../../base/prose';
import { compareVersions } from '../../../../base/versions';
import { CORE_PACKAGES } from '../../../knowledge/tables/machine-faults';
import type { Machine } from '../../../machine/machine';
import type { SystemFacts } from '../../../machine/system/facts';
import type { Advice } from '../advice';

const MOST_NAMED = 3;
/** The releases of Ubuntu that have suites of their own. Others borrow one. */
const SUITES = ['focal', 'jammy', 'noble'];

/** What a package manager or amdgpu-install has left behind. */
export function checkPackages(machine: Machine): Advice[] {
  const system = machine.system();
  return system
    ? [...checkStates(system), ...checkReleases(system), ...checkRepositories(system), ...checkSuites(system)]
    : [];
}

function checkStates({ packages }: SystemFacts): Advice[] {
  const broken = packages.filter(({ state }) => /^half-|^unpacked/.test(state));
  if (broken.length === 0) return [];
  const named = broken.slice(0, MOST_NAMED).map(({ name, state }) => `${name} ${state}`);
  const more = broken.length > MOST_NAMED ? [`${broken.length - MOST_NAMED} more unfinished`] : [];
  const message = `An install was interrupted: dpkg has left ${listOf([...named, ...more])}. Run 'sudo dpkg --configure -a' to finish it or see why it fails; 'sudo amdgpu-install --uninstall' clears it.`;
  return [{ id: 'packages-half-installed', severity: 'warning', message }];
}

/** AMD ends each version in its release, as 1.15.0.60401-83 for 6.4.1. Packages made to stand side by side have other names. */
function checkReleases({ packages }: SystemFacts): Advice[] {
  const releaseOf = ({ version }: { version: string }): string => {
    const [, major, minor, patch] = /\.(\d{1,2})(\d\d)(\d\d)-\d/.exec(version) ?? [];
    return major ? `ROCm ${major}.${Number(minor)}.${Number(patch)}` : 'the distribution';
  };
  const groups = [
    ...groupBy(
      packages.filter(({ name }) => CORE_PACKAGES.test(name)),
      releaseOf,
    ),
  ];
  if (groups.length < 2) return [];
  const parts = groups.map(([release, [first]]) => `${first?.name} from ${release}`);
  const message = `ROCm's packages are mixed: ${listOf(parts)}. Remove them, and install one release, with repo.radeon.com pinned above the distribution.`;
  return [{ id: 'mixed-packages', severity: 'warning', message }];
}

/** One file may list several releases on purpose, as AMD's guide to side-by-side installs does. */
function checkRepositories({ repositories, packages }: SystemFacts): Advice[] {
  if (packages.some(({ name }) => /^rocm-core\d/.test(name))) return [];
  return [...groupBy(repositories, ({ product }) => product)].flatMap(([product, [first, ...rest]]): Advice[] => {
    const other = rest.find(({ file, release }) => file !== first?.file && !isSame(release, first?.release ?? ''));
    if (!first || !other) return [];
    const message = `Two of AMD's ${product} repositories are enabled, ${first.release} in ${first.file} and ${other.release} in ${other.file}, so an install takes packages from both. Remove the stale one.`;
    return [
      { id: 'repositories-conflict', severity: 'warning', message, origin: { file: other.file, line: other.line } },
    ];
  });
}

function isSame(a: string, b: string): boolean {
  return a === b || (/^\d/.test(a) && /^\d/.test(b) && compareVersions(a, b) === 0);
}

function checkSuites({ repositories, codename = '' }: SystemFacts): Advice[] {
  const stale =
    SUITES.includes(codename) && repositories.find(({ suite = '' }) => SUITES.includes(suite) && suite !== codename);
  if (!stale) return [];
  const { file, line, suite } = stale;
  const message = `AMD's repository in ${file} is for Ubuntu ${suite}, and this is ${codename}, so its packages may need libraries that apt cannot install. Write ${codename}, with a release that has it.`;
  return [{ id: 'repository-for-other-system', severity: 'warning', message, origin: { file, line } }];
}
