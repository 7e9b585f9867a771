import * as vscode from 'vscode';
import type { ListedLoop } from '../../core';
import { shortNameOf } from '../../protocol/listing';
import { DISASSEMBLY_SCHEME, type DisassemblyDocuments } from '../inspector/disassembly';
import { rangeOnLine } from './ranges';

function foldsOf({ first, last, inner }: ListedLoop): vscode.FoldingRange[] {
  return [new vscode.FoldingRange(first, last, vscode.FoldingRangeKind.Region), ...inner.flatMap(foldsOf)];
}

function symbolOf(document: vscode.TextDocument, part: ListedLoop, kind: vscode.SymbolKind): vscode.DocumentSymbol {
  // After a rebuild, the text may be a moment behind.
  const linesTo = (last: number): vscode.Range =>
    document.validateRange(new vscode.Range(part.first, 0, last, Infinity));
  const symbol = new vscode.DocumentSymbol(part.name, part.detail, kind, linesTo(part.last), linesTo(part.first));
  symbol.children = part.inner.map((loop) => symbolOf(document, loop, vscode.SymbolKind.Namespace));
  return symbol;
}

/** Folding and the outline by loop, and the links from a cause to its instruction. */
export function registerStructure(documents: DisassemblyDocuments): vscode.Disposable {
  const selector = { scheme: DISASSEMBLY_SCHEME };
  return vscode.Disposable.from(
    vscode.languages.registerFoldingRangeProvider(selector, {
      async provideFoldingRanges(document) {
        const listing = await documents.listingOf(document);
        if (!listing) return [];
        const header = new vscode.FoldingRange(0, listing.heading - 2, vscode.FoldingRangeKind.Comment);
        return [header, ...listing.loops.flatMap(foldsOf)];
      },
    }),
    vscode.languages.registerDocumentSymbolProvider(selector, {
      async provideDocumentSymbols(document) {
        const listing = await documents.listingOf(document);
        if (!listing) return [];
        const { title, target, heading, instructions, loops } = listing;
        const last = instructions.at(-1)?.line ?? heading;
        const kernel = {
          name: shortNameOf(title).trim() || 'kernel',
          detail: target,
          first: heading,
          last,
          inner: loops,
        };
        return [symbolOf(document, kernel, vscode.SymbolKind.Function)];
      },
    }),
    vscode.languages.registerDocumentLinkProvider(selector, {
      async provideDocumentLinks(document) {
        const links = (await documents.listingOf(document))?.links ?? [];
        return links.map((link) => ({
          range: rangeOnLine(link),
          target: document.uri.with({ fragment: `L${link.to + 1}` }),
          tooltip: 'Go to the instruction',
        }));
      },
    }),
  );
}
