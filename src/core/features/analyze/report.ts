import { clipped, countOf, printable } from '../../../base/prose';
import { alignColumns } from '../../../base/table';
import { placeName } from '../../isa/causes';
import type { AnalyzedLoop, KernelAnalysis } from '../../isa/model';
import { spillWeight } from '../../isa/totals';
import { hardwareOf } from '../../knowledge/processors';
import type { Unit } from '../../knowledge/schemas/instruction';
import { UNIT_NAMES } from '../../knowledge/tables/instruction-roles';
import { processorOf } from '../../targets/target-id';

const SHOWN_KERNELS = 10;
const SHOWN_ROWS = 5;
const LONGEST_TITLE = 200;

/** `90 vector ALU, 12 LDS`, the largest first. */
export function describeMix({ mix }: Pick<AnalyzedLoop, 'mix'>): string {
  const counts = Object.entries(mix).sort(([, a], [, b]) => b - a);
  return counts.map(([unit, count]) => `${count} ${UNIT_NAMES[unit as Unit]}`).join(', ');
}

/** Those with spills first, then the deepest and the longest. */
export function hottestLoops(loops: readonly AnalyzedLoop[]): AnalyzedLoop[] {
  const spills = ({ stores, reloads }: AnalyzedLoop): number => Math.min(1, stores + reloads);
  return loops.toSorted((a, b) => spills(b) - spills(a) || b.depth - a.depth || b.instructions - a.instructions);
}

/** Only where they share a file does the count of VGPRs include the AGPRs. */
function agprText({ figures: { agprs }, target }: KernelAnalysis): string {
  if (!agprs) return '';
  const count = countOf(agprs, 'AGPR');
  return hardwareOf(processorOf(target))?.agprFile === 'separate' ? `, ${count}` : ` (${count})`;
}

/** Whether a cause already gives the budget and its reason. */
export function isBudgetInCause({ causes }: KernelAnalysis): boolean {
  return causes.some(({ kind }) => kind === 'spills' || kind === 'agpr-spills');
}

export function summaryOf(kernel: KernelAnalysis): string[] {
  const { figures, budget, peakVgprs, peakAt, peakSource, peakSgprs } = kernel;
  const stated = [
    figures.vgprs !== null && countOf(figures.vgprs, 'VGPR') + agprText(kernel),
    figures.sgprs !== null && countOf(figures.sgprs, 'SGPR'),
    figures.vgprSpills !== null && countOf(figures.vgprSpills, 'VGPR spill'),
    figures.scratch && `${countOf(figures.scratch, 'byte')} of scratch`,
    figures.occupancy !== null && `${figures.occupancy} of ${figures.maxOccupancy} waves per SIMD`,
  ].filter((text) => typeof text === 'string');
  return [
    stated.length > 0 && stated.join(', '),
    peakAt !== null &&
      `Peak: ${countOf(peakVgprs ?? 0, 'VGPR')} live at ${placeName(kernel, peakAt, peakSource)}; at most ${countOf(peakSgprs ?? 0, 'SGPR')}.`,
    budget && !isBudgetInCause(kernel) && `Budget: ${budget.vgprs} VGPRs: ${budget.reason}.`,
  ].filter((text) => typeof text === 'string');
}

function table(rows: readonly (readonly (string | number)[])[], headings: string[], limit: number): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > limit ? [`and ${rows.length - limit} more`] : [];
  return ['', ...alignColumns([headings, ...rows.slice(0, limit)]), ...more];
}

function kernelText(kernel: KernelAnalysis, rowLimit: number): string[] {
  const { title, target, member, causes, doubts, lines, loops } = kernel;
  const loopRows = hottestLoops(loops).map((loop) => [
    placeName(kernel, loop.header, loop.source),
    ...[loop.depth, loop.peakVgprs, loop.stores, loop.reloads, describeMix(loop)],
  ]);
  const lineRows = lines
    .filter(({ stores, reloads }) => stores + reloads > 0)
    .map((line) => [placeName(kernel, line.showAt, line), line.loopDepth, line.peakVgprs, line.stores, line.reloads]);
  const columns = ['Depth', 'Peak', 'Spills', 'Reloads'];
  const body = [
    ...summaryOf(kernel),
    ...causes.flatMap(({ text, cure }) => ['', text, ...(cure ? [`Cure: ${cure.text}`] : [])]),
    ...table(loopRows, ['Loop', ...columns, 'Instructions'], rowLimit),
    ...table(lineRows, ['Line', ...columns], rowLimit),
    ...doubts.flatMap((doubt, index) => [...(index === 0 ? [''] : []), `Unsure: ${doubt}`]),
  ];
  const heading = `${clipped(title, LONGEST_TITLE)}  [${target}]${member ? ` in ${member}` : ''}`;
  return [heading, ...body.map((line) => line && `  ${line}`), ''].map(printable);
}

/** The text of `analyze`. It keeps the worst kernels' text, and none of their instructions. */
export class AnalysisReport {
  private readonly shown: { readonly rank: readonly number[]; readonly text: readonly string[] }[] = [];
  private uncounted = 0;
  private spilling = 0;

  constructor(private readonly showsAll: boolean) {}

  add(kernel: KernelAnalysis): void {
    const { instructions, causes, figures, peakVgprs } = kernel;
    const weight = instructions.reduce((sum, instruction) => sum + spillWeight(instruction), 0);
    const rank = [weight, figures.vgprSpills ?? 0, figures.scratch ?? 0, causes.length, peakVgprs ?? 0];
    if (figures.vgprSpills === null) this.uncounted++;
    if (figures.vgprSpills) this.spilling++;
    this.shown.push({ rank, text: kernelText(kernel, this.showsAll ? Infinity : SHOWN_ROWS) });
  }

  lines(): string[] {
    const worstFirst = this.shown.toSorted(
      (a, b) => b.rank.map((value, at) => value - (a.rank[at] ?? 0)).find(Boolean) ?? 0,
    );
    const shown = this.showsAll ? worstFirst : worstFirst.slice(0, SHOWN_KERNELS);
    const count = this.shown.length;
    const total = [
      countOf(count, 'kernel'),
      this.uncounted < count && `${this.spilling || 'none'} with VGPR spills`,
      this.uncounted > 0 && `${this.uncounted} with no count of spills`,
    ].filter(Boolean);
    const cut =
      shown.length < count ? ` The worst ${shown.length} are shown; --name, --target or --all shows others.` : '';
    return [...shown.flatMap(({ text }) => text), `${total.join(', ')}.${cut}`];
  }
}
