import { groupBy } from '../../../base/lists';
import { basename } from '../../../base/paths';
import { clipped, countOf, escapeMarkdown, listOf } from '../../../base/prose';
import type { KernelId } from '../../kernels/identity';
import type { AnalyzedLine, Cause, KernelAnalysis } from '../../isa/model';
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
  return analyzed.analysis.lines
    .filter((totals) => spillsOf(totals) > 0 || (totals.file === array?.file && totals.line === array.line))
    .map((totals) => {
      const isElsewhere = !source.isRecordedAs(totals.file);
      return { ...analyzed, totals, isElsewhere, markAt: isElsewhere ? analyzed.line : totals.line };
    });
}

function placeOf({ file, line }: AnalyzedLine): string {
  return `${basename(file.replaceAll('\\', '/'))}:${line}`;
}

function isInLoop({ analysis, totals }: Cost): boolean {
  return (analysis.instructions[totals.showAt]?.loopDepth ?? 0) > 0;
}

function labelOf(cost: Cost): string {
  const { totals, isElsewhere } = cost;
  const { stores, reloads } = totals;
  const counts = [stores > 0 && countOf(stores, 'spill'), reloads > 0 && countOf(reloads, 'reload')].filter(Boolean);
  const where = isElsewhere ? ` at ${placeOf(totals)}` : '';
  if (counts.length === 0) return `array in scratch memory${where}`;
  return `${counts.join(', ')}${isInLoop(cost) ? ' in a loop' : ''}${where}`;
}

function causesOf({ totals, analysis }: Cost): Cause[] {
  const isHere = ({ source }: Cause): boolean => source?.file === totals.file && source.line === totals.line;
  return analysis.causes.filter(
    (cause) => (cause.kind === 'spills' && spillsOf(totals) > 0) || (cause.kind === 'private-array' && isHere(cause)),
  );
}

function hoverOf(costs: readonly Cost[], worst: Cost): string {
  const titles = new Set(costs.map(({ build }) => build.title));
  const rows = costs
    .slice(0, MOST_ROWS)
    .map(({ build, totals, isElsewhere, analysis }) => [
      [
        escapeMarkdown(build.id.target),
        titles.size > 1 && code(clipped(build.title, 40)),
        isElsewhere && escapeMarkdown(placeOf(totals)),
      ]
        .filter(Boolean)
        .join(' '),
      String(totals.stores),
      String(totals.reloads),
      `${totals.peakVgprs}${analysis.budget ? ` of ${analysis.budget.vgprs}` : ''}`,
    ]);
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
      const [worst] = costs.sort(
        (a, b) => Number(isInLoop(b)) - Number(isInLoop(a)) || spillsOf(b.totals) - spillsOf(a.totals),
      ) as [Cost];
      const { file, id, title } = worst.build;
      const address = worst.analysis.instructions[worst.totals.showAt]?.address ?? 0;
      return { line, label: labelOf(worst), hover: hoverOf(costs, worst), instruction: { file, id, title, address } };
    });
}
