import { groupBy } from '../../base/lists';
import { basename } from '../../base/paths';
import { countOf, listOf } from '../../base/prose';
import {
  bySeverityOfFigures,
  type KernelBuilds,
  type KernelDefinition,
  type LensFigures,
  type TargetBuild,
} from '../../core';

/** A line of lenses does not wrap. */
const MOST_FIGURE_LENSES = 3;

export interface LensText {
  readonly title: string;
  readonly tooltip: string;
  /** The builds that a click opens, the worst first. With none, it analyzes the file. */
  readonly opens: readonly TargetBuild[];
}

export interface LensContext {
  readonly path: string;
  readonly isDirty: boolean;
  /** Why spilling lines are not marked, although there are line tables. */
  readonly whyUnmarked: string | undefined;
  readonly nameOf: (binary: string) => string;
}

export function figuresText({ vgprs, vgprSpills, sgprSpills, scratch, occupancy, maxOccupancy }: LensFigures): string {
  const parts = [
    vgprs !== undefined && countOf(vgprs, 'VGPR'),
    vgprSpills ? countOf(vgprSpills, 'spill') : vgprSpills === 0 && !sgprSpills && 'no spills',
    sgprSpills && countOf(sgprSpills, 'SGPR spill'),
    !vgprSpills && scratch && `${scratch} B scratch`,
    occupancy !== undefined && `occupancy ${occupancy}/${maxOccupancy}`,
  ];
  return parts.filter(Boolean).join(', ') || 'no figures';
}

function tooltipOf(builds: readonly TargetBuild[], { nameOf, whyUnmarked }: LensContext): string {
  const [{ title, instantiations, file, builtMs, evidence, figures }] = builds as [TargetBuild];
  return [
    instantiations > 1 ? `The worst of ${instantiations} instantiations: ${title}` : title,
    ...builds.map((build) => `${build.id.target}: ${figuresText(build.figures)}`),
    `From ${nameOf(file)}, built ${new Date(builtMs).toLocaleString()}. Occupancy is in waves per SIMD.`,
    evidence !== 'lines' &&
      'That build has no line tables, so the kernel was found by its name and no lines are marked.',
    evidence === 'lines' && Boolean(figures.scratch) && whyUnmarked,
    'Click to open it in the inspector.',
  ]
    .filter(Boolean)
    .join('\n');
}

function figureLenses(targets: readonly TargetBuild[], context: LensContext): LensText[] {
  const worstFirst = targets.toSorted((a, b) => bySeverityOfFigures(a.figures, b.figures));
  const groups = [...groupBy(worstFirst, ({ figures }) => figuresText(figures))];
  const shown = groups.length > MOST_FIGURE_LENSES ? groups.slice(0, MOST_FIGURE_LENSES - 1) : groups;
  const rest = groups.slice(shown.length).flatMap(([, builds]) => builds);
  const lenses = shown.map(([figures, opens]) => {
    const names = opens.map(({ id }) => id.target);
    const named = names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(', ');
    const count = opens[0]?.instantiations ?? 1;
    return {
      title: `${named}${count > 1 ? ` (worst of ${count})` : ''}: ${figures}`,
      tooltip: tooltipOf(opens, context),
      opens,
    };
  });
  return rest.length === 0
    ? lenses
    : [...lenses, { title: `${rest.length} more targets`, tooltip: tooltipOf(rest, context), opens: rest }];
}

function staleness(targets: readonly TargetBuild[], { path, isDirty }: LensContext): string | undefined {
  if (isDirty) return 'Edited since the build';
  const stale = targets.filter(({ changed }) => changed !== undefined);
  const changed = stale[0]?.changed;
  if (changed === undefined) return undefined;
  const which = stale.length < targets.length ? ` for ${listOf(stale.map(({ id }) => id.target))}` : '';
  return `Build${which} is older than ${changed === path ? 'the source' : basename(changed)}`;
}

/** What stands above one kernel. */
export function lensTexts(targets: readonly TargetBuild[], context: LensContext): LensText[] {
  const tooltip = 'Compile the device code of this file, and show the registers, spills and occupancy of its kernels.';
  if (targets.length === 0) return [{ title: 'Analyze kernels', tooltip, opens: [] }];
  const figures = figureLenses(targets, context);
  const stale = staleness(targets, context);
  // It comes first, where a narrow editor does not cut it off.
  return stale
    ? [{ title: `${stale}: analyze`, tooltip, opens: [] }, ...figures]
    : [...figures, { title: 'Analyze', tooltip, opens: [] }];
}

const nameOf = ({ scopes, name }: KernelDefinition): string => [...scopes, name].join('::');
const signatureOf = (definition: KernelDefinition): string =>
  JSON.stringify([nameOf(definition), definition.templateArguments, definition.parameters]);

/** For each definition of a buffer, the builds of the one that it was when saved: by its signature, else by its name. */
export function buildsOfBuffer(
  buffer: readonly KernelDefinition[],
  saved: readonly KernelBuilds[],
): (readonly TargetBuild[])[] {
  const pairings = [signatureOf, nameOf].map((keyOf) => ({
    keyOf,
    now: groupBy(buffer, keyOf),
    before: groupBy(saved, ({ definition }) => keyOf(definition)),
  }));
  return buffer.map((definition) => {
    for (const { keyOf, now, before } of pairings) {
      const [ours = [], theirs = []] = [now.get(keyOf(definition)), before.get(keyOf(definition))];
      if (ours.length === theirs.length && (ours.length === 1 || keyOf === signatureOf))
        return theirs[ours.indexOf(definition)]?.targets ?? [];
    }
    return [];
  });
}
