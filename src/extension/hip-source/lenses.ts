import * as vscode from 'vscode';
import { findKernelDefinitions, type TargetBuild } from '../../core';
import { toCorePath } from '../../node/file-system';
import { withoutIcons } from '../prompts';
import type { CompileResults } from './compile-results';
import { LENS_SETTING, wantsLenses } from './documents';
import { buildsOfBuffer, figuresText, lensTexts } from './lens-text';
import type { LineMarks } from './line-marks';
import type { SourceBuilds } from './source-builds';

export const ANALYZE = 'rocmLens.analyzeKernels';
export const SHOW_KERNEL = 'rocmLens.showKernel';

export class KernelLenses implements vscode.CodeLensProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.changed.event;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly builds: SourceBuilds,
    private readonly marks: LineMarks,
    private readonly results: CompileResults,
  ) {
    const fire = (): void => this.changed.fire();
    this.listeners = vscode.Disposable.from(
      builds.onDidChange(fire),
      marks.onDidChange(fire),
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(LENS_SETTING) && fire()),
    );
  }

  provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    if (!wantsLenses(document)) return [];
    const definitions = findKernelDefinitions(document.getText());
    if (definitions.length === 0) return [];
    const builds = buildsOfBuffer(definitions, this.builds.of(document));
    const context = {
      path: toCorePath(document.uri.fsPath),
      isDirty: document.isDirty,
      whyUnmarked: this.marks.whyUnmarked(document),
      nameOf: (file: string) =>
        this.results.files.includes(file) ? 'the last analysis' : vscode.workspace.asRelativePath(file),
    };
    return definitions.flatMap(({ line, name }, index) =>
      lensTexts(builds[index] ?? [], context).map(
        ({ title, tooltip, opens }) =>
          new vscode.CodeLens(new vscode.Range(line - 1, 0, line - 1, 0), {
            title: withoutIcons(title),
            tooltip,
            ...(opens.length > 0
              ? { command: SHOW_KERNEL, arguments: [name, opens] }
              : { command: ANALYZE, arguments: [document.uri] }),
          }),
      ),
    );
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

/** Asks only where one lens stands for targets with different figures. */
export async function chooseTarget(builds: readonly TargetBuild[]): Promise<TargetBuild | undefined> {
  const items = builds.map((build) => ({
    build,
    label: withoutIcons(build.id.target),
    description: figuresText(build.figures),
  }));
  if (new Set(items.map(({ description }) => description)).size === 1) return builds[0];
  return (await vscode.window.showQuickPick(items, { placeHolder: 'Open the kernel for which target?' }))?.build;
}
