import { compareVersions } from '../../../base/versions';
import { distributionAt, repositoriesOf, type Repository } from '../../analysis/repositories';
import { sharesSystem } from '../../analysis/system-installs';
import type { Command } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import { findDistribution } from '../../knowledge/base-images';
import { isWithin, minorOf } from '../../knowledge/releases';
import { FOLDERS_WITHOUT_KEY, MISSING_FOLDERS } from '../../knowledge/tables/repositories';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';

export const wrongRepositoryAddress: Rule = {
  id: 'wrong-repository-address',
  severity: 'warning',
  evidence: 'text',
  summary: 'An address under repo.radeon.com that does not exist, or is for another system',
  why: `apt, dnf and wget get "404 Not Found" for a folder whose version ends in \`.0\`, for a codename that the release was not built for, and for an installer in the folder of another release. \`latest\` always holds the newest release, so a file name under it soon stops matching. The signing key lies outside the releases' folders.

Packages for a newer Ubuntu than the image's or the CI runner's need libraries that it does not have. A driver repository of another release than ROCm's is a note, since AMD supports some such pairs.`,
  example: {
    file: 'install.sh',
    bad: 'wget https://repo.radeon.com/amdgpu-install/latest/ubuntu/noble/amdgpu-install_6.4.60400-1_all.deb',
    good: 'wget https://repo.radeon.com/amdgpu-install/6.4/ubuntu/noble/amdgpu-install_6.4.60400-1_all.deb',
  },
  *checkFile({ facts }) {
    yield* facts.commands.flatMap(movedKey);
    const repositories = repositoriesOf(facts);
    for (const repository of repositories) {
      if (mayBeGuarded(repository)) continue;
      const report =
        installerElsewhere(repository) ??
        missingFolder(repository) ??
        missingCodename(repository) ??
        newerThanImage(repository) ??
        otherThanRocm(repository, repositories);
      if (report) yield report;
    }
  },
};

function movedKey({ name, words }: Command): Report[] {
  if (!/^(?:wget|curl|rpm|apt-key)$/.test(name ?? '')) return [];
  return words.flatMap(({ value }) => {
    const [folder, version] = value.groups(/repo\.radeon\.com\/rocm\/(apt\/([\w.]+)\/+)rocm\.gpg\.key$/d);
    const release = /^\d/.test(version?.text ?? '') ? version?.text : undefined;
    if (!folder || !(release ? isWithin(release, FOLDERS_WITHOUT_KEY) : version?.text === 'debian')) return [];
    return {
      at: folder.at,
      message: `AMD's signing key is no longer in ${folder.text}, so gpg finds "no valid OpenPGP data". Fetch https://repo.radeon.com/rocm/rocm.gpg.key.`,
      fix: replaceWith(folder, '', 'guess'),
    };
  });
}

/** A condition may keep a variable's value away from the address that it does not fit. */
function mayBeGuarded({ scope, at, folder, codename }: Repository): boolean {
  const isGiven = [folder, codename].some((part) => part?.known !== undefined && !part.isFrom(at));
  return scope.uncertain !== undefined && isGiven;
}

/** The installer's name holds its release as five digits: 60402 for 6.4.2. */
function installerElsewhere({ file, folder, release }: Repository): Report | undefined {
  const [, major, minor, patch] = /^amdgpu-install[-_]\d\.[\d.]*?(\d)(\d\d)(\d\d)-/.exec(file?.text ?? '') ?? [];
  if (major === undefined) return undefined;
  const own = [major, minor, patch].map(Number).join('.');
  const right = own.replace(/\.0$/, '');
  if (folder.text !== 'latest' && (release === undefined || release === own)) return undefined;
  const problem =
    folder.text === 'latest'
      ? `The folder latest always holds the newest release, and this file is the installer of ${right}, so the download fails once a newer one is out.`
      : `This file is the installer of ${right}, which the folder ${folder.text} does not have, so the download fails.`;
  return {
    at: folder.at,
    message: `${problem} Use the folder ${right}, or the installer of the release that you want.`,
  };
}

function missingFolder({ parent, folder, release }: Repository): Report | undefined {
  const path = `${parent}/${folder.text}`;
  const row = MISSING_FOLDERS.find(({ pattern, rocm }) => release && pattern.test(path) && isWithin(release, rocm));
  if (!row) return undefined;
  const right = row.instead && path.replace(row.pattern, row.instead);
  return {
    at: folder.at,
    message: `${row.problem}, so repo.radeon.com/${path} is not found. ${row.advice ?? `Write ${right} in the address.`}`,
    fix: replaceWith(folder, right, 'guess'),
  };
}

function missingCodename({ codename, release, folder }: Repository): Report | undefined {
  const row = findDistribution(codename?.text);
  if (!codename || !row) return undefined;
  const { servedBy, rocm, title } = row;
  const isGone = /^(?:latest|debian)$/.test(folder.text) && rocm?.before !== undefined;
  if (!isGone && (release === undefined || (!servedBy && isWithin(release, rocm)))) return undefined;
  const advice = servedBy
    ? `Use ${servedBy}, the nearest codename that it may have.`
    : rocm?.from
      ? `Use ROCm ${rocm.from} or later, or an older system.`
      : "Use your system's codename.";
  return {
    at: codename.at,
    message: `AMD's repository ${folder.text} has nothing for ${codename.text} (${title}), so this address is not found. ${advice}`,
  };
}

function newerThanImage({ codename, scope }: Repository): Report | undefined {
  const { image, runner } = scope.site;
  const [name, place] = image ? [image.name, 'image'] : [runner, 'runner'];
  const [built, system] = [findDistribution(codename?.text), distributionAt(scope.site)];
  if (!codename || !name || !built?.glibc || !system?.glibc || scope.uncertain) return undefined;
  if (compareVersions(built.glibc, system.glibc) <= 0) return undefined;
  return {
    at: codename.at,
    message: `These packages are built for ${built.title}, and the ${place} is ${system.title}, whose libraries are too old for them. Write ${system.servedBy ?? system.codename}.`,
    related: [{ at: name.at, message: `The ${place} is chosen here` }],
  };
}

function otherThanRocm({ kind, release, folder, scope }: Repository, all: readonly Repository[]): Report | undefined {
  if ((kind !== 'amdgpu' && kind !== 'graphics') || !release) return undefined;
  const rocm = all.filter((each) => each.kind === 'rocm' && sharesSystem(each.scope, scope));
  const [first] = rocm;
  if (!first || rocm.some((each) => !each.release || minorOf(each.release) === minorOf(release))) return undefined;
  return {
    at: folder.at,
    severity: 'info',
    message: `The ${kind} repository is that of ${folder.text}, and ROCm's is that of ${first.folder.text}. AMD's instructions use one release for both.`,
    related: [{ at: first.folder.at, message: "ROCm's repository is added here" }],
  };
}
