import { listOf } from '../../../base/prose';
import { builtAndRun } from '../../analysis/builds';
import type { RuleContext } from '../../analysis/context';
import { visibleIn } from '../../analysis/gpus';
import { type ImpliedBuild, impliedBuildsOf } from '../../analysis/projects/implied-targets';
import { coversProcessor } from '../../analysis/target-ids';
import { type Env, knownSetting, type Scope } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import { findProcessor } from '../../knowledge/processors';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import { parseOverride } from '../../targets/override';
import { replaceFor, setHere } from '../fixes';
import type { Rule } from '../rule';

export const targetMismatchesGpu: Rule = {
  id: 'target-mismatches-gpu',
  severity: 'error',
  evidence: 'machine',
  blames: 'build',
  summary: 'A program is built for one GPU and then run on another',
  why: `Code runs only on the processor that it was built for, or on a member of its generic target. Otherwise the first kernel launch fails with "invalid device function".

The GPU is that of the machine that you have named, after masks and \`HSA_OVERRIDE_GFX_VERSION\`. With no machine, it is taken from the override. A file that only builds is assumed to build for another machine.

A build that names no target is for the GPU that it detects, or for a known project's default list. Those get a warning.`,
  example: {
    file: 'run.sh',
    bad: 'export HSA_OVERRIDE_GFX_VERSION=10.3.0\nhipcc --offload-arch=gfx1031 saxpy.hip -o saxpy\n./saxpy',
    good: 'export HSA_OVERRIDE_GFX_VERSION=10.3.0\nhipcc --offload-arch=gfx1030 saxpy.hip -o saxpy\n./saxpy',
  },
  *checkFile(context) {
    for (const build of impliedBuildsOf(context)) yield* impliedMismatch(context, build).slice(0, 1);
    for (const { list, targets, run } of builtAndRun(context.facts)) {
      const override = knownSetting(run.env, OVERRIDE_VARIABLE);
      const processors = processorsIn(context, run);
      const [first] = processors;
      const [only, more] = targets;
      if (!first || !only || processors.some((processor) => coversProcessor(targets, processor))) continue;
      // The mask is then the line to change, and has a rule of its own.
      if (!override && context.gpusFor(run.scope)?.some(({ processor }) => coversProcessor(targets, processor)))
        continue;

      yield {
        at: list.at,
        message: `This builds for ${listOf(targets.map(({ item }) => item.text))} and then runs on ${gpuIn(run.env, processors)}, so the first kernel launch fails with "invalid device function". Build for ${first}.`,
        related: [{ at: run.at, message: 'It is run here' }, ...(override ? [setHere(override.assignment)] : [])],
        fix: more ? undefined : replaceFor(list, only.item, first, 'guess'),
      };
    }
  },
};

function posedIn(env: Env): string | undefined {
  return parseOverride(knownSetting(env, OVERRIDE_VARIABLE)?.text ?? '')?.processor;
}

/** What the GPUs of a run pass for. Empty unless all are known. */
function processorsIn(context: RuleContext, { scope, env }: { scope: Scope; env: Env }): string[] {
  const posed = posedIn(env);
  const reported =
    visibleIn(context, scope, env)?.map(({ reportedAs }) => reportedAs) ??
    (posed && findProcessor(posed) ? [posed] : []);
  return reported.every((processor) => processor !== undefined) ? [...new Set(reported)] : [];
}

function gpuIn(env: Env, processors: readonly string[]): string {
  const posed = posedIn(env);
  return posed === processors[0] ? `a GPU that ${OVERRIDE_VARIABLE} presents as ${posed}` : listOf(processors, 'or');
}

function impliedMismatch(context: RuleContext, { label, basis, processors, option, at, runs }: ImpliedBuild): Report[] {
  const built = processors.map((processor) => ({ processor }));
  return runs.flatMap((run) => {
    const present = processorsIn(context, run);
    if (built.length === 0 || present.length === 0 || present.some((each) => coversProcessor(built, each))) return [];
    const how = {
      detected: 'is given no target, so it detects the GPU and builds for',
      default: 'is given no target, and by default builds for',
    }[basis];
    return {
      at,
      severity: 'warning',
      message: `${label} ${how} ${listOf([...new Set(processors)])}. That has no code for ${gpuIn(run.env, present)}, so the first kernel launch fails there. Build with ${option}=${present[0]}.`,
      related: basis === 'default' ? [] : [{ at: run.at, message: 'It is run here' }],
    };
  });
}
