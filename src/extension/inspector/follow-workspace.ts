import * as vscode from 'vscode';
import type { InspectorEvent } from '../../protocol/inspector';
import type { Services } from './services';
import { watchEdits, watchTree } from './watching';

type Change = InspectorEvent['kind'];

const EITHER: Change[] = ['settingsChanged', 'buildChanged'];

/** Tells a panel what has changed in the workspace. A hidden one does no work: it is told once it is shown again. */
export function followWorkspace(
  panel: vscode.WebviewPanel,
  { catalog, workers }: Services,
  notify: (change: Change) => void,
): vscode.Disposable[] {
  const missed = new Set<Change>();
  let isOpen = true;
  const report = (changes: readonly Change[]): void => {
    if (!isOpen) return; // A worker's answer may come after the panel has closed.
    if (changes.includes('settingsChanged')) workers.forgetSettings();
    for (const change of changes) missed.add(change);
    if (!panel.visible) return;
    for (const change of missed) notify(change);
    missed.clear();
  };
  const sortOut = async (paths: string[]): Promise<Change[]> =>
    panel.visible ? workers.call('changesIn', { paths }).catch(() => EITHER) : EITHER;
  workers.forgetSettings(); // Nothing was watching until now.
  return [
    new vscode.Disposable(() => (isOpen = false)),
    catalog.onDidChange(() => report(['catalogChanged'])),
    watchTree('**/*', (paths) => void sortOut(paths).then(report)),
    // The audit reads files as they are saved, so typing does not concern it.
    watchEdits(
      (paths) => void sortOut(paths).then((changes) => report(changes.filter((change) => change !== 'buildChanged'))),
    ),
    vscode.workspace.onDidChangeWorkspaceFolders(() => report(EITHER)),
    panel.onDidChangeViewState(() => report([])),
  ];
}
