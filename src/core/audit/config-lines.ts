import { basename, join } from '../../base/paths';
import { escapeRegExp } from '../../base/regexp';
import type { Span } from '../../base/span';
import { CMAKE_CACHE } from '../build/read-build';
import type { WrittenCall } from '../config/facts/facts';
import { Value } from '../config/facts/value';
import { cmakeLists } from '../config/formats/cmake-lists';
import { Reading } from '../config/interpreter/reading';
import { parseCMake } from '../config/languages/cmake/parse';
import type { FileSystem } from '../io/interfaces';
import { optionalText } from '../io/text';
import { walkFiles } from '../io/walk';

interface CMakeFile {
  readonly file: string;
  readonly text: string;
  calls?: readonly WrittenCall[];
}

/** Searches a build's CMake files for the line behind a generated command. They are read on first use. */
export class ConfigLines {
  private texts: CMakeFile[] | undefined;

  constructor(
    private readonly files: FileSystem,
    private readonly sourceFolder: string | undefined,
  ) {}

  /** The first match in an argument. `among` picks the arguments of a call that count. */
  find(pattern: RegExp, among = ({ args }: WrittenCall): WrittenCall['args'] => args): Span | undefined {
    for (const call of this.calls(pattern)) {
      const at = spanIn(among(call), pattern);
      if (at) return at;
    }
    return undefined;
  }

  findWord(word: string): Span | undefined {
    return this.find(wholeWord(word));
  }

  /** Each place where an argument has the word. */
  findEvery(word: string): Span[] {
    const pattern = wholeWord(word);
    return [...this.calls(pattern)].flatMap(({ args }) => spanIn(args, pattern) ?? []);
  }

  /** Those of the files that hold the pattern; the others are not worth parsing. */
  *calls(pattern: RegExp): Generator<WrittenCall> {
    for (const source of (this.texts ??= this.read())) {
      if (pattern.test(source.text)) yield* (source.calls ??= writtenCallsOf(source.file, source.text));
    }
  }

  private read(): CMakeFile[] {
    if (this.sourceFolder === undefined) return [];
    const skip = (path: string, isDirectory: boolean): boolean =>
      isDirectory && (basename(path) === 'CMakeFiles' || this.files.stat(join(path, CMAKE_CACHE)) !== undefined);
    return [...walkFiles(this.files, this.sourceFolder, { includeIgnored: false, skip })]
      .filter(({ path }) => cmakeLists.path.test(path))
      .map(({ path }) => ({ file: path, text: optionalText(this.files, path) ?? '' }));
  }
}

function writtenCallsOf(file: string, text: string): readonly WrittenCall[] {
  const reading = new Reading(file);
  parseCMake(Value.ofSource(file, text), reading);
  return reading.facts.writtenCalls;
}

export function spanIn(args: WrittenCall['args'], pattern: RegExp): Span | undefined {
  for (const { text } of args) {
    const match = pattern.exec(text.text);
    if (match) return text.spanOf(match.index, match.index + match[0].length);
  }
  return undefined;
}

export function wholeWord(word: string): RegExp {
  return new RegExp(String.raw`(?<![\w.-])${escapeRegExp(word)}(?![\w.-])`);
}
