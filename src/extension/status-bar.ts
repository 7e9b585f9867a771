import * as vscode from 'vscode';
import { activeFile } from './documents';
import type { LanguageServer } from './language-server';

export function registerStatusBar(context: vscode.ExtensionContext, server: LanguageServer): void {
  const item = vscode.window.createStatusBarItem('rocmLens.status', vscode.StatusBarAlignment.Right, 90);
  item.name = 'ROCm Lens';
  let latest = 0;
  let file = activeFile();

  function show(text: string, details: string, command: string, ...args: unknown[]): void {
    Object.assign(item, {
      text,
      tooltip: new vscode.MarkdownString(details),
      command: { title: '', command, arguments: args },
    });
    item.show();
  }

  async function refresh(): Promise<void> {
    const turn = ++latest;
    if (activeFile().uri) file = activeFile(); // A report or the log in front leaves the item as it was.
    if (server.state === 'stopped') {
      show('$(error) ROCm Lens', 'The language server has stopped. Click to restart it.', 'rocmLens.restartServer');
    } else if (server.state === 'running') {
      // A request fails when the server ends under it, and that change of state refreshes the item again.
      const status = await server.request('rocmLens/status', file).catch(() => undefined);
      if (!status || turn !== latest) return;
      const text = status.text.replaceAll('$(', '\\$(');
      show(`$(chip) ${text}`, `${status.details}\n\nClick to run the doctor.`, 'rocmLens.doctor', file);
    }
  }

  context.subscriptions.push(item, server.onDidChange(refresh), vscode.window.onDidChangeActiveTextEditor(refresh));
}
