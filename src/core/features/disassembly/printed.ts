/** What llvm-objdump printed and the analysis does not keep, by address. */
export interface Printed {
  readonly encodings: ReadonlyMap<number, string>;
  /** The labels that a hand-written kernel keeps. */
  readonly labels: ReadonlyMap<number, string>;
}

const LINE = /\/\/ ([\dA-F]+): ((?:[\dA-F]{2,8} ?)*)|^([\da-f]{8,}) <(.*)>:\r?$|^Disassembly of section/gm;

/** By section, since those of a relocatable object all start at 0. */
export function printedIn(text: string, section: string): Printed {
  const [encodings, labels] = [new Map<number, string>(), new Map<number, string>()];
  const start = text.lastIndexOf(`Disassembly of section ${section}:`);
  for (const [, at, encoding = '', labelAt, label = ''] of text.slice(text.indexOf('\n', start)).matchAll(LINE)) {
    if (at !== undefined) encodings.set(parseInt(at, 16), encoding.trimEnd());
    else if (labelAt !== undefined) labels.set(parseInt(labelAt, 16), label);
    else break;
  }
  return { encodings, labels };
}
