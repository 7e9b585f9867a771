import { collect } from '../../base/lists';
import { withListFilesMarked } from '../build/generated-commands';
import { quotedWords, removeQuotes } from '../command-line/words';
import type { Command, Word } from '../config/facts/facts';
import { HOLE, Value } from '../config/facts/value';
import type { RuleContext } from './context';

const MAX_RESPONSE_WORDS = 2_000;

/** A command's words, with those of each `@file` in its place. Each still knows where it is written. */
export function withResponseFiles(context: RuleContext, command: Command): readonly Word[] {
  const marked = withListFilesMarked(command.words.map(({ value }) => value.text));
  if (!marked.some((text) => text?.startsWith('@'))) return command.words;
  return collect([...command.words.entries()], ([index, word]) => {
    const name = marked[index];
    if (!name?.startsWith('@')) return [word];
    const words = collect(contentsOf(context, command, name.slice(1)) ?? [word.value.as(HOLE)], quotedWords);
    return words.length > MAX_RESPONSE_WORDS
      ? [word]
      : words.map((value) => ({ value: removeQuotes(value), at: word.at }));
  });
}

/** What the script has written to a file by then, or else what the workspace has there. */
function contentsOf({ facts, locate, workspace }: RuleContext, command: Command, path: string): Value[] | undefined {
  const before = facts.commands.indexOf(command);
  const writes = facts.writtenFiles.filter((file) => file.path.text === path && file.commandsBefore <= before);
  const redirections = facts.otherWords.filter(({ text }) => text.includes(path));
  if (writes.length > 0 && writes.length >= redirections.length) {
    const kept = writes.slice(
      Math.max(
        0,
        writes.findLastIndex(({ appends }) => !appends),
      ),
    );
    return kept.map(({ text }) => text);
  }
  const file = redirections.length === 0 ? locate(command, path) : undefined;
  const text = file === undefined ? undefined : workspace.read(file);
  return file === undefined || text === undefined ? undefined : [Value.ofSource(file, text)];
}
