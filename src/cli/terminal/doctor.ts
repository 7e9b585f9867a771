import { doctorHeadline, type DoctorReport, doctorTables } from '../../core';
import { reportView } from './reports';
import { SEVERITY_STYLES, Snippets, type Sources, spaced } from './snippets';
import { type Screen, visible, wrapped } from './text';

/** The advice comes last, where a long report leaves the eye. */
export function doctorView(screen: Screen, report: DoctorReport, sources: Sources): string[] {
  const { paint, width } = screen;
  const snippets = new Snippets(screen, sources);
  const advice = report.advice.map(({ severity, rule, message, origin, subject }) => {
    const style = SEVERITY_STYLES[severity];
    const words = subject?.variable
      ? [subject.variable]
      : Object.keys(report.variables).filter((name) => message.includes(`${name}=`));
    const shown = origin && snippets.atLine(origin.file, origin.line, () => false, words);
    return [
      ...snippets.headed(style, rule ? `${severity}[${rule}]` : severity, message),
      ...(shown ? snippets.draw(shown, style) : []),
    ];
  });
  return [
    ...wrapped(paint('heading', visible(doctorHeadline(report))), width),
    ...reportView(screen, 'doctor', doctorTables(report)),
    '',
    ...(advice.length > 0
      ? [paint('heading', 'What to do'), ...spaced(advice)]
      : [paint('good', 'No fault was found.')]),
  ];
}
