import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { checkFolder, machineOf } from '../support/check';

const CASES = path.resolve('test/cases');
const names = fs.readdirSync(CASES).filter((name) => fs.existsSync(path.join(CASES, name, 'case.json')));

test.each(names)('%s', (name) => {
  const at = (part) => path.join(CASES, name, part);
  const readJson = (part) => JSON.parse(fs.readFileSync(at(part), 'utf8'));
  const machine = fs.existsSync(at('machine.json')) ? machineOf(readJson('machine.json')) : undefined;
  const wanted = readJson('case.json').expect;
  const { failures } = checkFolder(at('workspace'), { machine });
  for (const { file, lines, mentions } of wanted) {
    const inPlace = failures.filter((found) => found.file === file && lines.includes(found.line));
    const meets = ({ message }) => mentions.every((word) => message.toLowerCase().includes(word.toLowerCase()));
    expect(inPlace.some(meets), JSON.stringify(failures, null, 1)).toBe(true);
  }
  expect(wanted.length === 0 ? failures : checkFolder(at('fixed'), { machine }).failures).toEqual([]);
});
