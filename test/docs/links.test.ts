import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, proseOf } from './pages';

function relativeLinksOf(page) {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, '')
    .matchAll(/\]\(([^)\s]+)\)/g);
  return Array.from(links, ([, link]) => link).filter((link) => !/^[a-z]+:/.test(link));
}

/** As GitHub and the editor's preview spell them. */
function anchorsOf(page) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function leadsSomewhere(page, link) {
  const [name, anchor] = link.split('#');
  const file = name ? path.join(path.dirname(page), name) : page;
  return fs.existsSync(file) && (anchor === undefined || anchorsOf(file).includes(anchor));
}

test('each relative link leads to a file, and to a heading in it', () => {
  const links = PAGES.flatMap((page) => relativeLinksOf(page).map((link) => ({ page, link })));
  expect(links).toContainEqual({ page: 'README.md', link: 'docs/cli.md' });
  expect(links.filter(({ page, link }) => !leadsSomewhere(page, link))).toEqual([]);
});
