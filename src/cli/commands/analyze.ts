import type { Command } from 'commander';
import type { AnalyzeOptions } from '../inspect/analyze';
import { formatOption } from '../options';

export function registerAnalyze(program: Command): void {
  program
    .command('analyze')
    .description('show where and why kernels spill: live registers, loops, the cause and a cure')
    .argument('<file>', 'a code object, library, archive or wheel')
    .addOption(formatOption())
    .option('--name <text>', 'only the kernels whose mangled or demangled name has these words, in any case')
    .option('--target <id>', 'only the objects for this processor or target ID')
    .option('--all', 'show every kernel, loop and line, not only the worst')
    .option('--objdump <path>', 'the llvm-objdump to use')
    .action(async (file: string, options: AnalyzeOptions) => {
      const { analyze } = await import('../inspect/analyze');
      process.exitCode = await analyze(file, options);
    });
}
