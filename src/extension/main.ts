import * as vscode from 'vscode';
import { version } from '../../package.json';
import { messageOf } from '../base/input-error';
import { addCommand } from './commands';
import { watchForRocm } from './detection';
import { registerDoctor } from './doctor';
import { registerExplain } from './explain';
import { registerChooseGpu } from './gpu/choose';
import { offerOwnGpu } from './gpu/offer';
import { registerInspector } from './inspector';
import { Workers } from './inspector/workers';
import { LanguageServer } from './language-server';
import { registerRulePages } from './rule-pages';
import { registerStatusBar } from './status-bar';
import { registerMachineCommands } from './machines';
import { registerWalkthrough } from './walkthrough';

let running: LanguageServer | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('ROCm Lens', { log: true });
  const server = (running = new LanguageServer(context, log));
  const workers = new Workers(context.asAbsolutePath('dist/inspector-worker.js'), log);
  context.subscriptions.push(log, server, workers);
  log.info(`ROCm Lens ${version}`);

  function wake(): void {
    void vscode.commands.executeCommand('setContext', 'rocmLens.active', true);
    startLenses();
    server.start().catch((error) => log.error(`The language server did not start: ${messageOf(error)}`));
  }

  addCommand(context, 'rocmLens.showLog', () => log.show());
  addCommand(context, 'rocmLens.restartServer', () => server.restart());
  registerRulePages(context);
  registerWalkthrough(context);
  registerStatusBar(context, server);
  registerDoctor(context, server);
  registerExplain(context, server);
  registerMachineCommands(context, server);
  registerChooseGpu(context, workers, wake);
  const startLenses = registerInspector(context, log, workers, wake);

  const offer = offerOwnGpu(context, log);
  watchForRocm(context, log, ({ kind, file }) => {
    log.info(`${file} mentions ${kind === 'rocm' ? 'ROCm' : 'software for a GPU'}.`);
    if (kind === 'rocm') wake();
    offer(file);
  });
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
