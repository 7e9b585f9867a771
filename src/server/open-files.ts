import { type Connection, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { formatOfPath } from '../core';
import { pathOfUri, uriOfPath } from './uris';

/** A folder that is on no disk. */
export const UNSAVED_ROOT = '/<unsaved>';

/** A file name of each language mode, by the ids that VS Code, Neovim and Helix use. */
const NAME_OF_LANGUAGE = new Map(
  Object.entries({
    'script.sh': ['shellscript', 'sh', 'bash', 'zsh'],
    '.env': ['dotenv', 'env'],
    Dockerfile: ['dockerfile'],
    'compose.yaml': ['dockercompose', 'docker-compose'],
    'file.yaml': ['yaml'],
    'CMakeLists.txt': ['cmake'],
    Makefile: ['makefile', 'make'],
    'script.py': ['python'],
    'script.ps1': ['powershell', 'ps1'],
    'script.bat': ['bat', 'dosbatch'],
    'unit.service': ['systemd'],
  }).flatMap(([name, languages]) => languages.map((language) => [language, name] as const)),
);

/** Core knows only paths, so an untitled file gets one that tells its language. */
export function pathOfDocument({ uri, languageId }: TextDocument): string {
  return (
    pathOfUri(uri) ?? `${UNSAVED_ROOT}/${encodeURIComponent(uri)}/${NAME_OF_LANGUAGE.get(languageId) ?? 'untitled'}`
  );
}

/** The format that the editor's language mode stands for. */
export function formatOfDocument({ languageId }: TextDocument): string | undefined {
  const name = NAME_OF_LANGUAGE.get(languageId);
  return name && formatOfPath(`/${name}`)?.id;
}

/** The documents that the editor has open, by their core paths. */
export class OpenFiles {
  readonly documents = new TextDocuments(TextDocument);
  private readonly byPath = new Map<string, TextDocument>();

  constructor(connection: Connection) {
    this.documents.onDidOpen(({ document }) => this.byPath.set(pathOfDocument(document), document));
    this.documents.onDidClose(({ document }) => this.byPath.delete(pathOfDocument(document)));
    this.documents.listen(connection);
  }

  at(path: string): TextDocument | undefined {
    return this.byPath.get(path);
  }

  paths(): string[] {
    return [...this.byPath.keys()];
  }

  /** As the editor spelled it, when the file is open. */
  uriOf(path: string): string {
    return this.at(path)?.uri ?? uriOfPath(path);
  }
}
