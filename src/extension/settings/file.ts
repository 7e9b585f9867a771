import * as vscode from 'vscode';
import { InputError } from '../../base/input-error';
import { nodeFileSystem, toCorePath } from '../../node/file-system';

const SETTINGS_FILE = '.rocm-lens.json';

/** The folder whose settings a command changes: the only one, that of the file, or the user's choice. */
export async function pickFolder(file?: vscode.Uri): Promise<vscode.WorkspaceFolder | undefined> {
  const [first, second] = vscode.workspace.workspaceFolders ?? [];
  if (first && !second) return first;
  if (first) return (file && vscode.workspace.getWorkspaceFolder(file)) ?? vscode.window.showWorkspaceFolderPick();
  void vscode.window
    .showInformationMessage('Open a folder first: the choice is saved in its .rocm-lens.json.', 'Open Folder')
    .then((answer) => answer && vscode.commands.executeCommand('vscode.openFolder'));
  return undefined;
}

/** The file that holds for a folder: its own, or the nearest above it. */
function settingsFor(folder: vscode.Uri): vscode.Uri | undefined {
  const [file, parent] = [vscode.Uri.joinPath(folder, SETTINGS_FILE), vscode.Uri.joinPath(folder, '..')];
  if (nodeFileSystem.stat(toCorePath(file.fsPath))) return file;
  return parent.path.length < folder.path.length ? settingsFor(parent) : undefined;
}

/** With unsaved changes. Empty when there is no file. */
export async function readSettings(folder: vscode.Uri): Promise<string> {
  const file = settingsFor(folder);
  return file ? (await vscode.workspace.openTextDocument(file)).getText() : '';
}

/** A new file would hide the rules and excludes of one further up, so the user decides. */
async function fileToEdit(folder: vscode.Uri): Promise<vscode.Uri | undefined> {
  const own = vscode.Uri.joinPath(folder, SETTINGS_FILE);
  const holding = settingsFor(folder);
  if (!holding || holding.path === own.path) return own;
  const [change, create] = ['Change That File', 'Create One Here'];
  const answer = await vscode.window.showWarningMessage(
    `This folder takes its settings from ${holding.fsPath}.`,
    { modal: true, detail: 'A file of its own would replace all of them.' },
    change,
    create,
  );
  return answer === change ? holding : answer === create ? own : undefined;
}

/** Edits and saves through the editor, so that an open tab follows and can undo it. Undefined when the user declines. */
export async function editSettings(
  folder: vscode.Uri,
  change: (text: string) => string,
): Promise<vscode.TextDocument | undefined> {
  const file = await fileToEdit(folder);
  if (!file) return undefined;
  if (!nodeFileSystem.stat(toCorePath(file.fsPath))) {
    await vscode.workspace.fs.writeFile(file, Buffer.from(change('')));
    return vscode.workspace.openTextDocument(file);
  }
  const document = await vscode.workspace.openTextDocument(file);
  const old = document.getText();
  const edit = new vscode.WorkspaceEdit();
  edit.replace(file, new vscode.Range(document.positionAt(0), document.positionAt(old.length)), change(old));
  const isSaved = (await vscode.workspace.applyEdit(edit)) && (!document.isDirty || (await document.save()));
  if (!isSaved) throw new InputError(`${file.fsPath} could not be saved.`);
  return document;
}
