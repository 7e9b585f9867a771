// Runs inside the extension host of VS Code or code-server, on a copy of examples/.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const vscode = require('vscode');

const run = vscode.commands.executeCommand;
const inWorkspace = (file) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, file);
const findings = (uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'rocm-lens');
const findingOn = (uri, pattern) => findings(uri).find(({ message }) => pattern.test(message));

/** Mocha's time limit ends the wait. */
async function eventually(read) {
  for (;;) {
    const value = await read();
    if (value) return value;
    await sleep(50);
  }
}

async function placeOf(file, text) {
  const document = await vscode.workspace.openTextDocument(inWorkspace(file));
  return [document.uri, document.positionAt(document.getText().indexOf(text) + 1)];
}

test('files that were never opened have problems', async () => {
  await eventually(() => findingOn(inWorkspace('CMakeLists.txt'), /gfx1100/));
  await eventually(() => findingOn(inWorkspace('Dockerfile'), /gfx942/));
  await eventually(() => findingOn(inWorkspace('.env'), /HSA_OVERRIDE_GFX_VERSION/));
  await eventually(() => findingOn(inWorkspace('compose.yaml'), /\/dev\/kfd/));
});

test('a root without a linker is found on the bound machine, and the path is named', () =>
  eventually(() => findingOn(inWorkspace('scripts/jit.sh'), /\/opt\/rocm-7\.0\.2\/llvm\/bin\/ld\.lld/)));

test('a quick fix mends the text, and its problem goes', async () => {
  const document = await vscode.workspace.openTextDocument(inWorkspace('scripts/run.sh'));
  const { range } = await eventually(() => findingOn(document.uri, /10\.3\.0/));
  const [fix] = await run('vscode.executeCodeActionProvider', document.uri, range);
  await vscode.workspace.applyEdit(fix.edit);
  assert.equal(document.lineAt(range.start.line).text, 'export HSA_OVERRIDE_GFX_VERSION=10.3.0');
  await eventually(() => !findings(document.uri).some((left) => left.range.start.line === range.start.line));
  await document.save();
});

test('files that the editor takes for plain text have hovers and hints', async () => {
  const [uri, position] = await placeOf('CMakeLists.txt', 'gfx942');
  const [target] = await run('vscode.executeHoverProvider', uri, position);
  assert.match(target.contents[0].value, /MI300X/);
  const [symbol] = await run('vscode.executeHoverProvider', ...(await placeOf('src/tail.mlir', '__ocml_erfc')));
  assert.match(symbol.contents[0].value, /ocml\.bc/);
  const hints = await run('vscode.executeInlayHintProvider', uri, new vscode.Range(0, 0, 8, 0));
  assert.deepEqual(
    hints.map(({ label }) => label.split(',')[0]),
    ['MI250X', 'MI300X', 'RX 6900 XT'],
  );
});

test('an untitled file is checked', async () => {
  const { uri } = await vscode.workspace.openTextDocument({
    language: 'shellscript',
    content: 'hipcc --offload-arch=gfx90a:xnack a.hip\n',
  });
  await eventually(() => findingOn(uri, /xnack\+/));
});

test('a file that another program writes is checked, and forgotten when it is deleted', async () => {
  const uri = inWorkspace('größe test.sh');
  await eventually(async () => {
    fs.writeFileSync(uri.fsPath, 'export HSA_OVERRIDE_GFX_VERSION=11\n'); // Again, until the editor's watcher has started.
    await sleep(500);
    return findings(uri).length === 1;
  });
  fs.rmSync(uri.fsPath);
  await eventually(() => findings(uri).length === 0);
});

test('every command of the manifest is registered', async () => {
  const { contributes } = vscode.extensions.getExtension('rocm-lens.rocm-lens').packageJSON;
  const registered = await vscode.commands.getCommands();
  assert.deepEqual(
    contributes.commands.map(({ command }) => command).filter((id) => !registered.includes(id)),
    [],
  );
});

test('problems come back after a restart', async () => {
  await run('rocmLens.restartServer');
  await eventually(() => findings(inWorkspace('.env')).length === 1);
});
