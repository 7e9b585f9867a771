import * as vscode from 'vscode';
import { registerInspector } from './inspector';

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('ROCm Lens', { log: true });
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand('rocmLens.showLog', () => log.show()),
  );
  registerInspector(context, log);
}
