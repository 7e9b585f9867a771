import * as vscode from 'vscode';
import { basename, isInside, join, relativePath } from '../../base/paths';
import { nodeFileSystem, toCorePath } from '../../node/file-system';
import { addFolder } from './add-folder';
import type { Catalog } from './catalog';
import { pickBinary, reportingFailure } from './dialogs';
import type { InspectorPanel } from './panel';
import type { Services } from './services';
import type { TreeNode } from './tree';

/** A command comes from the explorer, from the Code Objects tree, or from the palette with nothing. */
type Subject = vscode.Uri | TreeNode | undefined;

function pathOf(subject: Subject): string | undefined {
  return subject instanceof vscode.Uri ? toCorePath(subject.fsPath) : subject?.path;
}

async function inspect({ catalog }: Services, panel: InspectorPanel, subject: Subject): Promise<void> {
  const path = pathOf(subject) ?? (await pickBinary(catalog, 'Inspect'));
  if (path === undefined) return;
  const isFolder = nodeFileSystem.stat(path)?.kind === 'directory';
  panel.show({ view: 'objects', ...(isFolder ? { filter: await filterFor(catalog, path) } : { file: path }) });
}

/** How the names of a folder's files start in the list. A folder that the search does not reach is added to it. */
async function filterFor(catalog: Catalog, folder: string): Promise<string> {
  const real = nodeFileSystem.realPath(folder) ?? folder;
  const roots = vscode.workspace.workspaceFolders ?? [];
  for (const { name, uri } of roots) {
    const root = nodeFileSystem.realPath(toCorePath(uri.fsPath));
    if (root === undefined || !isInside(root, real)) continue;
    const start = join(roots.length > 1 ? name : '.', relativePath(root, real));
    return start === '.' ? '' : `${start}/`;
  }
  await catalog.setAddedFolders([...catalog.addedFolders, folder]);
  return `${basename(folder)}/`;
}

async function compare({ catalog }: Services, panel: InspectorPanel, subjects: readonly Subject[]): Promise<void> {
  const [first, second] = subjects.map(pathOf);
  const other =
    first === undefined ? undefined : (second ?? (await pickBinary(catalog, `Compare ${basename(first)} with`, first)));
  if (first === undefined) return panel.show({ view: 'compare' });
  if (other === undefined) return;
  const age = (path: string): number => nodeFileSystem.stat(path)?.modifiedMs ?? 0;
  const [before, after] = [first, other].sort((a, b) => age(a) - age(b));
  panel.show({ view: 'compare', before, after });
}

/** For the walkthrough, which may be opened where nothing has been built. */
async function openSampleKernel({ extensionUri, workers }: Services, panel: InspectorPanel): Promise<void> {
  const folder = vscode.Uri.joinPath(extensionUri, 'media/walkthrough/kernel');
  const file = toCorePath(vscode.Uri.joinPath(folder, 'nbody.hsaco').fsPath);
  await vscode.workspace.openTextDocument(vscode.Uri.joinPath(folder, 'nbody.hip')); // For the chart's links to find.
  const { rows } = await workers.read('kernels', { file, offset: 0, count: 1 });
  panel.show({ view: 'objects', file, kernel: rows[0]?.id, enlarge: true });
}

/** `wake` starts the language server, so that the Problems view has what the inspector tells of. */
export function registerCommands(services: Services, panel: InspectorPanel, wake: () => void): vscode.Disposable {
  const { catalog } = services;
  const showVerdict = (view: 'overview' | 'compatibility', subject: Subject): void => {
    wake();
    panel.show({ view, root: pathOf(subject) });
  };
  const commands: Record<string, (subject: Subject, selection: Subject[] | undefined) => unknown> = {
    'rocmLens.openInspector': (subject) => showVerdict('overview', subject),
    'rocmLens.checkCompatibility': (subject) => showVerdict('compatibility', subject),
    'rocmLens.showCodeObjects': () => panel.show({ view: 'objects' }),
    'rocmLens.showDeviceLibraries': () => panel.show({ view: 'libraries' }),
    'rocmLens.auditBuild': (subject) => panel.show({ view: 'audit', path: pathOf(subject) }),
    'rocmLens.inspect': (subject) => inspect(services, panel, subject),
    'rocmLens.compare': (subject, selection) =>
      compare(services, panel, selection?.length === 2 ? selection : [subject]),
    'rocmLens.openSampleKernel': () => reportingFailure(openSampleKernel(services, panel)),
    'rocmLens.addFolder': () => reportingFailure(addFolder(services)),
    'rocmLens.removeFromCodeObjects': (subject) =>
      catalog.setAddedFolders(catalog.addedFolders.filter((folder) => folder !== pathOf(subject))),
    'rocmLens.refreshCodeObjects': () => catalog.refresh(),
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([id, run]) => vscode.commands.registerCommand(id, run)),
  );
}
