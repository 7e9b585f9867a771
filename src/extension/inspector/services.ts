import type * as vscode from 'vscode';
import type { Catalog } from './catalog';
import type { DisassemblyDocuments } from './disassembly';
import type { RawMetadata } from './raw-metadata';
import type { Workers } from './workers';

/** What the inspector's panel, editors, tree and commands share. */
export interface Services {
  readonly extensionUri: vscode.Uri;
  readonly log: vscode.LogOutputChannel;
  readonly workers: Workers;
  readonly catalog: Catalog;
  readonly disassembly: DisassemblyDocuments;
  readonly metadata: RawMetadata;
}
