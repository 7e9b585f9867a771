import * as vscode from 'vscode';
import { memoize } from '../../base/memoize';
import type { MarkKind } from '../../core';
import { DISASSEMBLY_SCHEME, type DisassemblyDocuments } from '../inspector/disassembly';
import { rangeOfLines } from './ranges';

const COLORS: Readonly<Record<MarkKind, string>> = {
  spill: 'charts.red',
  reload: 'charts.yellow',
  private: 'charts.purple',
  'sgpr-spill': 'charts.green',
  'sgpr-reload': 'charts.green',
  peak: 'charts.blue',
};

/** A bar beside each marked line, and in the overview ruler. They are set once, so scrolling costs nothing. */
export function registerMarks(documents: DisassemblyDocuments): vscode.Disposable {
  const made: vscode.Disposable[] = [];
  const typeOf = memoize((kind: MarkKind) => {
    const color = new vscode.ThemeColor(COLORS[kind]);
    const type = vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      borderColor: color,
      borderStyle: 'solid',
      borderWidth: '0 0 0 4px',
      overviewRulerColor: color,
      overviewRulerLane: kind === 'peak' ? vscode.OverviewRulerLane.Full : vscode.OverviewRulerLane.Right,
    });
    made.push(type);
    return type;
  });

  async function decorate(editor: vscode.TextEditor): Promise<void> {
    if (editor.document.uri.scheme !== DISASSEMBLY_SCHEME) return;
    const marks = (await documents.listingOf(editor.document))?.marks;
    for (const kind of Object.keys(COLORS) as MarkKind[])
      editor.setDecorations(typeOf(kind), marks?.[kind].map(rangeOfLines) ?? []);
  }

  const decorateAll = (editors: readonly vscode.TextEditor[]): void => editors.forEach((each) => void decorate(each));
  decorateAll(vscode.window.visibleTextEditors);
  return vscode.Disposable.from(
    vscode.window.onDidChangeVisibleTextEditors(decorateAll),
    vscode.workspace.onDidChangeTextDocument(({ document }) =>
      decorateAll(vscode.window.visibleTextEditors.filter((editor) => editor.document === document)),
    ),
    { dispose: () => made.forEach((type) => void type.dispose()) },
  );
}
