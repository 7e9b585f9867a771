import { type Pin, pinsOf, mayHaveOtherPin } from '../../analysis/repository-pins';
import type { RuleContext } from '../../analysis/context';
import { mentions } from '../../analysis/mentions';
import { distributionAt, rocmRepositoriesFor } from '../../analysis/repositories';
import { runsUnreadScript, sharesSystem, systemInstallsOf } from '../../analysis/system-installs';
import type { Command } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import { findDistribution, findPlainImage } from '../../knowledge/base-images';
import { NEEDS_PIN } from '../../knowledge/tables/repositories';
import type { Rule } from '../rule';
import { type PinFault, pinFault, unreadablePin } from './pin-faults';

/** The installer that brings a pin, or versions that are chosen by hand. */
const SETTLES_VERSIONS = /amdgpu-install|Default-Release|rocminfo[=/]|^apt\S* .* -t |^cp \/etc\/?(?:apt\/?)?$/m;

export const missingRepositoryPin: Rule = {
  id: 'missing-repository-pin',
  severity: 'warning',
  evidence: 'text',
  summary: "AMD's apt repository without the pin that puts it first",
  why: `Ubuntu 22.04 and later, and Debian 12, have their own \`rocminfo\`, \`rocm-cmake\` and \`rocm-device-libs\`, with higher version numbers than AMD's. apt prefers those, and AMD's meta packages, which need exact versions, stop with "unmet dependencies".

A pin also has no effect when it is written on one line, by an \`echo\` that does not fit its shell, from an empty variable, under a name that apt ignores, with a priority of 500 or less, or after the install.

\`amdgpu-install\` and AMD's images bring the pin, and packages with the release in their names do not need it.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM ubuntu:24.04\nCOPY rocm.gpg /etc/apt/trusted.gpg.d/\nRUN echo "deb https://repo.radeon.com/rocm/apt/6.4 noble main" > /etc/apt/sources.list.d/rocm.list\nRUN apt-get update && apt-get install -y rocm-dev',
    good: 'FROM ubuntu:24.04\nCOPY rocm.gpg /etc/apt/trusted.gpg.d/\nRUN echo "deb https://repo.radeon.com/rocm/apt/6.4 noble main" > /etc/apt/sources.list.d/rocm.list\nCOPY rocm-pin-600 /etc/apt/preferences.d/\nRUN apt-get update && apt-get install -y rocm-dev',
  },
  *checkFile(context) {
    const unreadable = pinsOf(context.facts).flatMap((pin) => unreadablePin(pin) ?? []);
    yield* unreadable.length > 0 ? unreadable : outranked(context);
  },
};

function outranked(context: RuleContext): Report[] {
  const { facts } = context;
  for (const { command, isApt, packages } of systemInstallsOf(facts)) {
    const wanted = isApt ? packages.find(({ text }) => NEEDS_PIN.test(text)) : undefined;
    const [repository] = wanted ? rocmRepositoriesFor(facts, command.scope) : [];
    if (!wanted || !repository || mentions(facts, SETTLES_VERSIONS) || mayHaveOtherPin(facts)) continue;
    const { site } = command.scope;
    const base = findPlainImage(site.image?.name.text);
    if (site.image && (!base || base.hasRepository)) continue;
    const system = distributionAt(site) ?? findDistribution(repository.codename?.text);
    const before = facts.commands.slice(0, facts.commands.indexOf(command));
    if (
      !system?.outranksAmd ||
      before.some((each) => runsUnreadScript(each) && sharesSystem(each.scope, command.scope))
    )
      continue;
    const faults = pinsOf(facts)
      .filter(({ scope }) => sharesSystem(scope, command.scope))
      .map((pin) => pinFault(context, pin) ?? tooLate(context, pin, command));
    if (faults.includes(undefined)) continue;
    const effect = `apt prefers ${system.title}'s own rocminfo and rocm-cmake, and ${wanted.text} stops with unmet dependencies`;
    const related = [{ at: repository.folder.at, message: 'The repository is added here' }];
    const [fault] = faults;
    if (fault)
      return [{ at: fault.at, message: `${fault.problem}. Without the pin, ${effect}. ${fault.advice}`, related }];
    const opening = (site.image ?? site.runner) ? 'With no pin' : 'Unless the machine has a pin';
    const message = `${opening} for AMD's repository, ${effect}. First write "Package: *", "Pin: release o=repo.radeon.com" and "Pin-Priority: 600" to /etc/apt/preferences.d/rocm-pin-600.`;
    return [{ at: wanted.at, message, related }];
  }
  return [];
}

function tooLate({ facts }: RuleContext, { at, commandsBefore, scope }: Pin, install: Command): PinFault | undefined {
  // A function that the file never calls is read last, whenever it runs.
  if (scope.uncertain || commandsBefore <= facts.commands.indexOf(install)) return undefined;
  return { at, problem: 'The pin is written after the install', advice: 'Write it first.' };
}
