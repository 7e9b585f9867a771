import { groupBy } from '../../base/lists';
import { spanKey } from '../../base/span';
import { bySeverity, type Finding, isSpan } from './finding';

const MAX_USES = 100;

/** One finding for each rule and place, the gravest and then the first, less those of a build that a file shows too. */
export function mergeFindings<F extends Finding>(findings: Iterable<F>): F[] {
  const kept = new Map<string, F>();
  for (const finding of findings) {
    const { rule, at, foundIn } = finding;
    const key = `${foundIn}:${rule}:${isSpan(at) ? spanKey(at) : at.file}`;
    const other = kept.get(key);
    if (!other || bySeverity(finding, other) < 0) kept.set(key, finding);
    else if (other.fix?.uses && finding.fix?.uses && other.fix.title === finding.fix.title)
      kept.set(key, {
        ...other,
        fix: { ...other.fix, uses: [...other.fix.uses, ...finding.fix.uses].slice(0, MAX_USES) },
      });
  }
  const all = [...kept.values()];
  const inText = groupBy(
    all.filter(({ foundIn }) => foundIn === 'file'),
    ({ at }) => at.file,
  );
  const identified = all.filter(({ foundIn, identity }) => foundIn === 'file' && identity !== undefined);
  const isShown = (finding: F): boolean =>
    inText.get(finding.at.file)?.some((known) => repeats(finding, known)) === true ||
    identified.some((known) => isSameFault(finding, known));
  return all.filter((finding) => finding.foundIn === 'file' || !isShown(finding));
}

/** A note or a warning does not stand for an error that the build proves. */
function isSameFault(finding: Finding, known: Finding): boolean {
  return finding.rule === known.rule && finding.identity === known.identity && bySeverity(known, finding) <= 0;
}

/** A build points at a line only roughly, so within one rule the file is enough. */
function repeats({ rule, kind, at }: Finding, known: Finding): boolean {
  const overlaps = isSpan(at) && isSpan(known.at) && at.start < known.at.end && known.at.start < at.end;
  return rule === known.rule || (kind === known.kind && overlaps);
}
