import * as vscode from 'vscode';
import type { KernelListing, LineRange } from '../../core';
import { DISASSEMBLY_SCHEME, type DisassemblyDocuments } from '../inspector/disassembly';
import { linesFrom, recordedFiles, sourcesAt } from './queries';
import { rangeOfLines } from './ranges';

type Highlights = Map<vscode.TextEditor, readonly LineRange[]>;

const isListing = ({ document }: vscode.TextEditor): boolean => document.uri.scheme === DISASSEMBLY_SCHEME;

function isInSight({ visibleRanges }: vscode.TextEditor, { first, last }: LineRange): boolean {
  return visibleRanges.some(({ start, end }) => first <= end.line && start.line <= last);
}

/** Highlights a source line and its instructions together, from the cursor in either. */
export class SourceHighlight implements vscode.Disposable {
  private type: vscode.TextEditorDecorationType | undefined;
  private shown = new Map<vscode.TextEditor, string>();
  /** The editor whose cursor counts. */
  private leader: vscode.TextEditor | undefined;
  private turn = 0;
  private readonly events = vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor === vscode.window.activeTextEditor) this.follow(textEditor);
    }),
    vscode.window.onDidChangeVisibleTextEditors(() => this.follow(vscode.window.activeTextEditor)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme !== DISASSEMBLY_SCHEME) return;
      this.shown.forEach((_, editor) => this.shown.set(editor, 'outdated'));
      this.follow(this.leader);
    }),
  );

  constructor(private readonly documents: DisassemblyDocuments) {}

  dispose(): void {
    this.events.dispose();
    this.type?.dispose();
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    const visible = vscode.window.visibleTextEditors;
    this.leader = [editor, this.leader].find((each) => each && visible.includes(each));
    if (this.shown.size > 0 || visible.some(isListing)) void this.update(this.leader);
  }

  private async update(leader: vscode.TextEditor | undefined): Promise<void> {
    const turn = ++this.turn;
    const listing = leader && (await this.documents.listingOf(leader.document));
    const found = leader && (await (listing ? this.fromListing(leader, listing) : this.fromSource(leader)));
    if (turn === this.turn) this.paint(found ?? new Map<never, never>(), leader);
  }

  private async fromListing(leader: vscode.TextEditor, listing: KernelListing): Promise<Highlights> {
    const found: Highlights = new Map();
    for (const { file, sourceLine } of sourcesAt(listing, leader.selection.active.line).reverse()) {
      for (const editor of vscode.window.visibleTextEditors) {
        if (!(await this.documents.sources.isSource(listing, file, editor.document))) continue;
        found.set(editor, [{ first: sourceLine - 1, last: sourceLine - 1 }]);
        found.set(leader, linesFrom(listing, file, { first: sourceLine, last: sourceLine }));
      }
    }
    return found;
  }

  private async fromSource(leader: vscode.TextEditor): Promise<Highlights> {
    const found: Highlights = new Map();
    const { start, end, isSingleLine } = leader.selection;
    const [first, last] = [start.line, !isSingleLine && end.character === 0 ? end.line - 1 : end.line];
    for (const editor of vscode.window.visibleTextEditors) {
      const listing = await this.documents.listingOf(editor.document);
      if (!listing) continue;
      for (const file of recordedFiles(listing)) {
        if (!(await this.documents.sources.isSource(listing, file, leader.document))) continue;
        const lines = linesFrom(listing, file, { first: first + 1, last: last + 1 });
        if (lines.length > 0)
          found.set(editor, [...(found.get(editor) ?? []), ...lines]).set(leader, [{ first, last }]);
      }
    }
    return found;
  }

  private paint(found: Highlights, leader: vscode.TextEditor | undefined): void {
    const type = (this.type ??= vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      // The themes' own highlights are the grey of the cursor's line.
      backgroundColor: 'rgba(255, 190, 40, 0.16)',
      overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.rangeHighlightForeground'),
      overviewRulerLane: vscode.OverviewRulerLane.Left,
    }));
    const before = this.shown;
    this.shown = new Map([...found].map(([editor, lines]) => [editor, JSON.stringify(lines)]));
    for (const editor of vscode.window.visibleTextEditors) {
      if (before.get(editor) === this.shown.get(editor)) continue;
      const lines = found.get(editor) ?? [];
      editor.setDecorations(type, lines.map(rangeOfLines));
      const [first] = lines;
      if (first && editor !== leader && !lines.some((each) => isInSight(editor, each)))
        editor.revealRange(rangeOfLines({ ...first, last: first.first }), vscode.TextEditorRevealType.InCenter);
    }
  }
}
