import type { Command } from 'commander';

export function registerMachine(program: Command): void {
  program.command('machine');
}
