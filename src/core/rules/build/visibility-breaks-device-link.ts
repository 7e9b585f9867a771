import { basename, isInside } from '../../../base/paths';
import type { Span } from '../../../base/span';
import { originIn, scriptBuildOf } from '../../analysis/script-build';
import { linesOfFlag } from '../../audit/custom-commands';
import { lineOfStep, relatedStep } from '../../audit/facts';
import { type BrokenLink, brokenLinks } from '../../audit/visibility';
import { someSymbols } from '../../audit/wording';
import type { BuildStep } from '../../build/build-step';
import { visibilityBreaksOf } from '../../build/visibility-breaks';
import type { Related } from '../../findings/finding';
import type { Rule } from '../rule';

const SHOWN = 3;

const script = (flag: string): string => `amdclang -target amdgcn-amd-amdhsa -mcpu=gfx942 -c functions.s -o functions.o
amdclang++ -x hip --offload-arch=gfx942 --offload-device-only --no-gpu-bundle-output \\
  -fhip-emit-relocatable ${flag} -c dispatch.hip -o dispatch.o
ld.lld -shared dispatch.o functions.o -o device.hsaco
`;

export const visibilityBreaksDeviceLink: Rule = {
  id: 'visibility-breaks-device-link',
  severity: 'warning',
  evidence: 'project',
  summary: '`-fvisibility=` is given to device code that is linked with separately assembled definitions',
  why: `The HIP driver hides the functions that device code only declares, unless it is given \`-fvisibility=\` with any
value. A definition that assembly exports with a bare \`.globl\` relies on that: the linker takes the strictest
visibility of all mentions. Without it the symbol is preemptible, and \`ld.lld\` rejects each \`R_AMDGPU_REL32_LO\`
against it, with the misleading advice to use \`-fPIC\`.

The commands may run through a driver of the project's own. Then the driver's text has to show the \`.globl\`, or the
objects that the failed build leaves have to show the symbols.

The rule is quiet when the link has gone through, when another caller in it is compiled without the flag, when no assembly is linked or it hides all that it exports, when the flag follows \`-Xarch_host\`, when
\`-Xclang -fapply-global-visibility-to-externs\` is given too, and when the link has \`-Bsymbolic\` or a version script.`,
  example: {
    file: 'link.sh',
    bad: script('-fvisibility=hidden'),
    good: script('-Xarch_host -fvisibility=hidden'),
  },
  *checkFile(context) {
    const build = scriptBuildOf(context);
    const read = (path: string): string | undefined =>
      isInside(context.root, path) ? context.workspace.read(path) : undefined;
    for (const { at, flag, assembler, message } of visibilityBreaksOf(build.graph, build.images, read)) {
      const [place, assembled] = [originIn(build, at), build.steps[assembler]?.command.at];
      const related = assembled && [{ at: assembled, message: 'The definitions are assembled here' }];
      if (place) yield { at: place, message, related, subject: { flag } };
    }
  },
  *checkBuild(facts) {
    for (const found of brokenLinks(facts)) {
      const { build, at, flag, message, assembler, link, objects } = found;
      const step = build.steps[at.command];
      if (!step) continue;
      const [place, ...origins] = placesOf(found, step);
      const symbols = objects.flatMap((object) => object.symbols);
      const related = [
        ...origins.map((origin) => ({ at: origin, message: `${flag} is written here.` })),
        ...relatedStep(step, `The device compile with ${flag}.`),
        ...relatedStep(build.steps[assembler], 'The definitions are assembled here.'),
        ...relatedStep(link === at.command ? undefined : build.steps[link ?? -1], 'This link fails.'),
        ...objectsOf(found),
      ];
      const shown = symbols.length > 0 ? ` The built objects show it for ${someSymbols(symbols, SHOWN)}.` : '';
      yield { at: place, message: message + shown, related, subject: { flag } };
    }
  },
};

/** The line to change, and then those that the flag may come from. */
function placesOf({ build, flag, inWrapper }: BrokenLink, step: BuildStep): [Span, ...Span[]] {
  if (inWrapper) return [inWrapper];
  const [traced, ...origins] = linesOfFlag(build, step, flag);
  if (traced) return [traced, ...origins];
  const written = build.lines.findEvery(flag);
  const only = written.length > 1 ? undefined : (written[0] ?? build.lines.find(/\w+_VISIBILITY_PRESET/));
  return only ? [only] : [lineOfStep(build, step), ...written.slice(0, SHOWN)];
}

function objectsOf({ objects }: BrokenLink): Related[] {
  const declarer = objects.find((object) => object.declarer)?.declarer?.path;
  return [
    ...objects.slice(0, SHOWN).map(({ binary, symbols }) => ({
      at: { file: binary.path },
      message: `It has R_AMDGPU_REL32_LO relocations against ${someSymbols(symbols, SHOWN)}, of default visibility.`,
    })),
    ...(declarer
      ? [{ at: { file: declarer }, message: `${basename(declarer)} declares them without hiding them.` }]
      : []),
  ];
}
