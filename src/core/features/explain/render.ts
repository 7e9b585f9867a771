import { relativePath } from '../../../base/paths';
import { clipped, escapeMarkdown, printable } from '../../../base/prose';
import type { Origin } from '../../machine/environment';
import type { Cause } from './evidence';
import type { Explanation } from './explain';

const NOT_RECOGNISED = 'Not recognised: the text holds no ROCm error that ROCm Lens knows.';
const OUTSIDE_FILES = 'this environment';
const LONGEST_QUOTE = 240;
/** The rest get a line each. */
const MOST_IN_FULL = 3;
const OTHERS = 'Also in the log';

export function headingOf({ text, line, count }: Explanation): string {
  const quote = clipped(text, LONGEST_QUOTE);
  return line === 1 && count === 1 ? quote : `line ${line}${count > 1 ? ` (and ${count - 1} more)` : ''}: ${quote}`;
}

/** The advice up to its numbered causes, and those. */
export function adviceOf({ advice }: Explanation): { opening: string; items: string[] } {
  const [opening = '', ...items] = advice.split(/ \(\d\) /);
  return { opening, items };
}

function listsOf({ causes, related }: Explanation): [title: string, causes: readonly Cause[]][] {
  const lists: [string, readonly Cause[]][] = [
    ['Cause here', causes],
    ['Related lines', related],
  ];
  return lists.filter(([, items]) => items.length > 0);
}

function placeOf({ file, line }: Origin, root: string): string {
  return `${relativePath(root, file)}:${line}`;
}

/** Paths are given from `root`. */
export function explanationsText(explanations: readonly Explanation[], root: string): string[] {
  const item = ({ origin, message }: Cause): string =>
    `    ${origin ? placeOf(origin, root) : OUTSIDE_FILES}: ${message}`;
  const lines = explanations
    .slice(0, MOST_IN_FULL)
    .flatMap((one) => [
      '',
      headingOf(one),
      `  ${one.meaning}`,
      ...listsOf(one).flatMap(([title, causes]) => [`  ${title}:`, ...causes.map(item)]),
      `  In general: ${one.advice}`,
    ]);
  const others = explanations.slice(MOST_IN_FULL).map((one) => `  ${headingOf(one)}`);
  if (others.length > 0) lines.push('', `${OTHERS}:`, ...others);
  return explanations.length > 0 ? lines.slice(1).map(printable) : [NOT_RECOGNISED];
}

function percentEncoded(character: string): string {
  return `%${character.charCodeAt(0).toString(16)}`;
}

/** `linkTo` gives the address that opens a line. */
export function explanationsMarkdown(
  explanations: readonly Explanation[],
  root: string,
  linkTo: (origin: Origin) => string,
): string {
  const text = (plain: string): string => escapeMarkdown(printable(plain));
  const link = (origin: Origin): string =>
    `[${text(placeOf(origin, root))}](${linkTo(origin).replace(/[()<> ]/g, percentEncoded)})`;
  const item = ({ origin, message }: Cause): string => `- ${origin ? link(origin) : OUTSIDE_FILES}: ${text(message)}`;
  const advice = ({ opening, items }: ReturnType<typeof adviceOf>): string =>
    [`**In general:** ${text(opening)}`, ...items.map((each, index) => `${index + 1}. ${text(each)}`)].join('\n');
  const blocks = explanations
    .slice(0, MOST_IN_FULL)
    .flatMap((one) => [
      `### ${text(headingOf(one))}`,
      text(one.meaning),
      ...listsOf(one).flatMap(([title, causes]) => [`**${title}**`, causes.map(item).join('\n')]),
      advice(adviceOf(one)),
    ]);
  const others = explanations.slice(MOST_IN_FULL).map((one) => `- ${text(headingOf(one))}`);
  if (others.length > 0) blocks.push(`### ${OTHERS}`, others.join('\n'));
  return `${blocks.join('\n\n') || NOT_RECOGNISED}\n`;
}
