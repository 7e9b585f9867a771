import { programRuns } from '../../analysis/compiles';
import type { RuleContext } from '../../analysis/context';
import { jobOptionsOf } from '../../analysis/job-steps';
import { moduleGiving, modulesOf } from '../../analysis/modules';
import { LOADED_MODULES } from '../../config/facts/clusters';
import type { Command, Facts, JobStep } from '../../config/facts/facts';
import { narrowExport } from '../../config/languages/slurm';
import { isInert } from '../../config/programs/purpose';
import type { Report } from '../../findings/finding';
import { programIs } from '../../knowledge/programs';
import { findVariable, isReadAtRunTime, isRocmOnly } from '../../knowledge/variables';
import type { Rule } from '../rule';
import { buildsOfProgram } from './builds';

export const jobEnvironmentDiffers: Rule = {
  id: 'job-environment-differs',
  severity: 'warning',
  evidence: 'project',
  summary: "A job's program starts without the modules or settings that it needs",
  why: `| The job | Why it fails |
| --- | --- |
| starts clean, and does not load the ROCm module of the script that builds its program | the loader does not find ROCm's libraries |
| loads another major release of ROCm than that script | the libraries have other names there |
| has \`#SBATCH --export=NONE\`, and then sets variables for srun | srun inherits that option through \`SLURM_EXPORT_ENV\`, and passes none on |

The build is a script near the job whose \`-o\` or CMake build folder holds the program. A job that inherits the environment of its submitter may get any module, and is left alone.`,
  example: {
    file: 'job.sbatch',
    bad: '#!/bin/bash\n#SBATCH --export=NONE\nexport HSA_XNACK=1\nsrun ./solver',
    good: '#!/bin/bash\n#SBATCH --export=NONE\nunset SLURM_EXPORT_ENV\nexport HSA_XNACK=1\nsrun ./solver',
  },
  *checkFile(context) {
    const { facts } = context;
    if (jobOptionsOf(facts).length === 0) return;
    for (const step of facts.jobSteps) yield* notPassedToStep(facts, step);
    for (const command of programRuns(facts)) if (!command.scope.uncertain) yield* againstBuild(context, command);
  },
};

function* notPassedToStep(facts: Facts, { options, followsJobExport, env, at }: JobStep): Iterable<Report> {
  const hasOwn = options.some(({ name }) => name === '--export');
  const cut = followsJobExport && !hasOwn ? narrowExport(jobOptionsOf(facts)) : undefined;
  // A file that cannot be read may have undone it.
  const isUnseen = env.opaque && !facts.commands.some(({ name }) => programIs(name, 'modules'));
  if (!cut || isUnseen) return;
  const tasks = facts.commands.filter((command) => command.at.file === at.file && command.at.start === at.start);
  if (tasks.length > 0 && tasks.every(isInert)) return;
  const listed = cut.value.text.split(/[,=]/);
  const [variable] = [...env.bindings].flatMap(([name, { assignment }]) =>
    assignment && isRocmOnly(name) && isReadAtRunTime(findVariable(name)) && !listed.includes(name) ? name : [],
  );
  const module = moduleGiving(env, 'rocm');
  const lost = variable ?? (module && `what ${module.written.text} sets`);
  if (!lost) return;
  yield {
    at: cut.line.at,
    cause: 'export',
    subject: { variable },
    message: `srun inherits --export=${cut.value.text} from the job, so its tasks do not get ${lost}, unless the site undoes that. Write unset SLURM_EXPORT_ENV before srun, or srun --export=ALL.`,
    related: [{ at, message: 'The tasks start here' }],
  };
}

function* againstBuild(context: RuleContext, command: Command): Iterable<Report> {
  const { env, words } = command;
  const loaded = moduleGiving(env, 'rocm');
  if (!loaded?.release && !startsClean(context.facts, command)) return;
  const needed = buildsOfProgram(context, command).map((build) => moduleGiving(build.command.env, 'rocm'));
  const [module] = needed;
  const program = words[0];
  if (!module || !program || needed.includes(undefined) || env.bindings.get('LD_LIBRARY_PATH')?.assignment) return;
  const built = `${program.value.text} is built with the module ${module.written.text}`;
  const related = [{ at: module.written.at, message: 'The build loads it here' }];
  const fails = "Unless the program has a run path to them, the loader does not find ROCm's libraries.";
  const major = (release: string | undefined): number => parseInt(release ?? '', 10);
  if (!loaded?.release)
    yield {
      at: program.at,
      related,
      message: `${built}, but this job starts from a clean environment and does not load it. ${fails} Load the modules of the build first.`,
    };
  else if (needed.every((each) => each?.release && major(each.release) !== major(loaded.release)))
    yield {
      at: loaded.written.at,
      related,
      message: `${built}, but this job loads ${loaded.written.text}, whose libraries have other names. ${fails} Load ${module.written.text}, or build again.`,
    };
}

/** Whether it inherits no module, and has loaded none that could bring ROCm. */
function startsClean(facts: Facts, { env }: Command): boolean {
  const isCut = narrowExport(jobOptionsOf(facts)) !== undefined;
  const list = env.bindings.get(LOADED_MODULES);
  if (!list) return isCut && !env.opaque;
  const [first, ...rest] = modulesOf(env);
  const own = first && (first.written.known !== undefined || !isCut) ? [first, ...rest] : rest;
  const isChanged = list.candidates !== undefined || (first?.written.known === undefined && rest.length === 0 && first);
  return !isChanged && own.every(({ row }) => row?.gives === 'tool');
}
