import { cardHints, isConfiguration } from '../../core';
import { type Feature, openFileAt } from './feature';

export const inlayHints: Feature = (services) => {
  services.connection.languages.inlayHint.on(({ textDocument, range }) => {
    const file = openFileAt(services, textDocument.uri);
    if (
      !file ||
      !services.workspace.settings.inlayHints.cardNames ||
      !isConfiguration(file.folder.project.formatOf(file.path))
    )
      return [];
    const { document } = file;
    return cardHints(document.getText(), document.offsetAt(range.start), document.offsetAt(range.end)).map(
      ({ offset, label, allCards }) => ({
        position: document.positionAt(offset),
        label,
        tooltip: allCards,
        paddingLeft: true,
      }),
    );
  });
  return { inlayHintProvider: true };
};
