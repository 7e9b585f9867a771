import { countBefore } from '../../../base/lists';
import type { Facts, Word } from '../../config/facts/facts';
import { valuesOfAction } from '../../config/facts/python';
import type { Value } from '../../config/facts/value';

/** A range of the edited file. */
export interface Gap {
  readonly start: number;
  readonly end: number;
}

/** What a file does, in a form that two of its versions can be compared in. */
export interface Outline {
  /** Every setting and command in order, less the text that was written in the gaps. */
  readonly shape: string;
  /** For each gap, what settings and what other words took from it. */
  readonly taken: readonly { readonly settings: string[]; readonly words: string[] }[];
}

/** `gaps` are in order and do not overlap. `isEdited` knows the edited file under each of its names. */
export function outlineOf(facts: Facts, gaps: readonly Gap[], isEdited: (file: string) => boolean): Outline {
  const taken = gaps.map(() => ({ settings: [] as string[], words: [] as string[] }));

  function outside(value: Value, kind: 'settings' | 'words'): string {
    let kept = '';
    const inside = new Map<number, string>();
    for (const { text, at, exact } of value.parts) {
      let done = 0;
      const first = isEdited(at.file) ? firstEndingAfter(gaps, at.start) : gaps.length;
      for (let index = first, gap = gaps[index]; gap && gap.start < at.end; gap = gaps[++index]) {
        const [start, end] = exact ? [Math.max(gap.start - at.start, 0), gap.end - at.start] : [done, text.length];
        kept += text.slice(done, start);
        inside.set(index, (inside.get(index) ?? '') + text.slice(start, end));
        done = end;
      }
      kept += text.slice(done);
    }
    for (const [index, text] of inside) taken[index]?.[kind].push(text);
    return kept;
  }
  const values = (all: readonly Value[]): string[] => all.map((value) => outside(value, 'words')).filter(Boolean);
  const words = (holder: { readonly words: readonly Word[] }): string[] =>
    values(holder.words.map(({ value }) => value));

  const shape = JSON.stringify([
    facts.assignments.map(({ namespace, name, value }) => [namespace, name, outside(value, 'settings')]),
    facts.commands.map(words),
    facts.cmakeCalls.map((call) => [call.name, words(call)]),
    facts.containers.map(({ image, devices }) => values([...(image ? [image.name] : []), ...devices])),
    facts.flagLists.map(words),
    facts.pythonSteps.map(({ action }) => values(valuesOfAction(action))),
    values(facts.otherWords),
    facts.notices.map(({ kind }) => kind),
  ]);
  return { shape, taken };
}

function firstEndingAfter(gaps: readonly Gap[], offset: number): number {
  return countBefore(gaps, ({ end }) => end <= offset);
}
