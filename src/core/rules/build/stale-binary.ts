import { basename, join } from '../../../base/paths';
import { listOf } from '../../../base/prose';
import { type AuditedBinary, type BuildFacts, commonTargets, relatedStep } from '../../audit/facts';
import { effectiveRequests, lineOfTarget, modifiedMs } from '../../audit/requested-targets';
import { describeGaps, targetGaps } from '../../audit/requests';
import { type Staleness, whyStale } from '../../audit/staleness';
import { CMAKE_CACHE } from '../../build/read-build';
import type { Report } from '../../findings/finding';
import type { FileSystem } from '../../io/interfaces';
import type { Rule } from '../rule';

export const staleBinary: Rule = {
  id: 'stale-binary',
  severity: 'warning',
  evidence: 'project',
  summary: 'A binary with device code is older than its configuration',
  why: `After the targets or flags change, the old binary stays in place until a build succeeds, and tests keep running
it. The rule compares each device compile with what the build tool recorded when it last ran it (\`.ninja_log\`, or the
time of \`flags.make\`), and each linked file with its objects.

Most edits to a configuration change no command, so a binary that is merely older than the file that names its targets
gets a note, and only while CMake has not run since or the build tool kept no record.`,
  *checkBuild({ files, binaries }) {
    for (const binary of binaries) {
      if (!binary.build || binary.targets.length === 0) continue;
      const staleness = whyStale(files, binary);
      if (staleness) yield outOfDate(binary.build, binary, staleness);
      else if (!binary.build.moved) yield* olderThanConfiguration(files, binary.build, binary);
    }
  },
};

function outOfDate(build: BuildFacts, binary: AuditedBinary, { step, reason }: Staleness): Report {
  const wanted = commonTargets(binary);
  const gaps = targetGaps(wanted, binary.targets);
  const holds =
    gaps.length > 0 ? ` It has ${describeGaps(gaps)}, though the build now asks for ${listOf(wanted)}.` : '';
  const place = { file: binary.path };
  return {
    at: (gaps[0] && lineOfTarget(build, gaps[0].requested)) ?? place,
    message: `${basename(binary.path)} is stale, older than its configuration: ${reason}.${holds} Build again.`,
    related: [
      { at: place, message: `It holds ${listOf(binary.targets)}.` },
      ...relatedStep(step, 'The current compile command.'),
    ],
    cause: `${build.folder} ${describeGaps(gaps)}`,
  };
}

function* olderThanConfiguration(files: FileSystem, build: BuildFacts, binary: AuditedBinary): Generator<Report> {
  // CMake rewrites this file on every run.
  const configured = modifiedMs(files, join(build.folder, 'CMakeFiles/cmake.check_cache'));
  const hasRecord = binary.steps.some(({ isOutdated }) => isOutdated?.() === false);
  const newer = [...effectiveRequests(build).map(({ at }) => at.file), join(build.folder, CMAKE_CACHE)].find((file) => {
    const edited = modifiedMs(files, file);
    return edited > binary.modifiedMs && !(hasRecord && edited <= configured);
  });
  if (newer === undefined) return;
  yield {
    at: { file: binary.path },
    severity: 'info',
    message: `${basename(binary.path)} is older than ${basename(newer)}, so it may be stale. Build again.`,
    cause: newer,
  };
}
