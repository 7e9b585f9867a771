import type { Command } from 'commander';

/** Each entry declares a command's flags, and loads the code behind it only when it runs. */
export const COMMANDS: readonly ((program: Command) => void)[] = [];
