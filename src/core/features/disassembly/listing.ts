import { InputError } from '../../../base/input-error';
import { groupBy } from '../../../base/lists';
import { memoize } from '../../../base/memoize';
import { clipped, printable } from '../../../base/prose';
import { type CodeObject, demangle, type Objdump, type SourceLine } from '../../binary';
import { functionsOf } from '../../binary/functions';
import { analyzeKernels } from '../../isa/analyze';
import { placeName } from '../../isa/causes';
import { type Printed, printedIn } from '../../isa/listing';
import type { AnalyzedInstruction, KernelAnalysis, SourcePlace } from '../../isa/model';
import { ownSources } from '../../isa/totals';
import { headerOf } from './header';
import { loopPieces } from './loops';
import type { KernelListing, ListedInstruction, ListedLoop, MarkKind, RegisterUse } from './model';
import { registerUses } from './register-uses';

const INSTRUCTION_WIDTH = 58;
const LONGEST_CALLEE = 120;
/** Deeper loops are indented no further. */
const DEEPEST = 6;

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

function markOf({ spill, sgprSpill, privateMemory }: AnalyzedInstruction): MarkKind | undefined {
  if (spill) return spill === 'store' ? 'spill' : 'reload';
  if (sgprSpill) return sgprSpill === 'store' ? 'sgpr-spill' : 'sgpr-reload';
  return privateMemory && 'private';
}

/** By the index of the instruction. A kernel's own labels are kept, and other targets are numbered. */
function labelsOf({ instructions }: KernelAnalysis, printed: Printed): Map<number, string> {
  const targets = new Set(instructions.map(({ branchTo }) => branchTo));
  const taken = new Set(printed.labels.values());
  const labels = new Map<number, string>();
  let count = 0;
  instructions.forEach(({ address }, index) => {
    const own = index > 0 ? printed.labels.get(address) : undefined;
    if (own !== undefined) return void labels.set(index, printable(own));
    if (!targets.has(index)) return;
    while (taken.has(`L${count}`)) count++;
    labels.set(index, `L${count++}`);
  });
  return labels;
}

/** A near branch has its label in place of the distance. A far one, and a call, say where they go in a comment. */
function textOf({ text, branchTo, calls }: AnalyzedInstruction, labels: ReadonlyMap<number, string>): string {
  const label = labels.get(branchTo ?? -1);
  if (label !== undefined)
    return /^s_c?branch\w* \S+$/.test(text) ? text.replace(/\S+$/, () => label) : `${text} ; to ${label}`;
  return calls === undefined ? text : `${text} ; calls ${printable(clipped(demangle(calls), LONGEST_CALLEE))}`;
}

class ListingWriter {
  private readonly lines: string[] = [];
  private readonly listed: Writable<ListedInstruction>[] = [];
  private readonly uses: RegisterUse[][] = [];
  private readonly sources: SourceLine[] = [];
  private readonly ownSources: SourceLine[] = [];
  private readonly loops: ListedLoop[] = [];
  private readonly open: { end: number; loop: Writable<ListedLoop> & { inner: ListedLoop[] } }[] = [];
  private readonly marks: Record<MarkKind, { first: number; last: number }[]> = {
    spill: [],
    reload: [],
    private: [],
    'sgpr-spill': [],
    'sgpr-reload': [],
    peak: [],
  };
  private readonly usesOf = memoize((text: string) => this.uses.push(registerUses(text, this.kernel.target)) - 1);
  private readonly labels: ReadonlyMap<number, string>;
  private readonly hasAgprs: boolean;
  private readonly markWidth: number;
  private shownSource: SourcePlace | null = null;

  constructor(
    private readonly kernel: KernelAnalysis,
    private readonly printed: Printed,
  ) {
    this.labels = labelsOf(kernel, printed);
    this.hasAgprs = kernel.instructions.some(({ liveAgprs }) => liveAgprs > 0);
    this.markWidth =
      kernel.instructions.reduce((most, each) => Math.max(most, markOf(each)?.length ?? 0), 'peak'.length) + 1;
  }

