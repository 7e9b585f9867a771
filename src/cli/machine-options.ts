import { type Command, Option } from 'commander';
import { InputError, type Machine } from '../core';
import { openHost, openProfile, openSysroot } from '../node/machine';

export interface MachineOptions {
  readonly sysroot?: string;
  readonly machine?: string;
}

export function addMachineOptions(command: Command): Command {
  return command
    .addOption(new Option('--sysroot <dir>', 'the machine whose root is this folder').conflicts('machine'))
    .option('--machine <host|file>', "this machine, or a profile made by 'rocm-lens machine'");
}

/** Undefined when neither option is given. */
export function chosenMachine({ sysroot, machine }: MachineOptions, workspaces = ['.']): Machine | undefined {
  if (sysroot === '' || machine === '') {
    throw new InputError(`--${sysroot === '' ? 'sysroot' : 'machine'} was given an empty value`);
  }
  if (sysroot !== undefined) return openSysroot(sysroot, workspaces);
  if (machine === undefined) return undefined;
  return machine === 'host' ? openHost(workspaces) : openProfile(machine);
}

export function chosenMachineOrHost(options: MachineOptions): Machine {
  return chosenMachine(options) ?? openHost(['.']);
}
