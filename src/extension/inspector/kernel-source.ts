import * as vscode from 'vscode';
import { InputError } from '../../base/input-error';
import { groupBy } from '../../base/lists';
import { memoize, perObject } from '../../base/memoize';
import { basename } from '../../base/paths';
import { type Disassembly, optionalText, type SourceLine } from '../../core';
import { nodeFileSystem, toCorePath } from '../../node/file-system';
import { openBeside } from '../beside';
import { withoutIcons } from '../prompts';
import { searchSource, type SourceFiles, type SourceMatch } from './source-search';

const workspaceFiles: SourceFiles = {
  async named(name) {
    // With null, hidden and ignored files count too: sources are often generated.
    const found = await vscode.workspace.findFiles(`**/${name.replace(/[^\w.-]/g, '*')}`, null);
    // A source outside the workspace can be offered only by opening it.
    const open = vscode.workspace.textDocuments.map(({ uri }) => uri).filter(({ scheme }) => scheme === 'file');
    const paths = (found.length > 0 ? found : open)
      .map(({ fsPath }) => toCorePath(fsPath))
      .filter((path) => basename(path) === name);
    // A file that links lead to is one file, and no tie.
    const aliases = groupBy(paths.sort(), (path) => nodeFileSystem.realPath(path));
    return [...aliases].flatMap(([real, same]) => same.find((path) => path === real) ?? same.slice(0, 1));
  },
  textOf: (path) => optionalText(nodeFileSystem, path),
};

/** The source of the instruction on a line; above the first instruction, that of the kernel. */
function sourceAt(sources: readonly SourceLine[], { line }: vscode.Position): SourceLine | undefined {
  return sources.findLast((source) => source.line <= line) ?? mainSource(sources);
}

/** The first instructions are often inlined from a header, so take the file that gave the most. */
function mainSource(sources: readonly SourceLine[]): SourceLine | undefined {
  return [...groupBy(sources, ({ file }) => file).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

async function chooseAmong({ paths, isSure }: SourceMatch, source: SourceLine): Promise<string | undefined> {
  if (isSure && paths.length === 1) return paths[0];
  const items = paths.map((path) => ({
    path,
    label: withoutIcons(vscode.workspace.asRelativePath(path)),
    detail: withoutIcons(
      `${source.sourceLine}: ${workspaceFiles.textOf(path)?.split('\n')[source.sourceLine - 1]?.trim() ?? ''}`,
    ),
  }));
  const placeHolder = isSure
    ? 'Several files fit it equally well. Which one was built?'
    : 'That file is not here, and little but the name fits. Is it one of these?';
  return (await vscode.window.showQuickPick(items, { title: `Built from ${source.file}`, placeHolder }))?.path;
}

/** From an instruction to the line that it was compiled from. */
export class KernelSources {
  /** The file that the user has chosen for each recorded path, for as long as its listing is shown. */
  private readonly chosen = perObject<Disassembly, Map<string, string>>(() => new Map());
  /** Each move of the cursor asks, and a search reads files. */
  private readonly sure = perObject((listing: Disassembly) =>
    memoize((file: string) => this.search(listing, file).then(({ paths, isSure }) => (isSure ? paths : []))),
  );

  /** Asks where that is needed. Undefined if the user declines. Throws InputError. */
  async find(listing: Disassembly, source: SourceLine): Promise<string | undefined> {
    const match = await this.search(listing, source.file);
    if (match.paths.length === 0)
      throw new InputError(`The source, ${source.file}, is not on this machine or in the workspace.`);
    const file = await chooseAmong(match, source);
    if (file !== undefined) this.chosen(listing).set(source.file, file);
    return file;
  }

  async open(editor: vscode.TextEditor | undefined, listing: Disassembly | undefined): Promise<void> {
    const source = editor && listing && sourceAt(listing.sources, editor.selection.active);
    if (!source) throw new InputError('This kernel has no line information. Build it with -g or -gline-tables-only.');
    const file = await this.find(listing, source);
    if (file !== undefined) await openBeside(editor.viewColumn, { file, line: source.sourceLine });
  }

  /** The editor asks on a mere hover, so this cannot prompt. It lists a tie itself. */
  async definitions(listing: Disassembly, position: vscode.Position): Promise<vscode.Location[]> {
    const source = sourceAt(listing.sources, position);
    if (!source) return [];
    const { paths, isSure } = await this.search(listing, source.file);
    const line = new vscode.Position(Math.max(0, source.sourceLine - 1), 0);
    return isSure ? paths.map((path) => new vscode.Location(vscode.Uri.file(path), line)) : [];
  }

  /** Whether a file that the editor has open is the one that the line table records. */
  async isSource(listing: Disassembly, recorded: string, { uri }: vscode.TextDocument): Promise<boolean> {
    if (uri.scheme !== 'file') return false;
    const path = toCorePath(uri.fsPath);
    if (basename(path) !== basename(recorded.replaceAll('\\', '/'))) return false;
    const chosen = this.chosen(listing).get(recorded);
    const paths = chosen === undefined ? await this.sure(listing)(recorded) : [chosen];
    return paths.some((each) => nodeFileSystem.realPath(each) === nodeFileSystem.realPath(path));
  }

  private async search(listing: Disassembly, file: string): Promise<SourceMatch> {
    const chosen = this.chosen(listing).get(file);
    if (chosen !== undefined && nodeFileSystem.stat(chosen)) return { paths: [chosen], isSure: true };
    return searchSource(file, listing, workspaceFiles);
  }
}
