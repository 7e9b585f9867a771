import { unlessBadInput } from '../../../base/input-error';
import { memoize } from '../../../base/memoize';
import type { Binary, CodeObject, HostFile } from '../../binary';
import { readLineTables, type RecordedFile } from '../../binary/elf/line-table';
import { readSymbols } from '../../binary/elf/symbols';
import { functionsOf } from '../../binary/functions';
import type { KernelId } from '../../kernels/identity';
import { KernelTable, type TableKernel } from '../../kernels/table';
import type { LensFigures } from './figures';
import { type KernelSymbol, readSymbol } from './overloads';

export interface FileLines extends RecordedFile {
  readonly lines: ReadonlySet<number>;
}

/** Plain data, which outlives its file. */
export interface BuiltKernel {
  readonly id: KernelId;
  readonly symbol: KernelSymbol;
  readonly figures: LensFigures;
  /** Where its instructions come from. Empty without line tables. */
  readonly sources: readonly FileLines[];
  /** The names of the files that were compiled into the host file around it, where that has symbols. */
  readonly hostSources: readonly string[];
}

export interface BinaryKernels {
  /** Every symbol, one to a line, to tell whether the file is worth opening for another name. */
  readonly symbols: string;
  readonly kernels: readonly BuiltKernel[];
}

/** For a symbol, or a list of them. */
export function mayNameKernel(symbols: string, name: string): boolean {
  return symbols.includes(`${Buffer.byteLength(name)}${name}`) || `\n${symbols}\n`.includes(`\n${name}\n`);
}

function sourcesOf(object: CodeObject, names: ReadonlySet<string>): Map<string, FileLines[]> {
  const elf = object.elf();
  if (!elf?.section('.debug_line')) return new Map();
  const ranges = functionsOf(object, 'The kernel')
    .filter(({ name }) => names.has(name))
    .map((range) => ({ ...range, files: new Map<RecordedFile, Set<number>>() }));
  let last = ranges[0];
  readLineTables(elf, (address, file, line) => {
    const holds = (range: typeof last): boolean => range !== undefined && range.start <= address && address < range.end;
    const range = holds(last) ? last : ranges.find(holds);
    range?.files.set(file, (range.files.get(file) ?? new Set<number>()).add(line));
    last = range;
  });
  return new Map(ranges.map(({ name, files }) => [name, [...files].map(([file, lines]) => ({ ...file, lines }))]));
}

function hostSourcesOf(host: HostFile | undefined): string[] {
  const elf = host?.elf;
  const symbols = (elf && unlessBadInput(() => readSymbols(elf))) ?? [];
  return symbols.filter(({ type }) => type === 'file').map(({ name }) => name);
}

function figuresOf({ vgprs, vgprSpills, sgprSpills, scratch, occupancy }: TableKernel): LensFigures {
  return { vgprs, vgprSpills, sgprSpills, scratch, occupancy: occupancy?.waves, maxOccupancy: occupancy?.maxWaves };
}

/** The kernels that have one of the names, in any namespace. Bitcode, as -fgpu-rdc leaves, has no registers yet. */
export function readBuiltKernels(binary: Binary, names: readonly string[]): BinaryKernels {
  const table = new KernelTable(binary);
  const symbolOf = memoize((text: string) => {
    const symbol = names.some((name) => mayNameKernel(text, name)) ? readSymbol(text) : undefined;
    return symbol && names.includes(symbol.name) ? symbol : undefined;
  });
  const hostSources = memoize(hostSourcesOf);
  const symbols = new Set<string>();
  const kernels: BuiltKernel[] = [];
  for (const object of binary.objects.filter(({ format }) => format === 'elf')) {
    const all = table.kernelsIn(object);
    for (const { name } of all) symbols.add(name);
    const wanted = all.filter(({ name }) => symbolOf(name));
    if (wanted.length === 0) continue;
    const sources = unlessBadInput(() => sourcesOf(object, new Set(wanted.map(({ name }) => name))));
    for (const kernel of wanted) {
      kernels.push({
        id: table.identities.ofKernel(object, kernel.name),
        symbol: symbolOf(kernel.name) as KernelSymbol,
        figures: figuresOf(kernel),
        sources: sources?.get(kernel.name) ?? [],
        hostSources: hostSources(object.host),
      });
    }
  }
  return { symbols: [...symbols].join('\n'), kernels };
}
