import type { Command } from 'commander';
import type { ExtractOptions } from '../inspect/extract';
import { formatOption } from '../options';

export function registerExtract(program: Command): void {
  program
    .command('extract')
    .description("write a binary's code objects to files")
    .argument('<file>', 'the binary')
    .addOption(formatOption())
    .option('-o, --output <dir>', 'the folder to write to, made if need be', '.')
    .option('--target <id>', 'only the objects for this processor or target ID')
    .option('--object <index>', "only this object, by its index in 'inspect'")
    .option('--force', 'replace files that exist')
    .action(async (file: string, options: ExtractOptions) => {
      const { extract } = await import('../inspect/extract');
      process.exitCode = await extract(file, options);
    });
}
