import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { toCorePath } from '../../node/file-system';
import { Connection } from './connection';
import { KEEP_ALIVE } from './page';
import type { Services } from './services';

interface CodeObjectDocument extends vscode.CustomDocument {
  readonly file: string;
}

/** What is not on disk, such as the committed side of a diff, is copied to where a worker can read it. */
async function openCustomDocument(uri: vscode.Uri): Promise<CodeObjectDocument> {
  if (uri.scheme === 'file') return { uri, file: toCorePath(uri.fsPath), dispose: () => undefined };
  const bytes = await vscode.workspace.fs.readFile(uri);
  const folder = await fs.promises.mkdtemp(path.join(os.tmpdir(), 'rocm-lens-'));
  const copy = path.join(folder, path.basename(uri.path));
  await fs.promises.writeFile(copy, bytes);
  return { uri, file: toCorePath(copy), dispose: () => fs.rmSync(folder, { recursive: true, force: true }) };
}

/** Shows the kernels of a .hsaco or .co file in place of its bytes. */
export function registerCodeObjectEditor(services: Services): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider<CodeObjectDocument> = {
    openCustomDocument,
    resolveCustomEditor: ({ file }, panel) => void new Connection(panel, services, file),
  };
  return vscode.window.registerCustomEditorProvider('rocmLens.codeObject', provider, {
    webviewOptions: KEEP_ALIVE,
    supportsMultipleEditorsPerDocument: true,
  });
}
