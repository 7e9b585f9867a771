import type { Command } from 'commander';

export function registerTarget(program: Command): void {
  program.command('target');
}
