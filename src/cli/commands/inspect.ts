import { type Command, Option } from 'commander';
import { KERNEL_FILTERS } from '../../core';
import { type InspectOptions, SORT_KEYS } from '../inspect/options';
import { addMachineOptions } from '../machine-options';
import { formatOption } from '../options';

export function registerInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description('list the targets and kernels of binaries, and say whether they run on a GPU')
    .argument('<path...>', 'binaries, or folders to search for them')
    .addOption(formatOption('csv'))
    .option('--kernels', 'list kernels with their registers, LDS, scratch and spills')
    .option(
      '--details',
      'add demangled names, occupancy, kernel descriptors, and the compiler and options of the build',
    )
    .option('--arguments', "add each kernel's arguments")
    .option('--sections', "list each object's sections")
    .option('--symbols', "list each object's symbols")
    .option('--metadata', "print each object's raw metadata")
    .option('--target <id>', 'only the objects for this processor or target ID')
    .option('--name <text>', 'only the kernels whose mangled or demangled name has these words, in any case')
    .addOption(new Option('--only <kind>', 'only the kernels of this kind, worst first').choices(KERNEL_FILTERS))
    .addOption(new Option('--sort <figure>', "order each object's kernels, worst first").choices(SORT_KEYS))
    .option('--disassemble', 'print the code of the kernels chosen')
    .option('--objdump <path>', 'the llvm-objdump to use')
    .option('--runs-on <gpu>', 'say whether it runs on a target ID or card, such as gfx90a:xnack- or MI300X')
    .option('--rocm <version>', 'the ROCm release that --runs-on is to assume');
  addMachineOptions(command).action(async (paths: string[], options: InspectOptions) => {
    const { inspect } = await import('../inspect/inspect');
    process.exitCode = await inspect(paths, options);
  });
}
