import * as vscode from 'vscode';
import type { DisassemblyDocuments } from '../inspector/disassembly';
import type { Workers } from '../inspector/workers';
import { registerHover } from './hover';
import { registerMarks } from './marks';
import { registerNavigation } from './navigation';
import { registerWrites } from './writes';
import { SourceHighlight } from './source-highlight';
import { registerStructure } from './structure';

/** All that an editor does with a kernel's listing. */
export function registerListingFeatures(documents: DisassemblyDocuments, workers: Workers): vscode.Disposable {
  return vscode.Disposable.from(
    registerMarks(documents),
    registerStructure(documents),
    registerNavigation(documents),
    registerHover(documents, workers),
    registerWrites(documents),
    new SourceHighlight(documents),
  );
}
