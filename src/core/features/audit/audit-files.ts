import { unlessBadInput } from '../../../base/input-error';
import { spanKey } from '../../../base/span';
import type { RuleContext } from '../../analysis/context';
import { viewOf } from '../../analysis/machine-view';
import { scriptBuildOf } from '../../analysis/script-build';
import { matrixOf } from '../../audit/evidence';
import type { FlagMatrix, TypeComparison } from '../../audit/report';
import { compareDeviceCompiles } from '../../build/missing-flags';
import { type Finding, isSpan, type Place } from '../../findings/finding';
import type { Project } from '../../project/project';
import type { Resolution } from '../../resolve/resolution';
import { RULES } from '../../rules';
import { deviceCompileMissingFlag } from '../../rules/build/device-compile-missing-flag';
import { librarySignatureMismatch } from '../../rules/build/library-signature-mismatch';
import { builtInRocmPath } from '../../rules/roots/built-in-rocm-path';
import { mismatchedToolchain } from '../../rules/roots/mismatched-toolchain';
import { reportOf, resolvedRuns } from '../../rules/roots/resolution-problems';
import { compareTypes } from './compare-types';

export interface ShownFinding extends Finding {
  readonly types?: TypeComparison;
  /** What the command's own tool finds, with the command's flags and environment. */
  readonly resolution?: Resolution;
}

export interface FileAudit {
  readonly findings: readonly ShownFinding[];
  readonly matrices: readonly FlagMatrix[];
}

/** The faults of builds and toolchains that a folder's scripts and sources show before anything is built. */
export function auditFiles(project: Project, folder: string): FileAudit {
  const onBuilds = RULES.filter((rule) => rule.checkBuild !== undefined);
  const rules = new Set(
    [...onBuilds, builtInRocmPath, mismatchedToolchain, librarySignatureMismatch].map(({ id }) => id),
  );
  const audits = [...project.discover(folder)].flatMap(
    (file) => unlessBadInput(() => auditFile(project, file, rules)) ?? [],
  );
  return {
    findings: audits.flatMap(({ findings }) => findings),
    matrices: audits.flatMap(({ matrices }) => matrices),
  };
}

function auditFile(project: Project, file: string, rules: ReadonlySet<string>): FileAudit | undefined {
  const found = project.findings(file).filter(({ rule }) => rules.has(rule));
  const facts = found.length > 0 ? project.factsOf(file) : undefined;
  if (!facts) return undefined;
  const context = { ...project.contextOf(facts), ...viewOf(project.machineOf(file), file), views: new Map() };
  return {
    findings: found.map((finding) => ({
      ...finding,
      types: finding.rule === librarySignatureMismatch.id ? compareTypes(context, finding) : undefined,
      resolution: resolutionBehind(context, finding),
    })),
    matrices: found.some(({ rule }) => rule === deviceCompileMissingFlag.id) ? matricesOf(context) : [],
  };
}

function resolutionBehind(context: RuleContext, { rule, kind, subject, at }: Finding): Resolution | undefined {
  const isOnHeaders = rule === mismatchedToolchain.id;
  if (!isOnHeaders && rule !== builtInRocmPath.id) return undefined;
  const isHere = (place: Place): boolean => isSpan(place) && isSpan(at) && spanKey(place) === spanKey(at);
  const runs = resolvedRuns(context, ({ consumer }) => consumer === subject.tool, isOnHeaders);
  for (const { run, problems, resolution } of runs) {
    if (problems.some((problem) => problem.kind === kind && isHere(reportOf(problem, run).at))) return resolution;
  }
  return undefined;
}

function matricesOf(context: RuleContext): FlagMatrix[] {
  const { steps, graph, images } = scriptBuildOf(context);
  const build = { folder: context.facts.file, steps: steps.map(({ command }) => command) };
  return compareDeviceCompiles(graph, images)
    .filter(({ missing }) => missing.length > 0)
    .flatMap((unit) => matrixOf(build, unit) ?? []);
}
