import { clipped, printable } from '../../../base/prose';
import type { KernelAnalysis } from '../../isa/model';
import { summaryOf } from '../analyze/report';
import type { ListingLink } from './model';

/** It fits an editor that has half the window. */
const WIDTH = 72;
const LONGEST_TITLE = 400;
const LINK = '[show]';

export interface Header {
  readonly lines: readonly string[];
  /** Each leads to the index of an instruction. */
  readonly links: readonly ListingLink[];
}

function wrapped(text: string): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < WIDTH) lines[lines.length - 1] += ` ${word}`;
    else lines.push(`// ${word}`);
  }
  return lines;
}

/** The comment above the code: figures, causes and cures, and how to read the columns. */
export function headerOf(kernel: KernelAnalysis, hasAgprs: boolean): Header {
  const lines: string[] = [];
  const links: ListingLink[] = [];
  const add = (text: string, to: number | null = null): void => {
    lines.push(...wrapped(to === null ? text : `${text} ${LINK}`));
    const end = lines.at(-1)?.length ?? 0;
    if (to !== null) links.push({ line: lines.length - 1, start: end - LINK.length, end, to });
  };
  add(clipped(kernel.title, LONGEST_TITLE));
  add(`Target: ${kernel.target}`);
  for (const text of summaryOf(kernel)) add(text, text.startsWith('Peak') ? kernel.peakAt : null);
  for (const { text, cure, at } of kernel.causes) {
    lines.push('//');
    add(`Cause: ${text}`, at);
    if (cure) add(`Cure: ${cure.text}`);
  }
  lines.push('//');
  for (const doubt of kernel.doubts) add(`Unsure: ${doubt}`);
  for (const missing of kernel.missing) add(missing);
  const vectors = hasAgprs ? 'VGPRs with AGPRs (v), AGPRs alone (a)' : 'VGPRs (v)';
  add(`Columns: the ${vectors} and SGPRs (s) that are live before each instruction.`);
  return { lines: [...lines, ''], links };
}
