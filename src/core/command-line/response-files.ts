import { type Argv, splitWords } from './words';

/** Bounds the work of files that name each other. */
const MAX_FILES = 64;

/** Replaces each `@file` by its words. One that `wordsIn` cannot read stays, which marks the command as incomplete. */
export function expandResponseFiles(argv: Argv, wordsIn: (path: string) => Argv | undefined): Argv {
  let files = 0;
  const expand = (words: Argv, open: readonly string[]): Argv =>
    words.flatMap((word) => {
      if (!word?.startsWith('@') || open.includes(word) || ++files > MAX_FILES) return [word];
      const inner = wordsIn(word.slice(1));
      return inner ? expand(inner, [...open, word]) : [word];
    });
  return argv.some((word) => word?.startsWith('@')) ? expand(argv, []) : argv;
}

/** The words of a file that clang's `--config` names, which may have comments and continued lines. */
export function configFileWords(text: string): string[] {
  return splitWords(text.replace(/^[ \t]*#.*/gm, '').replace(/\\\r?\n/g, ''));
}
