import type { Evidence, RuleInfo } from './finding';

const EVIDENCE: Record<Evidence, string> = {
  text: "the file's own text",
  project: 'several files of the project, or a build',
  machine: 'to know the [machine](../machines.md) that the file runs on',
};

export function rulePage({ id, severity, evidence, summary, why, example }: RuleInfo): string {
  const code = (text: string): string => `\`\`\`\n${text.trimEnd()}\n\`\`\``;
  const shown = example
    ? ['## Example', `Wrong, in \`${example.file}\`:`, code(example.bad), 'Right:', code(example.good)]
    : [];
  return `${[`# ${id}`, `${summary.replace(/\.$/, '')}.`, `Usual severity: ${severity}. Needs ${EVIDENCE[evidence]}.`, why.trim(), ...shown].join('\n\n')}\n`;
}
