import type * as vscode from 'vscode';
import { withBinding, withoutCard } from '../settings/bindings';
import { editSettings } from '../settings/file';
import { completeStep } from '../walkthrough';

/** Without a name, clears the choice. */
export async function bindCard(folder: vscode.Uri, name: string | undefined): Promise<void> {
  const saved = await editSettings(folder, (text) =>
    name === undefined ? withoutCard(text) : withBinding(text, 'gpu', name),
  );
  if (saved && name !== undefined) completeStep('gpuChosen');
}
