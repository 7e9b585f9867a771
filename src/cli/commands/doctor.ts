import type { Command } from 'commander';
import { doctor, doctorMarkdown, doctorText, environmentOf, redact, withWslGpus } from '../../core';
import { hostTools, ownIdentity } from '../../node/machine';
import {
  addMachineOptions,
  chosenMachineOrHost,
  type MachineOptions,
  variablesFor,
  workingDirectory,
} from '../machine-options';
import { type Format, formatOption } from '../options';
import { EXIT_FINE, EXIT_FOUND, printJson, printLines } from '../output';

interface Options extends MachineOptions {
  readonly target?: string;
  readonly format: Format | 'markdown';
}

export function registerDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description("report installs, GPUs and each tool's verdict, with no user or host name")
    .option('--target <id>', 'the target to resolve for; by default the first visible GPU');
  addMachineOptions(command).addOption(formatOption('markdown')).action(run);
}

async function run(options: Options): Promise<void> {
  const machine = await withWslGpus(chosenMachineOrHost(options), hostTools.run);
  const env = environmentOf(variablesFor(machine));
  const report = redact(
    doctor({ machine, env, target: options.target, cwd: workingDirectory(options) }),
    ownIdentity(),
  );
  if (options.format === 'json') printJson(report);
  else if (options.format === 'markdown') process.stdout.write(doctorMarkdown(report));
  else printLines(doctorText(report));
  process.exitCode = report.ok ? EXIT_FINE : EXIT_FOUND;
}
