import * as vscode from 'vscode';
import { browse, type PathItem } from './dialogs';
import type { Services } from './services';

const TITLE = 'Add Folder to Code Objects';

/** Offers the JIT caches that exist on this machine, and any other folder. */
export async function addFolder({ workers, catalog }: Services): Promise<void> {
  const other: PathItem = { label: '$(folder-opened) Browse…', alwaysShow: true };
  const caches = (await workers.call('jitCaches', null)).filter(({ path }) => !catalog.addedFolders.includes(path));
  const items: PathItem[] = [...caches.map(({ name, path }) => ({ label: name, description: path, path })), other];
  const choice = caches.length === 0 ? other : await vscode.window.showQuickPick(items, { title: TITLE });
  const folder =
    choice === other ? await browse({ title: TITLE, canSelectFolders: true, canSelectFiles: false }) : choice?.path;
  if (folder === undefined) return;
  await catalog.setAddedFolders([...catalog.addedFolders, folder]);
  await vscode.commands.executeCommand('rocmLens.codeObjects.focus');
}
