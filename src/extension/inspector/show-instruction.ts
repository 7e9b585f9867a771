import * as vscode from 'vscode';
import type { InstructionRef } from '../../protocol/inspector';
import { columnBeside } from '../beside';
import type { DisassemblyDocuments } from './disassembly';

const ORDINALS = ['First', 'Second', 'Third', 'Fourth', 'Fifth', 'Sixth', 'Seventh', 'Eighth'];

/** Makes the column if there is none. */
async function focusColumn(column: vscode.ViewColumn): Promise<void> {
  await vscode.commands.executeCommand(`workbench.action.focus${ORDINALS[column - 1] ?? 'Last'}EditorGroup`);
}

/** Opens the instruction beside the chart, and its source under that, so that all three are in sight. */
export async function showInstruction(
  disassembly: DisassemblyDocuments,
  chartColumn: vscode.ViewColumn | undefined,
  { kernel, title, address, source }: InstructionRef,
): Promise<void> {
  const { tabGroups } = vscode.window;
  const column = columnBeside(chartColumn);
  const before = tabGroups.all.length;
  if (source && before < 3) {
    await focusColumn(column);
    await vscode.commands.executeCommand('workbench.action.newGroupBelow');
  }
  try {
    await disassembly.show(kernel, title, { address, withSource: source !== null, place: source, column });
  } finally {
    // The source may not be on this machine.
    if (tabGroups.all.length > before) await tabGroups.close(tabGroups.all.filter(({ tabs }) => tabs.length === 0));
  }
}
