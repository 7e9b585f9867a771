import fs from 'node:fs';
import path from 'node:path';
import { readJson, ROOT } from './run.mjs';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;

function noticeOf(folder) {
  const { name, version, license } = readJson(path.join(folder, 'package.json'));
  const texts = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => fs.readFileSync(path.join(folder, entry.name), 'utf8').trim());
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, but states no licence`);
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}

/** The licence of every package that has code in a bundle, given the bundles' input files. */
export function licenceNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input) ?? []));
  const notices = new Set([...folders].map((folder) => noticeOf(path.resolve(ROOT, folder))));
  const parts = ['The bundles in this folder include the following packages.', ...[...notices].sort()];
  return `${parts.join(`\n\n${'='.repeat(80)}\n`)}\n`;
}
