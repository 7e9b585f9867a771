import { countOf } from '../../base/prose';
import type { Compatibility, CompatibilityVerdict, ComponentVerdict, Task } from '../../core';
import type { Style } from '../style';
import { SEVERITY_STYLES, Snippets, type Sources, spaced, targetsIn } from './snippets';
import { type Screen, visible, wrapped } from './text';

const STYLES: Readonly<Record<CompatibilityVerdict, Style>> = {
  fails: 'bad',
  'needs-settings': 'doubtful',
  unknown: 'note',
  runs: 'good',
};
const MOST_OTHERS = 3;
const HAS_COMMAND = / --?[a-z]|:\/\//;

/** The report's paths are absolute. `others` are faults that its verdict does not cover. */
export function compatView(screen: Screen, report: Compatibility, others: readonly Task[], sources: Sources): string[] {
  const { paint, width } = screen;
  const snippets = new Snippets(screen, sources);
  const component = ({ name, version, installed, verdict, reason, file, line }: ComponentVerdict): string[] => {
    const title = [name, version, installed && '(installed)'].filter(Boolean).join(' ');
    const isFault = verdict === 'fails' || verdict === 'needs-settings';
    const heading = snippets.headed(STYLES[verdict], verdict, title);
    const lines = [...heading, ...wrapped(visible(reason), width, '  ')];
    if (!file) return lines;
    if (!isFault || installed || !line)
      return [...lines, ...snippets.draw({ at: { file: line ? `${file}:${line}` : file } }, STYLES[verdict])];
    // The steps weigh all components together, so the fix of one finding is left out.
    const { at } = snippets.atLine(file, line, ({ message }) => message.startsWith(reason), [name]);
    return [...lines, ...snippets.draw({ at }, STYLES[verdict])];
  };
  const other = ({ severity, problem, step, at }: Task): string[] => {
    const style = SEVERITY_STYLES[severity];
    const shown =
      at && snippets.atLine(at.file, at.line ?? 1, ({ message }) => message.startsWith(problem), targetsIn(problem));
    return [
      ...snippets.headed(style, severity, step ? `${problem} ${step}` : problem),
      ...(shown ? snippets.draw(shown, style) : []),
    ];
  };
  const unshown = others.length - MOST_OTHERS;
  // A command is left on one line, to be copied whole.
  const steps = report.steps.flatMap((step, index) =>
    wrapped(visible(step), HAS_COMMAND.test(step) ? Infinity : width, `  ${index + 1}. `),
  );
  return spaced([
    wrapped(paint(STYLES[report.verdict], visible(report.summary)), width),
    ...report.components.map(component),
    report.notices.flatMap(({ file, message }) => snippets.headed('doubtful', snippets.pathOf(file), message)),
    steps.length > 0 ? [paint('heading', 'What to do'), ...steps] : [],
    others.length > 0
      ? [paint('heading', 'Besides packages and images'), ...spaced(others.slice(0, MOST_OTHERS).map(other))]
      : [],
    unshown > 0 ? wrapped(`'rocm-lens check' shows ${countOf(unshown, 'more fault')}.`, width) : [],
  ]);
}
