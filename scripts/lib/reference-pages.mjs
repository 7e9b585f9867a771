import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../src/base/lists';
import { clipped } from '../../src/base/prose';
import { KNOWN_ERRORS } from '../../src/core/knowledge/errors';
import { findProcessor } from '../../src/core/knowledge/processors';
import { firstRocm, OLDEST_LISTED_ROCM } from '../../src/core/knowledge/releases';
import { CARDS } from '../../src/core/knowledge/tables/cards';
import { TOOLS } from '../../src/core/knowledge/tables/tools';
import { ROCM_VARIABLES } from '../../src/core/knowledge/tables/variables';

/** An error's row holds only a pattern. Its real text is here, in one file for each area. */
const ERROR_SAMPLES = 'test/explain/samples';
const LONGEST_SAMPLE = 200;

/** The manual's tables of variables, cards and errors, by their paths. */
export function referencePages() {
  return {
    'docs/reference/variables.md': variablesPage(),
    'docs/reference/cards.md': cardsPage(),
    'docs/reference/errors.md': errorsPage(),
  };
}

function variablesPage() {
  const byReader = groupBy(ROCM_VARIABLES, ({ readBy: [first] }) => TOOLS[first]?.title);
  const sections = [...byReader].map(([reader, variables]) =>
    section(
      reader ? `Read by ${reader}` : 'No longer read',
      ['Variable', 'Value', 'Notes', 'Source'],
      variables.map((row) => [code(row.name), prose(row.syntax), prose(notesOn(row)), prose(row.source)]),
    ),
  );
  return page('Variables', 'The variables that ROCm Lens checks, completes and explains in hovers.', sections);
}

function notesOn({ readBy, note, unread, replacedBy, needs, cmake, rocm }) {
  const others = readBy.slice(1).map((tool) => TOOLS[tool].title);
  const notes = [
    note,
    unread,
    others.length > 0 && `Also read by ${others.join('; ')}`,
    cmake && 'A CMake variable, not read from the environment',
    needs && `Needs ${needs}`,
    rocm?.from && `From ROCm ${rocm.from}`,
    rocm?.before && `Only before ROCm ${rocm.before}`,
    replacedBy && `Use ${replacedBy} instead`,
  ];
  return notes
    .filter(Boolean)
    .map((text) => capitalised(text).replace(/\.?$/, '.'))
    .join(' ');
}

function cardsPage() {
  const groups = groupBy(CARDS, ({ processor, source }) => `${processor} ${source}`);
  const rows = [...groups.values()].map((cards) => {
    const [{ processor, source }] = cards;
    const names = cards.map(({ name }) => name).join(', ');
    const first = firstRocm(findProcessor(processor)) ?? '';
    return [code(processor), prose(names), first === OLDEST_LISTED_ROCM ? `${first} or earlier` : first, prose(source)];
  });
  const intro = `The cards and chips that \`--gpu\` and **Choose GPU** take, and the target to compile for. A name that is listed
twice is sold with both processors. A compiler that knows a target does not mean that ROCm's libraries have code for it:
\`rocm-lens target NAME\` says which do.`;
  return page('Cards', intro, [table(['Target', 'Cards and chips', 'First ROCm to compile for it', 'Source'], rows)]);
}

function errorsPage() {
  const areas = fs
    .readdirSync(ERROR_SAMPLES)
    .sort()
    .map((name) => ({ name, samples: JSON.parse(fs.readFileSync(path.join(ERROR_SAMPLES, name), 'utf8')) }));
  const sections = areas.map(({ name, samples }) =>
    section(
      capitalised(path.basename(name, '.json').replace('-', ' ').replace('cmake', 'CMake')),
      ['Id', 'Example', 'Meaning', 'Source'],
      KNOWN_ERRORS.filter(({ id }) => id in samples).map(({ id, meaning, source }) => [
        code(id),
        code(clipped(samples[id][0].replace(/\s+/g, ' ').trim(), LONGEST_SAMPLE)),
        // The last text of a list needs the fewest details of the log.
        prose([meaning].flat().at(-1)).replace(/\{(\w+)\}/g, '_$1_'),
        prose(source),
      ]),
    ),
  );
  const intro = `The ${KNOWN_ERRORS.length} errors that [\`rocm-lens explain\`](../explain.md) knows. Give it yours to get the causes and what to do. Words in
_italics_ are filled in from your log. A source with no revision, version or issue number is weaker: the wording was seen
only in copies and quoted logs, or the source just names the program that prints it.`;
  return page('Errors', intro, sections);
}

function page(title, intro, sections) {
  return `<!-- Written by npm run generate from src/core/knowledge/tables. -->\n\n# ${title}\n\n${[intro, ...sections].join('\n\n')}\n`;
}

function section(title, headings, rows) {
  return `## ${title}\n\n${table(headings, rows)}`;
}

function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}

function code(text) {
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
}

/** Keeps the code spans of a table's text, and stops the rest from being read as Markdown or HTML. */
function prose(text) {
  return text.replace(/`[^`]*`|[\\<*[~]|(?<![a-z\d])_/gi, (part) => (part.startsWith('`') ? part : `\\${part}`));
}

/** Leaves a name such as hipcc or rocBLAS as it is spelled. */
function capitalised(text) {
  return text.replace(/^(?!hip|roc|gfx|ollama|llama|v?LLM|torch)[a-z]/, (letter) => letter.toUpperCase());
}
