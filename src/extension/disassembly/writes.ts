import * as vscode from 'vscode';
import { DISASSEMBLY_SCHEME, type DisassemblyDocuments } from '../inspector/disassembly';
import { registerAt } from './queries';
import { rangeOnLine } from './ranges';

/** Draws a box around each write of the register at the cursor, since the default themes colour reads and writes alike. */
export function registerWrites(documents: DisassemblyDocuments): vscode.Disposable {
  let type: vscode.TextEditorDecorationType | undefined;

  async function decorate(editor: vscode.TextEditor | undefined): Promise<void> {
    if (editor?.document.uri.scheme !== DISASSEMBLY_SCHEME) return;
    const listing = await documents.listingOf(editor.document);
    const { line, character } = editor.selection.active;
    const { occurrences = [] } = (listing && registerAt(listing, line, character)) ?? {};
    type ??= vscode.window.createTextEditorDecorationType({
      border: '1px solid',
      borderColor: new vscode.ThemeColor('editor.foreground'),
      borderRadius: '2px',
    });
    editor.setDecorations(type, occurrences.filter(({ isWritten }) => isWritten).map(rangeOnLine));
  }

  return vscode.Disposable.from(
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => void decorate(textEditor)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      void decorate(vscode.window.visibleTextEditors.find((editor) => editor.document === document));
    }),
    { dispose: () => type?.dispose() },
  );
}
