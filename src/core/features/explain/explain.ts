import { type CauseQuery, TOPICS } from '../../knowledge/tables/topics';
import { environmentOf } from '../../machine/environment';
import { type Clues, cluesIn } from './clues';
import { type Cause, WorkspaceEvidence } from './evidence';
import { likelyCauses, rankOf, worthTelling } from './ranking';
import { type ErrorMatch, recognise } from './recognise';
import { atEndsOfFiles, examine, type ExplainContext, linesAbout, listsLackingGpu } from './searches';
import { wordingOf } from './wording';

export interface Explanation {
  readonly id: string;
  /** The first line of the log that shows it, its number, and how many lines do. */
  readonly text: string;
  readonly line: number;
  readonly count: number;
  /** False when the message is not ROCm's alone, and neither the log nor a file shows that an AMD GPU is meant. */
  readonly certain: boolean;
  readonly meaning: string;
  readonly advice: string;
  /** Faults of this workspace or machine that give this error. */
  readonly causes: readonly Cause[];
  /** When no line is proven wrong: the lines that bear on it. */
  readonly related: readonly Cause[];
}

const MOST_LINES = 10;

/** The known errors in a message or a whole log, root errors first. None means that it is not recognised. */
export function explain(log: string, context: ExplainContext, { clues, matches } = readLog(log)): Explanation[] {
  const workspace =
    matches.length > 0 && context.project
      ? new WorkspaceEvidence(context.project, context.machine, context.audited)
      : undefined;
  const isProven = ({ causes }: Explanation): number => Number(causes.length > 0);
  return matches
    .map((match) => ({ rank: rankOf(match.error), one: explainOne(match, clues, context, workspace) }))
    .sort((a, b) => a.rank - b.rank || isProven(b.one) - isProven(a.one))
    .map(({ one }) => one);
}

export function readLog(log: string): { clues: Clues; matches: readonly ErrorMatch[] } {
  const clues = cluesIn(log);
  return { clues, matches: worthTelling(recognise(log, clues)) };
}

function explainOne(
  { error, captured, certain, ...place }: ErrorMatch,
  clues: Clues,
  context: ExplainContext,
  workspace?: WorkspaceEvidence,
): Explanation {
  const { machine, variables, cwd } = context;
  const topics = [...new Set([...error.topics, ...(error.causes ?? []).flatMap(({ topic }) => topic ?? [])])];
  const search = (find: (query: CauseQuery) => Cause[]): { topic: string; cause: Cause }[] =>
    topics.flatMap((topic) => find(TOPICS[topic] ?? {}).map((cause) => ({ topic, cause })));
  const inFiles = [
    ...search((query) => workspace?.findingsFor(query, captured.target, captured.callee) ?? []),
    ...search((query) => atEndsOfFiles(query, captured, context, workspace)),
    ...search((query) => (query.targetLists === 'lacking' ? listsLackingGpu(context, workspace) : [])),
  ];
  // A file that goes wrong is the likelier cause than a shell that may never have run the build.
  const request = { machine, env: environmentOf(variables), cwd };
  const found = inFiles.length > 0 ? inFiles : search((query) => examine(query, captured, request));
  const related = inFiles.length > 0 ? [] : search((query) => linesAbout(query, captured, context, workspace));
  const proven = new Set(found.map(({ topic }) => topic));
  const target = captured.target ?? workspace?.namedGpu()?.processor;
  const likely = likelyCauses(error.causes ?? [], { clues, machine, target, proven });
  const isCertain = certain || inFiles.length > 0;
  return {
    id: error.id,
    ...place,
    certain: isCertain,
    ...wordingOf(error, captured, likely, isCertain),
    causes: distinct(found.map(({ cause }) => cause)),
    related: distinct(related.map(({ cause }) => cause)),
  };
}

/** One for each line. */
function distinct(causes: readonly Cause[]): Cause[] {
  const keyOf = ({ origin, message }: Cause): string => (origin ? `${origin.line}:${origin.file}` : message);
  const firsts = new Map(causes.toReversed().map((cause) => [keyOf(cause), cause]));
  return causes.filter((cause) => firsts.get(keyOf(cause)) === cause).slice(0, MOST_LINES);
}
