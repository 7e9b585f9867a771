import type { Command } from 'commander';

export function registerResolve(program: Command): void {
  program.command('resolve');
}
