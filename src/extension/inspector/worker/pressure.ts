import { LRUCache } from 'lru-cache';
import { InputError } from '../../../base/input-error';
import { perObject } from '../../../base/memoize';
import { describePressure, type Inspection, type Objdump } from '../../../core';
import type { InstructionTexts, KernelRef, ObjdumpChoice, PressureReport } from '../../../protocol/inspector';
import type { OpenFiles } from './open-files';

const INSTRUCTIONS_KEPT = 400_000;
const NOT_TRUSTED = 'The chart needs llvm-objdump, and no program is run in a workspace that is not trusted.';

type Query = ObjdumpChoice & { readonly kernel: KernelRef };

interface Analyzed {
  readonly report: PressureReport;
  readonly texts: readonly string[];
}

/** The kernels that were charted last, so that going back to one, or pointing at it, runs no llvm-objdump. */
export class ChartedKernels {
  private readonly kept = new LRUCache<string, Analyzed>({
    maxSize: INSTRUCTIONS_KEPT,
    // One that is too large for the cache takes all of it.
    sizeCalculation: ({ texts }) => Math.min(texts.length, INSTRUCTIONS_KEPT),
  });
  private readings = 0;
  /** A file that has been rewritten is a new Inspection. */
  private readonly readingOf = perObject<Inspection, number>(() => ++this.readings);

  constructor(
    private readonly files: OpenFiles,
    private readonly open: (configured: string | undefined) => Objdump,
  ) {}

  async report(query: Query): Promise<PressureReport> {
    return (await this.get(query)).report;
  }

  async texts({ start, count, ...query }: Query & { start: number; count: number }): Promise<InstructionTexts> {
    return { start, texts: (await this.get(query)).texts.slice(start, start + count) };
  }

  private async get({ kernel, isTrusted, objdump }: Query): Promise<Analyzed> {
    const file = await this.files.get(kernel.file);
    const key = JSON.stringify([this.readingOf(file), kernel, isTrusted, objdump]);
    const known = this.kept.get(key);
    if (known) return known;
    const analysis = await file.analyze(kernel, () => {
      if (!isTrusted) throw new InputError(NOT_TRUSTED);
      return this.open(objdump);
    });
    const analyzed = { report: describePressure(analysis), texts: analysis.instructions.map(({ text }) => text) };
    // Without instructions it is tried again, since llvm-objdump may have been installed by then.
    if (analyzed.texts.length > 0) this.kept.set(key, analyzed);
    return analyzed;
  }
}
