import { countOf, listOf } from '../../base/prose';
import { type Finding, isFailure } from '../../core';
import type { Style } from '../style';
import { SEVERITY_STYLES, Snippets, type Sources, spaced } from './snippets';
import { type Screen, wrapped } from './text';

function summary({ paint, width }: Screen, findings: readonly Finding[], isWhole: boolean): string[] {
  const [first] = findings;
  if (!first) return [isWhole ? paint('good', 'No problems found.') : 'No problems found in what could be read.'];
  const counted = (style: Style, noun: string, test: (finding: Finding) => boolean): string[] => {
    const count = findings.filter(test).length;
    return count > 0 ? [paint(style, countOf(count, noun))] : [];
  };
  const counts = [
    ...counted('bad', 'error', ({ severity }) => severity === 'error'),
    ...counted('doubtful', 'warning', ({ severity }) => severity === 'warning'),
    ...counted('note', 'note', (finding) => !isFailure(finding)),
  ];
  const files = countOf(new Set(findings.map(({ at }) => at.file)).size, 'file');
  const fixable = findings.filter(({ fix }) => fix?.safe).length;
  return [
    `Found ${listOf(counts)} in ${files}.${fixable > 0 ? ` ${paint('good', '--fix')} corrects ${fixable}.` : ''}`,
    `To read about a rule: rocm-lens rules ${(findings.find(isFailure) ?? first).rule}`,
  ].flatMap((line) => wrapped(line, width));
}

/** `isWhole`: every file could be read. */
export function checkView(screen: Screen, findings: readonly Finding[], sources: Sources, isWhole: boolean): string[] {
  const snippets = new Snippets(screen, sources);
  const blocks = findings.map((finding) => {
    const { severity, rule, message } = finding;
    const style = SEVERITY_STYLES[severity];
    return [...snippets.headed(style, `${severity}[${rule}]`, message), ...snippets.draw(finding, style)];
  });
  return spaced([...blocks, summary(screen, findings, isWhole)]);
}
