import { dirname, isAbsolute, join } from '../../../base/paths';
import { splitArguments } from '../../command-line/compile';
import { configFileWords, expandResponseFiles } from '../../command-line/response-files';
import { type Argv, splitWords } from '../../command-line/words';
import { formatTargetId, parseTargetId } from '../../targets/target-id';
import type { Cause } from '../resolution';
import { flagCandidate, type Search, type Candidate } from '../search';
import type { Compiler } from './compiler';

interface Option {
  readonly text: string;
  /** What follows `-Xarch_` in the word before it. */
  readonly only?: string;
  readonly nextWord?: string;
  /** What made a wrapper add it. */
  readonly cause?: Cause;
}

/** A view of a command line, asked as clang's driver asks it. */
export class Options {
  constructor(readonly options: readonly Option[]) {}

  get unscoped(): Options {
    return new Options(this.options.filter(({ only }) => only === undefined));
  }

  causedBy(causes: ReadonlyMap<string, Cause>): Options {
    return new Options(this.options.map((option) => ({ ...option, cause: causes.get(option.text) })));
  }

  has(...names: string[]): boolean {
    return this.options.some(({ text }) => names.includes(text));
  }

  /** Of `-fname` and `-fno-name`, the last wins. */
  toggle(name: string): boolean | undefined {
    const off = name.replace(/^(-[fm])/, '$1no-');
    const last = this.options.findLast(({ text }) => text === name || text === off);
    return last && last.text === name;
  }

  /** A name that ends in `=` has its value joined on; any other takes the next word. */
  values(...names: string[]): Candidate[] {
    return this.options.flatMap((option) =>
      names.flatMap((name) => {
        const text = valueOf(option, name);
        if (text === undefined) return [];
        const setting = flagCandidate(name.replace(/=$/, ''), text);
        return option.cause ? { source: setting.source, ...option.cause, text } : setting;
      }),
    );
  }

  last(...names: string[]): Candidate | undefined {
    return this.values(...names).at(-1);
  }
}

function valueOf({ text, nextWord }: Option, name: string): string | undefined {
  if (text === name && !name.endsWith('=')) return nextWord ?? '';
  const start = name.endsWith('=') ? name : `${name} `;
  return text.startsWith(start) ? text.slice(start.length) : undefined;
}

/** The options that reach the device compile for one target, with those of configuration and response files. */
export function readOptions(search: Search, compiler: Compiler, flags: Argv): Options {
  const given = expand(search, flags);
  const configured = configFiles(search, compiler, parse(given)).map((file) => `@${file}`);
  const words = [...expand(search, configured, true), ...given];
  if (words.some((word) => word === undefined)) search.doubt();
  // `-Xarch_` must spell the target canonically, however --offload-arch spells it.
  const { id } = parseTargetId(search.target);
  const archs = ['device', id ? formatTargetId(id) : search.target, ...(compiler.major >= 21 ? ['amdgcn'] : [])];
  return new Options(parse(words).options.filter(({ only }) => only === undefined || archs.includes(only)));
}

function parse(argv: Argv): Options {
  return new Options(
    splitArguments(argv, 0).flags.map(({ text, index }) => ({
      text: text.replace(/^(-f(?:no-)?)cuda(-flush-denormals-to-zero)$/, '$1gpu$2'),
      only: /^-Xarch_(.+)/.exec(argv[index - 1] ?? '')?.[1],
      nextWord: argv[index + 1],
    })),
  );
}

/** ROCm's own clang gets its root from such a file beside it. */
function configFiles(search: Search, { folder, name, major }: Compiler, options: Options): string[] {
  const usesDefault = folder !== undefined && major >= 16 && !options.has('--no-default-config');
  const defaults = usesDefault ? [join(folder, name.includes('++') ? 'clang++.cfg' : 'clang.cfg')] : [];
  const named = options
    .values('--config=', '--config')
    .map(({ text }) => (text.includes('/') || !folder ? text : join(folder, text)));
  return [...defaults.filter((file) => search.text(file) !== undefined), ...named];
}

/** Replaces each `@file` by its words, or by an unknown word if it cannot be read. */
function expand(search: Search, words: Argv, isConfig = false): Argv {
  const wordsIn = (path: string): Argv | undefined => {
    const text = search.text(path);
    if (text === undefined) return undefined;
    return isConfig ? configWords(text, dirname(search.absolute(path))) : splitWords(text);
  };
  return expandResponseFiles(words, wordsIn).map((word) => (word?.startsWith('@') ? undefined : word));
}

/** The paths of a configuration file start at its own folder. */
function configWords(text: string, folder: string): string[] {
  return configFileWords(text)
    .map((item) => item.replaceAll('<CFGDIR>', folder))
    .map((item) => (item.startsWith('@') && !isAbsolute(item.slice(1)) ? `@${folder}/${item.slice(1)}` : item));
}
