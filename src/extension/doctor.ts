import * as vscode from 'vscode';
import type { ActiveFile } from '../protocol/server';
import { addCommand } from './commands';
import type { LanguageServer } from './language-server';
import { ReportPanel } from './report-panel';

/** From the palette it examines this machine; from the status bar, the one that the item names. */
export function registerDoctor(context: vscode.ExtensionContext, server: LanguageServer): void {
  const panel = new ReportPanel(context, 'rocmLens.doctor', 'ROCm Doctor', vscode.ViewColumn.Active);
  addCommand(context, 'rocmLens.doctor', (file?: ActiveFile) =>
    vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Examining ROCm' }, async () => {
      const { markdown } = await server.request('rocmLens/doctor', { uri: file?.uri });
      await panel.show(markdown);
    }),
  );
}
