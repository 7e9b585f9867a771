import { dirname, join } from '../../../base/paths';
import type { RuleContext } from '../../analysis/context';
import { mentions } from '../../analysis/mentions';
import { type Command, hasTrait, type Scope } from '../../config/facts/facts';
import { HOLE } from '../../config/facts/value';
import { textsOf } from '../../config/programs/arguments';
import type { Report } from '../../findings/finding';
import { findApplication } from '../../knowledge/applications';
import { PYTHON_APPLICATIONS } from '../../knowledge/tables/applications';
import { runsUnreadScript } from '../../analysis/system-installs';

export const WHERE = 'On a host where only the render group may open /dev/kfd, such as Ubuntu or Debian,';
const GIVES_ACCESS = /render|kfd|udev/;
const JOINS_UNKNOWN_GROUP = new RegExp(
  `^(?:user(?:add|mod) .*(?:-\\w*G|--groups)[ =]?\\S*${HOLE}|(?:gpasswd|adduser) .*${HOLE}$)`,
  'm',
);
const PYTHON_SERVER = new RegExp(`^(?:${PYTHON_APPLICATIONS.source})$`, 'i');
const SET_UP_FILE = /\.(?:service|conf|rules|sh)$/;

interface AccountFault {
  readonly report: Report;
  readonly scope: Scope;
}

/** Accounts that a script for an AMD GPU makes for a server and names after it, with no way to the devices. */
export function* accountsWithoutGroup(context: RuleContext): Iterable<AccountFault> {
  const { facts } = context;
  for (const { name, words, scope } of facts.commands) {
    if ((name !== 'useradd' && name !== 'adduser') || scope.site.kind !== 'host' || scope.site.image) continue;
    const texts = textsOf(words);
    const account = words.findLast(({ value }) => findApplication(value.text) ?? PYTHON_SERVER.test(value.text));
    const isSystem = texts.some((text) => /^(?:-[a-zA-Z]*r[a-zA-Z]*|--system)$|\/(?:nologin|false)$/.test(text));
    const isForAmd = hasTrait(facts, 'mentions-rocm') || context.destinationFor(scope) !== undefined;
    if (!account || !isSystem || !isForAmd || mayGetAccess(context)) continue;
    const user = account.value.text;
    const message = `The account ${user} is not put in the group render. ${WHERE} its service finds no GPU. Run usermod -a -G render,video ${user}.`;
    yield { report: { at: account.at, message }, scope };
  }
}

/** From the script, from one that it runs, or from a unit beside it. */
function mayGetAccess({ facts, workspace }: RuleContext): boolean {
  if (mentions(facts, JOINS_UNKNOWN_GROUP) || facts.commands.some(runsUnreadScript)) return true;
  const folder = dirname(facts.file);
  const others = workspace.list(folder).filter((name) => SET_UP_FILE.test(name));
  const files = [facts.file, ...others.map((name) => join(folder, name))];
  return files.some((file) => GIVES_ACCESS.test(workspace.read(file) ?? ''));
}

/** toolbox create reads one operand, the name, and has no options for its engine (containers/toolbox, src/cmd/create.go). */
export function* ignoredToolboxGroups({ facts, destinationFor }: RuleContext): Iterable<AccountFault> {
  for (const { words, scope } of facts.commands.filter(createsToolbox)) {
    const group = words.find(({ value }) => value.text.startsWith('--group-add'));
    if (!group) continue;
    const message = `toolbox create ignores what follows --, so this adds no group. ${WHERE} ROCm may find no GPU. There, use podman run with --group-add keep-groups.`;
    const severity = destinationFor(scope)?.machine?.system() ? 'warning' : 'info';
    yield { report: { at: group.at, severity, message }, scope };
  }
}

function createsToolbox({ name, words }: Command): boolean {
  return name === 'toolbox' && /^toolbox create .*-- .*\/dev\/kfd/.test(textsOf(words).join(' '));
}
