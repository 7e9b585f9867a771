// Writes docs/rules from the rules themselves. Run `npm run build` first.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import process from 'node:process';

const folder = process.argv[2] ?? 'docs/rules';
const { rules } = JSON.parse(
  execFileSync(process.execPath, ['dist/cli.js', 'rules', '--format', 'json'], { encoding: 'utf8' }),
);
const rows = rules.map(
  ({ id, severity, evidence, summary }) => `| [${id}](${id}.md) | ${severity} | ${evidence} | ${summary} |`,
);

fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder, { recursive: true });
for (const { id, page } of rules) fs.writeFileSync(path.join(folder, `${id}.md`), page);
fs.writeFileSync(
  path.join(folder, 'README.md'),
  `# Rules

A rule needs the **text** of one file, several files of the **project** or a build, or a bound **machine**. The severity
is the usual one: a rule lowers it where it is less sure. [Configuration](../configuration.md) shows how to change or
suppress a rule.

| Rule | Severity | Needs | Finds |
| --- | --- | --- | --- |
${rows.join('\n')}
`,
);
