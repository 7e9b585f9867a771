import * as vscode from 'vscode';
import { registerHipSource } from '../hip-source';
import { registerListingFeatures } from '../disassembly';
import { Catalog } from './catalog';
import { registerCodeObjectEditor } from './code-object-editor';
import { registerCommands } from './commands';
import { DisassemblyDocuments } from './disassembly';
import { InspectorPanel } from './panel';
import { RawMetadata } from './raw-metadata';
import { registerTree } from './tree';
import type { Workers } from './workers';

/** Only registers: no process starts and no file is read until a view is shown. Returns what starts the lenses. */
export function registerInspector(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
  workers: Workers,
  wake: () => void,
): () => void {
  const catalog = new Catalog(workers, context.workspaceState, log);
  const disassembly = new DisassemblyDocuments(workers);
  const metadata = new RawMetadata(workers);
  const services = { extensionUri: context.extensionUri, log, workers, catalog, disassembly, metadata };
  const panel = new InspectorPanel(services);
  context.subscriptions.push(
    catalog,
    vscode.workspace.onDidChangeWorkspaceFolders(() => catalog.refresh()),
    disassembly.register(),
    metadata.register(),
    registerListingFeatures(disassembly, workers),
    panel.register(),
    registerCodeObjectEditor(services),
    registerTree(services, panel),
    registerCommands(services, panel, wake),
  );
  return registerHipSource(context, services, panel);
}
