import type { Assignment as AssignmentNode, Command, SyntaxNode } from 'unbash';
import type { Span } from '../../../../base/span';
import { type Word, wordOf } from '../../facts/facts';
import { Value } from '../../facts/value';

import { assignmentOf, isMisspelledAssignment } from './assignment';
import { BUILTINS } from './builtins';
import { DECLARATIONS, declare } from './declarations';
import { outputOf } from './output';
import type { Script } from './script';
import type { ShellFunction } from './shell';
import { setParameters } from './parameters';
import { hereScript, inputOf, mayKeepOutput, noteOutput, writesFile } from './redirects';

const MAX_CALLS_FOLLOWED = 12;
const MAX_COMPILES_FOLLOWED = 100;
const NO_EFFECT_BUILTINS = new Set(['echo', 'printf', '[', 'test', 'true', ':', 'exit', 'return', 'break', 'continue']);
const PRINTERS = new Set(['echo', 'printf']);
const REFERENCE = /\$\{?[#!]?(\w+)/g;

/** Runs one command, with its prefix assignments. Gives its output where that is known. */
export function runSimpleCommand(script: Script, node: Command, input: Value | undefined): Value | undefined {
  const { process, expander, shell, context } = script;
  if (script.isDamaged(node)) return void process.variables.markEnvironmentUnknown();
  if (!node.name) {
    for (const item of node.prefix)
      if (item.type === 'Assignment') process.assign(assignmentOf(script, item), 'env', shell.exportAll);
    return undefined;
  }
  const { name, args, redirects } = node;
  for (const redirect of redirects) {
    if (writesFile(redirect)) process.reading.facts.otherWords.push(script.source.slice(redirect.pos, redirect.end));
  }
  if (name.text === 'printf' && args[0]?.text === '-v') return printInto(script, args);
  if ((NO_EFFECT_BUILTINS.has(name.text) && recordReferences(script, node)) || isMisspelledAssignment(script, node))
    return undefined;
  if (DECLARATIONS.has(name.text)) return void declare(script, name.text, args);

  context.printing = PRINTERS.has(name.text) && !context.captured && !redirects.some(writesFile);
  const words = expander.words(args, expander.words([name])).slice(); // Stored, so without spare room.
  context.printing = false;
  const at = expander.span(node);
  const stdin = redirects.length > 0 ? (inputOf(script, node, words) ?? input) : input;
  const output = context.captured || redirects.some(mayKeepOutput) ? outputOf(process, words, stdin, at) : undefined;
  if (output ?? stdin) noteOutput(script, node, words, output, stdin);
  const inline = redirects.length > 0 && hereScript(script, node);
  if (inline) words.push(wordOf(inline.as('-c')), wordOf(inline));
  if (node.prefix.some(isAssignment)) dispatchWithPrefix(script, node.prefix.filter(isAssignment), words, at);
  else dispatch(script, words, at);
  return output;
}

function printInto({ process, expander }: Script, args: Command['args']): undefined {
  const name = expander.words(args)[1]?.value;
  if (name) process.assign({ name, value: Value.unknown(name.at) });
}

function isAssignment(node: SyntaxNode): node is AssignmentNode {
  return node.type === 'Assignment';
}

/** Most of a script prints and tests. Of those lines, all that counts is which variables they use. */
function recordReferences(
  { source, expander, process, context }: Script,
  { name, prefix, pos, end }: Command,
): boolean {
  if (!name || prefix.length > 0 || process.scope.site.kind === 'container') return false;
  const text = source.text.slice(pos, end);
  const isPassedOn = context.captured || /(?<!\d)>(?!&)/.test(text);
  if (/\$\(|`|:?=[^\s]*\}/.test(text) || (PRINTERS.has(name.text) && isPassedOn)) return false;
  context.printing = PRINTERS.has(name.text) && !isPassedOn;
  for (let match; (match = REFERENCE.exec(text));)
    expander.note(match[1] ?? '', { pos: pos + match.index, end: pos + REFERENCE.lastIndex });
  context.printing = false;
  return true;
}

function dispatchWithPrefix(script: Script, prefix: readonly AssignmentNode[], words: readonly Word[], at: Span): void {
  const { process } = script;
  process.variables.isolated(() =>
    process.within('prefix', () => {
      for (const item of prefix) process.setEnv(assignmentOf(script, item));
      dispatch(script, words, at);
    }),
  );
}

function dispatch(script: Script, words: readonly Word[], at: Span): void {
  const name = words[0];
  if (!name) return;
  const definition = script.shell.functions.get(name.value.text);
  const builtin = BUILTINS.get(name.value.text);
  if (definition) return call(script, definition, words.slice(1), at);
  if (name.value.text === 'eval') script.process.launch(at);
  if (builtin) builtin(script.shell, words.slice(1));
  else script.process.run(words, at);
}

function call({ process, shell, expander }: Script, definition: ShellFunction, args: readonly Word[], at: Span): void {
  const limit = definition.compiles ? MAX_COMPILES_FOLLOWED : MAX_CALLS_FOLLOWED;
  const spent = definition.calls >= (process.reading.canExpand ? limit : 1);
  if (definition.running || spent) return process.launch(at);
  const { variables } = process;
  const items = args.map(({ value }) => value);

  expander.noteNames(items);
  const outer = shell.hidden;
  const hidden = new Map(definition.parameters.map((name) => [name, variables.get(name)]));
  shell.hidden = hidden;
  setParameters(variables, definition.parameters, items, at);
  definition.calls++;
  definition.running = true;
  const { functionScope } = shell;
  const run = (): void => {
    shell.functionScope = process.scope;
    definition.run();
  };
  // After an early return, the rest of the body may or may not have run.
  if (definition.returnsEarly) process.maybe(run, at);
  else run();
  shell.functionScope = functionScope;
  definition.running = false;
  shell.hidden = outer;
  for (const [name, binding] of hidden) variables.set(name, binding);
}
