import * as vscode from 'vscode';
import { InputError } from '../../base/input-error';
import { basename } from '../../base/paths';
import { clipped, countOf } from '../../base/prose';
import { compilerErrors, type DeviceCompile } from '../../core';
import { toCorePath } from '../../node/file-system';
import { asPlainText, withProgress } from '../inspector/dialogs';
import type { InspectorPanel } from '../inspector/panel';
import type { Services } from '../inspector/services';
import { workspaceRoots } from '../inspector/workers';
import { withoutIcons } from '../prompts';
import { commandText } from './command-text';
import { CompileErrors } from './compile-errors';
import type { CompileResult, CompileResults } from './compile-results';
import type { Consent } from './consent';

type Actions = Record<string, (() => unknown) | undefined>;

/** Does not wait: a notification may never be answered. */
function notify(
  show: (message: string, ...items: string[]) => Thenable<string | undefined>,
  message: string,
  actions: Actions,
): void {
  const offered = Object.keys(actions).filter((label) => actions[label]);
  void show(asPlainText(message), ...offered).then((label) => label && actions[label]?.());
}

/** "Analyze Kernels in This File". */
export class FileAnalyzer implements vscode.Disposable {
  private readonly errors = new CompileErrors();
  private readonly running = new Map<string, { stop: AbortController; done: Promise<unknown> }>();

  constructor(
    private readonly services: Services,
    private readonly panel: InspectorPanel,
    private readonly consent: Consent,
    private readonly results: CompileResults,
    private readonly onResult: () => void,
  ) {}

  async analyze(uri: vscode.Uri | undefined): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      const message = 'Analyzing kernels runs the compiler, and no program is run in a workspace that is not trusted.';
      return notify(vscode.window.showWarningMessage, message, {
        'Manage Workspace Trust': () => vscode.commands.executeCommand('workbench.trust.manage'),
      });
    }
    if (uri?.scheme !== 'file') throw new InputError('Open a saved HIP source file first.');
    const compile = await this.choose(toCorePath(uri.fsPath));
    if (!compile || !(await this.consent.obtain(compile, this.results.outputOf(compile)))) return;
    const document = await vscode.workspace.openTextDocument(uri);
    if (document.isDirty && !(await document.save()))
      throw new InputError(`Save ${basename(uri.path)} first: the compiler reads it from the disk.`);
    const result = await this.run(compile);
    if (result.succeeded) await this.showResult(compile, result);
    else this.showFailure(compile, result);
  }

  dispose(): void {
    for (const { stop } of this.running.values()) stop.abort();
    this.errors.dispose();
  }

  private async choose(path: string): Promise<DeviceCompile | undefined> {
    const { workers, catalog } = this.services;
    const folders = [...workspaceRoots(), ...catalog.addedFolders];
    const compiles = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: 'Reading compile_commands.json' },
      () => workers.call('deviceCompiles', { path, folders }),
    );
    if (compiles.length === 1) return compiles[0];
    const items = compiles
      .map((compile) => ({
        compile,
        recency: this.consent.recency(compile),
        label: withoutIcons(vscode.workspace.asRelativePath(compile.source)),
        description: withoutIcons(compile.targets.join(' ')),
        detail: withoutIcons(
          [vscode.workspace.asRelativePath(compile.database), compile.object].filter(Boolean).join(': '),
        ),
      }))
      .sort((a, b) => a.recency - b.recency || 0);
    const options = {
      title: `${basename(path)} is compiled in several ways`,
      placeHolder: 'Which one should be analyzed?',
      matchOnDetail: true,
    };
    return (await vscode.window.showQuickPick(items, options))?.compile;
  }

  /** A compile of the same entry that is still under way is of an older text, and gives way. */
  private async run(compile: DeviceCompile): Promise<CompileResult> {
    const output = this.results.outputOf(compile);
    const earlier = this.running.get(output);
    earlier?.stop.abort();
    const stop = new AbortController();
    const done = withProgress(
      asPlainText(`Compiling the device code of ${basename(compile.source)}`),
      async ({ signal }) => {
        signal?.addEventListener('abort', () => stop.abort());
        await earlier?.done;
        this.services.log.info(commandText(compile, output));
        return this.results.compile(compile, stop.signal);
      },
    );
    this.running.set(output, { stop, done: done.catch(() => undefined) });
    const result = await done;
    if (result.output) this.services.log.info(result.output);
    return result;
  }

  private async showResult(compile: DeviceCompile, { file, previous }: CompileResult): Promise<void> {
    this.errors.show([]);
    this.onResult();
    const outcome = await this.services.workers.call('compileOutcome', { compile, file, previous });
    notify(vscode.window.showInformationMessage, outcome, {
      'Show Changes':
        previous === undefined ? undefined : () => this.panel.show({ view: 'compare', before: previous, after: file }),
      'Open in Inspector': () => this.panel.show({ view: 'objects', file }),
    });
  }

  private showFailure({ source, directory }: DeviceCompile, { output }: CompileResult): void {
    const { placed, unplaced } = compilerErrors(output, directory);
    this.errors.show(placed);
    const [first] = placed;
    const cause = first
      ? `${countOf(placed.length, 'error')}. ${basename(first.file)}:${first.line}: ${first.text}`
      : (unplaced[0] ?? (output.trim().split('\n').at(-1) || 'the compiler wrote no code and no message.'));
    notify(vscode.window.showErrorMessage, `${basename(source)} did not compile: ${clipped(cause, 400)}`, {
      'Show Problems': first && (() => vscode.commands.executeCommand('workbench.actions.view.problems')),
      'Show Output': () => this.services.log.show(),
    });
  }
}
