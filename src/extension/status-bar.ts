import * as vscode from 'vscode';
import { escapeMarkdown } from '../base/prose';
import { activeFile } from './documents';
import type { LanguageServer } from './language-server';
import { withoutIcons } from './prompts';
import { completeStep } from './walkthrough';

export function registerStatusBar(context: vscode.ExtensionContext, server: LanguageServer): void {
  const item = vscode.window.createStatusBarItem('rocmLens.status', vscode.StatusBarAlignment.Right, 90);
  item.name = 'ROCm Lens';
  const cardItem = vscode.window.createStatusBarItem('rocmLens.gpu', vscode.StatusBarAlignment.Right, 91);
  cardItem.name = 'ROCm Lens GPU';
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

  function showCard(label: string | undefined): void {
    const short = label?.replace(/^(?:Radeon|Instinct) | \(gfx\w+\)$/g, '');
    const state = label ? `Files are checked for ${escapeMarkdown(label)}.` : 'No GPU is chosen.';
    cardItem.text = `$(circuit-board) ${withoutIcons(short ?? 'Choose GPU')}`;
    cardItem.tooltip = new vscode.MarkdownString(`${state}\n\nClick to choose the GPU that the workspace runs on.`);
    cardItem.command = { title: '', command: 'rocmLens.chooseGpu', arguments: [file] };
    cardItem.show();
    if (label) completeStep('gpuChosen');
  }

  async function refresh(): Promise<void> {
    const turn = ++latest;
    if (activeFile().uri) file = activeFile(); // A report or the log in front leaves the item as it was.
    if (server.state === 'stopped') {
      cardItem.hide();
      show(
        '$(error) ROCm Lens',
        'ROCm Lens has stopped checking files. Click to restart it.',
        'rocmLens.restartServer',
      );
    } else if (server.state === 'running') {
      // A request fails when the server ends under it, and that change of state refreshes the item again.
      const status = await server.request('rocmLens/status', file).catch(() => undefined);
      if (!status || turn !== latest) return;
      const text = withoutIcons(status.text);
      showCard(status.card);
      show(
        `$(chip) ${text}`,
        `${status.details}\n\nClick for a report on its GPUs and ROCm installs.`,
        'rocmLens.doctor',
        file,
      );
    }
  }

  context.subscriptions.push(
    item,
    cardItem,
    server.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
  );
}
