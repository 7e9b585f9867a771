import { type Finding, isSpan } from '../findings/finding';

/** Rules on configuration that see in the text what an audit sees in the build. */
const TEXT_TWINS: Readonly<Record<string, string>> = {
  'sanitizer-not-in-device-code': 'asan-without-xnack',
  'target-not-built': 'target-loses-features',
};

/** The audit's findings, less those that a rule on configuration has already reported. */
export function withoutRepeats(audited: readonly Finding[], configured: readonly Finding[]): Finding[] {
  return audited.filter((finding) => !configured.some((known) => repeats(finding, known)));
}

function repeats({ rule, at }: Finding, known: Finding): boolean {
  if (at.file !== known.at.file) return false;
  if (rule === known.rule) return true;
  return (
    TEXT_TWINS[rule] === known.rule &&
    isSpan(at) &&
    isSpan(known.at) &&
    at.start < known.at.end &&
    known.at.start < at.end
  );
}
