import { once } from '../../base/memoize';
import { type AnalysisQuery, AnalysisReport, analyzeBinary, type KernelAnalysis, openObjdump } from '../../core';
import { nodeFileSystem, toCorePath } from '../../node/file-system';
import { nodeProcessRunner } from '../../node/process-runner';
import type { Format } from '../options';
import { countProgress, EXIT_FINE, EXIT_FOUND, printReport, warn, withProgress } from '../output';
import { openNamedBinary } from './open';
import { OutputQueue } from './output-queue';

export interface AnalyzeOptions extends AnalysisQuery {
  readonly format: Format;
  readonly all?: boolean;
  readonly objdump?: string;
}

interface Printer {
  add(kernel: KernelAnalysis): Promise<void> | void;
  end(problems: readonly string[]): void;
}

/** A kernel a line, written as it comes: a library's would not fit in one string. */
function jsonPrinter(file: string): Printer {
  const output = new OutputQueue();
  let before = `{"file":${JSON.stringify(file)},"kernels":[\n`;
  return {
    async add(kernel) {
      output.add(before + JSON.stringify(kernel));
      before = ',\n';
      await output.drained();
    },
    end(problems) {
      output.add(`\n],"problems":${JSON.stringify(problems)}}\n`);
      output.write();
    },
  };
}

function textPrinter(showsAll: boolean): Printer {
  const report = new AnalysisReport(showsAll);
  return { add: (kernel) => report.add(kernel), end: () => printReport('analyze', report.lines()) };
}

/** Returns the exit code. */
export async function analyze(file: string, options: AnalyzeOptions): Promise<number> {
  const tools = { files: nodeFileSystem, run: nodeProcessRunner, env: process.env };
  const objdump = once(() => openObjdump(tools, '--objdump', options.objdump && toCorePath(options.objdump)));
  // A program that was named and is not there is bad usage.
  if (options.objdump) objdump();
  const printer = options.format === 'json' ? jsonPrinter(file) : textPrinter(options.all ?? false);
  const missing = new Set<string>();
  let isWhole = true;
  const binary = await withProgress('Analyzing', async (files) => {
    const binary = await openNamedBinary(files, file);
    let count = 0;
    try {
      for await (const kernel of analyzeBinary(binary, file, options, objdump)) {
        countProgress('kernel', ++count);
        await printer.add(kernel);
        for (const sentence of kernel.missing) missing.add(sentence);
        isWhole &&= kernel.instructions.length > 0;
      }
    } finally {
      binary.close();
    }
    return binary;
  });
  const problems = binary.problems.map(({ message }) => message);
  printer.end(problems);
  for (const message of [...missing, ...problems.map((problem) => `${file}: ${problem}`)]) warn(message);
  return isWhole && problems.length === 0 ? EXIT_FINE : EXIT_FOUND;
}
