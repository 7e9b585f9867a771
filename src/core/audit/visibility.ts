import { perObject } from '../../base/memoize';
import { type VisibilityBreak, visibilityBreaksOf } from '../build/visibility-breaks';
import { optionalText } from '../io/text';
import type { AuditFacts, BuildFacts } from './facts';
import { type Preemptible, preemptibleObjects } from './preemptible';

export interface BrokenLink extends VisibilityBreak {
  readonly build: BuildFacts;
  /** What the objects that are built so far show of it. */
  readonly objects: readonly Preemptible[];
}

/** The device links that `-fvisibility=` breaks, from the commands and from what a failed build has left. */
export const brokenLinks = perObject((facts: AuditFacts): BrokenLink[] =>
  facts.builds.flatMap((build) => {
    const left = preemptibleObjects(facts).filter(({ binary }) => binary.build === build);
    const objects = new Map(left.map(({ binary, declarer }) => [binary.path, declarer !== undefined]));
    const hasLinked = ({ link }: VisibilityBreak): boolean => {
      const step = build.steps[link ?? -1];
      return step?.links === true && facts.files.stat(step.outputs[0] ?? '') !== undefined && !step.isOutdated?.();
    };
    return visibilityBreaksOf(build.graph, build.images, (path) => optionalText(facts.files, path), objects)
      .filter((found) => !hasLinked(found))
      .map((found) => ({ ...found, build, objects: left.filter(({ binary }) => binary.image === found.image) }));
  }),
);
