import { countOf, listOf } from '../../../base/prose';
import type { Span } from '../../../base/span';
import { coversProcessor } from '../../analysis/target-ids';
import { isSpan } from '../../findings/finding';
import type { Origin } from '../../machine/environment';
import { LAST_SENTENCE } from '../compat/judge';
import type { Compatibility, Verdict } from '../compat/report';
import type { BuiltFile } from './built-code';
import type { FileSurvey } from './files';

export interface Task {
  readonly severity: 'error' | 'warning';
  readonly problem: string;
  readonly step: string | undefined;
  /** A binary has no line. */
  readonly at: { readonly file: string; readonly line?: number } | undefined;
}

export interface Answer {
  /** `doubtful`: nothing is certain to fail, and a warning says what may. */
  readonly verdict: Verdict | 'doubtful';
  readonly summary: string;
  /** Errors first. */
  readonly tasks: readonly Task[];
}

interface Evidence {
  readonly packages: Compatibility;
  readonly files: FileSurvey;
  /** Undefined unless every binary of the workspace has been read. */
  readonly built: readonly BuiltFile[] | undefined;
  /** Of the GPU that `packages` is about, if that is one. */
  readonly processor: string | undefined;
  readonly originOf: (at: Span) => Origin;
}

/** Whether a workspace runs on its GPU, from its packages, the faults of its files, its build's targets and its binaries. */
export function answerFor(evidence: Evidence): Answer {
  const ofPackages = packageTasks(evidence);
  const ofFiles = fileTasks(evidence).filter(
    ({ at, problem }) =>
      !ofPackages.some(
        (task) => task.at?.file === at?.file && task.at?.line === at?.line && problem.includes(task.problem),
      ),
  );
  const tasks = [...ofPackages, ...ofFiles, ...missingCode(evidence)];
  const errors = tasks.filter(({ severity }) => severity === 'error');
  const hasOtherErrors = errors.some((task) => !ofPackages.includes(task));
  return {
    ...verdictOf(evidence, hasOtherErrors, tasks.length - errors.length),
    tasks: [...errors, ...tasks.filter(({ severity }) => severity === 'warning')],
  };
}

function verdictOf({ packages, files, built }: Evidence, hasErrors: boolean, warnings: number): Omit<Answer, 'tasks'> {
  const { gpu, verdict, summary, components } = packages;
  const on = gpu ?? 'an AMD GPU';
  if (hasErrors) return { verdict: 'fails', summary: `This does not run on ${on} as it is.` };
  if (verdict === 'fails' || verdict === 'needs-settings') return { verdict, summary };
  if (warnings > 0)
    return {
      verdict: 'doubtful',
      summary: `This may not run on ${on}: see ${warnings > 1 ? `the ${warnings} warnings` : 'the warning'} below.`,
    };
  if (verdict === 'runs') return { verdict, summary };
  if (components.length === 0 && files.files === 0 && !built?.length)
    return { verdict, summary: 'No GPU package, ROCm setting or built GPU code was found here.' };
  if (gpu === null) return { verdict, summary: 'Choose a GPU to see whether this runs on it.' };
  if (components.length > 0) return { verdict, summary };
  const judged = built?.flatMap(({ runs }) => runs ?? []) ?? [];
  const fitting = judged.filter((runs) => runs.verdict === 'yes' || runs.verdict === 'depends');
  if (fitting.length > 0) {
    if (fitting.length < judged.length)
      return {
        verdict,
        summary: `There is code for ${gpu} in ${fitting.length} of the ${judged.length} files built here.`,
      };
    const isCertain = fitting.every((runs) => runs.verdict === 'yes');
    return isCertain
      ? { verdict: 'runs', summary: `What is built here runs on ${gpu}.` }
      : { verdict: 'runs', summary: `What is built here runs on ${gpu}, on the conditions below.` };
  }
  const read = files.files > 0 ? ` in the ${countOf(files.files, 'file')} with ROCm settings` : '';
  return { verdict, summary: `No fault was found for ${gpu}${read}.` };
}

function packageTasks({ packages }: Evidence): Task[] {
  return packages.components
    .filter(({ verdict }) => verdict === 'fails' || verdict === 'needs-settings')
    .map(({ reason, step, file, line }) => ({
      severity: 'error',
      problem: reason,
      step: step ?? undefined,
      at: file === null ? undefined : { file, line: line ?? 1 },
    }));
}

function fileTasks({ files, originOf }: Evidence): Task[] {
  return files.faults.map(({ severity, message, at }) => {
    const [problem = message, step] = message.split(LAST_SENTENCE);
    return {
      severity: severity === 'error' ? 'error' : 'warning',
      problem,
      step,
      at: isSpan(at) ? originOf(at) : { file: at.file, line: 1 },
    };
  });
}

/**
 * One task, when nothing that is built or asked for has code for the GPU. One file for each target is usual, so any that
 * fits is enough. It is only a warning, since the workspace may build for somewhere else.
 */
function missingCode({ packages, files, built, processor, originOf }: Evidence): Task[] {
  if (processor === undefined) return [];
  const judged = built?.filter(({ runs }) => runs) ?? [];
  const [first] = judged;
  if (first?.runs) {
    if (judged.some(({ runs }) => runs?.verdict !== 'no')) return [];
    const [problem = '', step] = first.runs.summary.split(LAST_SENTENCE);
    const others = judged.length > 1 ? ` No other file that is built here runs on it either.` : '';
    return [{ severity: 'warning', problem: problem + others, step, at: { file: first.file } }];
  }
  const [list] = files.targetLists;
  const isUnknown = files.overrides.length > 0 || files.targetLists.some(({ processors }) => !processors);
  const named = [...new Set(files.targetLists.flatMap(({ processors }) => processors ?? []))];
  const targets = named.map((each) => ({ processor: each }));
  if (!list || isUnknown || packages.verdict === 'runs' || coversProcessor(targets, processor)) return [];
  const problem = `The files build only for ${listOf(named)}, and that code does not run on ${packages.gpu}.`;
  return [{ severity: 'warning', problem, step: `Build for ${processor}.`, at: originOf(list.at) }];
}
