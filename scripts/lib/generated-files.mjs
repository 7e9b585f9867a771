import { toJsonSchema } from '@valibot/to-json-schema';
import { groupBy } from '../../src/base/lists';
import { rulePage } from '../../src/core/findings/rule-page';
import { PROCESSORS } from '../../src/core/knowledge/tables/processors';
import { OVERRIDE_VARIABLE } from '../../src/core/knowledge/tables/variables';
import { variableNames } from '../../src/core/knowledge/variables';
import { settingsSchema } from '../../src/core/project/settings-schema';
import { RULES } from '../../src/core/rules';
import { referencePages } from './reference-pages.mjs';

/** The files of the repository that follow from the tables and the rules, by their paths. */
export function generatedFiles() {
  return {
    'schemas/rocm-lens.schema.json': json({
      ...toJsonSchema(settingsSchema),
      title: 'ROCm Lens settings',
      allowComments: true,
      allowTrailingCommas: true,
    }),
    'syntaxes/rocm.injection.json': json(injectionGrammar()),
    ...referencePages(),
    'docs/rules/README.md': ruleIndex(),
    ...Object.fromEntries(RULES.map((rule) => [`docs/rules/${rule.id}.md`, rulePage(rule)])),
  };
}

function json(value) {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** The editor tries a pattern at every word, so hundreds of names are grouped under the few words that they start with. */
function byFirstWord(names) {
  const families = groupBy(names, (name) => name.slice(0, name.indexOf('_') + 1));
  return [...families]
    .map(([start, family]) => `${start}(?:${family.map((name) => name.slice(start.length)).join('|')})`)
    .join('|');
}

function injectionGrammar() {
  const processors = PROCESSORS.map(({ name }) => name).join('|');
  const variables = byFirstWord(variableNames(({ shared }) => !shared));
  return {
    name: 'ROCm target IDs and variables',
    scopeName: 'rocm.injection',
    injectionSelector: 'L:string -comment, L:meta.argument.shell -comment, R:source -comment',
    patterns: [
      {
        match: String.raw`(?<![\w/.]|\w-)(${processors})((?::(?:xnack|sramecc)[+-])*)(?![\w/-]|\.\w)`,
        captures: { 1: { name: 'support.type.processor.rocm' }, 2: { name: 'support.type.feature.rocm' } },
      },
      { match: String.raw`\b(?:${variables}|${OVERRIDE_VARIABLE}_\d+)\b`, name: 'variable.other.constant.rocm' },
    ],
  };
}

function ruleIndex() {
  const rows = RULES.map(
    ({ id, severity, evidence, summary }) => `| [${id}](${id}.md) | ${severity} | ${evidence} | ${summary} |`,
  );
  return `# Rules

Some rules need only the **text** of one file. Others need several files of the **project** or a build, or must know the
[**machine**](../machines.md) that the files run on. The severity is the usual one: a rule lowers it where it is less sure. [Configuration](../configuration.md) shows how to change or
suppress a rule.

| Rule | Severity | Needs | Finds |
| --- | --- | --- | --- |
${rows.join('\n')}
`;
}
