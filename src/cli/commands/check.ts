import type { Command } from 'commander';
import type { CheckOptions } from '../check/check';
import { addMachineOptions, addCardOptions } from '../machine-options';
import { formatOption } from '../options';

export function registerCheck(program: Command): void {
  const command = program
    .command('check')
    .description('find ROCm faults in scripts, Dockerfiles, build files and binaries')
    .argument('[path...]', 'folders or files', ['.'])
    .addOption(formatOption('sarif', 'github'))
    .option('--fix', 'apply the safe fixes, then report what is left');
  addCardOptions(addMachineOptions(command)).action(async (paths: string[], options: CheckOptions) => {
    const { runCheck } = await import('../check/check');
    process.exitCode = await runCheck(paths, options);
  });
}
