import * as vscode from 'vscode';
import { addCommand } from './commands';

type Step = 'gpuChosen' | 'machineChosen' | 'errorExplained';

const WALKTHROUGHS_LOAD_MS = 500;
const completed = new Set<Step>();

const SAMPLE = `#!/usr/bin/env bash
# Hover on what is underlined, then choose Quick Fix.
export HSA_OVERRIDE_GFX_VERSION=gfx1030

export ROCR_VISIBLE_DEVICES=2,3
export HIP_VISIBLE_DEVICES=2,3

# Hover on a target. Then add a comma,
# and type a card's name: MI300X, or 7900.
hipcc saxpy.hip \\
  --offload-arch=gfx1100:xnack+,gfx90a
`;

export function registerWalkthrough(context: vscode.ExtensionContext): void {
  let isLoaded = false;
  addCommand(context, 'rocmLens.getStarted', async () => {
    const open = (): Thenable<unknown> =>
      vscode.commands.executeCommand('workbench.action.openWalkthrough', `${context.extension.id}#getStarted`);
    await open();
    if (!isLoaded) {
      // A new editor loads walkthroughs on the first request and shows its own. No event or tab name tells of that.
      await new Promise((resolve) => setTimeout(resolve, WALKTHROUGHS_LOAD_MS));
      await open();
      isLoaded = true;
    }
    completed.forEach(completeStep);
  });
  // Opened unsaved, so that trying it leaves nothing behind.
  addCommand(context, 'rocmLens.openSample', async () => {
    const document = await vscode.workspace.openTextDocument({ language: 'shellscript', content: SAMPLE });
    await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
  });
}

/** A step is ticked once its work is done, which its command alone does not show: the user may cancel. */
export function completeStep(step: Step): void {
  completed.add(step);
  // The editor ticks when the key turns true, and never if it was true when the walkthrough was loaded.
  for (const value of [true, false]) void vscode.commands.executeCommand('setContext', `rocmLens.${step}`, value);
}
