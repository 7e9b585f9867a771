import type { Span } from '../../base/span';
import type { BuildStep } from '../build/build-step';
import type { LinkUnit } from '../build/link-units';
import type { ComparedUnit } from '../build/missing-flags';
import type { Build } from '../build/read-build';
import type { WrapperCode } from '../build/steps';
import type { Related } from '../findings/finding';
import type { FileSystem } from '../io/interfaces';
import type { BinaryFacts } from './binary-facts';
import type { ConfigLines } from './config-lines';
import { lineOfSource } from './custom-commands';
import { type CachedTargets, canonicalTargets, type TargetRequest } from './requests';
import { perObject } from '../../base/memoize';
import type { CompileCommand } from '../command-line/compile';

export interface AuditFacts {
  readonly files: FileSystem;
  readonly builds: readonly BuildFacts[];
  readonly binaries: readonly AuditedBinary[];
  readonly unreadable: readonly { readonly file: string; readonly message: string }[];
}

export interface BuildFacts extends Build {
  readonly lines: ConfigLines;
  /** Those of its CMake files, and the presets and scripts that may have configured it. Targets are canonical. */
  readonly requests: readonly TargetRequest[];
  readonly cached: readonly CachedTargets[];
  /** The images with device code that are being audited. */
  readonly images: readonly LinkUnit[];
  readonly compared: readonly ComparedUnit[];
}

export interface AuditedBinary extends BinaryFacts {
  readonly build: BuildFacts | undefined;
  readonly image: LinkUnit | undefined;
  /** The steps that made it, as far as they are known. */
  readonly steps: readonly BuildStep[];
  /** Of the names that objects with preemptible symbols define, those that its linked code holds. */
  readonly linkedSymbols?: ReadonlySet<string>;
}

export function deviceCompiles(steps: readonly BuildStep[]): BuildStep[] {
  return steps.filter(({ kind }) => kind === 'compile');
}

export function auditedCompiles({ images, steps }: BuildFacts): BuildStep[] {
  const audited = new Set(images.flatMap((image) => image.steps));
  return deviceCompiles(steps.filter((_, index) => audited.has(index)));
}

const namesFeatures = perObject(({ text }: WrapperCode) => /xnack|sramecc/.test(text));
const targetsOf = perObject(({ targets }: CompileCommand) => canonicalTargets(targets.map(({ text }) => text)));

/** None for a wrapper that may add features to the targets that it is given. */
export function targetsOfStep({ compile, wrapperCode }: BuildStep): readonly string[] {
  if (!compile?.wrapper) return compile ? targetsOf(compile) : [];
  const mayAdd =
    compile.wrapper.options.some(({ text }) => /^[^=]*(?:xnack|sramecc)/.test(text)) ||
    (wrapperCode ? namesFeatures(wrapperCode) : !compile.wrapper.startsCompiler);
  return mayAdd ? [] : targetsOf(compile);
}

/** The targets that every device compile of a binary names, and that it must therefore hold. */
export function commonTargets({ steps }: AuditedBinary): string[] {
  const [first = [], ...others] = deviceCompiles(steps).map(targetsOfStep);
  return first.filter((target) => others.every((targets) => targets.includes(target)));
}

/** The CMake line that names the step's source, or else the generated command. */
export function lineOfStep({ lines }: BuildFacts, step: BuildStep): Span {
  return lineOfSource(lines, step) ?? step.at;
}

export function relatedStep(step: BuildStep | undefined, message: string): Related[] {
  return step ? [{ at: step.at, message }] : [];
}
