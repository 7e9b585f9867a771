import * as vscode from 'vscode';
import { messageOf } from '../../base/input-error';
import { type KernelBuilds, mayDefineKernels } from '../../core';
import { toCorePath } from '../../node/file-system';
import { Cancelled } from '../../protocol/rpc';
import type { Services } from '../inspector/services';
import { watchFiles } from '../inspector/watching';
import type { CompileResults } from './compile-results';
import { wantsLenses } from './documents';

interface Followed {
  kernels: readonly KernelBuilds[];
  /** Numbers the questions, so that a late answer is not taken for the last. */
  asked: number;
  isOutdated: boolean;
  watcher?: vscode.Disposable;
}

/** What the newest builds made of the kernels of each open file, as it is saved. Only files in sight are kept current. */
export class SourceBuilds implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  readonly onDidChange = this.changed.event;
  private readonly followed = new Map<vscode.TextDocument, Followed>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly services: Services,
    private readonly results: CompileResults,
  ) {
    this.listeners = vscode.Disposable.from(
      services.catalog.onDidChange(() => this.refresh()),
      // The file may be a header of any of them.
      vscode.workspace.onDidSaveTextDocument(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        // It was read from the disk again, or its edits were undone.
        if (!document.isDirty && this.followed.has(document)) this.refresh([document]);
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => this.refresh([])),
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('rocmLens') && this.refresh()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.refresh()),
      vscode.workspace.onDidCloseTextDocument((document) => {
        this.followed.get(document)?.watcher?.dispose();
        this.followed.delete(document);
      }),
    );
    this.refresh();
  }

  /** What is known now. The first call starts to follow the file. */
  of(document: vscode.TextDocument): readonly KernelBuilds[] {
    if (!wantsLenses(document)) return [];
    if (!this.followed.has(document) && mayDefineKernels(document.getText())) {
      const state = { kernels: [], asked: 0, isOutdated: false };
      this.followed.set(document, state);
      void this.update(document, state);
    }
    return this.followed.get(document)?.kernels ?? [];
  }

  refresh(documents: Iterable<vscode.TextDocument> = this.followed.keys()): void {
    const outdated = new Set(documents);
    for (const [document, state] of this.followed) {
      state.isOutdated ||= outdated.has(document);
      const isInSight = vscode.window.visibleTextEditors.some((editor) => editor.document === document);
      if (state.isOutdated && isInSight) void this.update(document, state);
    }
    // Lines are marked even where the editor asks for no lenses.
    for (const { document } of vscode.window.visibleTextEditors) this.of(document);
  }

  dispose(): void {
    this.listeners.dispose();
    for (const { watcher } of this.followed.values()) watcher?.dispose();
    this.followed.clear();
  }

  private async update(document: vscode.TextDocument, state: Followed): Promise<void> {
    const { catalog, workers, log } = this.services;
    const asked = ++state.asked;
    const isLast = (): boolean => asked === state.asked && this.followed.get(document) === state;
    state.isOutdated = false;
    try {
      // A file stays a candidate while it is being rewritten in a folder that the editor does not watch.
      const known = state.kernels.flatMap(({ targets }) => targets.map(({ file }) => file));
      const binaries = new Set([...(await catalog.files()).map(({ path }) => path), ...this.results.files, ...known]);
      if (!isLast()) return;
      const kernels = await workers.call('kernelBuilds', {
        path: toCorePath(document.uri.fsPath),
        binaries: [...binaries],
      });
      if (!isLast()) return;
      state.kernels = kernels;
      const used = new Set([...known, ...kernels.flatMap(({ targets }) => targets.map(({ file }) => file))]);
      const watcher = watchFiles([...used], () => this.refresh([document]));
      state.watcher?.dispose();
      state.watcher = watcher;
      this.changed.fire(document);
    } catch (error) {
      if (!(error instanceof Cancelled))
        log.error(`Cannot find the builds of ${document.fileName}: ${messageOf(error)}`);
    }
  }
}
