import * as vscode from 'vscode';
import { countOf } from '../../base/prose';
import type { KernelListing, MarkKind } from '../../core';
import { commandLink } from '../commands';
import { DISASSEMBLY_SCHEME, type DisassemblyDocuments } from '../inspector/disassembly';
import type { Workers } from '../inspector/workers';
import { instructionOn, marksOn, type Occurrence, registerAt } from './queries';
import { rangeOnLine } from './ranges';

/** Only a hover's links run it, so the manifest does not list it. */
const SHOW_USES = 'rocmLens.showRegisterUses';

type Access = 'read' | 'write';

const MARKS: Readonly<Record<MarkKind, string>> = {
  spill: '**Spill:** it saves a value to scratch memory, since the VGPRs have run out.',
  reload: '**Reload:** it brings a spilled value back from scratch memory.',
  private: '**Private memory:** it uses scratch memory and is no spill, but an array or an argument on the stack.',
  'sgpr-spill': '**SGPR spill:** it saves an SGPR in one lane of a VGPR.',
  'sgpr-reload': '**SGPR reload:** it brings a spilled SGPR back from a lane of a VGPR.',
  peak: '**Peak:** nowhere in the kernel are more VGPRs live.',
};

const COUNTS =
  'The registers that are live before this instruction, and so hold a value that may still be read: ' +
  '**v** counts VGPRs and AGPRs, **a** the AGPRs among them, and **s** the SGPRs.';

function usesOf(occurrences: readonly Occurrence[], access: Access): Occurrence[] {
  return occurrences.filter(({ isRead, isWritten }) => (access === 'read' ? isRead : isWritten));
}

function registerText(
  document: vscode.TextDocument,
  listing: KernelListing,
  { line, character }: vscode.Position,
): vscode.MarkdownString[] {
  const register = registerAt(listing, line, character);
  if (!register) return [];
  const links = (['write', 'read'] as const).map((access) => {
    const count = usesOf(register.occurrences, access).length;
    const link = commandLink(SHOW_USES, line, character, access, documentKey(document));
    return count > 0 ? `[${countOf(count, access)}](${link})` : `no ${access}s`;
  });
  const name = document.getText(rangeOnLine({ line, ...register }));
  const text = new vscode.MarkdownString(`\`${name}\` has ${links.join(' and ')} in this kernel.`);
  text.isTrusted = { enabledCommands: [SHOW_USES] };
  return [text];
}

/** In hexadecimal, so that no name from a binary gets into a link. */
function documentKey(document: vscode.TextDocument): string {
  return Buffer.from(document.uri.toString()).toString('hex');
}

export function registerHover(documents: DisassemblyDocuments, workers: Workers): vscode.Disposable {
  async function showUses(line: number, character: number, access: Access, key: string): Promise<void> {
    const document = vscode.workspace.textDocuments.find((each) => documentKey(each) === key);
    const listing = document && (await documents.listingOf(document));
    if (!listing) return;
    const uses = usesOf(registerAt(listing, line, character)?.occurrences ?? [], access);
    const locations = uses.map((use) => new vscode.Location(document.uri, rangeOnLine(use)));
    const position = new vscode.Position(line, character);
    await vscode.commands.executeCommand('editor.action.peekLocations', document.uri, position, locations, 'peek');
  }

  async function provideHover(document: vscode.TextDocument, position: vscode.Position): Promise<vscode.Hover | null> {
    const listing = await documents.listingOf(document);
    const instruction = listing && instructionOn(listing, position.line);
    if (!instruction) return null;
    const { line, column } = instruction;
    const marks = marksOn(listing, line).map((kind) => new vscode.MarkdownString(MARKS[kind]));
    if (position.character < column)
      return new vscode.Hover(
        [new vscode.MarkdownString(COUNTS), ...marks],
        new vscode.Range(line, 0, line, column - 1),
      );
    const found = await workers.call('instructionHover', {
      line: document.lineAt(line).text.slice(column),
      column: position.character - column,
      target: listing.target,
    });
    const register = registerText(document, listing, position);
    if (!found) return register.length > 0 ? new vscode.Hover(register) : null;
    const range = new vscode.Range(line, column + found.start, line, column + found.end);
    return new vscode.Hover([...register, new vscode.MarkdownString(found.markdown), ...marks], range);
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand(SHOW_USES, showUses),
    vscode.languages.registerHoverProvider({ scheme: DISASSEMBLY_SCHEME }, { provideHover }),
  );
}
