import { createRequire } from 'node:module';
import { type Command, Option } from 'commander';

export function registerLsp(program: Command): void {
  program
    .command('lsp')
    .description('run the language server, for editors other than VS Code')
    .requiredOption('--stdio', 'speak LSP on standard input and output')
    .addOption(new Option('--clientProcessId <pid>', 'exit when this process ends').hideHelp())
    // The server is a bundle of its own, so that the other commands do not load it. It reads both options itself.
    .action(() => void createRequire(__filename)('./server.js'));
}
