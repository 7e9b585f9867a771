import { groupBy } from '../../../base/lists';
import { demangle } from '../../binary';
import { type Change, presence } from './changes';
import { FIGURES, PRICE_OF_LESS_SCRATCH } from './figures';
import type { BuiltKernel, Snapshot } from './snapshot';
import { pairTargets } from './targets';

/** A change on one target, before the same change on others is joined to it. */
interface TargetChange {
  readonly kernel: string;
  readonly target: string;
  readonly change: Omit<Change, 'subject'>;
}

export function kernelNames({ kernels }: Snapshot): Set<string> {
  return new Set([...kernels.values()].flatMap((named) => [...named.keys()]));
}

export function kernelChanges(before: Snapshot, after: Snapshot): Change[] {
  const joined = groupBy(changesByTarget(before, after), ({ kernel, change }) => JSON.stringify([kernel, change]));
  return [...joined.values()].flatMap((same) => {
    const targets = [...new Set(same.map(({ target }) => target))];
    return same.slice(0, 1).map(({ kernel, change }) => ({ ...change, subject: demangle(kernel), kernel, targets }));
  });
}

function* changesByTarget(before: Snapshot, after: Snapshot): Generator<TargetChange> {
  const [oldNames, newNames] = [kernelNames(before), kernelNames(after)];
  const pairs = pairTargets(before, after);
  for (const [oldTarget, named] of before.kernels) {
    const target = pairs.get(oldTarget);
    for (const [kernel, instances] of named) {
      const successors = after.kernels.get(target ?? '')?.get(kernel);
      const member = instances[0]?.member;
      if (!newNames.has(kernel)) {
        yield { kernel, target: oldTarget, change: { ...presence('kernels', kernel, false), member } };
      } else if (target !== undefined) {
        const changes = successors
          ? pairInstances(instances.toSorted(bySize), successors.toSorted(bySize)).flatMap(([a, b]) =>
              figureChanges(a, b),
            )
          : [{ ...presence('targets', kernel, false), summary: 'no longer built for this target', member }];
        for (const change of changes) yield { kernel, target, change };
      }
    }
  }
  for (const [target, named] of after.kernels) {
    for (const [kernel, [first]] of named) {
      if (!first || oldNames.has(kernel)) continue;
      yield { kernel, target, change: { ...presence('kernels', kernel, true), member: first.member } };
      for (const change of spillsOfNewKernel(first)) yield { kernel, target, change };
    }
  }
}

/** Not by link order, which can change between builds of the same code. */
function bySize({ details: a }: BuiltKernel, { details: b }: BuiltKernel): number {
  return (a.codeSize ?? 0) - (b.codeSize ?? 0) || (a.vgprs ?? 0) - (b.vgprs ?? 0) || (a.lds ?? 0) - (b.lds ?? 0);
}

/** Copies of one kernel pair up within their file; a copy that moved pairs with what is left. */
function pairInstances(before: readonly BuiltKernel[], after: readonly BuiltKernel[]): [BuiltKernel, BuiltKernel][] {
  const waiting = groupBy(before, ({ member }) => member);
  const partners = after.map(({ member }) => waiting.get(member)?.shift());
  const rest = [...waiting.values()].flat();
  return after.flatMap((instance, index): [BuiltKernel, BuiltKernel][] => {
    const partner = partners[index] ?? rest.shift();
    return partner ? [[partner, instance]] : [];
  });
}

/** Scratch memory costs most, then the spills that stay in registers. */
function hasBetterOutcome(before: BuiltKernel['details'], after: BuiltKernel['details']): boolean {
  const changes = (['scratch', 'vgprSpills', 'sgprSpills'] as const).map(
    (field) => (after[field] ?? 0) - (before[field] ?? 0),
  );
  return (changes.find(Boolean) ?? 0) < 0;
}

function figureChanges(before: BuiltKernel, { details, member }: BuiltKernel): TargetChange['change'][] {
  const isBetter = hasBetterOutcome(before.details, details);
  return FIGURES.flatMap((figure) => {
    const [old, now] = [figure.read(before.details), figure.read(details)];
    if (old === undefined || now === undefined || old === now) return [];
    const { category, field, label } = figure;
    const summary = `${label} ${shown(old)} → ${shown(now)}`;
    const verdict = figure.judge(old, now);
    const isTheCure = isBetter && verdict === 'regression' && PRICE_OF_LESS_SCRATCH.includes(field);
    return [{ verdict: isTheCure ? 'change' : verdict, category, field, old, new: now, summary, member }];
  });
}

/** A gate on spills must not be passed by renaming the kernel. */
function spillsOfNewKernel({ details, member }: BuiltKernel): TargetChange['change'][] {
  return FIGURES.filter(({ category }) => category === 'spills').flatMap((figure) => {
    const count = figure.read(details);
    if (!count) return [];
    const summary = `new, with ${count} ${figure.label}`;
    return [{ verdict: 'regression', category: 'spills', field: figure.field, old: null, new: count, summary, member }];
  });
}

function shown(value: string | number | boolean): string {
  return typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value);
}
