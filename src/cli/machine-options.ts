import { type Command, Option } from 'commander';
import { InputError } from '../base/input-error';
import { isRocmOnly, type Machine, pathInSysroot, type NamedCard, parseCard } from '../core';
import { nodeFileSystem, toCorePath } from '../node/file-system';
import { openHost, openProfile, openSysroot, processVariables } from '../node/machine';

export interface MachineOptions {
  readonly sysroot?: string;
  readonly machine?: string;
}

export function addMachineOptions(command: Command): Command {
  return command
    .addOption(
      new Option(
        '--sysroot <dir>',
        'judge by the system in this folder, such as an unpacked container image',
      ).conflicts('machine'),
    )
    .option(
      '--machine <host|file>',
      "judge by this machine (host), or by one that 'rocm-lens machine' saved to a file",
    );
}

export interface CardOptions {
  readonly gpu?: string;
  readonly rocm?: string;
}

export function addCardOptions(command: Command): Command {
  return command
    .option('--gpu <name>', 'the card that the files run on, or its target: "RX 7800 XT", MI300X, gfx1151')
    .option('--rocm <version>', 'the ROCm release that is installed with that card');
}

export function chosenCard({ gpu, rocm }: CardOptions): NamedCard | undefined {
  if (gpu === undefined && rocm !== undefined) throw new InputError('--rocm needs --gpu, to name the card');
  return gpu === undefined ? undefined : parseCard(gpu, rocm);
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

/** Our own variables. For a profile they are laid over its own, but for those that name this machine's folders. */
export function variablesFor(machine: Machine): Record<string, string | undefined> {
  if (machine.kind !== 'profile') return processVariables();
  const forRocm = Object.entries(processVariables()).filter(([name]) => isRocmOnly(name));
  return { ...machine.env, ...Object.fromEntries(forRocm) };
}

/** A path of the host, as the machine's own programs would spell it. */
export function pathOnMachine({ sysroot }: MachineOptions, path: string): string {
  const root = sysroot === undefined ? undefined : nodeFileSystem.realPath(toCorePath(sysroot));
  return root === undefined ? toCorePath(path) : pathInSysroot(root, toCorePath(path));
}
