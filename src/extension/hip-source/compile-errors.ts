import * as vscode from 'vscode';
import { groupBy } from '../../base/lists';
import { memoize } from '../../base/memoize';
import { type CompilerError, type CompilerNote, optionalText } from '../../core';
import { nodeFileSystem } from '../../node/file-system';

/** The errors of the last compile, in the Problems view. A file's go when it is saved, since its lines may have moved. */
export class CompileErrors implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('rocmLens.compile');
  private readonly saving = vscode.workspace.onDidSaveTextDocument(({ uri }) => this.diagnostics.delete(uri));

  show(errors: readonly CompilerError[]): void {
    const linesOf = memoize((file: string) => optionalText(nodeFileSystem, file)?.split(/\r\n?|\n/));
    const locationOf = ({ file, line, column }: CompilerNote): vscode.Location => {
      const text = linesOf(file)?.[line - 1] ?? '';
      const start = Buffer.from(text)
        .subarray(0, Math.max(0, column - 1))
        .toString().length;
      const length = /^\w+/.exec(text.slice(start))?.[0].length ?? 1;
      const row = Math.max(0, line - 1);
      return new vscode.Location(vscode.Uri.file(file), new vscode.Range(row, start, row, start + length));
    };
    const diagnosticOf = (error: CompilerError): vscode.Diagnostic =>
      Object.assign(new vscode.Diagnostic(locationOf(error).range, error.text), {
        source: 'device compile',
        relatedInformation: error.notes.map(
          (note) => new vscode.DiagnosticRelatedInformation(locationOf(note), note.text),
        ),
      });
    this.diagnostics.clear();
    for (const [file, own] of groupBy(errors, ({ file }) => file))
      this.diagnostics.set(vscode.Uri.file(file), own.map(diagnosticOf));
  }

  dispose(): void {
    this.diagnostics.dispose();
    this.saving.dispose();
  }
}
