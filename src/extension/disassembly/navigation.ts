import * as vscode from 'vscode';
import type { ListedInstruction } from '../../core';
import { reportingFailure } from '../inspector/dialogs';
import { DISASSEMBLY_SCHEME, type DisassemblyDocuments } from '../inspector/disassembly';
import { branchesTo, instructionOn, registerAt } from './queries';
import { rangeOnLine } from './ranges';

function locationOf(uri: vscode.Uri, { line, column }: ListedInstruction): vscode.Location {
  return new vscode.Location(uri, new vscode.Position(line, column));
}

/** To a branch's target, to an instruction's source, and to the uses of a register. */
export function registerNavigation(documents: DisassemblyDocuments): vscode.Disposable {
  const selector = { scheme: DISASSEMBLY_SCHEME };
  const { Read, Write } = vscode.DocumentHighlightKind;

  async function goToSource(editor: vscode.TextEditor | undefined): Promise<void> {
    await documents.sources.open(editor, editor && (await documents.listingOf(editor.document)));
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand('rocmLens.goToKernelSource', () =>
      reportingFailure(goToSource(vscode.window.activeTextEditor)),
    ),
    vscode.languages.registerDefinitionProvider(selector, {
      async provideDefinition(document, position) {
        const listing = await documents.listingOf(document);
        if (!listing) return [];
        const target = instructionOn(listing, instructionOn(listing, position.line)?.to ?? -1);
        return target ? [locationOf(document.uri, target)] : documents.sources.definitions(listing, position);
      },
    }),
    vscode.languages.registerDocumentHighlightProvider(selector, {
      async provideDocumentHighlights(document, { line, character }) {
        const listing = await documents.listingOf(document);
        const { occurrences } = (listing && registerAt(listing, line, character)) ?? {};
        return occurrences?.map((use) => new vscode.DocumentHighlight(rangeOnLine(use), use.isWritten ? Write : Read));
      },
    }),
    vscode.languages.registerReferenceProvider(selector, {
      async provideReferences(document, { line, character }) {
        const listing = await documents.listingOf(document);
        if (!listing) return [];
        const uses = registerAt(listing, line, character)?.occurrences;
        if (uses) return uses.map((use) => new vscode.Location(document.uri, rangeOnLine(use)));
        return branchesTo(listing, line).map((branch) => locationOf(document.uri, branch));
      },
    }),
  );
}
