import { dirname, resolvePath } from '../../../../base/paths';
import { escapeRegExp } from '../../../../base/regexp';
import type { Span } from '../../../../base/span';
import { programIs } from '../../../knowledge/programs';
import type { Word } from '../../facts/facts';
import { HOLE, Value } from '../../facts/value';
import type { Process } from '../../interpreter/process';

const PURE = new Set([
  'echo',
  'printf',
  'cat',
  'pwd',
  'dirname',
  'basename',
  'realpath',
  'readlink',
  'cut',
  'sed',
  'awk',
  'tr',
]);

/** What a few pure commands print, so that scripts can find their own folder and reshape target lists. */
export function outputOf(
  process: Process,
  words: readonly Word[],
  input: Value | undefined,
  at: Span,
): Value | undefined {
  const name = words[0]?.value.text ?? '';
  if (name === 'which' || name === 'command') return compilerPath(words, at);
  if (!PURE.has(name)) return undefined;
  const values = words.map(({ value }) => value);
  const operands = values.slice(1).filter(({ text }) => !/^-(?:-|[nefmP]|ne|en)?$/.test(text));
  const path = operands[0]?.known;
  switch (name) {
    case 'echo':
      if (process.shell === 'dash')
        return unescaped(Value.join(values.slice(values[1]?.text === '-n' ? 2 : 1), ' ', at));
      return /^-(?:n?e|en)$/.test(values[1]?.text ?? '')
        ? unescaped(Value.join(operands, ' ', at))
        : Value.join(operands, ' ', at);
    case 'printf':
      return formatted(operands, at);
    case 'cat':
      return values.length === 1 ? input : undefined;
    case 'pwd':
      return process.cwd === undefined ? undefined : Value.implied(process.cwd, at);
    case 'dirname':
      return path === undefined ? undefined : Value.implied(dirname(path), at);
    case 'basename':
      return path === undefined || operands.length > 2 || path.startsWith('-') ? undefined : baseName(operands);
    case 'realpath':
    case 'readlink':
      return path?.startsWith(process.reading.sources.root) ? Value.implied(resolvePath('/', path), at) : undefined;
    default:
      return filtered(process, values.map(({ text }) => text).join(' '), input, at);
  }
}

function baseName([path, suffix]: readonly Value[]): Value | undefined {
  const name = path?.groups(/([^/]+)\/*$/d)[0];
  if (!name || !suffix) return name;
  if (suffix.known === undefined) return undefined;
  return name.text.endsWith(suffix.text) && name.text !== suffix.text
    ? name.slice(0, name.text.length - suffix.text.length)
    : name;
}

/** `$(which hipcc)` is that compiler, in a folder that is unknown. */
function compilerPath(words: readonly Word[], at: Span): Value | undefined {
  const program = words.at(-1)?.value;
  const lookUp = words.slice(0, -1).map(({ value }) => value.text);
  if (!program || !/^(?:which|command -v)$/.test(lookUp.join(' ')) || !programIs(program.known, 'compiler'))
    return undefined;
  return Value.concat([program.as(`${HOLE}/`), program], at);
}

function unescaped(text: Value): Value {
  return text.replace(/\\[nt"\\]/g, (escape) => ({ '\\n': '\n', '\\t': '\t' })[escape.text] ?? escape.slice(1));
}

/** For a format with only `%s`. It is used again while arguments are left. */
function formatted([format, ...args]: readonly Value[], at: Span): Value | undefined {
  if (!format || format.text === HOLE || /%(?!s)/.test(format.text)) return undefined;
  // An unknown argument may be a list, unless the format is a line of text with a place for each.
  const isLine = /\w\w/.test(format.text) && format.text.split('%s').length > args.length;
  if (!isLine && args.some(({ text }) => text === HOLE)) return undefined;
  const passes: Value[] = [];
  do passes.push(unescaped(format).replace(/%s/g, () => args.shift() ?? ''));
  while (args.length > 0 && format.text.includes('%s'));
  return Value.concat(passes, at).replace(/\n$/g, () => '');
}

function filtered(process: Process, command: string, input: Value | undefined, at: Span): Value | undefined {
  if (/^(?:cut -d ?: -f ?1|cut -f ?1 -d ?:|sed (?:-e )?s\/:\.\*\$?\/\/g?|awk -F ?: \{ ?print \$1 ?\})$/.test(command)) {
    if (input?.known !== undefined) return input.split(':')[0];
    process.reading.facts.featureCuts.push(at);
    return Value.unknown(at);
  }
  const [, from, to] = /^tr ([ ,;]) ([ ,;])$/.exec(command) ?? [];
  return from && to && input?.known !== undefined
    ? input.replace(new RegExp(escapeRegExp(from), 'g'), () => to)
    : undefined;
}
