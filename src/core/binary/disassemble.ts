import { InputError } from '../../base/input-error';
import { addressFlags, functionsOf } from './functions';
import type { CodeObject } from './model';
import { type Objdump, type ObjdumpTools, openObjdump } from './objdump';

/** A line of the disassembly, counted from 0, and the source line, counted from 1, that it was compiled from. */
export interface SourceLine {
  readonly line: number;
  readonly file: string;
  readonly sourceLine: number;
}

export interface Disassembly {
  readonly text: string;
  readonly sources: readonly SourceLine[];
}

export type Disassembler = (object: CodeObject, kernelName: string) => Promise<Disassembly>;

/** Takes what `openObjdump` takes. Throws InputError. */
export function findDisassembler(tools: ObjdumpTools, setting: string, path: string | undefined): Disassembler {
  const objdump = openObjdump(tools, setting, path);
  return (object, kernelName) => disassembleKernel(objdump, object, kernelName);
}

function withSources(listing: string): Disassembly {
  const all = listing.split(/\r?\n/);
  const lines = all.slice(
    Math.max(
      0,
      all.findIndex((line) => /^[\da-f]+ <.*>:$/.test(line)),
    ),
  );
  const sources: SourceLine[] = [];
  let current: Omit<SourceLine, 'line'> | undefined;
  for (const [line, text] of lines.entries()) {
    const [, file, sourceLine] = /^; (.+):(\d+)$/.exec(text) ?? [];
    if (file) current = sourceLine === '0' ? undefined : { file, sourceLine: Number(sourceLine) };
    if (current && (file || text.startsWith('\t'))) sources.push({ line, ...current });
  }
  return { text: lines.join('\n'), sources };
}

async function disassembleKernel(objdump: Objdump, object: CodeObject, kernelName: string): Promise<Disassembly> {
  const kernel = functionsOf(object, kernelName).find(({ name }) => name === kernelName);
  if (!kernel) throw new InputError(`the code object has no code for ${kernelName}`);
  const range = [`--section=${kernel.section}`, ...addressFlags(kernel)];
  return withSources(await objdump(object, ['--symbolize-operands', ...range]));
}
