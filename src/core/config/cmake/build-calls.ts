import type { Span } from '../../text/span';
import { runCommand } from '../commands/run-command';
import { type Word, wordOf } from '../model/facts';
import { type Process, settingOf } from '../model/process';
import { quotedWords, unquote } from '../model/quoting';
import { Value } from '../model/value';
import { listItems } from './expand';
import { listSetting, spanOfWords } from './variables';

const KEYWORD =
  /^(?:COMMAND\w*|OUTPUT\w*|DEPENDS|MAIN_DEPENDENCY|WORKING_DIRECTORY|COMMENT|VERBATIM|BYPRODUCTS|DEPFILE|IMPLICIT_DEPENDS|USES_TERMINAL|SOURCES|JOB_POOL|APPEND|TIMEOUT|RESULTS?_VARIABLE|ERROR_\w+|&&)$/;
const VISIBILITY = /^(?:PRIVATE|PUBLIC|INTERFACE|BEFORE)$/;

/** `add_custom_command` and its kin. */
export function runCustomCommands(process: Process, call: string, words: readonly Word[], at: Span): void {
  const sections: { keyword: string; words: Word[] }[] = [];
  for (const word of words) {
    if (KEYWORD.test(word.value.text)) sections.push({ keyword: word.value.text, words: [] });
    else if (word.value.text !== 'ARGS') sections.at(-1)?.words.push(word);
  }
  const under = (...keywords: string[]): Word[][] =>
    sections.filter(({ keyword }) => keywords.includes(keyword)).map((section) => section.words);
  const textsUnder = (keyword: string): string[] =>
    under(keyword).flatMap((section) => section.map(({ value }) => value.text));
  const expandsLists = under('COMMAND_EXPAND_LISTS').length > 0;
  const itemsOf = (word: Word): Word[] => listItems(word.value).map((value) => ({ value, at: word.at }));
  process.step = { inputs: textsUnder('DEPENDS'), outputs: textsUnder('OUTPUT') };
  // A build runs its commands in a shell, which takes NAME=value before a program as env does.
  const shell = call === 'execute_process' ? [] : [wordOf(Value.implied('env', at))];
  for (const command of under('COMMAND', '&&').filter(({ length }) => length > 0)) {
    const line = expandsLists ? command.flatMap(itemsOf) : command;
    runCommand(process, line[0] && settingOf(line[0].value) ? [...shell, ...line] : line, spanOfWords(command, at));
  }
}

/** The flags that `add_compile_options`, `target_compile_definitions` and their kin give the compiler. */
export function compileOptionsOf(call: string, words: readonly Word[]): Word[] {
  return words.slice(call.startsWith('target') ? 1 : 0).flatMap(({ value, at }) => {
    const [shellWords] = value.groups(/^SHELL:(.*)$/ds);
    const parts = shellWords ? quotedWords(shellWords).map((part) => unquote(part)) : listItems(value);
    const isMacro = (part: Value): boolean => call.endsWith('definitions') && /^\w/.test(part.text);
    return parts
      .filter(({ text }) => !VISIBILITY.test(text))
      .map((part) => ({ value: isMacro(part) ? Value.concat([part.as('-D'), part], at) : part, at }));
  });
}

/** `set_property` takes a list after the name, and `set_target_properties` one value. */
export function recordArchitectures(process: Process, words: readonly Word[]): void {
  const index = words.findIndex(({ value }) => value.text === 'HIP_ARCHITECTURES');
  const name = words[index];
  const end = words[index - 1]?.value.text === 'PROPERTY' ? undefined : index + 2;
  if (name) process.record(listSetting(name.value, words.slice(index + 1, end)), 'cmake');
}
