import { hex, listOf } from '../../../base/prose';
import type { Span } from '../../../base/span';
import {
  type AuditedBinary,
  auditedCompiles,
  type BuildFacts,
  deviceCompiles,
  relatedStep,
  targetsOfStep,
} from '../../audit/facts';
import { findUninstrumented, targetsOf, type Uninstrumented } from '../../audit/instruments';
import { lineOfTarget, lineThatCutsSuffix } from '../../audit/requested-targets';
import { someNames } from '../../audit/wording';
import type { BuildStep } from '../../build/build-step';
import { sourceName } from '../../build/missing-flags';
import { ASAN } from '../../build/shared-flags';
import { deviceAsanFlag } from '../../command-line/compile';
import type { Report } from '../../findings/finding';
import { hasSanitizer, needsNoXnack } from '../../targets/sanitizer';
import { processorOf } from '../../targets/target-id';
import type { Rule } from '../rule';

const SANITIZE_FLAG = /-fsanitize=[\w,]*address/;

export const sanitizerNotInDeviceCode: Rule = {
  id: 'sanitizer-not-in-device-code',
  kind: 'device-not-sanitized',
  severity: 'warning',
  evidence: 'project',
  summary: 'An AddressSanitizer build holds device code that is not instrumented',
  why: `Clang instruments device code only for a target with \`:xnack+\`. For any other it prints one warning and
instruments the host alone, so the tests pass without a single kernel being checked. The same happens when the flag is
given to the C++ sources but not to the HIP ones.

The rule reads the binary (host code that calls \`__asan_init\`, beside code objects with no \`__asan_\` symbol) and,
before anything is built, the generated commands. In a binary it also names the kernels and functions of a source that
was compiled without the sanitizer, beside others that have it. It gives only a note when the commands say \`-fno-gpu-sanitize\` or
\`-Xarch_host\`, and for a GPU with no xnack in a build that instruments another.`,
  *checkBuild({ builds, binaries }) {
    for (const binary of binaries) {
      for (const found of findUninstrumented(binary, 'asan', ASAN)) yield* inBinary(binary, found);
    }
    const built = new Set(binaries.flatMap(({ steps, units }) => (units.some(wasExamined) ? steps : [])));
    for (const build of builds) {
      for (const step of auditedCompiles(build)) if (!built.has(step)) yield* inCommand(build, step);
    }
  },
};

function* inCommand(build: BuildFacts, step: BuildStep): Generator<Report> {
  const lost = step.compile && deviceAsanFlag(step.compile) ? targetsOfStep(step).filter(lacksXnack) : [];
  if (lost.length === 0) return;
  yield {
    at: configLine(build, lost) ?? step.at,
    message:
      `${sourceName(step)} is compiled with -fsanitize=address, but its device code will not be instrumented. ` +
      advice(lost),
    related: relatedStep(step, 'The command.'),
    cause: `${build.folder} ${lost.join()}`,
  };
}

function wasExamined({ objects }: Uninstrumented['unit']): boolean {
  return objects.some(({ instruments }) => instruments);
}

function takesSanitizer(target: string): boolean {
  return target.includes(':xnack+') || needsNoXnack(target);
}

function lacksXnack(target: string): boolean {
  return !takesSanitizer(target) && !target.includes(':xnack-') && hasSanitizer(processorOf(target));
}

function withXnack(target: string): string {
  return `${target.replace(':xnack-', '')}:xnack+`;
}

function advice(targets: readonly string[]): string {
  const fixable = targets.filter((target) => !takesSanitizer(target) && hasSanitizer(processorOf(target)));
  if (fixable.length > 0) {
    return `Clang drops the sanitizer for a target without xnack+: build for ${listOf(fixable.map(withXnack))}.`;
  }
  return targets.some(takesSanitizer)
    ? 'Give -fsanitize=address to the device compile too.'
    : `The device sanitizer needs xnack+, which ${listOf(targets)} cannot have.`;
}

function configLine(build: BuildFacts, targets: readonly string[]): Span | undefined {
  const [target] = targets.filter(lacksXnack);
  if (target === undefined) return build.lines.find(SANITIZE_FLAG);
  const wholeId = lineOfTarget(build, withXnack(target));
  return (
    (wholeId && lineThatCutsSuffix(build)) ?? wholeId ?? lineOfTarget(build, target) ?? build.lines.find(SANITIZE_FLAG)
  );
}

function* inBinary({ path, build, steps }: AuditedBinary, found: Uninstrumented): Generator<Report> {
  const { unit, bare, leftOut } = found;
  const place = { file: path };
  const asked = `${unit.name} was built with the address sanitizer (-fsanitize=address)`;
  if (leftOut.length > 0) {
    const kernels = someNames(leftOut.flatMap((object) => object.kernels));
    const message = `${asked}, but the ${listOf(targetsOf(leftOut))} code of ${kernels} has no asan checks, unlike the rest.`;
    yield {
      at: place,
      message: `${message} Give that source's compile the same flags.`,
      cause: build && `${build.folder} ${kernels}`,
    };
  }
  const targets = targetsOf(bare);
  if (targets.length === 0) return;
  const fixable = targets.some((target) => lacksXnack(target) || takesSanitizer(target));
  const eFlags = targets.length === 1 && bare[0]?.eFlags !== undefined ? ` (flags ${hex(bare[0].eFlags)})` : '';
  const deliberate = found.hostOnlyByChoice || (found.anyInstrumented && !fixable);
  const at = build && configLine(build, targets);
  yield {
    at: at ?? place,
    severity: deliberate ? 'info' : 'warning',
    message:
      `${asked}, but its ${listOf(targets)} device code${eFlags} has no asan symbols, so no kernel there is checked. ` +
      (found.hostOnlyByChoice ? 'Its compile commands turn the sanitizer on for host code only.' : advice(targets)),
    related: [
      ...(at ? [{ at: place, message: 'The binary.' }] : []),
      ...relatedStep(deviceCompiles(steps)[0], 'The command that compiles its device code.'),
    ],
    cause: build && `${build.folder} ${deliberate} ${targets.join()}`,
  };
}
