import { InputError } from '../../../base/input-error';
import { LineIndex } from '../../../base/line-index';
import { basename, dirname, join, relativePath } from '../../../base/paths';
import { BUILD_FILES } from '../../build/read-build';
import { type Diagnostic, inFileOrder, toDiagnostics } from '../../findings/diagnostic';
import { type Finding, isSpan } from '../../findings/finding';
import { mergeFindings } from '../../findings/merge';
import { auditPath } from '../../project/audit-path';
import { SETTINGS_FILE } from '../../project/settings-schema';
import { invalidSettings } from '../../rules/invalid-settings';
import { applySafeFixes } from './fix';
import { type CheckHost, type CheckSubject, subjectsOf } from './subjects';
import { groupBy } from '../../../base/lists';

export type { CheckHost } from './subjects';

export interface CheckResult {
  readonly diagnostics: readonly Diagnostic[];
  /** The same with their edits, and the text that their places refer to. */
  readonly findings: readonly Finding[];
  readonly linesOf: (file: string) => LineIndex;
  /** Why some files were not checked, or not fixed. The others were. */
  readonly failures: readonly string[];
  /** How many edits were made. */
  readonly changes: number;
}

/** One fix can uncover the next, as when quotes hide a wrong value. */
const MAX_FIX_PASSES = 5;

/** Checks configuration, builds and binaries. With `fix`, it first applies the safe fixes. Throws InputError. */
export async function check(paths: readonly string[], host: CheckHost, fix = false): Promise<CheckResult> {
  const subjects = subjectsOf(paths, host);
  const failures = new Set<string>();
  const checkAll = (): Finding[] => {
    const found = subjects.map((subject) => ({ ...subject, findings: checkFiles(subject, host, failures) }));
    const byProject = [...groupBy(found, ({ project }) => project)];
    return mergeFindings(
      byProject.flatMap(([project, parts]) =>
        project.withCheckedFixes(mergeFindings(parts.flatMap((part) => part.findings))),
      ),
    );
  };

  let findings = checkAll();
  let changes = 0;
  for (let pass = 0; fix && pass < MAX_FIX_PASSES; pass++) {
    const fixed = applySafeFixes(findings, host, failures);
    if (fixed.size === 0) break;
    for (const [file, count] of fixed) {
      changes += count;
      for (const { project } of subjects) project.invalidate(file);
    }
    findings = checkAll();
  }
  for (const subject of subjects) findings = mergeFindings([...findings, ...(await checkBuilds(subject, host))]);
  const linesOf = (file: string): LineIndex => subjects[0]?.project.linesOf(file) ?? new LineIndex('');
  return {
    diagnostics: toDiagnostics(findings, host.cwd, linesOf),
    findings: inFileOrder(findings),
    linesOf,
    failures: [...failures],
    changes,
  };
}

function checkFiles({ project, path, kind }: CheckSubject, { cwd }: CheckHost, failures: Set<string>): Finding[] {
  const findings = project.settingsProblems(kind === 'folder' ? join(path, SETTINGS_FILE) : path);
  const onUnreadable = (_: string, error: InputError): void => void failures.add(error.message);
  for (const file of kind === 'folder' ? project.discover(path, onUnreadable) : kind === 'binary' ? [] : [path]) {
    try {
      for (const finding of project.findings(file)) findings.push(finding);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.add(error.message);
    }
  }
  const broken = findings.find(({ rule, severity }) => rule === invalidSettings.id && severity === 'error');
  if (broken && isSpan(broken.at)) {
    throw new InputError(`${relativePath(cwd, broken.at.file)}:${project.originOf(broken.at).line}: ${broken.message}`);
  }
  return findings;
}

async function checkBuilds(
  { project, path, kind }: CheckSubject,
  { files, spool }: CheckHost,
): Promise<readonly Finding[]> {
  if (kind === 'configuration' && !BUILD_FILES.includes(basename(path))) return [];
  return (await auditPath(project, kind === 'configuration' ? dirname(path) : path, { files, spool })).findings;
}
