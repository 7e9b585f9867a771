import type { Style } from '../style';
import { type Screen, visible, wrapped } from './text';

export type ReportKind = 'inspect' | 'analyze' | 'diff' | 'resolve' | 'doctor' | 'target' | 'rules' | 'rule';

/** The first pattern that a line matches is painted. */
type Highlights = readonly (readonly [RegExp, Style])[];

const TOOL_VERDICTS: Highlights = [
  [/(?<=^ *\S+ {2,}|^\S.* for \S+: )(?:probably )?fails\b/, 'bad'],
  [/(?<=^ *\S+ {2,}|^\S.* for \S+: )(?:probably )?resolves(?= {2}|$)/, 'good'],
  [/(?<=^ *\S+ {2,}|^\S.* for \S+: )(?:probably )?resolves\b/, 'doubtful'],
  [/^ *\S+ {2,}not installed$/, 'faint'],
];

const HIGHLIGHTS: Readonly<Record<ReportKind, Highlights>> = {
  inspect: [
    [/^\S.*?: (?:object \d+, \S+|[\d,]+ code objects$)/, 'heading'],
    [/(?<=^ {2}|^\S.*: )Does not run\b/, 'bad'],
    [/(?<=^ {2}|^\S.*: )Runs(?: only in part|(?= on .*(?: if |that it lacks)))/, 'doubtful'],
    [/(?<=^ {2}|^\S.*: )Runs(?= on )/, 'good'],
  ],
  analyze: [
    [/^\S.* {2}\[.*/, 'heading'],
    [/(?<=^ {2}\d.*, )[1-9][\d,]* VGPR spills?/, 'bad'],
    [/(?<=^ {2})Cure:/, 'good'],
    [/(?<=^ {2})Unsure:/, 'doubtful'],
  ],
  diff: [
    [/^Regressions .*/, 'bad'],
    [/^Improvements .*|^No differences\./, 'good'],
    [/^Other changes .*|^old|^new/, 'heading'],
    [/(?<=^ +)not compared:/, 'doubtful'],
  ],
  resolve: [
    [/^error:/, 'bad'],
    [/^warning:/, 'doubtful'],
    [/^note:/, 'note'],
    ...TOOL_VERDICTS,
    [/(?<=^ {2}\w+ +)chosen\b/, 'good'],
    [/^(?:trace|pulled in|controls read|undefined)$/, 'heading'],
  ],
  doctor: [[/^\S.*/, 'heading'], ...TOOL_VERDICTS],
  target: [
    [/^\S.* is not a valid target ID$/, 'bad'],
    [/^gfx\S*(?=$|, the target of)/, 'good'],
  ],
  rules: [
    [/(?<=^\S+ +)error\b/, 'bad'],
    [/(?<=^\S+ +)warning\b/, 'doubtful'],
    [/(?<=^\S+ +)(?:info|hint)\b/, 'note'],
  ],
  rule: [[/^#+ .*/, 'heading']],
};

/** Its other lines hold code and names. */
const SENTENCE_OF_INSPECT = /(?:^ {2}|^\S.*: )(?:Runs|Does not run) /;
const IS_ROW = /\S {2}|^ {2}[a-z]+ +(?:chosen|rejected|unset) /;
/** The patterns look behind, which is slow on the longest names of kernels. */
const SEARCHED = 400;

/** The lines of a pipe, with colour and with their sentences wrapped. */
export function reportView({ paint, width }: Screen, kind: ReportKind, lines: readonly string[]): string[] {
  let isCode = false;
  return lines.flatMap((raw) => {
    const line = visible(raw);
    if (line.startsWith('```')) isCode = !isCode;
    if (isCode) return line;
    const head = line.slice(0, SEARCHED);
    const [pattern, style] = HIGHLIGHTS[kind].find(([each]) => each.test(head)) ?? [];
    const painted =
      pattern && style ? head.replace(pattern, (text) => paint(style, text)) + line.slice(SEARCHED) : line;
    if (kind === 'inspect' ? !SENTENCE_OF_INSPECT.test(head) : kind === 'diff' || IS_ROW.test(line)) return painted;
    const text = painted.trimStart();
    const lead = painted.slice(0, painted.length - text.length);
    return wrapped(text, width, lead, kind === 'rule' ? lead : lead || '  ');
  });
}
