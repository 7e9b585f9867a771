import * as vscode from 'vscode';
import { affectsAudit, extname, formatOfPath } from '../../core';
import type { InspectorEvent } from '../../protocol/inspector';
import type { Services } from './services';
import { watchEdits, watchTree } from './watching';

type Change = InspectorEvent['kind'];

/** Settings and profiles are JSON; a folder or a script may have no extension. */
function maySetSomething(path: string): boolean {
  return formatOfPath(path) !== undefined || ['', '.json'].includes(extname(path));
}

/** Tells a panel what has changed in the workspace. A hidden one does no work: it is told once it is shown again. */
export function followWorkspace(
  panel: vscode.WebviewPanel,
  { catalog, workers }: Services,
  notify: (change: Change) => void,
): vscode.Disposable[] {
  const missed = new Set<Change>();
  const report = (change?: Change): void => {
    if (change) missed.add(change);
    if (!panel.visible) return;
    missed.forEach((kind) => notify(kind));
    missed.clear();
  };
  const onSettings = (): void => {
    workers.forgetSettings();
    report('settingsChanged');
  };
  workers.forgetSettings(); // Nothing was watching until now.
  return [
    catalog.onDidChange(() => report('catalogChanged')),
    watchTree('**/*', (paths) => {
      if (paths.some(maySetSomething)) onSettings();
      if (paths.some(affectsAudit)) report('buildChanged');
    }),
    watchEdits((paths) => paths.some(maySetSomething) && onSettings()),
    vscode.workspace.onDidChangeWorkspaceFolders(onSettings),
    panel.onDidChangeViewState(() => report()),
  ];
}
