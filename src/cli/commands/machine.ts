import type { Command } from 'commander';
import { InputError } from '../../base/input-error';
import { countOf, printable } from '../../base/prose';
import { captureProfile, withWslGpus } from '../../core';
import { hostTools } from '../../node/machine';
import { replaceFile } from '../../node/replace-file';
import { addMachineOptions, chosenMachineOrHost, type MachineOptions } from '../machine-options';
import { type Format, formatOption } from '../options';
import { printJson } from '../output';

interface Options extends MachineOptions {
  readonly output?: string;
  readonly name?: string;
  readonly format: Format;
}

export function registerMachine(program: Command): void {
  const command = program
    .command('machine')
    .description("save this machine's ROCm installs, GPUs and variables to a file, for --machine on another computer")
    .option('-o, --output <file>', 'the file to write; by default standard output')
    .option('--name <name>', "what messages call the machine; by default the file's name");
  addMachineOptions(command).addOption(formatOption()).action(run);
}

/** A profile is JSON in either format, so that `rocm-lens machine > FILE` does what it seems to. */
async function run(options: Options): Promise<void> {
  const machine = await withWslGpus(chosenMachineOrHost(options), hostTools.run);
  if (machine.kind === 'profile') throw new InputError(`${options.machine} is a profile already`);
  const profile = captureProfile(machine, options.name);
  if (options.output === undefined) return printJson(profile);
  replaceFile(options.output, Buffer.from(`${JSON.stringify(profile, null, 2)}\n`));
  const gpus = profile.gpus ? countOf(profile.gpus.length, 'GPU') : 'GPUs unknown';
  process.stderr.write(
    `Wrote ${printable(options.output)}: ${countOf(profile.installs.length, 'install')}, ${gpus}.\n`,
  );
}
