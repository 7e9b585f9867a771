import { carriedFlags, type SharedFlag } from '../build/shared-flags';
import type { Instruments, ObjectFacts, Unit } from './binary-facts';
import { type AuditedBinary, deviceCompiles } from './facts';
import { isAccountedFor, showsEveryCompile } from './left-out';

/** Device code that lacks an instrument which its host code has, or which its commands ask for. */
export interface Uninstrumented {
  readonly unit: Unit;
  /** Objects of the targets that have it nowhere. */
  readonly bare: readonly ObjectFacts[];
  /** Objects with only the kernels that lack it, of targets whose other kernels have it. */
  readonly leftOut: readonly ObjectFacts[];
  readonly anyInstrumented: boolean;
  /** Whether the commands keep it to the host by name. */
  readonly hostOnlyByChoice: boolean;
}

export function findUninstrumented(binary: AuditedBinary, mark: keyof Instruments, flag: SharedFlag): Uninstrumented[] {
  const carried = deviceCompiles(binary.steps).map(({ compile }) => compile && carriedFlags(compile).get(flag.key));
  const asked = carried.length > 0 && carried.every((entry) => entry?.argument);
  const hostOnlyByChoice = carried.length > 0 && carried.every((entry) => entry && !entry.argument);
  return binary.units.flatMap((unit) => {
    const readable = unit.objects.filter(({ instruments, kernels }) => instruments && kernels.length > 0);
    const instrumented = new Set(readable.filter(({ instruments }) => instruments?.[mark]).map(({ target }) => target));
    if (!asked && !unit.host?.[mark] && instrumented.size === 0) return [];
    const without = readable.filter(({ instruments }) => !instruments?.[mark]);
    const partly = mark === 'asan' ? readable.map((object) => ({ ...object, kernels: object.unchecked })) : [];
    const exceptions = [...without.filter(({ target }) => instrumented.has(target)), ...partly];
    const some = exceptions.filter(({ kernels }) => kernels.length > 0);
    // Where the commands are known, device-compile-missing-flag tells an omission from a choice.
    const leftOut = some.length > 0 && !showsEveryCompile(binary) && !isAccountedFor(binary, flag) ? some : [];
    const bare = without.filter(({ target }) => !instrumented.has(target));
    return [{ unit, bare, leftOut, anyInstrumented: instrumented.size > 0, hostOnlyByChoice }];
  });
}

export function targetsOf(objects: readonly ObjectFacts[]): string[] {
  return [...new Set(objects.map(({ target }) => target))];
}
