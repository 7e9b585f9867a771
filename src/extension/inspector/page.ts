import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

const STYLES = [
  'base',
  'components',
  'grid',
  'details',
  'overview',
  'compatibility',
  'objects',
  'pressure',
  'libraries',
  'audit',
];

/** Going to a kernel's disassembly and back should not lose the place in a long table. */
export const KEEP_ALIVE = { retainContextWhenHidden: true };

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Loads the inspector into a webview. With a file, the page shows that file alone. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri, file: string | undefined): void {
  const scripts = vscode.Uri.joinPath(extensionUri, 'dist');
  const styles = vscode.Uri.joinPath(extensionUri, 'media', 'inspector');
  const url = (folder: vscode.Uri, name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const nonce = randomBytes(16).toString('base64');
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [scripts, styles] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>ROCm Lens</title>
    ${STYLES.map((name) => `<link rel="stylesheet" href="${url(styles, `${name}.css`)}">`).join('')}
  </head>
  <body>
    <main${file === undefined ? '' : ` data-file="${escapeHtml(file)}"`}></main>
    <script nonce="${nonce}" src="${url(scripts, 'webview.js')}"></script>
  </body>
</html>`;
}
