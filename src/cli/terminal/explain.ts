import { countOf } from '../../base/prose';
import { type ErrorCause, type Explanation, explanationAdvice, explanationHeading, explanationsText } from '../../core';
import { indented, Snippets, type Sources, spaced, targetsIn } from './snippets';
import { type Screen, visible, wrapped } from './text';

const MOST_ERRORS = 3;
const MOST_CAUSES = 3;

export function explainView(
  screen: Screen,
  explanations: readonly Explanation[],
  sources: Sources,
  all: boolean,
): string[] {
  const { paint, width } = screen;
  if (explanations.length === 0) {
    const next = "'rocm-lens check' looks for faults in this folder, and 'rocm-lens doctor' on this machine.";
    return [...explanationsText([], sources.cwd), next].flatMap((line) => wrapped(line, width));
  }
  const snippets = new Snippets({ paint, width: width - 2 }, sources);
  const list = (causes: readonly ErrorCause[], label: string, style: 'bad' | 'note', noun: string): string[][] => {
    const shown = all ? causes : causes.slice(0, MOST_CAUSES);
    const blocks = shown.map(({ message, origin, rule }) => {
      const place =
        origin && snippets.atLine(origin.file, origin.line, (finding) => finding.rule === rule, targetsIn(message));
      return [
        ...snippets.headed(style, place ? label : `${label}, in this environment`, message),
        ...(place ? snippets.draw(place, style) : []),
      ];
    });
    const rest = causes.length - shown.length;
    return rest > 0 ? [...blocks, [`and ${countOf(rest, `more ${noun}`)}; --all shows them`]] : blocks;
  };
  const advice = (one: Explanation): string[] => {
    const { opening, items } = explanationAdvice(one);
    return [
      ...snippets.headed('heading', 'In general', opening),
      ...items.flatMap((item, index) => wrapped(visible(item), width - 2, `  ${index + 1}. `)),
    ];
  };
  const heading = (one: Explanation): string => visible(explanationHeading(one));
  const inFull = all ? explanations : explanations.slice(0, MOST_ERRORS);
  const blocks = inFull.map((one) => [
    ...wrapped(paint('heading', heading(one)), width),
    ...indented(
      spaced([
        wrapped(visible(one.meaning), width - 2),
        ...list(one.causes, 'Cause here', 'bad', 'cause'),
        ...list(one.related, 'May be related', 'note', 'line'),
        advice(one),
      ]),
    ),
  ]);
  const others = explanations.slice(inFull.length).flatMap((one) => wrapped(heading(one), width, '  ', '    '));
  return spaced([
    ...blocks,
    others.length > 0 ? [paint('heading', 'Also in the log (--all explains them)'), ...others] : [],
  ]);
}
