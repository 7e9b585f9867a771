import * as vscode from 'vscode';
import { relativePath } from '../base/paths';
import { toCorePath } from '../node/file-system';
import type { ActiveFile } from '../protocol/server';
import { addCommand } from './commands';
import { reportingFailure } from './inspector/dialogs';
import type { LanguageServer } from './language-server';
import { withBinding } from './settings/bindings';
import { editSettings, pickFolder } from './settings/file';
import { completeStep } from './walkthrough';

const PROFILES = { 'Machine profile': ['json'] };

export function registerMachineCommands(context: vscode.ExtensionContext, server: LanguageServer): void {
  addCommand(context, 'rocmLens.captureMachine', async () => {
    const root = vscode.workspace.workspaceFolders?.[0]?.uri;
    const defaultUri = root && vscode.Uri.joinPath(root, 'machine.json');
    const file = await vscode.window.showSaveDialog({
      title: "Save this machine's GPUs and ROCm installs",
      defaultUri,
      filters: PROFILES,
    });
    if (!file) return;
    const { text } = await server.request('rocmLens/capture', {});
    await vscode.workspace.fs.writeFile(file, Buffer.from(text));
    const folder = vscode.workspace.getWorkspaceFolder(file);
    const message = `This machine's GPUs and ROCm installs are saved in ${vscode.workspace.asRelativePath(file)}.`;
    if (!folder) void vscode.window.showInformationMessage(message);
    else if (await vscode.window.showInformationMessage(message, 'Check the Workspace Against It'))
      await bind(folder, pathFrom(folder, file));
  });

  addCommand(context, 'rocmLens.bindMachine', async (file?: ActiveFile) => {
    const folder = await pickFolder(file?.uri === undefined ? undefined : vscode.Uri.parse(file.uri));
    const profile = folder && (await pickProfile(folder));
    if (folder && profile) await bind(folder, profile);
  });
}

function pathFrom({ uri }: vscode.WorkspaceFolder, file: vscode.Uri): string {
  return relativePath(toCorePath(uri.fsPath), toCorePath(file.fsPath));
}

async function pickProfile(folder: vscode.WorkspaceFolder): Promise<string | undefined> {
  const host = { label: 'This machine', detail: 'The files run where they are edited or checked' };
  const saved = {
    label: 'A captured machine…',
    detail: 'A profile that Capture This Machine or "rocm-lens machine" saved',
  };
  const picked = await vscode.window.showQuickPick([host, saved], { title: 'Where do these files run?' });
  if (picked !== saved) return picked && 'host';
  const [file] = (await vscode.window.showOpenDialog({ defaultUri: folder.uri, filters: PROFILES })) ?? [];
  return file && pathFrom(folder, file);
}

function bind(folder: vscode.WorkspaceFolder, profile: string): Promise<void> {
  return reportingFailure(bindProfile(folder, profile));
}

async function bindProfile(folder: vscode.WorkspaceFolder, profile: string): Promise<void> {
  const document = await editSettings(folder.uri, (text) => withBinding(text, 'profile', profile));
  if (!document) return;
  completeStep('machineChosen');
  await vscode.window.showTextDocument(document);
}
