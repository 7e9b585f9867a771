import * as vscode from 'vscode';
import { addCommand } from './commands';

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

/** The walkthrough's script, opened unsaved so that trying it leaves nothing behind. */
export function registerSample(context: vscode.ExtensionContext): void {
  addCommand(context, 'rocmLens.openSample', async () => {
    const document = await vscode.workspace.openTextDocument({ language: 'shellscript', content: SAMPLE });
    await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
  });
}
