import * as vscode from 'vscode';
import { addCommand } from './commands';
import { activeFile } from './documents';
import type { LanguageServer } from './language-server';
import { ReportPanel } from './report-panel';
import { completeStep } from './walkthrough';

interface Source extends vscode.QuickPickItem {
  readonly text: string;
}

const PREVIEW_LENGTH = 120;

export function registerExplain(context: vscode.ExtensionContext, server: LanguageServer): void {
  const panel = new ReportPanel(context, 'rocmLens.explain', 'ROCm Error', vscode.ViewColumn.Beside);

  function show(markdown: string): Promise<void> {
    completeStep('errorExplained');
    return panel.show(markdown);
  }

  async function explain(text: string | undefined): Promise<void> {
    if (!text?.trim()) return;
    const { markdown } = await server.request('rocmLens/explain', { ...activeFile(), text });
    await show(markdown);
  }

  /** A word that happens to be selected is no error, so then the user is asked. */
  async function explainSelection(): Promise<void> {
    for (const read of [selectedText, terminalSelection]) {
      const text = await read();
      const report = text?.trim() ? await server.request('rocmLens/explain', { ...activeFile(), text }) : undefined;
      if (report?.recognised) return show(report.markdown);
    }
    await explain(await askForText());
  }

  addCommand(context, 'rocmLens.explain', (text?: unknown) =>
    typeof text === 'string' ? explain(text) : explainSelection(),
  );
  addCommand(context, 'rocmLens.explainTerminalSelection', async () => explain(await terminalSelection()));
}

function selectedText(): string | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor?.document.getText(editor.selection) || undefined;
}

/** The editor's API gives a terminal's selection only by way of the clipboard. */
async function terminalSelection(): Promise<string> {
  if (!vscode.window.activeTerminal) return '';
  const kept = await vscode.env.clipboard.readText();
  await vscode.env.clipboard.writeText(''); // With nothing selected, nothing is copied.
  await vscode.commands.executeCommand('workbench.action.terminal.copySelection');
  const selection = await vscode.env.clipboard.readText();
  await vscode.env.clipboard.writeText(kept);
  return selection;
}

function sourceOf(label: string, text = ''): Source[] {
  const detail = text.trim().slice(0, PREVIEW_LENGTH).replace(/\s+/g, ' ').replaceAll('$(', '\\$(');
  return detail ? [{ label, detail, text, alwaysShow: true }] : [];
}

async function askForText(): Promise<string | undefined> {
  const clipboard = await vscode.env.clipboard.readText();
  const offered = [
    ...sourceOf('$(clippy) The clipboard', clipboard),
    ...sourceOf('$(selection) The selection', selectedText()),
    ...sourceOf('$(file) The open file', vscode.window.activeTextEditor?.document.getText()),
  ];
  const picker = vscode.window.createQuickPick<Source>();
  picker.title = 'Explain a ROCm error';
  picker.placeholder = 'Paste an error message, or choose where the build log is';
  picker.items = offered;
  picker.onDidChangeValue((typed) => (picker.items = typed.trim() ? sourceOf('$(search) This text', typed) : offered));
  picker.show();
  const text = await new Promise<string | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.value.trim() || picker.selectedItems[0]?.text));
    picker.onDidHide(() => resolve(undefined));
  });
  picker.dispose();
  // The box joins the lines of what is pasted into it.
  const squeezed = (whole = ''): string => whole.replace(/\s/g, '');
  return text && squeezed(text) === squeezed(clipboard) ? clipboard : text;
}
