import { groupBy } from '../../../base/lists';
import { basename } from '../../../base/paths';
import { type Compile, compilesOf } from '../../analysis/compiles';
import type { RuleContext } from '../../analysis/context';
import { derived } from '../../analysis/derived';
import { cmakeBuildOf } from '../../analysis/hip-builds/cmake-builds';
import { type Configuration, configurationsOf } from '../../analysis/hip-builds/configurations';
import { AS_HIP, flagOf, isCompiledAsHip } from '../../analysis/hip-builds/model';
import { hasKnownPackages } from '../../analysis/hip-builds/usages';
import { mentions } from '../../analysis/mentions';
import { placeWithoutGpu } from '../../analysis/projects/open-targets';
import { rocmVersionFor } from '../../analysis/rocm-version';
import { enclosing } from '../../analysis/scopes';
import { targetListsOf } from '../../analysis/target-lists';
import { lastFlag } from '../../command-line/compile';
import { type Facts, maySet, type Scope } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import type { Rule } from '../rule';

const NAMES_TARGET = /GPU_TARGET|HIP_ARCH|gfx\d|offload-arch/;
const NO_GPU = 'No GPU is visible while an image is built';

const isImageBuild = (scope: Scope): boolean => enclosing(scope, 'run') !== undefined && !scope.uncertain;

export const missingTarget: Rule = {
  id: 'missing-target',
  severity: 'warning',
  evidence: 'text',
  summary: 'An image build or CI job names no target, and has no GPU to detect one from',
  why: "With no target, hipcc asks the GPUs and, finding none, falls back to an old default. The image builds, and its program finds no code for the real GPU. `native` fails outright. On a hosted CI machine, the rule gives only a note, for CMake's HIP language with a ROCm that is not pinned, where configuring itself may stop.",
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/dev-ubuntu-24.04:6.4.1\nRUN hipcc saxpy.hip -o saxpy',
    good: 'FROM rocm/dev-ubuntu-24.04:6.4.1\nRUN hipcc --offload-arch=gfx942 saxpy.hip -o saxpy',
  },
  *checkFile(context) {
    const { facts } = context;
    yield* configuredOnRunner(context);
    if (!facts.commands.some(({ scope }) => isImageBuild(scope))) return;
    // rocm_agent_enumerator reports what target.lst lists, and CDI gives a build real devices.
    if (mentions(facts, /target\.lst|ROCM_TARGET_LST|^--device/m)) return;
    for (const compile of compilesOf(facts)) {
      const { command, targets, compilesDeviceCode, complete, driver } = compile;
      const { scope, env, words, at } = command;
      if (targets.length > 0 || !compilesDeviceCode || !complete || !isImageBuild(scope)) continue;
      if (isDiscarded(facts, compile) || (driver === 'hipcc' && maySet(env, 'HCC_AMDGPU_TARGET'))) continue;
      yield {
        at: words[0]?.at ?? at,
        message: `${NO_GPU}, so ${command.name ?? 'the compiler'} falls back to an old default target and the program has no code for the real GPU. Add --offload-arch with your GPU's target, such as gfx942.`,
      };
    }
    for (const configuration of configurationsOf(context)) yield* configuredWithoutTarget(configuration);
    for (const { items, scope, name, consumer } of targetListsOf(facts)) {
      const native = items.find(({ text }) => text === 'native');
      if (native && consumer.separators && isImageBuild(scope)) {
        yield {
          at: native.at,
          message: `${NO_GPU}, so ${name}=native has nothing to detect and the build stops. Name the target, such as gfx942.`,
        };
      }
    }
  },
};

function* configuredWithoutTarget(configuration: Configuration): Iterable<Report> {
  const { graph, run, isWhole } = configuration;
  if (!run?.command || !isWhole || !isImageBuild(run.scope) || graph.partial || !hasKnownPackages(graph)) return;
  const texts = [...graph.files.values(), ...run.variables.keys(), ...run.env.bindings.keys()];
  if (texts.some((text) => NAMES_TARGET.test(text))) return;
  const device = cmakeBuildOf(configuration).compilations.find(
    (each) => each.compiler && isCompiledAsHip(each) && !each.mayHave(/^--(?:offload-arch|amdgpu-target)/),
  );
  if (!device || (device.language !== 'HIP' && !flagOf(device, AS_HIP)?.from)) return;
  const variable = device.language === 'HIP' ? 'CMAKE_HIP_ARCHITECTURES' : 'GPU_TARGETS';
  yield {
    at: run.command.words[0]?.at ?? run.at,
    message: `${NO_GPU}, so ${device.name} is compiled for a default target, and may have no code for the real GPU. Add -D${variable} with your GPU's target, such as gfx942.`,
  };
}

/** A job that only compiles loses nothing by a default target, so a release that is known to have one is spared. */
function* configuredOnRunner(context: RuleContext): Iterable<Report> {
  if (!context.facts.cmakeRuns.some(({ scope }) => enclosing(scope, 'job'))) return;
  for (const { graph, run, isWhole } of configurationsOf(context)) {
    if (!run || !isWhole || placeWithoutGpu(context, run.scope) !== 'runner') continue;
    const language = graph.languages.find(({ value, when }) => value.text === 'HIP' && when.size === 0);
    const texts = [...graph.files.values(), ...run.variables.keys(), ...run.env.bindings.keys()];
    if (!language || texts.some((text) => NAMES_TARGET.test(text))) continue;
    if (rocmVersionFor(context, run.scope, run.env) || mentions(context.facts, /nvidia|cuda|hipcc/i)) continue;
    yield {
      at: language.at,
      severity: 'info',
      message: `A hosted CI machine configures this, and has no GPU to detect. CMake takes the compiler's default target, or with some recent ones stops with "Failed to find a default HIP architecture". Set CMAKE_HIP_ARCHITECTURES above this line, or pass it with -D.`,
      related: [{ at: run.at, message: 'CMake is run here' }],
    };
  }
}

const commandsByRun = derived(({ commands }) => groupBy(commands, ({ scope }) => enclosing(scope, 'run')));

/** A compile that only tries the toolchain: its output is never kept, or is removed before anything takes a copy. */
function isDiscarded(facts: Facts, { command, output, flags, inputs, links }: Compile): boolean {
  if (output === '/dev/null' || output?.startsWith('/tmp/') || lastFlag({ flags }, /^(?:-E|-fsyntax-only)$/))
    return true;
  const made = basename(output ?? (links ? 'a.out' : (inputs[0]?.text.replace(/\.\w+$/, '.o') ?? '')));
  const inRun = commandsByRun(facts).get(enclosing(command.scope, 'run')) ?? [];
  const next = inRun
    .slice(inRun.indexOf(command) + 1)
    .find(({ words }) => words.slice(1).some(({ value }) => basename(value.text) === made));
  return next?.name === 'rm';
}
