import * as vscode from 'vscode';
import type { OwnCard } from '../../core';
import { sendScout } from '../detection/send-scout';
import { asPlainText, reportingFailure } from '../inspector/dialogs';
import { bindCard } from './bind';

const OFFERED = 'rocmLens.gpuOffered';

/**
 * Gives the function to call with a file that has to do with a GPU. It offers, once for a workspace, to bind that
 * file's folder to this machine's card. So the machine is never looked at for a workspace that needs no GPU.
 */
export function offerOwnGpu(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): (file: string) => void {
  let hasLooked = false;

  async function offer(folder: vscode.WorkspaceFolder, { name, processor }: OwnCard): Promise<void> {
    await context.workspaceState.update(OFFERED, true); // An offer that is ignored is not repeated either.
    const [use, other] = ['Use This GPU', 'Choose Another'];
    const card = name === processor ? name : `${name}, ${processor}`;
    const question = `This machine has an AMD GPU (${card}). Check whether ${folder.name} runs on it? The choice is saved in .rocm-lens.json.`;
    const answer = await vscode.window.showInformationMessage(asPlainText(question), use, other, 'No');
    if (answer === other) await vscode.commands.executeCommand('rocmLens.chooseGpu', { uri: folder.uri.toString() });
    if (answer !== use) return;
    await bindCard(folder.uri, name);
    await vscode.commands.executeCommand('rocmLens.openInspector', folder.uri);
  }

  return (file) => {
    const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file));
    if (!folder || hasLooked || context.workspaceState.get(OFFERED)) return;
    hasLooked = true;
    sendScout(context, log, 'cardToOffer', folder.uri.fsPath, (card) => {
      log.info(card ? `This machine has ${card.name}.` : 'There is no GPU to offer.');
      if (card) void reportingFailure(offer(folder, card));
    });
  };
}
