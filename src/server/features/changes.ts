import { TextDocumentSyncKind } from 'vscode-languageserver';
import { pathOfDocument } from '../open-files';
import { pathOfUri } from '../uris';
import type { Feature } from './feature';

/** Passes edits and changes on disk to the workspace. */
export const changes: Feature = ({ connection, openFiles: { documents }, workspace }) => {
  function changedOnDisk(uri: string): void {
    const path = pathOfUri(uri);
    if (path !== undefined) workspace.changedOnDisk(path);
  }

  documents.onDidChangeContent(({ document }) => workspace.textChanged(pathOfDocument(document)));
  documents.onDidClose(({ document }) => workspace.textChanged(pathOfDocument(document)));
  documents.onDidSave(({ document }) => changedOnDisk(document.uri)); // For clients that watch no files.
  connection.onDidChangeWatchedFiles(({ changes }) => changes.forEach(({ uri }) => changedOnDisk(uri)));
  return { textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true } };
};
