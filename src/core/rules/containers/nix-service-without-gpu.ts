import { relativePath } from '../../../base/paths';
import type { RuleContext } from '../../analysis/context';
import type { Assignment } from '../../config/facts/facts';
import { SESSION } from '../../config/formats/nix';
import type { Report } from '../../findings/finding';
import type { NixService } from '../../knowledge/schemas/container';
import { NIX_SERVICES } from '../../knowledge/tables/nix-services';
import { isRocmOnly } from '../../knowledge/variables';
import { boundPurpose, isNamedForSomethingElse } from '../../stack/purpose';
import { neighboursOf } from '../../analysis/surroundings';
import type { Rule } from '../rule';

export const nixServiceWithoutGpu: Rule = {
  id: 'nix-service-without-gpu',
  severity: 'warning',
  evidence: 'project',
  summary:
    'A NixOS service that is meant for an AMD GPU is built without ROCm, or does not get HSA_OVERRIDE_GFX_VERSION',
  why: `\`services.ollama\` is a CPU build unless its package, its \`acceleration\` or nixpkgs' \`rocmSupport\` asks for ROCm. That is reported when you have named a card or machine, or the service has one of ROCm's variables. A module nearby that may choose the build keeps the rule quiet.

A service also gets none of \`environment.variables\` and \`environment.sessionVariables\`.`,
  example: {
    file: 'configuration.nix',
    bad: '{ services.ollama = { enable = true; rocmOverrideGfx = "10.3.0"; }; }',
    good: '{ pkgs, ... }: { services.ollama = { enable = true; package = pkgs.ollama-rocm; rocmOverrideGfx = "10.3.0"; }; }',
  },
  *checkFile(context) {
    if (!context.facts.file.endsWith('.nix')) return;
    for (const row of NIX_SERVICES) {
      const option = (name: string): Assignment | undefined =>
        context.facts.assignments.findLast((each) => each.name === `services.${row.name}.${name}`);
      const enable = option('enable');
      if (enable?.value.text !== 'true') continue;
      const choices = [option('package'), option(row.backendOption)].filter((each) => each !== undefined);
      const isRocm = choices.some(({ value }) => value.text === row.rocmPackage || value.text === 'rocm');
      yield* isRocm ? missedVariables(context, row) : otherBuild(context, row, enable, choices);
    }
  },
};

function isSaidNearby(context: RuleContext, pattern: RegExp): boolean {
  return neighboursOf(context, context.facts).some(
    (path) => path.endsWith('.nix') && pattern.test(context.workspace.read(path) ?? ''),
  );
}

function otherBuild(context: RuleContext, row: NixService, enable: Assignment, choices: Assignment[]): Report[] {
  const { assignments } = context.facts;
  const chosen = choices.filter(({ value }) => value.text !== `pkgs.${row.name}` && value.text !== 'null');
  const isOther = ({ value, scope }: Assignment): boolean =>
    !scope.uncertain && (value.text === 'cuda' || row.otherPackages.includes(value.text));
  if (!chosen.every(isOther)) return [];
  const own = assignments.find(({ name, scope }) => scope.name === row.name && !scope.uncertain && isRocmOnly(name));
  // One repository often describes several hosts, and the bound card is in only one.
  const isOtherHost = isNamedForSomethingElse(relativePath(context.root, context.facts.file));
  const destination = own || isOtherHost ? undefined : context.destinationFor(enable.scope);
  const reason = own ? `it is given ${own.name}` : destination && boundPurpose(destination)?.reason;
  if (!reason) return [];
  const [choice] = chosen;
  const mayBeRocm =
    assignments.some(({ name, value }) => /^(?:rocmSupport|overlays)$/.test(name) && value.text !== 'false') ||
    isSaidNearby(context, new RegExp(`rocmSupport|${row.name}`));
  if (!choice && mayBeRocm) return [];
  const problem = choice
    ? `${choice.value.text} builds ${row.name} without ROCm`
    : `Unless another module sets rocmSupport, services.${row.name} is a CPU build`;
  return [
    {
      at: choice?.valueAt ?? enable.nameAt,
      message: `${problem}, and ${reason}. Set services.${row.name}.package = ${row.rocmPackage}${choice ? ' instead' : ''}.`,
    },
  ];
}

function missedVariables(context: RuleContext, row: NixService): Report[] {
  const { assignments } = context.facts;
  const hasUnreadVariables =
    assignments.some(({ name }) => name === `services.${row.name}.${row.environment}`) &&
    !assignments.some(({ scope }) => scope.name === row.name);
  return row.variables.flatMap(({ name, option }) => {
    const settings = assignments.filter((each) => each.name === name);
    const [first] = settings;
    if (!first || settings.some(({ scope }) => scope.name !== SESSION)) return [];
    const mayGetIt = hasUnreadVariables || isSaidNearby(context, new RegExp(row.name));
    const message = `This sets ${name} for login sessions, and the ${row.name} service does not get it. Also set services.${row.name}.${option}.`;
    return mayGetIt ? [] : [{ at: first.nameAt, message, subject: { variable: name } }];
  });
}
