// Opens examples/ with the extension in the first editor found, or shows the same findings in the terminal.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CODE_SERVER_ADVICE, findCodeServer, startCodeServer } from './lib/editors.mjs';
import { hasScreen, ROOT, run, runOrExit, which } from './lib/run.mjs';

const EXAMPLES = path.join(ROOT, 'examples');
const FIRST_FILE = path.join(EXAMPLES, 'scripts/run.sh');

function findDesktopEditor() {
  // In a remote terminal, `code` only talks to the open window, and cannot load an extension from a folder.
  return hasScreen() && !process.env.VSCODE_IPC_HOOK_CLI ? ['code', 'codium'].map(which).find(Boolean) : undefined;
}

function openDesktop(editor) {
  console.log(`Opening examples/ in ${path.basename(editor)}.`);
  runOrExit(editor, ['--new-window', `--extensionDevelopmentPath=${ROOT}`, EXAMPLES, FIRST_FILE]);
}

async function serve(codeServer) {
  runOrExit(process.execPath, ['scripts/package.mjs'], { stdio: ['ignore', 'ignore', 'inherit'] });
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'rocm-lens-start-'));
  // The editor has a terminal, and on a shared machine other users can reach a loopback port.
  const password = randomBytes(9).toString('base64url');
  const server = await startCodeServer(codeServer, { home, password, folder: EXAMPLES });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void server.stop());
  console.log(`ROCm Lens is running on examples/ at ${server.url}/\nPassword: ${password}\nPress Ctrl+C to stop.`);
  await server.ended;
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}

function showInTerminal() {
  for (const args of [
    ['check', 'examples'],
    ['inspect', 'examples/prebuilt', '--kernels'],
  ]) {
    console.log(`\n$ rocm-lens ${args.join(' ')}`);
    // Status 1 stands for findings, which the examples hold on purpose.
    if (run(process.execPath, ['dist/cli.js', ...args]) > 1) process.exit(2);
  }
  console.log(
    '\nNo editor was found. To see this in one, put `code` (VS Code) or `codium` on PATH and run `npm start` again.' +
      `\nFor code-server, which runs in a browser, ${CODE_SERVER_ADVICE}.`,
  );
}

const desktop = findDesktopEditor();
const codeServer = findCodeServer();
if (desktop) openDesktop(desktop);
else if (codeServer) await serve(codeServer);
else showInTerminal();
