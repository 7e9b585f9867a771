import type { Instruction } from './code';
import type { SourcePlace } from './model';
import type { Decoded } from './roles';

/** Where a symbol's header stands in the text. */
interface Heading {
  readonly address: number;
  readonly offset: number;
}

const HEADING = /^(?:Disassembly of section (.*):|([\da-f]{8,}) <.*>:)\r?$/gm;
const LINE = /^(?:\t(.*?\S) *\/\/ ([\dA-F]+): ([\dA-F ]*[\dA-F])?|; (.+):(\d+)\r?$|Disassembly of)/gm;

/** The text of `llvm-objdump --disassemble`. Only the parts that are asked for are parsed. */
export class Listing {
  private readonly sections = new Map<string, Heading[]>();

  constructor(private readonly text: string) {
    let headings: Heading[] = [];
    for (const { 1: section, 2: address = '', index } of text.matchAll(HEADING)) {
      if (section === undefined) headings.push({ address: parseInt(address, 16), offset: index });
      else this.sections.set(section, (headings = []));
    }
  }

  /** Labels in the range are passed over: llvm-objdump prints them like the start of a function. */
  instructions(section: string, start: number, end: number, decode: (text: string) => Decoded): Instruction[] {
    const heading = this.sections.get(section)?.findLast(({ address }) => address <= start);
    const found: Instruction[] = [];
    if (!heading) return found;
    let source: SourcePlace | null = null;
    LINE.lastIndex = heading.offset;
    for (let match = LINE.exec(this.text); match; match = LINE.exec(this.text)) {
      const { 1: text, 2: at = '', 3: encoding = '', 4: file, 5: line } = match;
      if (file !== undefined) {
        source = line === '0' ? null : { file, line: Number(line) };
        continue;
      }
      const address = parseInt(at, 16);
      if (text === undefined || address >= end) break;
      if (address >= start) found.push({ address, text, encoding, source, decoded: decode(text) });
    }
    return found;
  }
}

/** What llvm-objdump printed and the analysis does not keep, by address. */
export interface Printed {
  readonly encodings: ReadonlyMap<number, string>;
  /** The labels that a hand-written kernel keeps. */
  readonly labels: ReadonlyMap<number, string>;
}

const ENCODING_OR_LABEL = /\/\/ ([\dA-F]+): ((?:[\dA-F]{2,8} ?)*)|^([\da-f]{8,}) <(.*)>:\r?$|^Disassembly of section/gm;

/** By section, since those of a relocatable object all start at 0. */
export function printedIn(text: string, section: string): Printed {
  const [encodings, labels] = [new Map<number, string>(), new Map<number, string>()];
  const start = text.lastIndexOf(`Disassembly of section ${section}:`);
  for (const [, at, encoding = '', labelAt, label = ''] of text
    .slice(text.indexOf('\n', start))
    .matchAll(ENCODING_OR_LABEL)) {
    if (at !== undefined) encodings.set(parseInt(at, 16), encoding.trimEnd());
    else if (labelAt !== undefined) labels.set(parseInt(labelAt, 16), label);
    else break;
  }
  return { encodings, labels };
}
