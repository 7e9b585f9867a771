import type { Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import { isAmdgpuAssembly, isAssemblyFileName, isNeverEntered, isRocmFileName, namesRocm, type Sign } from '../../core';
import { isUserDocument } from '../documents';
import type { Search } from './scout';
import { sendScout } from './send-scout';

const GATHER_MS = 1_000;

/**
 * The first stage of activation: calls `found` when a file of the workspace or an open one mentions ROCm, and then
 * stops. Until then it also tells of software for any GPU. Folders are searched in a thread, since the editor's other extensions share this one.
 */
export function watchForRocm(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
  found: (sign: Sign) => void,
): void {
  const watching: vscode.Disposable[] = [];
  const scouts = new Set<Worker>();
  const changed: Search = new Map();
  let timer: NodeJS.Timeout | undefined;
  const stop = (): void => watching.splice(0).forEach((part) => void part.dispose());
  context.subscriptions.push({ dispose: stop });

  function report(sign: Sign): void {
    if (watching.length === 0) return;
    if (sign.kind === 'rocm') stop();
    found(sign);
  }

  function scout(places: Search, noRocm?: () => void): void {
    if (watching.length === 0 || places.size === 0) return;
    const worker = sendScout(context, log, 'search', places, (sign) => {
      if (sign?.kind !== 'rocm') noRocm?.();
      if (sign) report(sign);
    });
    scouts.add(worker);
    worker.on('exit', () => scouts.delete(worker));
  }

  function search(folders: readonly vscode.WorkspaceFolder[]): void {
    const roots = new Map(folders.map(({ uri: { fsPath } }) => [fsPath, new Set([fsPath])]));
    scout(roots, () => log.info('No file of the workspace mentions ROCm.'));
  }

  /** As when another branch is checked out. */
  function arrived(uri: vscode.Uri): void {
    const root = vscode.workspace.getWorkspaceFolder(uri)?.uri;
    if (!root || isNeverEntered(uri.path.slice(root.path.length))) return;
    changed.set(root.fsPath, (changed.get(root.fsPath) ?? new Set<string>()).add(uri.fsPath));
    timer ??= setTimeout(() => {
      scout(changed);
      changed.clear();
      timer = undefined;
    }, GATHER_MS);
  }

  function look(document: vscode.TextDocument, range?: vscode.Range): void {
    if (!isUserDocument(document)) return;
    const [{ path }, text] = [document.uri, document.getText(range)];
    if (isRocmFileName(path) || namesRocm(text) || (isAssemblyFileName(path) && isAmdgpuAssembly(text)))
      report({ kind: 'rocm', file: document.fileName });
  }

  const watcher = vscode.workspace.createFileSystemWatcher('**/*', false, false, true);
  watching.push(
    watcher,
    watcher.onDidCreate(arrived),
    watcher.onDidChange(arrived),
    { dispose: () => clearTimeout(timer) },
    { dispose: () => scouts.forEach((worker) => void worker.terminate()) },
    vscode.workspace.onDidOpenTextDocument(look),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      // Several changes shift each other's lines, so only a single one is narrowed down.
      const [only] = contentChanges;
      if (only) look(document, contentChanges.length === 1 ? linesOf(only) : undefined);
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(({ added }) => search(added)),
  );
  vscode.workspace.textDocuments.forEach((document) => look(document));
  search(vscode.workspace.workspaceFolders ?? []);
}

function linesOf({ range, text }: vscode.TextDocumentContentChangeEvent): vscode.Range {
  return new vscode.Range(range.start.line, 0, range.start.line + text.split('\n').length, 0);
}
