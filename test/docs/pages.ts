import fs from 'node:fs';
import path from 'node:path';

const FENCED_BLOCK = /^(?:<!-- file: (\S+) -->\n\n)?```(\w*)\n(.*?)^```$/gms;

const pagesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.join(folder, name));

export const PAGES = ['README.md', 'CONTRIBUTING.md', ...['docs', 'examples', 'media'].flatMap(pagesUnder)];

/** The pages that are written, not generated. */
export const MANUAL = PAGES.filter((page) => ['.', 'docs'].includes(path.dirname(page)));

/** A block that follows `<!-- file: NAME -->` is the text of that file. */
export function blocksOf(page) {
  return Array.from(fs.readFileSync(page, 'utf8').matchAll(FENCED_BLOCK), ([, file, language, text]) => ({
    file,
    language,
    text,
  }));
}

export function proseOf(page) {
  return fs.readFileSync(page, 'utf8').replace(FENCED_BLOCK, '');
}
