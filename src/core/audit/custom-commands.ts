import { basename } from '../../base/paths';
import type { Span } from '../../base/span';
import type { BuildStep } from '../build/build-step';
import type { Build } from '../build/read-build';
import type { WrittenCall } from '../config/facts/facts';
import type { Value } from '../config/facts/value';
import { type ConfigLines, spanIn, wholeWord } from './config-lines';

type Arguments = WrittenCall['args'];
type Configuration = Pick<Build, 'cache'> & { readonly lines: ConfigLines };

const CUSTOM = /add_custom_(?:command|target)/i;
const KEYWORD = /^(?:COMMAND\w*|DEPENDS|OUTPUT|COMMENT|VERBATIM|WORKING_DIRECTORY|BYPRODUCTS|DEPFILE|MAIN_DEPENDENCY)$/;
/** A flag with no variable in it, of those that a generated step keeps. */
const PLAIN_FLAG = /^-(?![DIUWE]|isystem|mllvm)[^$\s]+$/;
const REFERENCE = /\$\{(\w+)\}/g;

/** Where a step's source is compiled: in the custom command that is most like the step, or where a target lists it. */
export function lineOfSource(lines: ConfigLines, step: BuildStep): Span | undefined {
  const [source] = step.inputs;
  if (source === undefined) return undefined;
  const name = wholeWord(basename(source));
  const command = customCommandOf(lines, step);
  if (command) return spanIn(command, name) ?? command[0]?.text.at;
  const outsideCommands = ({ name: call, args }: WrittenCall): Arguments => (CUSTOM.test(call) ? [] : args);
  return lines.find(name, outsideCommands) ?? lines.find(name);
}

/** `isOwn`: the text is in the variables of the command. Else it is in the cache, or among a target's options. */
interface Origin {
  readonly at: Span;
  readonly isOwn: boolean;
}

/**
 * The place to take a flag out of a step's custom command, and then where it is written, if that is elsewhere. One that
 * comes from the cache or from a target's options is taken out where the command reads it.
 */
export function linesOfFlag({ lines, cache }: Configuration, step: BuildStep, flag: string): Span[] {
  const word = wholeWord(flag);
  const seen = new Set<string>();
  const literalIn = (args: Arguments): Span | undefined =>
    spanIn(
      args.filter((_, index) => args[index - 1]?.text.text !== '-Xarch_host'),
      word,
    );
  const originOf = (variable: string): Origin | undefined => {
    if (seen.has(variable)) return undefined;
    seen.add(variable);
    for (const { args, variables, isOwn } of sourcesOf(lines, variable)) {
      const at = literalIn(args);
      const inner = at ? { at, isOwn } : variables.map(originOf).find(Boolean);
      if (inner) return { at: inner.at, isOwn: isOwn && inner.isOwn };
    }
    const cached = cache.get(variable);
    return cached && word.test(cached.value) ? { at: cached.at, isOwn: false } : undefined;
  };
  const command = customCommandOf(lines, step) ?? [];
  const literal = literalIn(command);
  if (literal) return [literal];
  for (const reference of referencesIn(command)) {
    const origin = originOf(reference.text.slice(2, -1));
    if (origin) return origin.isOwn ? [origin.at] : [reference.at, origin.at];
  }
  return [];
}

function referencesIn(args: Arguments): Value[] {
  return args.flatMap(({ text }) => text.matches(REFERENCE));
}

/** What `set`, `list(APPEND)`, `foreach` and `get_target_property` put into a variable. */
function sourcesOf(lines: ConfigLines, variable: string): { args: Arguments; variables: string[]; isOwn: boolean }[] {
  const source = (args: Arguments, isOwn = true, lists: string[] = []): ReturnType<typeof sourcesOf> => [
    { args, isOwn, variables: [...referencesIn(args).map(({ text }) => text.slice(2, -1)), ...lists] },
  ];
  return [...lines.calls(wholeWord(variable))].flatMap(({ name, args }) => {
    const [first = '', second, ...rest] = args.map(({ text }) => text.text);
    if (/^(?:list|string)$/.test(name))
      return first.endsWith('PEND') && second === variable ? source(args.slice(2)) : [];
    if (first !== variable) return [];
    if (name === 'set' || name === 'separate_arguments') return source(args.slice(1));
    if (name === 'foreach') return source(args.slice(1), true, rest[0] === 'LISTS' ? rest.slice(1) : []);
    if (name !== 'get_target_property') return [];
    return [...lines.calls(/target_compile_options/i)]
      .filter((call) => call.name === 'target_compile_options' && call.args[0]?.text.text === second)
      .flatMap((call) => source(call.args, false));
  });
}

/** One source often has two commands, for the device and for the host. Their flags tell them apart. */
function customCommandOf(lines: ConfigLines, { inputs, outputs, compile }: BuildStep): Arguments | undefined {
  if (/\/CMakeFiles\/[^/]+\.dir\//.test(outputs[0] ?? '')) return undefined;
  if (inputs[0] === undefined) return undefined;
  const [source, output] = [wholeWord(basename(inputs[0])), wholeWord(basename(outputs[0] ?? inputs[0]))];
  const flags = new Set(
    [...(compile?.flags ?? []), ...(compile?.hostFlags ?? [])].flatMap(({ text }) => text.split(' ')),
  );
  let best: { command: Arguments; score: number } | undefined;
  for (const call of lines.calls(CUSTOM)) {
    for (const command of CUSTOM.test(call.name) ? commandsOf(call) : []) {
      const [namesSource, namesOutput] = [spanIn(command, source), spanIn(call.args, output)];
      const plain = command.map(({ text }) => text.text).filter((text) => PLAIN_FLAG.test(text));
      const agreed = plain.filter((text) => flags.has(text)).length;
      const score = Number(Boolean(namesSource)) + Number(Boolean(namesOutput)) + agreed - 2 * (plain.length - agreed);
      if ((namesSource ?? (namesOutput && agreed > 0)) && (!best || score > best.score)) best = { command, score };
    }
  }
  return best?.command;
}

function commandsOf({ args }: WrittenCall): Arguments[] {
  return args.flatMap(({ text }, start) => {
    if (text.text !== 'COMMAND') return [];
    const end = args.findIndex((argument, index) => index > start && KEYWORD.test(argument.text.text));
    return [args.slice(start + 1, end < 0 ? undefined : end)];
  });
}
