import { type Command, Option } from 'commander';

import { printable } from '../../base/prose';
import { CONSUMER_NAMES, resolveReport } from '../../core';
import { nodeFileSystem, toCorePath } from '../../node/file-system';
import { hostTools } from '../../node/machine';
import { chosenEnvironment, environmentOption, type EnvironmentOptions } from '../environment-option';
import { addMachineOptions, chosenMachineOrHost, type MachineOptions, pathOnMachine } from '../machine-options';
import { type Format, formatOption } from '../options';
import { EXIT_FINE, EXIT_FOUND, printJson, printReport } from '../output';

interface ResolveOptions extends MachineOptions, EnvironmentOptions {
  readonly consumer?: string;
  readonly target?: string;
  readonly compiler?: string;
  readonly symbol?: string[];
  readonly module?: string;
  readonly verify?: boolean;
  readonly format: Format;
}

export function registerResolve(program: Command): void {
  const command = program
    .command('resolve')
    .description('show which ROCm root, linker and device libraries a tool finds, and why')
    .usage('[options] [-- FLAGS]')
    .argument('[flags...]', "the tool's own flags, after --")
    .addOption(
      new Option('--consumer <name>', 'the tool to ask about; without it, all side by side').choices(CONSUMER_NAMES),
    )
    .option('--target <id>', "a target ID; by default that of the flags, the module or the machine's first GPU")
    .option('--compiler <path>', 'the clang, hipcc or mlir-opt that you use')
    .option(
      '--symbol <name>',
      'show which device library defines this function; repeatable',
      (name, names: string[] = []) => [...names, name],
    )
    .option('--module <file>', 'do the same for every call in a .bc or .ll file')
    .option('--verify', 'also run the real tool, and compare');
  addMachineOptions(command).addOption(environmentOption()).addOption(formatOption()).action(run);
}

async function run(flags: string[], options: ResolveOptions): Promise<void> {
  const { compiler, module, symbol = [] } = options;
  const machine = chosenMachineOrHost(options);
  const question = {
    ...options,
    machine,
    env: chosenEnvironment(options, machine),
    compiler: compiler?.startsWith('/') ? pathOnMachine(options, compiler) : compiler,
    cwd: pathOnMachine(options, '.'),
    flags,
    symbols: symbol,
    module: module === undefined ? undefined : { name: module, bytes: nodeFileSystem.read(toCorePath(module)) },
  };
  const { ok, json, lines } = await resolveReport(question, hostTools);
  if (options.format === 'json') printJson(json);
  else printReport('resolve', lines.map(printable));
  process.exitCode = ok ? EXIT_FINE : EXIT_FOUND;
}
