import * as vscode from 'vscode';
import { InputError } from '../../base/input-error';
import type { KernelListing, SourcePlace } from '../../core';
import { nodeFileSystem } from '../../node/file-system';
import type { KernelRef } from '../../protocol/inspector';
import { shortNameOf } from '../../protocol/listing';
import type { Call } from '../../protocol/rpc';
import { columnBeside } from '../beside';
import { instructionAtAddress, sourcesAt } from '../disassembly/queries';
import { withProgress } from './dialogs';
import { GeneratedFiles } from './generated-files';
import { KernelSources } from './kernel-source';
import { objdumpChoice } from './objdump-choice';
import type { Workers } from './workers';

export const DISASSEMBLY_SCHEME = 'rocm-lens-disassembly';

const LONGEST_TAB_NAME = 60;
const IN_CENTER = vscode.TextEditorRevealType.InCenterIfOutsideViewport;

export interface ShowOptions {
  /** Of the instruction to reveal. */
  readonly address?: number;
  /** Also opens the instruction's source line, beside it. */
  readonly withSource?: boolean;
  /** The line to open in place of the instruction's own, as the `for` of a loop. */
  readonly place?: SourcePlace | null;
  /** For a listing that is not in sight, and whose source is not either. */
  readonly column?: vscode.ViewColumn;
}

/** While its stamp stays the same, so does the listing. */
type Stamped = KernelListing & { readonly stamp: string };

function stampOf({ file }: KernelRef): string {
  return JSON.stringify([nodeFileSystem.stat(file), objdumpChoice().objdump]);
}

function columnShowing(uri: vscode.Uri): vscode.ViewColumn | undefined {
  const shows = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputText && input.uri.toString() === uri.toString();
  return vscode.window.tabGroups.all.find(({ activeTab }) => activeTab && shows(activeTab))?.viewColumn;
}

/** Read-only documents, one for each kernel. */
export class DisassemblyDocuments {
  readonly sources = new KernelSources();
  private readonly files = new GeneratedFiles(
    DISASSEMBLY_SCHEME,
    (kernel: KernelRef) => this.disassemble(kernel),
    (message) => `// ${message}\n`,
  );

  constructor(private readonly workers: Workers) {}

  register(): vscode.Disposable {
    return this.files.register();
  }

  async show(kernel: KernelRef, title: string, options: ShowOptions = {}): Promise<void> {
    const { address, withSource, place, column } = options;
    const stem = `${shortNameOf(title).slice(0, LONGEST_TAB_NAME)}.${kernel.target}`.replace(/[^\w.+-]+/g, '_');
    const name = `${stem}.amdgpu-disasm`;
    const uri = this.files.uriOf(name, kernel);
    const known = this.files.contentsOf(uri);
    const listing =
      known?.stamp === stampOf(kernel)
        ? known
        : await withProgress('Disassembling', (call) => this.disassemble(kernel, call));
    const at = address === undefined ? undefined : instructionAtAddress(listing, address);
    const selection = at && new vscode.Range(at.line, at.column, at.line, at.column);
    const own = at && withSource ? sourcesAt(listing, at.line).at(-1) : undefined;
    const source = at && place ? { line: at.line, file: place.file, sourceLine: place.line } : own;

    // A source that is in sight stays there.
    let sourceColumn: vscode.ViewColumn | undefined;
    for (const { document, viewColumn } of vscode.window.visibleTextEditors) {
      if (source && (await this.sources.isSource(listing, source.file, document))) sourceColumn ??= viewColumn;
    }
    const viewColumn = columnShowing(uri) ?? (sourceColumn && columnBeside(sourceColumn)) ?? column;
    const editor = await this.files.show(name, kernel, listing, { selection, viewColumn });
    if (selection) editor.revealRange(selection.with(selection.start.with({ character: 0 })), IN_CENTER);
    const file = source && (await this.sources.find(listing, source));
    if (!source || file === undefined) return;
    await vscode.window.showTextDocument(vscode.Uri.file(file), {
      viewColumn: sourceColumn ?? columnBeside(editor.viewColumn),
      selection: new vscode.Range(source.sourceLine - 1, 0, source.sourceLine - 1, 0),
      preserveFocus: true,
    });
  }

  /** Undefined for any other document, and for one that only says why there is no listing. */
  async listingOf({ uri }: vscode.TextDocument): Promise<KernelListing | undefined> {
    return uri.scheme === DISASSEMBLY_SCHEME ? this.files.load(uri) : undefined;
  }

  private async disassemble(kernel: KernelRef, call?: Call): Promise<Stamped> {
    if (!vscode.workspace.isTrusted) {
      throw new InputError('Disassembly runs llvm-objdump, and no program is run in a workspace that is not trusted.');
    }
    const stamp = stampOf(kernel);
    return {
      ...(await this.workers.call('disassembly', { ...kernel, objdump: objdumpChoice().objdump }, call)),
      stamp,
    };
  }
}
