import { groupBy } from '../../base/lists';
import { basename } from '../../base/paths';
import { type ComparedUnit, type DeviceCompile, sourceName } from '../build/missing-flags';
import { ASAN, PRELOAD, type SharedFlag } from '../build/shared-flags';
import type { Place } from '../findings/finding';
import { type AuditedBinary, type AuditFacts, type BuildFacts, deviceCompiles, targetsOfStep } from './facts';
import { isTurnedOff } from './left-out';
import { chainOf } from './loader/llvm-copies';
import type { Audit, BuildSummary, CommandGroup, FlagMatrix, TargetRow } from './report';
import { configuredRequests } from './requested-targets';
import { someNames } from './wording';
import { perObject } from '../../base/memoize';

const EXAMPLES_PER_GROUP = 5;
const BINARY_ROWS = 50;

function summaryOf(build: BuildFacts, binaries: readonly AuditedBinary[]): BuildSummary {
  const compiles = deviceCompiles(build.steps);
  const named = [...new Set(compiles.flatMap(targetsOfStep))].sort();
  const row = (
    stage: TargetRow['stage'],
    label: string,
    { at, targets }: Omit<TargetRow, 'stage' | 'label'>,
  ): TargetRow => ({
    stage,
    label,
    at,
    targets,
  });
  const rows = [
    ...configuredRequests(build).map((request) => row('configuration', request.variable, request)),
    ...build.cached.map((entry) => row('cache', entry.variable, entry)),
    ...compiles.slice(0, 1).map(({ at }) => row('commands', basename(at.file), { at, targets: named })),
    ...binaries
      .filter((binary) => binary.build === build && binary.targets.length > 0)
      .slice(0, BINARY_ROWS)
      .map(({ path, targets }) => row('binary', basename(path), { at: { file: path }, targets })),
  ];
  return {
    folder: build.folder,
    deviceCompiles: compiles.length,
    targets: rows.filter(({ targets }) => targets.length > 0),
  };
}

/** Undefined when no compile of the image has a flag that the audit compares. */
export function matrixOf(
  build: { readonly folder: string; readonly steps: readonly { readonly at: Place }[] },
  { image, compiles, missing }: ComparedUnit,
): FlagMatrix | undefined {
  const columns = new Map<string, string>();
  for (const { flags } of compiles) {
    for (const [key, { argument }] of flags) if (argument && !columns.has(key)) columns.set(key, argument.text);
  }
  if (columns.size === 0) return undefined;
  const reported = new Set(missing.map(({ at, key }) => `${at.command} ${key}`));
  const cellsOf = ({ index, flags }: DeviceCompile): CommandGroup['cells'] =>
    [...columns.keys()].map((key) =>
      flags.get(key)?.argument ? 'present' : reported.has(`${index} ${key}`) ? 'missing' : 'absent',
    );
  const usualRow = perObject((flags: DeviceCompile['flags']) =>
    [...columns.keys()].map((key) => (flags.get(key)?.argument ? 'present' : 'absent')).join(),
  );
  const faulty = new Set(missing.map(({ at }) => at.command));
  const rows = groupBy(compiles, (compile) =>
    faulty.has(compile.index) ? cellsOf(compile).join() : usualRow(compile.flags),
  );
  const groups = [...rows.values()].map((members) => ({
    count: members.length,
    examples: members.slice(0, EXAMPLES_PER_GROUP).map(({ index, step }) => ({
      source: sourceName(step),
      at: build.steps[index]?.at ?? { file: build.folder },
    })),
    cells: members[0] ? cellsOf(members[0]) : [],
  }));
  return {
    image: image.name,
    basis: image.basis,
    flags: [...columns.values()],
    groups: groups.sort((a, b) => b.count - a.count),
  };
}

/** What a binary alone shows, where some of its kernels lack what the others have. */
function kernelMatricesOf(binary: AuditedBinary): FlagMatrix[] {
  const { path, preloading, units } = binary;
  const group = (names: readonly string[], cell: 'present' | 'missing'): CommandGroup => ({
    count: names.length,
    examples: names.slice(0, EXAMPLES_PER_GROUP).map((name) => ({ source: someNames([name]), at: { file: path } })),
    cells: [cell],
  });
  const matrix = (
    image: string,
    flag: string,
    having: readonly string[],
    lacking: readonly string[],
    functions: readonly string[] = [],
  ): FlagMatrix => ({
    image,
    basis: 'binary',
    flags: [flag],
    groups: [
      group(having, 'present'),
      group(lacking, 'missing'),
      { ...group(functions, 'missing'), areFunctions: true },
    ].filter(({ count }) => count > 0),
  });
  const preloads = preloading
    .filter(({ isUneven }) => isUneven)
    .map(({ name, target, preloaded, lacking }) =>
      matrix(`${name} for ${target}`, 'kernarg preload', preloaded, lacking),
    );
  const checks = units.flatMap(({ name, objects }) =>
    [...groupBy(objects, ({ target }) => target)].flatMap(([target, same]) => {
      const lacking = new Set(
        same.flatMap((each) => (each.instruments?.asan === false ? each.kernels : each.unchecked)),
      );
      if (lacking.size === 0 || !same.some(({ instruments }) => instruments?.asan)) return [];
      const kernels = new Set(same.flatMap((each) => each.kernels));
      const checked = same.flatMap((each) => each.kernels).filter((kernel) => !lacking.has(kernel));
      const unchecked = [...lacking].filter((each) => kernels.has(each));
      const functions = [...lacking].filter((each) => !kernels.has(each));
      return matrix(`${name} for ${target}`, 'address sanitizer', checked, unchecked, functions);
    }),
  );
  const unlessChosen = (matrices: FlagMatrix[], flag: SharedFlag): FlagMatrix[] =>
    matrices.length > 0 && isTurnedOff(binary, flag) ? [] : matrices;
  return [...unlessChosen(preloads, PRELOAD), ...unlessChosen(checks, ASAN)];
}

export function evidenceOf({ builds, binaries }: AuditFacts): Omit<Audit, 'findings'> {
  return {
    builds: builds
      .map((build) => summaryOf(build, binaries))
      .filter(({ targets, deviceCompiles }) => targets.length + deviceCompiles > 0),
    binaries: binaries.map(({ path }) => path),
    withDeviceCode: binaries.flatMap(({ path, units }) => (units.length > 0 ? path : [])),
    matrices: [
      ...builds.flatMap((build) => build.compared.flatMap((image) => matrixOf(build, image) ?? [])),
      ...binaries.flatMap(kernelMatricesOf),
    ],
    chains: binaries.flatMap(({ path, processes }) => processes.flatMap((process) => chainOf(path, process) ?? [])),
  };
}