  write(): KernelListing {
    const { kernel, lines, listed, uses, sources, marks, loops } = this;
    const { instructions, name, title, target } = kernel;
    const header = headerOf(kernel, this.hasAgprs);
    const start = (instructions[0]?.address ?? 0).toString(16).padStart(16, '0');
    const heading = lines.push(...header.lines, `${start} <${printable(name)}>:`) - 1;
    const pieces = groupBy(loopPieces(kernel), (piece) => piece.start);
    const own = ownSources(instructions);
    instructions.forEach((instruction, index) => {
      const first = lines.length;
      for (const { name, detail, mix, end } of pieces.get(index) ?? []) {
        const loop = { name, detail, first: lines.length, last: lines.length, inner: [] };
        const indent = this.indentOf(this.open.length);
        lines.push(`${indent}// ${name}${detail && `: ${detail}`}`, ...(mix ? [`${indent}// ${mix}`] : []));
        (this.open.at(-1)?.loop.inner ?? loops).push(loop);
        this.open.push({ end, loop });
      }
      if (this.labels.has(index)) lines.push(`${this.labels.get(index)}:`);
      this.writeSource(instruction, lines.length > first);
      this.writeInstruction(instruction, index);
      this.recordSources(first, instruction.source, own[index] ?? null);
      for (let last = this.open.at(-1); last?.end === index + 1; last = this.open.at(-1)) {
        last.loop.last = lines.length - 1;
        this.open.pop();
      }
    });
    const lineOf = (index: number): number => listed[index]?.line ?? heading;
    for (const each of listed) if (each.to !== undefined) each.to = lineOf(each.to);
    const links = header.links.map((link) => ({ ...link, to: lineOf(link.to) }));
    const text = `${lines.join('\n')}\n`;
    return {
      text,
      title,
      target,
      heading,
      instructions: listed,
      uses,
      sources,
      ownSources: this.ownSources,
      marks,
      loops,
      links,
    };
  }

  private indentOf(depth: number): string {
    return '  '.repeat(Math.min(depth, DEEPEST));
  }

  /** The first column stays empty, for the editor's bar beside a marked line. */
  private countsOf(instruction: AnalyzedInstruction, mark = ''): string {
    const { liveVgprs, liveAgprs, liveSgprs, loopDepth } = instruction;
    const agprs = this.hasAgprs ? `${liveAgprs}a`.padStart(5) : '';
    const counts =
      `${liveVgprs}v`.padStart(` ${this.kernel.peakVgprs}v`.length) +
      agprs +
      `${liveSgprs}s`.padStart(` ${this.kernel.peakSgprs}s`.length);
    return `${counts}  ${mark.padEnd(this.markWidth)}${this.indentOf(loopDepth)}`;
  }

  private writeSource(instruction: AnalyzedInstruction, always: boolean): void {
    const [{ source }, shown] = [instruction, this.shownSource];
    this.shownSource = source;
    if (!always && source?.line === shown?.line && source?.file === shown?.file) return;
    const place = source ? printable(placeName(this.kernel, 0, source)) : shown && 'no source line';
    if (place) this.lines.push(`${' '.repeat(this.countsOf(instruction).length)}; ${place}`);
  }

  private writeInstruction(instruction: AnalyzedInstruction, index: number): void {
    const { address, text, branchTo } = instruction;
    const [mark, isPeak] = [markOf(instruction), index === this.kernel.peakAt];
    const [line, counts] = [this.lines.length, this.countsOf(instruction, mark ?? (isPeak ? 'peak' : ''))];
    const comment = `// ${address.toString(16).toUpperCase().padStart(12, '0')}: ${this.printed.encodings.get(address) ?? ''}`;
    const width = INSTRUCTION_WIDTH - this.indentOf(instruction.loopDepth).length;
    this.lines.push(`${counts}${textOf(instruction, this.labels).padEnd(width)} ${comment}`);
    this.listed.push({ line, address, column: counts.length, uses: this.usesOf(text), to: branchTo });
    if (mark) this.mark(mark, line);
    if (isPeak) this.mark('peak', line);
  }

  private mark(kind: MarkKind, line: number): void {
    const run = this.marks[kind].at(-1);
    if (run?.last === line - 1) run.last = line;
    else this.marks[kind].push({ first: line, last: line });
  }

  /** For an instruction, and for the comments and the label above it, from the line `first`. */
  private recordSources(first: number, source: SourcePlace | null, own: SourcePlace | null): void {
    if (!source) return;
    for (let line = first; line < this.lines.length; line++) {
      this.sources.push({ line, file: source.file, sourceLine: source.line });
      if (own && own !== source) this.ownSources.push({ line, file: own.file, sourceLine: own.line });
    }
  }
}

/** Runs llvm-objdump once. Rejects with InputError. */
export async function listKernel(object: CodeObject, name: string, objdump: Objdump): Promise<KernelListing> {
  const section = functionsOf(object, name).find((each) => each.name === name)?.section;
  if (section === undefined) throw new InputError(`the code object has no code for ${name}`);
  let text = '';
  const keepingText: Objdump = async (...request) => (text = await objdump(...request));
  for await (const kernel of analyzeKernels(
    object,
    (each) => each.name === name,
    () => keepingText,
  )) {
    if (kernel.instructions.length === 0) throw new InputError(kernel.missing.join(' '));
    return new ListingWriter(kernel, printedIn(text, section)).write();
  }
  throw new InputError('The file is being rewritten.');
}
