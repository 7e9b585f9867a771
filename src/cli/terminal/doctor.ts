import { type Advice, COMPILING_TITLE, doctorHeadline, type DoctorReport, doctorTables, splitAdvice } from '../../core';
import { reportView } from './reports';
import { SEVERITY_STYLES, Snippets, type Sources, spaced } from './snippets';
import { type Screen, visible, wrapped } from './text';

/** The advice comes last, where a long report leaves the eye. */
export function doctorView(screen: Screen, report: DoctorReport, sources: Sources): string[] {
  const { paint, width } = screen;
  const snippets = new Snippets(screen, sources);
  const block = ({ severity, rule, message, origin, subject }: Advice): string[] => {
    const style = SEVERITY_STYLES[severity];
    const words = subject?.variable
      ? [subject.variable]
      : Object.keys(report.variables).filter((name) => message.includes(`${name}=`));
    const shown = origin && snippets.atLine(origin.file, origin.line, () => false, words);
    return [
      ...snippets.headed(style, rule ? `${severity}[${rule}]` : severity, message),
      ...(shown ? snippets.draw(shown, style) : []),
    ];
  };
  const section = (title: string, advice: readonly Advice[]): string[] =>
    advice.length > 0 ? [paint('heading', title), ...spaced(advice.map(block))] : [];
  const { general, compiling } = splitAdvice(report.advice);
  return [
    ...wrapped(paint('heading', visible(doctorHeadline(report))), width),
    ...reportView(screen, 'doctor', doctorTables(report)),
    '',
    ...(report.advice.length > 0
      ? spaced([section(COMPILING_TITLE, compiling), section('What to do', general)])
      : [paint('good', 'No fault was found.')]),
  ];
}
