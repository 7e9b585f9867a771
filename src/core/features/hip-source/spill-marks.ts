import { groupBy } from '../../../base/lists';
import { clipped, countOf, escapeMarkdown, listOf } from '../../../base/prose';
import type { KernelId } from '../../kernels/identity';
import { placeName } from '../../isa/causes';
import type { AnalyzedLine, Cause, KernelAnalysis } from '../../isa/model';
import { ownSources } from '../../isa/totals';
import { code, paragraphs, table } from '../assist/markdown';
import type { TargetBuild } from './newest-builds';
import type { SourceFile } from './source-file';

export interface SpillMark {
  /** From 1. */
  readonly line: number;
  /** Stands after the line. */
  readonly label: string;
  /** Markdown. */
  readonly hover: string;
  /** The instruction that shows it best. */
  readonly instruction: {
    readonly file: string;
    readonly id: KernelId;
    readonly title: string;
    readonly address: number;
  };
}

export interface AnalyzedBuild {
  /** Where the kernel's definition starts. */
  readonly line: number;
  readonly build: TargetBuild;
  readonly analysis: KernelAnalysis;
}

/** What one kernel does on one line, on one target. */
interface Cost extends AnalyzedBuild {
  readonly markAt: number;
  readonly totals: AnalyzedLine;
  /** How many of its spills and reloads are inside loops. The line of a `for` also has those around it. */
  readonly inLoops: number;
  /** It is in another file, and marked at the kernel. */
  readonly isElsewhere: boolean;
}

const MOST_ROWS = 8;

/** Whether its instructions have anything to mark, on lines that are still as they were compiled. */
export function isWorthMarking({ evidence, changed, figures }: TargetBuild, path: string): boolean {
  return evidence === 'lines' && changed !== path && Boolean(figures.scratch);
}

const spillsOf = ({ stores, reloads }: AnalyzedLine): number => stores + reloads;

function costsOf(analyzed: AnalyzedBuild, source: SourceFile): Cost[] {
  const array = analyzed.analysis.causes.find(({ kind }) => kind === 'private-array')?.source;
  const { instructions } = analyzed.analysis;
  const looped = ownSources(instructions).filter((_, at) => instructions[at]?.spill && instructions[at].loopDepth > 0);
  return analyzed.analysis.lines
    .filter((totals) => spillsOf(totals) > 0 || (totals.file === array?.file && totals.line === array.line))
    .map((totals) => {
      const isElsewhere = !source.isRecordedAs(totals.file);
      const inLoops = looped.filter((place) => place?.file === totals.file && place.line === totals.line).length;
      return { ...analyzed, totals, inLoops, isElsewhere, markAt: isElsewhere ? analyzed.line : totals.line };
    });
}

function placeOf({ analysis, totals }: Cost): string {
  return placeName(analysis, totals.showAt, totals);
}

function labelOf(cost: Cost): string {
  const { totals, inLoops, isElsewhere } = cost;
  const { stores, reloads } = totals;
  const counts = [stores > 0 && countOf(stores, 'spill'), reloads > 0 && countOf(reloads, 'reload')].filter(Boolean);
  const where = isElsewhere ? ` at ${placeOf(cost)}` : '';
  if (counts.length === 0) return `array in scratch memory${where}`;
  const loop = inLoops === spillsOf(totals) ? ' in a loop' : inLoops > 0 ? ` (${inLoops} in a loop)` : '';
  return `${counts.join(', ')}${loop}${where}`;
}

function causesOf({ totals, analysis }: Cost): Cause[] {
  const isHere = ({ source }: Cause): boolean => source?.file === totals.file && source.line === totals.line;
  return analysis.causes.filter(
    (cause) => (cause.kind === 'spills' && spillsOf(totals) > 0) || (cause.kind === 'private-array' && isHere(cause)),
  );
}

function hoverOf(costs: readonly Cost[], worst: Cost): string {
  const titles = new Set(costs.map(({ build }) => build.title));
  const rows = costs.slice(0, MOST_ROWS).map((cost) => {
    const { build, totals, isElsewhere, analysis } = cost;
    const names = [build.id.target, titles.size > 1 && clipped(build.title, 40), isElsewhere && placeOf(cost)];
    return [
      // In a table, a `|` would break out of a code span.
      escapeMarkdown(names.filter(Boolean).join(' ')),
      String(totals.stores),
      String(totals.reloads),
      `${totals.peakVgprs}${analysis.budget ? ` of ${analysis.budget.vgprs}` : ''}`,
    ];
  });
  const targets = listOf([
    ...new Set(
      costs.filter((cost) => causesOf(cost)[0]?.text === causesOf(worst)[0]?.text).map(({ build }) => build.id.target),
    ),
  ]);
  return paragraphs(
    `**${escapeMarkdown(labelOf(worst))}** in ${code(clipped(worst.build.title, 80))}`,
    table(['Target', 'Spills', 'Reloads', 'Live VGPRs'], rows),
    costs.length > MOST_ROWS && `And ${costs.length - MOST_ROWS} more.`,
    ...causesOf(worst).flatMap(({ text, cure }) => [
      `**Cause on ${escapeMarkdown(targets)}:** ${escapeMarkdown(text)}`,
      cure !== null && `**Cure:** ${escapeMarkdown(cure.text)}`,
    ]),
  );
}

/** One for each line of the source that spills, reloads or indexes an array in scratch memory, in order. */
export function spillMarks(source: SourceFile, analyzed: readonly AnalyzedBuild[]): SpillMark[] {
  const byLine = groupBy(
    analyzed.flatMap((each) => costsOf(each, source)),
    ({ markAt }) => markAt,
  );
  return [...byLine]
    .sort(([a], [b]) => a - b)
    .map(([line, costs]) => {
      const [worst] = costs.sort((a, b) => b.inLoops - a.inLoops || spillsOf(b.totals) - spillsOf(a.totals)) as [Cost];
      const { file, id, title } = worst.build;
      const address = worst.analysis.instructions[worst.totals.showAt]?.address ?? 0;
      return { line, label: labelOf(worst), hover: hoverOf(costs, worst), instruction: { file, id, title, address } };
    });
}
