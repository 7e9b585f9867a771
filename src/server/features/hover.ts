import { MarkupKind } from 'vscode-languageserver';
import { type AssistedDocument, basename, hover } from '../../core';
import { type Feature, type OpenFile, openFileAt, type Services } from './feature';
import { linkToLine } from './links';

function assisted({ openFiles }: Services, { document, path, folder }: OpenFile): AssistedDocument {
  const { project } = folder;
  const { machine, presumed } = project.machineOf(path);
  return {
    path,
    text: document.getText(),
    facts: project.factsOf(path),
    machine: presumed ? undefined : machine,
    host: folder.host,
    linkTo(at) {
      const origin = project.originOf(at);
      return linkToLine(openFiles, `${at.file === path ? 'line ' : `${basename(at.file)}:`}${origin.line}`, origin);
    },
  };
}

export const hovers: Feature = (services) => {
  services.connection.onHover(({ textDocument, position }) => {
    const file = openFileAt(services, textDocument.uri);
    const found = file && hover(assisted(services, file), file.document.offsetAt(position));
    if (!found) return null;
    const range = { start: file.document.positionAt(found.start), end: file.document.positionAt(found.end) };
    return { range, contents: { kind: MarkupKind.Markdown, value: found.markdown } };
  });
  return { hoverProvider: true };
};
