import { type CompletionItem, CompletionItemKind, MarkupKind, type Range } from 'vscode-languageserver';
import { complete, isConfiguration, type Suggestion } from '../../core';
import { type Feature, openFileAt } from './feature';

const KINDS = {
  variable: CompletionItemKind.Variable,
  target: CompletionItemKind.EnumMember,
  feature: CompletionItemKind.Keyword,
  value: CompletionItemKind.Value,
  function: CompletionItemKind.Function,
};

function itemOf(
  { kind, label, insert, detail, documentation }: Suggestion,
  rank: number,
  typed: string,
  range: Range,
): CompletionItem {
  return {
    label,
    kind: KINDS[kind],
    labelDetails: { description: detail },
    documentation: documentation && { kind: MarkupKind.Markdown, value: documentation },
    // Suggestions are chosen and ranked already, and a client's own filter would drop "Instinct MI300X" for "mi 300".
    filterText: label.startsWith(typed) ? label : typed,
    sortText: String(rank).padStart(4, '0'),
    textEdit: { range, newText: insert },
  };
}

export const completion: Feature = (services) => {
  services.connection.onCompletion(({ textDocument, position, context }) => {
    const file = openFileAt(services, textDocument.uri);
    if (!file) return null;
    const { document, path, folder } = file;
    const offset = document.offsetAt(position);
    const { project } = folder;
    const { typed, suggestions } = complete(
      document.getText(),
      offset,
      isConfiguration(project.formatOf(path)),
      () => project.machineOf(path).machine ?? project.host,
    );
    // A space closes the editor's list, so it reopens it, but only inside a card's name such as "7900 XTX".
    if (context?.triggerCharacter === ' ' && typed === '') return null;
    const range = { start: document.positionAt(offset - typed.length), end: document.positionAt(offset) };
    const items = suggestions.map((suggestion, rank) => itemOf(suggestion, rank, typed, range));
    return items.length > 0 ? { isIncomplete: true, items } : null;
  });
  return { completionProvider: { triggerCharacters: ['=', ':', ',', ';', '"', ' '] } };
};
