import { argvOf } from '../../analysis/compiles';
import type { RuleContext } from '../../analysis/context';
import { toEnvironment } from '../../analysis/environments';
import { machineHolding } from '../../analysis/path-settings';
import { type ToolRun, toolRuns } from '../../analysis/tool-runs';
import { placeOf } from '../../analysis/values';
import { HOLE, type Value } from '../../config/facts/value';
import type { Report } from '../../findings/finding';
import { DEFAULT_ROOT } from '../../machine/installs';
import type { Machine } from '../../machine/machine';
import type { Problem, ProblemKind, Resolution } from '../../resolve/resolution';
import { resolve } from '../../resolve/resolve';
import { absolutePath } from '../../resolve/search';
import { replaceFor } from '../fixes';

export interface ResolvedRun {
  readonly run: ToolRun;
  readonly machine: Machine;
  readonly resolution: Resolution;
  /** Those that are certain, and lie in the machine. */
  readonly problems: readonly Problem[];
}

const MAX_RESOLUTIONS = 40;
const ROOT_FLAG = /^--?(?:rocm|hip|resource|sysroot|m|gpu-module|B)/;
const INCLUDE_FLAG = /^(?:-I|-isystem|-cxx-isystem|-idirafter|--include-directory=?)/;

/** The model's answer for each distinct command. Include folders tell commands apart only for a rule on `headers`. */
export function* resolvedRuns(
  context: RuleContext,
  isWanted: (run: ToolRun) => boolean = () => true,
  headers = false,
): Iterable<ResolvedRun> {
  const seen = new Map<unknown, Map<string, Resolution>>();
  let count = 0;
  for (const run of toolRuns(context).filter(isWanted)) {
    const { consumer, command, words, ...request } = run;
    const { env, scope } = command;
    const machine = machineHolding(context, scope, env.bindings.get('ROCM_PATH')?.value?.text ?? DEFAULT_ROOT);
    if (!machine || count >= MAX_RESOLUTIONS) continue;
    const flags = argvOf(words).map((word, index, all) =>
      word?.includes(HOLE) && (ROOT_FLAG.test(word) || (headers && mayChooseHeaders(word, all[index - 1])))
        ? undefined
        : word,
    );
    const decisive = flags.filter((flag, index) =>
      headers ? !flag || !(isFile(flag) || flags[index - 1] === '-o') : !flag || /^-(?![oIDW])/.test(flag),
    );
    const key = [consumer, request.compiler, request.target, request.pythonPrefix, ...decisive].join(' ');
    const done = seen.get(env) ?? new Map<string, Resolution>();
    if (done.has(key) && !headers) continue;
    if (!done.has(key)) count++;
    const resolution =
      done.get(key) ??
      resolve(consumer, {
        ...request,
        machine,
        flags,
        cwd: headers ? command.cwd : undefined,
        env: toEnvironment(env, machine.env, context.originOf),
      });
    seen.set(env, done.set(key, resolution));
    const problems = resolution.problems.filter(
      ({ certain, path }) => certain && (path === undefined || machineHolding(context, scope, path)),
    );
    yield { run, machine, resolution, problems };
  }
}

/** For a word with an unknown part. */
function mayChooseHeaders(word: string, before = ''): boolean {
  return INCLUDE_FLAG.test(word) || INCLUDE_FLAG.exec(before)?.[0] === before || /^-D\W/.test(word);
}

function isFile(word: string): boolean {
  return /^[^-].*\.(?:hip|cu|cpp|cc|cxx|o)$/s.test(word);
}

/** What the models find for certain on the bound machine, each at the setting that causes it. */
export function* resolutionProblems(context: RuleContext, kinds: readonly ProblemKind[]): Iterable<Report> {
  for (const { run, problems } of resolvedRuns(context)) {
    for (const problem of problems)
      if (kinds.includes(problem.kind) && problem.builtInto === undefined) yield reportOf(problem, run);
  }
}

export function reportOf(problem: Problem, run: ToolRun): Report {
  const { kind, variable, flag, message, suggestion, fatal } = problem;
  const { command, words, consumer, target } = run;
  const assignment = variable === undefined ? undefined : command.env.bindings.get(variable)?.assignment;
  const word = flag === undefined ? undefined : words.findLast(({ value }) => value.text.includes(`${flag}=`))?.value;
  const folder = kind.startsWith('headers-') ? includeFolderOf(problem, run, assignment?.value) : undefined;
  const value = folder ?? assignment?.value ?? word?.groups(new RegExp(`${flag}=(\\S*)`, 'd'))[0];
  const program = command.words[0]?.at ?? command.at;
  return {
    at: folder?.at ?? (assignment ? placeOf(assignment) : (value?.at ?? program)),
    kind,
    subject: { tool: consumer, variable, target },
    severity: fatal ? 'error' : 'warning',
    message,
    related: value && [{ at: program, message: `${command.name ?? 'The tool'} is run here` }],
    // In a list, only the one entry may be replaced.
    fix:
      value && (folder || !kind.startsWith('headers-'))
        ? replaceFor(assignment, value, suggestion, 'guess')
        : undefined,
  };
}

/** The entry of a list, or the value of an include flag, that names the problem's folder. */
function includeFolderOf({ flag, path }: Problem, run: ToolRun, list?: Value): Value | undefined {
  const named = list?.split(':') ?? (flag ? includeFoldersOf(run, flag) : []);
  return named.find(({ text }) => absolutePath(run.command.cwd, text) === path);
}

/** The values of a command's include flags, or of one of them. */
export function includeFoldersOf({ words }: ToolRun, flag = ''): Value[] {
  return words.flatMap(({ value }, index) => {
    const start = value.text.startsWith(flag) ? INCLUDE_FLAG.exec(value.text)?.[0] : undefined;
    if (start === undefined) return [];
    return (start === value.text ? words[index + 1]?.value : value.slice(start.length)) ?? [];
  });
}
