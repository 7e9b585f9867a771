import { dirname } from '../../../base/paths';
import type { RuleContext } from '../../analysis/context';
import { hipBuildOf } from '../../analysis/hip-builds/hip-build';
import { type Compilation, type Flag, flagOf, isCompiledAsHip } from '../../analysis/hip-builds/model';
import { neighboursIn } from '../../analysis/hip-builds/neighbours';
import { nvidiaFlagsOf } from '../../analysis/hip-builds/nvidia-flags';
import type { Facts, Scope } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import { namesRocm } from '../../knowledge/mentions';
import { NVCC_FLAGS } from '../../knowledge/tables/hip-builds';
import type { Rule } from '../rule';

const AMD_TARGET = /^--(?:offload-arch|amdgpu-target)=gfx/;
const BUILDS_HERE = /^[^#\n]*(?:setup\.py (?:install|develop|build|bdist)|pip3? install[^\n]* \.(?:\s|$))/m;

export const nvccFlagForHip: Rule = {
  id: 'nvcc-flag-for-hip',
  severity: 'warning',
  evidence: 'project',
  summary: "One of nvcc's flags reaches hipcc",
  why: `On an AMD GPU, hipcc is clang, which stops at nvcc's flags with "unknown argument". A torch extension hands all that is under its \`"nvcc"\` key to hipcc.

hipcc can also drive nvcc, and most extensions are for CUDA alone. So the rule needs a sign of AMD: a \`gfx\` target, a \`.hip\` source of an extension, a card that you have named, or a ROCm script beside setup.py that builds it.

Variables of flags count too, as in a toolchain file, when the compiler is AMD's or the other flags are AMD's or Cray's. So do the options of nvc++ and nvfortran.`,
  example: {
    file: 'build.sh',
    bad: 'hipcc --offload-arch=gfx942 --use_fast_math -c trace.hip',
    good: 'hipcc --offload-arch=gfx942 -ffast-math -c trace.hip',
  },
  *checkFile(context) {
    const compiled = hipBuildOf(context)
      .compilations.filter((compilation) => isCompiledAsHip(compilation) && isForAmd(context, compilation))
      .flatMap(({ flags }) => rejected(flags, 'Remove it'));
    yield* compiled;
    for (const { flag, compiler } of nvidiaFlagsOf(context.facts))
      if (!compiled.some(({ at }) => 'start' in at && at.file === flag.at.file && at.start === flag.at.start))
        yield {
          at: flag.at,
          subject: { flag: flag.text },
          message: `${flag.text} is an option of NVIDIA's compilers, and here it goes to ${compiler}, which rejects it. Remove it.`,
        };
    for (const extension of context.facts.torchExtensions) {
      const flags = extension.flags.filter(({ key }) => key?.text === 'nvcc').flatMap((each) => each.flags);
      const reports = rejected(flags, 'Give it only when torch.version.hip is None');
      if (reports.length > 0 && isBuiltForAmd(context, extension)) yield* reports;
    }
  },
};

function isBoundToAmd({ gpusFor, destinationFor }: RuleContext, scope: Scope): boolean {
  return (gpusFor(scope) ?? destinationFor(scope)?.card) !== undefined;
}

function isForAmd(context: RuleContext, compilation: Compilation): boolean {
  const { scope, compiler, origin } = compilation;
  if (flagOf(compilation, AMD_TARGET) || (origin === 'command' && compiler?.family === 'clang')) return true;
  const isAtRisk = compilation.flags.some(({ text }) => NVCC_FLAGS.some(([pattern]) => pattern.test(text)));
  return (
    isAtRisk &&
    scope !== undefined &&
    !scope.uncertain &&
    (scope.site.image?.isRocm === true || isBoundToAmd(context, scope))
  );
}

function isBuiltForAmd(
  context: RuleContext,
  { sources, flags, scope, tellsGpusApart }: Facts['torchExtensions'][number],
): boolean {
  if (sources.some(({ text }) => text.endsWith('.hip'))) return true;
  if (flags.some((each) => each.flags.some(({ text }) => AMD_TARGET.test(text)))) return true;
  if (scope.uncertain || tellsGpusApart) return false;
  const scripts = neighboursIn(context, dirname(context.facts.file)).filter(
    ({ file }) => !/\.(?:md|rst|txt)$/i.test(file),
  );
  return (
    scripts.some(({ text }) => namesRocm(text) && BUILDS_HERE.test(text) && !/\bsed\b|\bpatch\b/.test(text)) ||
    isBoundToAmd(context, scope)
  );
}

/** One report for a list, at its first such flag. */
function rejected(flags: readonly Flag[], advice: string): Report[] {
  const found = flags.flatMap((flag) => {
    const row = NVCC_FLAGS.find(([pattern]) => pattern.test(flag.text));
    return row ? { text: flag.text, at: flag.at, instead: row[1] } : [];
  });
  const [first, ...others] = found;
  if (!first) return [];
  const more =
    others.length > 0 ? ` The same goes for ${[...new Set(others.map(({ text }) => text))].join(', ')}.` : '';
  const message = `${first.text} is an nvcc flag, and on ROCm hipcc stops at it with "unknown argument". ${advice}${first.instead ? `; clang has ${first.instead}` : ''}.${more}`;
  return [{ at: first.at, message, subject: { flag: first.text } }];
}
