import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError, messageOf } from '../base/input-error';
import { addHelp } from './help';
import { EXIT_BAD_INPUT, EXIT_FINE, warn } from './output';
import { fileError } from '../node/file-system';

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT_FINE : EXIT_BAD_INPUT;
    return;
  }
  // What the system refuses, as a full disk does, names its own cause.
  const isExplained = error instanceof InputError || (error instanceof Error && 'syscall' in error);
  const prefix = isExplained ? '' : 'internal error: ';
  warn(prefix + messageOf(error));
  if (process.env.ROCM_LENS_DEBUG) console.error(error);
  process.exitCode = EXIT_BAD_INPUT;
}

export function runProgram(commands: readonly ((program: Command) => void)[]): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(fileError('write', 'the output', error)); // A closed pipe, as with `| head`, is no fault.
    process.exit();
  });

  const program = new Command('rocm-lens')
    .description('Find the cause of ROCm build and run failures, with no GPU or ROCm install.')
    .version(version)
    .exitOverride();
  addHelp(program);
  for (const register of commands) register(program);
  program.parseAsync().catch(fail);
}
