import * as vscode from 'vscode';
import { Catalog } from './catalog';
import { registerCommands } from './commands';
import { DisassemblyDocuments } from './disassembly';
import { registerKernelSource } from './kernel-source';
import { InspectorPanel, registerCodeObjectEditor } from './panel';
import { registerTree } from './tree';
import { Workers } from './workers';

/** Only registers: no process starts and no file is read until a view is shown. */
export function registerInspector(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): void {
  const workers = new Workers(context.asAbsolutePath('dist/inspector-worker.js'), log);
  const catalog = new Catalog(workers, context.workspaceState, log);
  const disassembly = new DisassemblyDocuments(workers);
  const services = { extensionUri: context.extensionUri, log, workers, catalog, disassembly };
  const panel = new InspectorPanel(services);
  context.subscriptions.push(
    workers,
    catalog,
    vscode.workspace.onDidChangeWorkspaceFolders(() => catalog.refresh()),
    disassembly.register(),
    registerKernelSource(disassembly),
    panel.register(),
    registerCodeObjectEditor(services),
    registerTree(services, panel),
    registerCommands(services, panel),
  );
}
