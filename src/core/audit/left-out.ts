import type { BuildStep } from '../build/build-step';
import { carriedFlags, PRELOAD, type SharedFlag } from '../build/shared-flags';
import { perObject } from '../../base/memoize';
import { type AuditedBinary, deviceCompiles } from './facts';

const CODE_FILE = /\.(?:o|a|bc|hsaco|co|elf|hipfb|fatbin)$/;

/** The steps behind a binary's code, with those of the images that it embeds. Other shared libraries are apart. */
const stepsBehind = perObject(({ build, image, steps }: AuditedBinary): readonly BuildStep[] => {
  if (!build || image?.link === undefined || !steps.some(({ links }) => links)) return steps;
  const found = new Set(image.steps);
  const isLibrary = (index: number): boolean => /\.so[\d.]*$/.test(build.steps[index]?.outputs[0] ?? '');
  for (const index of found)
    for (const source of build.graph.sourcesOf(index)) if (!isLibrary(source)) found.add(source);
  return [...found].flatMap((index) => build.steps[index] ?? []);
});

/** The device compiles of a binary that say nothing of a flag. */
export function compilesWithout(binary: AuditedBinary, { key }: SharedFlag): BuildStep[] {
  return deviceCompiles(stepsBehind(binary)).filter(({ compile }) => compile && !carriedFlags(compile).has(key));
}

/** Whether each device compile of the binary is known, and runs a compiler itself. A wrapper may drop a flag. */
export function showsEveryCompile(binary: AuditedBinary): boolean {
  const hidesOne = ({ kind, compile, outputs }: BuildStep): boolean =>
    kind === 'other' ? outputs.some((path) => CODE_FILE.test(path)) : compile?.wrapper !== undefined;
  const steps = stepsBehind(binary);
  const isWhole = binary.image?.basis === 'link' || steps.some(({ outputs }) => outputs.includes(binary.path));
  return isWhole && deviceCompiles(steps).length > 0 && !steps.some(hidesOne);
}

/** Whether a compile of the binary goes without the flag by name. */
export function isTurnedOff(binary: AuditedBinary, { key }: SharedFlag): boolean {
  return deviceCompiles(stepsBehind(binary)).some(({ compile }) => {
    const carried = compile && carriedFlags(compile).get(key);
    return carried !== undefined && !carried.argument;
  });
}

/** Whether the commands account for code without a flag: as a finding of their own, a choice, or an old build. */
export function isAccountedFor(binary: AuditedBinary, flag: SharedFlag): boolean {
  const { build, image } = binary;
  const compiles = new Set(deviceCompiles(stepsBehind(binary)));
  const isOwn = (index: number): boolean => {
    const step = build?.steps[index];
    return step !== undefined && compiles.has(step);
  };
  return (
    (build?.compared ?? []).some(({ missing }) =>
      missing.some((item) => item.key === flag.key && isOwn(item.at.command)),
    ) ||
    [...(image?.borrowed ?? [])].some(isOwn) ||
    [...compiles].some((step) => step.isOutdated?.()) ||
    isTurnedOff(binary, flag)
  );
}

/** Whether the built code shows that a compile lost nothing without the flag, as when its source has no kernel. */
export function isRefuted(binaries: readonly AuditedBinary[], step: BuildStep | undefined, key: string): boolean {
  if (!step || key !== PRELOAD.key) return false;
  const made = binaries.filter(({ steps }) => steps.includes(step)).flatMap(({ preloading }) => preloading);
  return made.length > 0 && made.every(({ isEverywhere }) => isEverywhere) && !step.isOutdated?.();
}
