import { LRUCache } from 'lru-cache';
import { InputError } from '../../../base/input-error';
import { append, groupBy } from '../../../base/lists';
import type { Binary } from '../../binary';
import type { FileSystem } from '../../io/interfaces';
import { optionalText } from '../../io/text';
import type { KernelId } from '../../kernels/identity';
import { compareTargets } from '../../kernels/targets';
import { type BinaryKernels, type BuiltKernel, mayNameKernel, readBuiltKernels } from './built-kernels';
import { findKernelDefinitions, type KernelDefinition } from './definitions';
import { bySeverityOfFigures, type LensFigures } from './figures';
import { chooseOverload, hasNameOf } from './overloads';
import { type Evidence, SourceFile } from './source-file';

const INSTALLED = /\/(?:site|dist)-packages\//;
const MOST_SYMBOL_TEXT = 32 << 20;

/** A kernel on one target, in the newest binary that has it there. */
export interface TargetBuild {
  readonly file: string;
  readonly builtMs: number;
  /** These three are of the worst instantiation. */
  readonly id: KernelId;
  readonly title: string;
  readonly figures: LensFigures;
  readonly instantiations: number;
  readonly evidence: Evidence;
  /** The file that is not as it was compiled: the source, or else a header that gave it instructions. */
  readonly changed: string | undefined;
}

export interface KernelBuilds {
  /** As the saved file has it. */
  readonly definition: KernelDefinition;
  readonly targets: readonly TargetBuild[];
}

interface Match {
  readonly kernel: BuiltKernel;
  readonly evidence: Evidence;
}

function definitionOf(
  { kernel: { symbol, sources }, evidence }: Match,
  definitions: readonly KernelDefinition[],
  source: SourceFile,
  builtMs: number,
): KernelDefinition | undefined {
  const named = definitions.filter((definition) =>
    hasNameOf(definition, symbol, evidence === 'lines' || (evidence === 'file-name' && !symbol.isMangled)),
  );
  if (evidence !== 'lines') return chooseOverload(named, symbol);
  // The lines have moved, and its parameters may have changed too.
  if (source.hasChangedSince(builtMs, sources)) {
    const [only, other] = named.filter(({ scopes }) => scopes.join() === symbol.scopes.join());
    return chooseOverload(named, symbol) ?? (other ? undefined : only);
  }
  const lines = sources.filter(({ path }) => source.isRecordedAs(path)).flatMap(({ lines }) => [...lines]);
  const inPlace = named.filter(({ line, lastLine }) => lines.some((each) => line <= each && each <= lastLine));
  return inPlace.length === 1 ? inPlace[0] : chooseOverload(inPlace, symbol);
}

/** Two files of one program may each have a static kernel of one name. Only line tables tell which is whose. */
function isAmbiguous(matches: readonly Match[]): boolean {
  const unplaced = matches.filter(({ evidence }) => evidence !== 'lines');
  return [...groupBy(unplaced, ({ kernel }) => kernel.symbol.title).values()].some(
    (same) => new Set(same.map(({ kernel }) => JSON.stringify(kernel.figures))).size > 1,
  );
}

function worstOf(matches: readonly Match[], source: SourceFile, file: string, builtMs: number): TargetBuild {
  const [worst] = matches.toSorted((a, b) => bySeverityOfFigures(a.kernel.figures, b.kernel.figures));
  const { kernel, evidence } = worst as Match;
  return {
    file,
    builtMs,
    id: kernel.id,
    title: kernel.symbol.title,
    figures: kernel.figures,
    instantiations: new Set(matches.map((match) => match.kernel.id.name)).size,
    evidence,
    changed: source.hasChangedSince(builtMs, kernel.sources)
      ? source.path
      : source.changedHeader(builtMs, kernel.sources),
  };
}

/** `builds` come newest first. A target that only an outdated build has goes once there is a current one. */
function newestByTarget(builds: readonly TargetBuild[]): TargetBuild[] {
  const current = builds.filter(({ changed }) => changed === undefined);
  return [...groupBy(current.length > 0 && current[0] === builds[0] ? current : builds, ({ id }) => id.target).values()]
    .flatMap((same) => same.slice(0, 1))
    .sort((a, b) => compareTargets(a.id.target, b.id.target));
}

/** Finds the kernels of source files in binaries. A binary is read again only when it has changed or has a new name to give. */
export class NewestBuilds {
  private readonly symbols = new LRUCache<string, string>({
    maxSize: MOST_SYMBOL_TEXT,
    sizeCalculation: (text, key) => text.length + key.length,
  });
  private readonly kernels = new LRUCache<string, readonly BuiltKernel[]>({ max: 200 });

  constructor(
    private readonly files: FileSystem,
    private readonly open: (path: string) => Promise<Binary>,
  ) {}

  async of(path: string, binaries: readonly string[]): Promise<KernelBuilds[]> {
    const definitions = findKernelDefinitions(optionalText(this.files, path) ?? '');
    if (definitions.length === 0) return [];
    const names = [...new Set(definitions.map(({ name }) => name))].sort();
    const source = new SourceFile(this.files, path);
    const builds = new Map<KernelDefinition | undefined, TargetBuild[]>();
    for (const { file, builtMs, stamp } of this.newestFirst(
      binaries.filter((file) => INSTALLED.test(path) || !INSTALLED.test(file)),
    )) {
      const matches = (await this.kernelsIn(file, stamp, names)).flatMap((kernel) => {
        const evidence = source.evidenceFor(kernel, file);
        return evidence ? { kernel, evidence } : [];
      });
      for (const [definition, own] of groupBy(matches, (match) => definitionOf(match, definitions, source, builtMs))) {
        for (const same of groupBy(own, ({ kernel }) => kernel.id.target).values()) {
          if (!isAmbiguous(same)) append(builds, definition, worstOf(same, source, file, builtMs));
        }
      }
    }
    return definitions.map((definition) => ({ definition, targets: newestByTarget(builds.get(definition) ?? []) }));
  }

  private newestFirst(binaries: readonly string[]): { file: string; builtMs: number; stamp: string }[] {
    return binaries
      .flatMap((file) => {
        const stat = this.files.stat(file);
        return stat ? { file, builtMs: stat.modifiedMs, stamp: `${stat.modifiedMs} ${stat.size} ${file}` } : [];
      })
      .sort((a, b) => b.builtMs - a.builtMs);
  }

  private async kernelsIn(file: string, stamp: string, names: readonly string[]): Promise<readonly BuiltKernel[]> {
    const symbols = this.symbols.get(stamp);
    if (symbols !== undefined && !names.some((name) => mayNameKernel(symbols, name))) return [];
    const key = `${names.join()} ${stamp}`;
    const known = this.kernels.get(key);
    if (known) return known;
    const read = await this.read(file, names);
    this.symbols.set(stamp, read.symbols);
    if (read.kernels.length > 0) this.kernels.set(key, read.kernels);
    return read.kernels;
  }

  private async read(file: string, names: readonly string[]): Promise<BinaryKernels> {
    let binary: Binary | undefined;
    try {
      binary = await this.open(file);
      return readBuiltKernels(binary, names);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { symbols: '', kernels: [] }; // The linker may be writing it.
    } finally {
      binary?.close();
    }
  }
}
