import * as vscode from 'vscode';
import { InputError } from '../../base/input-error';
import type { Disassembly, SourceLine } from '../../core';
import type { KernelRef } from '../../protocol/inspector';
import { shortNameOf } from '../../protocol/listing';
import type { Call } from '../../protocol/rpc';
import { withProgress } from './dialogs';
import type { Workers } from './workers';
import { GeneratedFiles } from './generated-files';

export const DISASSEMBLY_SCHEME = 'rocm-lens-disassembly';

const LONGEST_TAB_NAME = 60;

export interface ShowOptions {
  /** Of the instruction to reveal. */
  readonly address?: number;
  /** Also opens the instruction's source line, beside it. */
  readonly withSource?: boolean;
}

/** Read-only documents, one for each kernel. */
export class DisassemblyDocuments {
  private readonly files = new GeneratedFiles(
    DISASSEMBLY_SCHEME,
    (kernel: KernelRef) => this.disassemble(kernel),
    (message) => `// ${message}\n`,
  );

  constructor(private readonly workers: Workers) {}

  register(): vscode.Disposable {
    return this.files.register();
  }

  async show(kernel: KernelRef, title: string, { address, withSource }: ShowOptions = {}): Promise<void> {
    const name = `${shortNameOf(title).slice(0, LONGEST_TAB_NAME)}.${kernel.target}`.replace(/[^\w.+-]+/g, '_');
    const listing = await withProgress('Disassembling', (call) => this.disassemble(kernel, call));
    const editor = await this.files.show(`${name}.amdgpu-disasm`, kernel, listing);
    const comment = new RegExp(`// 0*${address?.toString(16)}:`, 'i');
    const line = listing.text.split('\n').findIndex((text) => comment.test(text));
    if (line < 0) return;
    editor.selection = new vscode.Selection(line, 0, line, 0);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
    if (withSource && listing.sources.length > 0) await vscode.commands.executeCommand('rocmLens.goToKernelSource');
  }

  sourcesOf(uri: vscode.Uri): readonly SourceLine[] {
    return this.files.contentsOf(uri)?.sources ?? [];
  }

  private async disassemble(kernel: KernelRef, call?: Call): Promise<Disassembly> {
    if (!vscode.workspace.isTrusted) {
      throw new InputError('Disassembly runs llvm-objdump, and no program is run in a workspace that is not trusted.');
    }
    // The setting has machine scope, so the editor ignores what a workspace says about it.
    const objdump = vscode.workspace.getConfiguration('rocmLens').get<string>('objdumpPath') || undefined;
    return this.workers.call('disassembly', { ...kernel, objdump }, call);
  }
}
