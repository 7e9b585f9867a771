import type { KnownError, UsualCause } from '../../knowledge/schemas/error';
import type { Machine } from '../../machine/machine';
import type { Clues } from './clues';
import { isWeak } from './patterns';
import type { ErrorMatch } from './recognise';

/** What is known of where an error happened. */
export interface Situation {
  readonly clues: Clues;
  readonly machine: Machine;
  /** The GPU that the message names, or else the workspace. */
  readonly target: string | undefined;
  /** The topics that have shown a fault. */
  readonly proven: ReadonlySet<string>;
}

const RANKS: readonly KnownError['rank'][] = [undefined, 'symptom', 'follow-on', 'notice'];

export function rankOf({ rank }: KnownError): number {
  return RANKS.indexOf(rank);
}

/** Follow-on messages and notices would only crowd an answer that has anything better. */
export function worthTelling(matches: readonly ErrorMatch[]): readonly ErrorMatch[] {
  const strong = matches.filter(({ error }) => !isWeak(error));
  return strong.length > 0 ? strong : matches;
}

/** Those that can hold here: first what is proven, then what the log or the GPU points to, then the table's order. */
export function likelyCauses(causes: readonly UsualCause[], situation: Situation): UsualCause[] {
  const { clues, machine, target, proven } = situation;
  const own = machine.gpus?.map(({ processor }) => processor) ?? [];
  // A Linux machine with no GPU is seldom the one that ran the program, so it rules nothing out.
  const isWitness = own.length > 0 || machine.platform === 'wsl';
  const platform = clues.platform ?? (isWitness ? machine.platform : undefined);
  // A log may name only some of the GPUs, so its names rule nothing out either.
  const gpus = target ? [target] : own;
  const canHold = ({ on, gpu }: UsualCause): boolean =>
    (!on || !platform || on.some((each) => each === platform)) &&
    (!gpu || gpus.length === 0 || gpus.some((name) => gpu.test(name)));
  const isHinted = ({ on, gpu, sign }: UsualCause): boolean =>
    (sign !== undefined && clues.has(sign)) ||
    (gpu !== undefined && [...gpus, ...clues.processors].some((name) => gpu.test(name))) ||
    (on !== undefined && platform !== undefined && !on.includes('linux'));
  const weightOf = (cause: UsualCause): number => (proven.has(cause.topic ?? '') ? 2 : Number(isHinted(cause)));
  return causes
    .filter(canHold)
    .map((cause) => ({ cause, weight: weightOf(cause) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ cause }) => cause);
}
