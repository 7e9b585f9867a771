import type { Command } from 'commander';
import { doctor, doctorMarkdown, doctorText, redact, withWslGpus } from '../../core';
import { hostTools, ownIdentity } from '../../node/machine';
import { chosenEnvironment, environmentOption, type EnvironmentOptions } from '../environment-option';
import { addMachineOptions, chosenMachineOrHost, type MachineOptions, pathOnMachine } from '../machine-options';
import { type Format, formatOption } from '../options';
import { EXIT_FINE, EXIT_FOUND, printJson, printLines } from '../output';

interface Options extends MachineOptions, EnvironmentOptions {
  readonly target?: string;
  readonly format: Format | 'markdown';
}

export function registerDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description("report installs, GPUs and each tool's verdict, with no user or host name")
    .option('--target <id>', 'the target to resolve for; by default the first visible GPU');
  addMachineOptions(command).addOption(environmentOption()).addOption(formatOption('markdown')).action(run);
}

async function run(options: Options): Promise<void> {
  const machine = await withWslGpus(chosenMachineOrHost(options), hostTools.run);
  const env = chosenEnvironment(options, machine);
  const report = redact(
    doctor({ machine, env, target: options.target, cwd: pathOnMachine(options, '.') }),
    ownIdentity(),
  );
  if (options.format === 'json') printJson(report);
  else if (options.format === 'markdown') process.stdout.write(doctorMarkdown(report));
  else printLines(doctorText(report));
  process.exitCode = report.ok ? EXIT_FINE : EXIT_FOUND;
}
