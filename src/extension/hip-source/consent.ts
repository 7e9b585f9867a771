import * as vscode from 'vscode';
import { basename } from '../../base/paths';
import type { DeviceCompile } from '../../core';
import { asPlainText } from '../inspector/dialogs';
import { commandText, fingerprintOf } from './command-text';

const ACCEPTED = 'hipSource.acceptedCommands.v1';
const SCHEME = 'rocm-lens-command';
const MOST_REMEMBERED = 200;
/** A dialog does not scroll on every system. */
const LONGEST_IN_DIALOG = 1_000;
const MOST_LINES_IN_DIALOG = 12;
const RUN = 'Run';

/** Asks before a command runs for the first time in a workspace. */
export class Consent implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();

  constructor(private readonly storage: vscode.Memento) {}

  register(): vscode.Disposable {
    return vscode.workspace.registerTextDocumentContentProvider(SCHEME, this);
  }

  provideTextDocumentContent({ query }: vscode.Uri): string {
    return this.texts.get(query) ?? '';
  }

  /** 0 for the one that ran last; Infinity for one that was never accepted. */
  recency(compile: DeviceCompile): number {
    const index = this.accepted.indexOf(fingerprintOf(compile));
    return index < 0 ? Infinity : index;
  }

  async obtain(compile: DeviceCompile, output: string): Promise<boolean> {
    if (this.recency(compile) === Infinity && !(await this.ask(compile, output))) return false;
    await this.storage.update(
      ACCEPTED,
      [...new Set([fingerprintOf(compile), ...this.accepted])].slice(0, MOST_REMEMBERED),
    );
    return true;
  }

  private get accepted(): readonly string[] {
    return this.storage.get<string[]>(ACCEPTED, []);
  }

  private async ask(compile: DeviceCompile, output: string): Promise<boolean> {
    const name = basename(compile.source);
    const origin = `It is made from ${vscode.workspace.asRelativePath(compile.database)}. You are asked again when it changes.`;
    const text = commandText(compile, output);
    if (text.length <= LONGEST_IN_DIALOG && text.split('\n').length <= MOST_LINES_IN_DIALOG) {
      const question = `Run this command to compile the device code of ${name}?`;
      return (
        (await vscode.window.showInformationMessage(question, { modal: true, detail: `${text}\n\n${origin}` }, RUN)) ===
        RUN
      );
    }
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/Command for ${name}.txt`, query: fingerprintOf(compile) });
    this.texts.set(uri.query, `${commandText(compile, output, ' \\\n  ')}\n`);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside });
    const question = asPlainText(`Run the command in "Command for ${name}" to compile its device code? ${origin}`);
    const answer = await vscode.window.showWarningMessage(question, RUN, 'Cancel');
    const tabs = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
    await vscode.window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof vscode.TabInputText && input.uri.query === uri.query),
    );
    return answer === RUN;
  }
}
