import type { Command } from 'commander';
import { doctor, doctorMarkdown, doctorText, redact, withWslGpus } from '../../core';
import { hostTools, ownIdentity } from '../../node/machine';
import { chosenEnvironment, environmentOption, type EnvironmentOptions } from '../environment-option';
import { addMachineOptions, chosenMachineOrHost, type MachineOptions, pathOnMachine } from '../machine-options';
import { type Format, formatOption } from '../options';
import { EXIT_FINE, EXIT_FOUND, printJson, printLines, terminal } from '../output';
import { redactedSources } from '../sources';

interface Options extends MachineOptions, EnvironmentOptions {
  readonly target?: string;
  readonly format: Format | 'markdown';
}

export function registerDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description("check this machine's driver, GPUs and ROCm installs; the report has no user or host name")
    .option('--target <id>', 'the GPU target to check the compilers for; by default the first visible GPU');
  addMachineOptions(command).addOption(environmentOption()).addOption(formatOption('markdown')).action(run);
}

async function run(options: Options): Promise<void> {
  const machine = await withWslGpus(chosenMachineOrHost(options), hostTools.run);
  const env = chosenEnvironment(options, machine);
  const found = doctor({ machine, env, target: options.target, cwd: pathOnMachine(options, '.') });
  const identity = ownIdentity();
  const report = redact(found, identity);
  const quoted = found.advice.flatMap(({ origin }) => origin?.file ?? []);
  if (options.format === 'json') printJson(report);
  else if (options.format === 'markdown') process.stdout.write(doctorMarkdown(report));
  else printLines(terminal()?.doctor(report, redactedSources(quoted, identity)) ?? doctorText(report));
  process.exitCode = report.ok ? EXIT_FINE : EXIT_FOUND;
}
