import * as vscode from 'vscode';
import type { Link } from '../../protocol/inspector';

/** Opens beside the view that holds the link, so that both stay in sight. */
export async function openLink({ file, line = 1 }: Omit<Link, 'label'>): Promise<void> {
  const start = new vscode.Position(Math.max(0, line - 1), 0);
  const other = vscode.window.tabGroups.all.find((group) => !group.isActive);
  await vscode.window.showTextDocument(vscode.Uri.file(file), {
    selection: new vscode.Range(start, start),
    viewColumn: other?.viewColumn ?? vscode.ViewColumn.Beside,
  });
}
