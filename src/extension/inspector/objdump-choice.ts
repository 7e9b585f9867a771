import * as vscode from 'vscode';
import type { ObjdumpChoice } from '../../protocol/inspector';

export function objdumpChoice(): ObjdumpChoice {
  // The setting has machine scope, so the editor ignores what a workspace says about it.
  const objdump = vscode.workspace.getConfiguration('rocmLens').get<string>('objdumpPath') || undefined;
  return { isTrusted: vscode.workspace.isTrusted, objdump };
}

export function onDidChangeObjdumpChoice(listener: () => void): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidGrantWorkspaceTrust(listener),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('rocmLens.objdumpPath') && listener(),
    ),
  );
}
