import { isInAmdCompany } from '../../analysis/amd-company';
import { compilesOf } from '../../analysis/compiles';
import type { RuleContext } from '../../analysis/context';
import { derived } from '../../analysis/derived';
import { effectiveSettings, firstLaunches, launchesHolding } from '../../analysis/environments';
import { mentions } from '../../analysis/mentions';
import { outsideItsReleases, withoutItsSwitch, withoutReader } from '../../analysis/unread-settings';
import { lastFlag } from '../../command-line/compile';
import type { Assignment, Facts } from '../../config/facts/facts';
import { needsGpu } from '../../config/programs/purpose';
import type { Report } from '../../findings/finding';
import { imageIs } from '../../knowledge/images';
import { programIs } from '../../knowledge/programs';
import type { RocmVariable } from '../../knowledge/schemas/general';
import { HIP_MASK } from '../../knowledge/tables/variables';
import { MASK_VARIABLES, typeOfVariable } from '../../knowledge/variables';
import { rename } from '../fixes';
import type { Rule } from '../rule';

const OPENCL_MASK = 'GPU_DEVICE_ORDINAL';

const compileByCommand = derived((facts) => new Map(compilesOf(facts).map((compile) => [compile.command, compile])));
const mentionsOpenCl = derived((facts) => mentions(facts, /opencl|clinfo/i));

export const unreadVariable: Rule = {
  id: 'unread-variable',
  severity: 'warning',
  evidence: 'text',
  summary: 'A real variable that the tool in use does not read',
  why: `- \`GPU_DEVICE_ORDINAL\` is OpenCL's; HIP ignores it.
- \`DEVICE_LIB_PATH\` was the Perl hipcc's; clang reads \`HIP_DEVICE_LIB_PATH\`.
- \`HCC_AMDGPU_TARGET\` and \`HIPCC_COMPILE_FLAGS_APPEND\` are hipcc's; clang ignores them.
- The old HCC compiler's variables (\`HCC_HOME\`, \`HIP_TRACE_API\`, \`HIP_DB\`) are no longer read, and get only a note.
- So does a variable that a later ROCm dropped, or that the ROCm in use does not have yet. It is a warning when that ROCm is known and the setting made something work, as \`ROC_ENABLE_PRE_VEGA\` did until 6.0.
- A setting that does nothing without another, as \`VLLM_ROCM_USE_AITER_MOE\` without \`VLLM_ROCM_USE_AITER\`, gets a note.`,
  example: {
    file: 'train.sh',
    bad: 'export GPU_DEVICE_ORDINAL=1\npython train.py',
    good: 'export HIP_VISIBLE_DEVICES=1\npython train.py',
  },
  *checkFile(context) {
    for (const { assignment, variable } of effectiveSettings(context.facts)) {
      const { name, uses } = assignment;
      if (!uses.has('exported') || uses.has('referenced')) continue;
      if (!isInAmdCompany(context, variable, assignment)) continue;
      const { forClang } = variable;
      const report =
        withoutReader(context, assignment, variable) ??
        outsideItsReleases(context, assignment, variable) ??
        withoutItsSwitch(context, assignment, variable) ??
        (name === OPENCL_MASK ? openClMask(context.facts, assignment) : undefined) ??
        (forClang && hipccOnly(context, assignment, forClang));
      if (report) yield { ...report, subject: { variable: name } };
    }
  },
};

function openClMask(facts: Facts, assignment: Assignment): Report | undefined {
  const launch = firstLaunches(facts).get(assignment);
  if (!launch || MASK_VARIABLES.some((mask) => launch.env.bindings.get(mask)?.value) || mentionsOpenCl(facts))
    return undefined;
  const runsHip =
    imageIs(launch.scope.site.image?.name.text, 'runs-hip') ||
    compilesOf(facts).length > 0 ||
    launchesHolding(facts)
      .get(assignment)
      ?.some(({ command }) => command && needsGpu(command.words));
  return {
    at: assignment.nameAt,
    severity: runsHip ? 'warning' : 'info',
    message: `Only OpenCL reads ${assignment.name}; a HIP program still sees every GPU. Use ${HIP_MASK}.`,
    fix: rename(assignment, HIP_MASK),
  };
}

/** Reported when the only programs that start with it are direct runs of clang that lack the setting. */
function hipccOnly(
  { facts, machineFor }: RuleContext,
  assignment: Assignment,
  { variable, flag, message }: NonNullable<RocmVariable['forClang']>,
): Report | undefined {
  const launches = (launchesHolding(facts).get(assignment) ?? []).filter(({ label }) => label === undefined);
  const compiles = launches.flatMap(({ command }) => (command && compileByCommand(facts).get(command)) ?? []);
  if (compiles.some(({ driver }) => driver !== 'clang') || launches.some(({ command }) => mayStartHipcc(command?.name)))
    return undefined;
  const lacking = compiles.find(
    (compile) =>
      compile.complete &&
      compile.compilesDeviceCode &&
      !(flag && lastFlag(compile, flag)) &&
      !(variable && compile.command.env.bindings.has(variable)),
  );
  // With a machine, missing-device-libraries tells whether clang finds a path anyway.
  if (!lacking || (typeOfVariable(assignment.name) === 'path' && machineFor(assignment.scope))) return undefined;
  const related = [{ at: lacking.command.at, message: 'clang is run here' }];
  return { at: assignment.nameAt, message, related, fix: variable ? rename(assignment, variable) : undefined };
}

function mayStartHipcc(program: string | undefined): boolean {
  return !program || program.endsWith('.sh') || programIs(program, 'build-tool', 'python', 'python-installer', 'julia');
}
