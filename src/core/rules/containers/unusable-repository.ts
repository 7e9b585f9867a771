import { basename } from '../../../base/paths';
import type { Span } from '../../../base/span';
import type { RuleContext } from '../../analysis/context';
import { mentions } from '../../analysis/mentions';
import { repositoriesOf, type Repository } from '../../analysis/repositories';
import { runsUnreadScript, sharesSystem, systemInstallsOf } from '../../analysis/system-installs';
import type { Command, Facts } from '../../config/facts/facts';
import { textsOf } from '../../config/programs/arguments';
import { isInert } from '../../config/programs/purpose';
import type { Report } from '../../findings/finding';
import { findPlainImage } from '../../knowledge/base-images';
import { NEEDS_PIN } from '../../knowledge/tables/repositories';
import type { Rule } from '../rule';

const KEY_ADDRESS = 'https://repo.radeon.com/rocm/rocm.gpg.key';
const MAY_GIVE_TRUST = /trusted|insecure|unauthenticated|amdgpu-install|\.deb\b|^cp \/(?:etc|usr)?\/?(?:apt\/?)?$/im;
const UPDATES = /^[^#\n]*\bapt(?:-get)? (?:[^\s;&|]+ )*update\b/m;

export const unusableRepository: Rule = {
  id: 'unusable-repository',
  severity: 'warning',
  evidence: 'text',
  summary: "AMD's apt repository is added in a way that apt cannot use",
  why: `| The script | What apt says |
| --- | --- |
| writes the entry to a file that ends in neither \`.list\` nor \`.sources\` | "Unable to locate package" |
| installs with no \`apt-get update\` after the entry | "Unable to locate package" |
| never fetches AMD's key, or stores it elsewhere than \`signed-by\` says | "NO_PUBKEY" |

Keys are checked only in a plain image or on a hosted CI runner, which start without AMD's.`,
  example: {
    file: 'install.sh',
    bad: 'echo "deb https://repo.radeon.com/rocm/apt/6.4 focal main" > /etc/apt/sources.list.d/rocm',
    good: 'echo "deb https://repo.radeon.com/rocm/apt/6.4 focal main" > /etc/apt/sources.list.d/rocm.list',
  },
  *checkFile(context) {
    const { facts } = context;
    for (const repository of repositoriesOf(facts)) {
      if (!repository.written?.path.text.startsWith('/etc/apt/sources.list')) continue;
      const report = passedOver(facts, repository) ?? notUpdated(context, repository) ?? withoutKey(facts, repository);
      if (!report) continue;
      yield report;
      return;
    }
  },
};

function passedOver(facts: Facts, { written }: Repository): Report | undefined {
  const path = written?.path;
  if (!path?.known?.includes('.list.d/') || /\.(?:list|sources)$/.test(path.text)) return undefined;
  if (mentions(facts, /^(?:mv|cp|ln) .*sources\.list/m)) return undefined;
  return {
    at: path.at,
    message: `apt reads only files that end in .list or .sources, so it ignores ${basename(path.text)} and finds none of AMD's packages. Add the extension.`,
  };
}

/** Whether the system is known to start without AMD's repository and key. */
function isFresh({ scope: { site } }: Repository): boolean {
  const base = findPlainImage(site.image?.name.text);
  return site.runner !== undefined || (base !== undefined && !base.hasRepository);
}

function isUpdate({ name, words }: Command): boolean {
  return /apt/.test(name ?? '') && textsOf(words).some((text) => /^(?:update|-U|--update)$|-repository$/.test(text));
}

/** A program that we do not know, such as `retry`, may run its arguments. */
function wrapsUpdate(command: Command): boolean {
  return !isInert(command) && UPDATES.test(textsOf(command.words).join(' '));
}

/** An action may run its inputs, which are not read as commands. */
function isUpdatedBetween({ workspace }: RuleContext, from: Span, to: Span): boolean {
  return from.file === to.file && UPDATES.test(workspace.read(from.file)?.slice(from.end, to.start) ?? '');
}

function notUpdated(context: RuleContext, repository: Repository): Report | undefined {
  const { facts } = context;
  const { kind, scope, commandsBefore, folder } = repository;
  if (kind !== 'rocm' || scope.uncertain || mentions(facts, /amdgpu-install/)) return undefined;
  // Any other image may have read the repository already. A script that adds it is for a system that has not.
  if (!isFresh(repository) && (scope.site.kind !== 'host' || scope.site.image)) return undefined;
  const isFirst =
    repositoriesOf(facts).find((each) => each.kind === kind && sharesSystem(each.scope, scope)) === repository;
  for (const command of isFirst ? facts.commands.slice(commandsBefore) : []) {
    if (!sharesSystem(scope, command.scope)) continue;
    if (isUpdate(command) || wrapsUpdate(command) || runsUnreadScript(command)) break;
    const install = systemInstallsOf(facts).find((each) => each.command === command);
    // Debian and Ubuntu have a few of these names themselves.
    const wanted = install?.packages.find(
      ({ text }) => /^rocm-(?:libs|dkms|opencl-(?:runtime|sdk))$/.test(text) || NEEDS_PIN.test(text),
    );
    if (wanted && command.env.opaque && isUpdatedBetween(context, folder.at, wanted.at)) break;
    if (wanted)
      return {
        at: wanted.at,
        message: `apt has not read AMD's repository since it was added, so it does not find AMD's ${wanted.text}. Run apt-get update first.`,
        related: [{ at: folder.at, message: 'The repository is added here' }],
      };
  }
  return undefined;
}

function withoutKey(facts: Facts, repository: Repository): Report | undefined {
  const { line, scope, at, commandsBefore } = repository;
  if (!/^\s*deb /.test(line.text) || !isFresh(repository) || mentions(facts, MAY_GIVE_TRUST)) return undefined;
  const isHere = (command: Command): boolean =>
    sharesSystem(command.scope, scope) || sharesSystem(scope, command.scope);
  if (facts.commands.some((command) => isHere(command) && runsUnreadScript(command))) return undefined;
  if (!facts.commands.slice(commandsBefore).some((command) => isHere(command) && isUpdate(command))) return undefined;
  const texts = [
    ...facts.commands
      .filter(({ name }) => !/^(?:echo|printf|mkdir|apt|apt-get)$/.test(name ?? ''))
      .flatMap(({ words }) => textsOf(words)),
    ...facts.otherWords.map(({ text }) => text),
    ...facts.assignments.map(({ value }) => value.text),
  ].filter((text) => !text.includes('signed-by'));
  const [keyring] = line.groups(/signed-by=(\/[^\s\],]+)/d);
  if (!keyring)
    return texts.some((text) => /key|gpg|\.asc/i.test(text)) || line.text.includes('signed-by')
      ? undefined
      : {
          at,
          message: `Nothing here fetches AMD's key, so apt-get update stops with NO_PUBKEY. Store ${KEY_ADDRESS} with gpg --dearmor, and name that file in signed-by.`,
        };
  const stored = texts.flatMap((text) => /\/[\w/.-]*(?:rocm|amd|radeon)[\w.-]*\.(?:gpg|asc)$/.exec(text) ?? []);
  const isStored = keyring.known === undefined || texts.some((text) => text.includes(basename(keyring.text)));
  const other = stored[0] ?? (texts.includes('apt-key') ? "apt-key's keyring" : undefined);
  if (isStored || other === undefined) return undefined;
  return {
    at: keyring.at,
    message: `signed-by names ${keyring.text}, and the key goes to ${other}, so apt-get update stops with NO_PUBKEY. Use one file for both.`,
  };
}
