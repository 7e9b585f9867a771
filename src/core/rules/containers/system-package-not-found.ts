import { listOf } from '../../../base/prose';
import { closestName } from '../../../base/spelling';
import { rocmRepositoriesFor } from '../../analysis/repositories';
import { installerRunsOf, runsUnreadScript, sharesSystem, systemInstallsOf } from '../../analysis/system-installs';
import { mentions } from '../../analysis/mentions';
import type { Facts, Scope } from '../../config/facts/facts';
import type { Value } from '../../config/facts/value';
import type { Report } from '../../findings/finding';
import { findPlainImage } from '../../knowledge/base-images';
import type { Installable } from '../../knowledge/schemas/container';
import { isWithin } from '../../knowledge/releases';
import { MOVING_FOLDERS, SYSTEM_PACKAGES, USE_CASES } from '../../knowledge/tables/repositories';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';

const OF_ROCM = /^(?:roc[a-z]|hip|rccl|miopen|migraphx)/;
const VERSIONED = /^[a-z][a-z-]*(\d\.\d+\.\d+)$/d;

export const systemPackageNotFound: Rule = {
  id: 'system-package-not-found',
  severity: 'warning',
  evidence: 'text',
  summary: "A package or use case that AMD's repository of this release does not have",
  why: `Each of AMD's repositories holds one release. apt or dnf stops at a package with another release in its name, and at one that was removed or renamed; \`amdgpu-install\` stops at a use case that it does not know. The release comes from the repository or installer that the file adds, or from a \`rocm/dev-ubuntu\` image.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/dev-ubuntu-24.04:6.4\nRUN apt-get update && apt-get install -y omniperf',
    good: 'FROM rocm/dev-ubuntu-24.04:6.4\nRUN apt-get update && apt-get install -y rocprofiler-compute',
  },
  *checkFile({ facts }) {
    for (const { command, isApt, packages } of systemInstallsOf(facts)) {
      const own = packages.filter(
        ({ text }) => OF_ROCM.test(text) || SYSTEM_PACKAGES.some(({ name }) => name === text),
      );
      const releases = own.length > 0 ? releasesFor(facts, command.scope) : [];
      if (own.length > 0 && releases.length === 0) yield* goneFromMovingFolder(facts, command.scope, own);
      for (const name of releases.length > 0 ? own : []) {
        yield* absent(name, SYSTEM_PACKAGES, releases);
        yield* ofOtherRelease(name.groups(VERSIONED)[0], name.text, releases);
        if (isApt && name.text.endsWith('-devel'))
          yield {
            at: name.at,
            message: `${name.text} is the name for dnf and zypper, and apt does not find it. Write ${name.text.slice(0, -2)}.`,
            fix: replaceWith(name, name.text.slice(0, -2), 'guess'),
          };
      }
    }
    for (const { command, useCases = [], release } of installerRunsOf(facts)) {
      const releases = releasesFor(facts, command.scope);
      yield* ofOtherRelease(release, `--rocmrelease=${release?.text}`, releases);
      for (const name of useCases) yield* [...absent(name, USE_CASES, releases), ...misspelled(name)];
    }
  },
};

/** Those of all the repositories that a scope has; none when one of them is not known. */
function releasesFor(facts: Facts, scope: Scope): string[] {
  const { image } = scope.site;
  const releases = rocmRepositoriesFor(facts, scope).map(({ release }) => release);
  if (image?.isRocm)
    releases.push(
      findPlainImage(image.name.text)?.hasRepository ? image.rocmVersion?.replace(/^\d+\.\d+$/, '$&.0') : undefined,
    );
  if (releases.length === 0) return [];
  const mayHaveOthers =
    mentions(facts, /^(?:sed|cp) .*(?:sources\.list|repos\.d)/m) ||
    facts.commands.some((command) => runsUnreadScript(command) && sharesSystem(command.scope, scope));
  const known = releases.filter((release) => release !== undefined);
  return mayHaveOthers || known.length < releases.length ? [] : [...new Set(known)];
}

/** A folder such as `latest` holds a release that is not known, but is no older than the table's. */
function goneFromMovingFolder(facts: Facts, scope: Scope, names: readonly Value[]): Report[] {
  const [only, ...others] = rocmRepositoriesFor(facts, scope).map(({ folder }) => folder.text);
  const oldest = only && others.every((each) => each === only) ? MOVING_FOLDERS.get(only) : undefined;
  if (!oldest || mentions(facts, /^sed .*(?:sources\.list|repos\.d)/m)) return [];
  return names.flatMap((name) => {
    const row = SYSTEM_PACKAGES.find((each) => each.name === name.text);
    if (!row?.rocm?.before || isWithin(oldest, { before: row.rocm.before })) return [];
    const message = `AMD's folder ${only} is not tied to one release, and from ROCm ${row.rocm.before} on there is no ${name.text} that can be installed. ${row.advice}`;
    return { at: name.at, message };
  });
}

function absent(name: Value, rows: readonly Installable[], releases: readonly string[]): Report[] {
  const row = rows.find((each) => each.name === name.text);
  if (!row || releases.length === 0 || releases.some((release) => isWithin(release, row.rocm))) return [];
  return [
    { at: name.at, message: `ROCm ${listOf(releases)} has no ${name.text} that can be installed. ${row.advice}` },
  ];
}

function ofOtherRelease(version: Value | undefined, written: string, releases: readonly string[]): Report[] {
  if (!version || !/^\d\.\d+\.\d+$/.test(version.text) || releases.length === 0 || releases.includes(version.text))
    return [];
  return [
    {
      at: version.at,
      message: `${written} asks for ROCm ${version.text}, and the repository here is that of ${listOf(releases)}, so the package is not found. Name the same release in both.`,
    },
  ];
}

/** A name that is far from every listed one may be a newer use case. */
function misspelled(name: Value): Report[] {
  const names = USE_CASES.map((row) => row.name);
  const meant =
    name.known && name.text.length > 3 ? closestName(name.text.toLowerCase().replace(/[-_]/g, ''), names) : undefined;
  if (meant === undefined || meant === name.text) return [];
  return [
    {
      at: name.at,
      message: `amdgpu-install has no use case ${name.text}, and stops. Write ${meant}.`,
      fix: replaceWith(name, meant, 'guess'),
    },
  ];
}
