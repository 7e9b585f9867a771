import fs from 'node:fs';
import path from 'node:path';

const FENCED_BLOCK = /^```(\w*)\n(.*?)^```$/gms;

const pagesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.join(folder, name));

export const PAGES = ['README.md', 'CONTRIBUTING.md', ...['docs', 'examples', 'media'].flatMap(pagesUnder)];

export function blocksOf(page) {
  return Array.from(fs.readFileSync(page, 'utf8').matchAll(FENCED_BLOCK), ([, language, text]) => ({ language, text }));
}

export function proseOf(page) {
  return fs.readFileSync(page, 'utf8').replace(FENCED_BLOCK, '');
}
