import type { Scope, Site } from '../config/model/facts';
import { shown } from '../config/model/value';
import { type Finding, type Fix, isSpan } from '../findings/finding';
import type { Machine } from '../machine/machine';
import { CONFIG_RULES } from '../rules';
import type { Rule, RuleContext } from '../rules/rule';
import { spanKey } from '../text/span';
import { compareVersions } from '../text/versions';
import type { Bound } from './bindings';
import { vetFix } from './vet-fix';

type Base = Omit<RuleContext, 'machineFor' | 'gpusFor'>;

function findingKey({ rule, at }: Finding): string {
  return `${rule}:${isSpan(at) ? spanKey(at) : at.file}`;
}

const WEIGHT = { error: 3, warning: 2, info: 1, hint: 0 };

/** One finding for each rule and place: the gravest, and of those the first. */
export function distinctFindings(findings: Iterable<Finding>): Finding[] {
  const kept = new Map<string, Finding>();
  for (const finding of findings) {
    const key = findingKey(finding);
    const other = kept.get(key);
    if (!other || WEIGHT[finding.severity] > WEIGHT[other.severity]) kept.set(key, finding);
  }
  return [...kept.values()];
}

export function runRules(base: Base, { machine, presumed }: Bound, bindFix: () => Fix | undefined): Finding[] {
  const fix = presumed ? bindFix() : undefined;
  return distinctFindings(
    CONFIG_RULES.flatMap((rule) => {
      if (!presumed) return run(rule, base, machine).findings;
      const { findings, askedForMachine } = run(rule, base, undefined);
      const onHost = askedForMachine ? run(rule, base, machine).findings : [];
      return [
        ...findings,
        ...onHost.map((finding): Finding => ({
          ...finding,
          severity: 'info',
          message: `If this runs on this machine: ${finding.message}`,
          fix,
        })),
      ];
    }),
  );
}

function run(rule: Rule, base: Base, machine: Machine | undefined): { findings: Finding[]; askedForMachine: boolean } {
  let askedForMachine = false;
  const machineWhere = (applies: boolean, { site }: Scope): Machine | undefined => {
    askedForMachine = true;
    const elsewhere = machine?.kind === 'host' && (site.kind === 'build' || site.kind === 'ci');
    return applies && !elsewhere && (site.windows === true) === (machine?.platform === 'windows') ? machine : undefined;
  };
  const context: RuleContext = {
    ...base,
    machineFor: (scope) => machineWhere(sharesFiles(scope.site, machine), scope),
    gpusFor(scope) {
      const gpus = machineWhere(scope.site.kind !== 'container' || !scope.site.gpus, scope)?.gpus;
      return gpus?.length ? gpus : undefined;
    },
  };
  const findings = Array.from(rule.check(context), (report) => ({
    ...report,
    message: shown({ text: report.message }),
    fix: report.fix && vetFix(report.fix, base.facts, base.textOf),
    rule: rule.id,
    severity: report.severity ?? rule.severity,
  }));
  return { findings, askedForMachine };
}

/** Inside a ROCm image the image's own files count, unless the machine is that image, unpacked. */
function sharesFiles({ kind, image }: Site, machine: Machine | undefined): boolean {
  if (kind !== 'build') return kind !== 'container' && !image;
  if (!image?.isRocm) return true;
  const { rocmVersion } = image;
  const holdsRelease =
    !rocmVersion || machine?.installs.some(({ version }) => version && compareVersions(version, rocmVersion) === 0);
  return machine?.kind === 'sysroot' && holdsRelease === true;
}
