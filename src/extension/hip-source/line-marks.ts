import * as vscode from 'vscode';
import { messageOf } from '../../base/input-error';
import { isWorthMarking, type KernelBuilds, type SpillMark } from '../../core';
import { toCorePath } from '../../node/file-system';
import { Cancelled } from '../../protocol/rpc';
import { commandLink } from '../commands';
import { objdumpChoice } from '../inspector/objdump-choice';
import type { Services } from '../inspector/services';
import { movedLines, type TrackedLine } from './moved-lines';
import type { SourceBuilds } from './source-builds';

export const SHOW_INSTRUCTION = 'rocmLens.showSpill';

interface PlacedMark extends TrackedLine {
  readonly mark: SpillMark;
}

interface Marked {
  /** Names the builds that the marks come from. */
  readonly builds: string;
  placed: readonly PlacedMark[];
  isEdited: boolean;
  readonly problem?: string;
}

function nameOfBuilds(kernels: readonly KernelBuilds[]): string {
  const all = kernels.flatMap(({ targets }) => targets.map(({ file, builtMs }) => `${builtMs} ${file}`));
  return [...new Set(all)].sort().join('\n');
}

/** Marks the lines that spill. A mark moves with its line, and goes when that line is edited or there is a newer build. */
export class LineMarks implements vscode.Disposable, vscode.HoverProvider {
  private readonly marked = new WeakMap<vscode.TextDocument, Marked>();
  private readonly working = new WeakMap<vscode.TextDocument, AbortController>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly style = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    borderWidth: '0 0 0 2px',
    borderStyle: 'solid',
    borderColor: new vscode.ThemeColor('editorWarning.foreground'),
    overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.warningForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    after: { color: new vscode.ThemeColor('editorWarning.foreground'), margin: '0 0 0 2em', fontStyle: 'italic' },
  });
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly services: Services,
    private readonly builds: SourceBuilds,
  ) {
    this.listeners = vscode.Disposable.from(
      this.style,
      builds.onDidChange((document) => void this.update(document)),
      vscode.workspace.onDidChangeTextDocument((event) => this.follow(event)),
      vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(({ document }) => this.draw(document))),
    );
  }

  whyUnmarked(document: vscode.TextDocument): string | undefined {
    if (!vscode.workspace.isTrusted) return 'Marking its lines runs llvm-objdump, which needs a trusted workspace.';
    const problem = this.marked.get(document)?.problem;
    return problem && `Its lines are not marked. ${problem}`;
  }

  provideHover(document: vscode.TextDocument, { line }: vscode.Position): vscode.Hover | undefined {
    const marked = this.marked.get(document);
    const mark = marked?.placed.find((placed) => placed.line === line)?.mark;
    if (!marked || !mark) return undefined;
    const note = marked.isEdited ? ' The file has been edited since this build.' : '';
    const link = new vscode.MarkdownString(
      `[Show the instructions](<${commandLink(SHOW_INSTRUCTION, mark.instruction)}>)${note}`,
    );
    link.isTrusted = { enabledCommands: [SHOW_INSTRUCTION] };
    return new vscode.Hover([new vscode.MarkdownString(mark.hover), link], document.lineAt(line).range);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const marked = this.marked.get(document);
    if (!marked || contentChanges.length === 0) return;
    marked.placed = movedLines(marked.placed, contentChanges);
    marked.isEdited = true;
    this.draw(document);
  }

  private async update(document: vscode.TextDocument): Promise<void> {
    const path = toCorePath(document.uri.fsPath);
    const kernels = this.builds.of(document);
    const builds = nameOfBuilds(kernels);
    const before = this.marked.get(document);
    if (before?.builds === builds && !before.isEdited && !before.problem) return;
    if (before && before.builds !== builds) this.set(document, undefined);
    const hasAny = kernels.some(({ targets }) => targets.some((build) => isWorthMarking(build, path)));
    // The lines of a build are those of the saved file.
    if (!hasAny || document.isDirty || !vscode.workspace.isTrusted) return;

    const { version } = document;
    const stop = new AbortController();
    this.working.get(document)?.abort();
    this.working.set(document, stop);
    try {
      const { objdump } = objdumpChoice();
      const { marks, problem } = await this.services.workers.call(
        'spillMarks',
        { path, kernels, objdump },
        { signal: stop.signal },
      );
      if (document.version !== version || nameOfBuilds(this.builds.of(document)) !== builds) return;
      const placed = marks
        .filter(({ line }) => line <= document.lineCount)
        .map((mark) => ({ mark, line: mark.line - 1, length: document.lineAt(mark.line - 1).text.length }));
      this.set(document, { builds, placed, isEdited: false, problem });
    } catch (error) {
      if (!(error instanceof Cancelled))
        this.services.log.error(`Cannot mark the spills of ${path}: ${messageOf(error)}`);
    }
  }

  private set(document: vscode.TextDocument, marked: Marked | undefined): void {
    this.marked.set(document, marked ?? { builds: '', placed: [], isEdited: false });
    this.draw(document);
    this.changed.fire();
  }

  private draw(document: vscode.TextDocument): void {
    const decorations = this.marked.get(document)?.placed.map(({ line, length, mark }) => ({
      range: new vscode.Range(line, length, line, length),
      renderOptions: { after: { contentText: mark.label } },
    }));
    if (!decorations) return;
    for (const editor of vscode.window.visibleTextEditors) {
      if (editor.document === document) editor.setDecorations(this.style, decorations);
    }
  }
}
