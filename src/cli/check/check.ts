import { countOf } from '../../base/prose';
import { check, isFailure, type Project } from '../../core';
import { toCorePath } from '../../node/file-system';
import { openProject } from '../../node/project';
import { replaceFile } from '../../node/replace-file';
import { spoolToTemporaryFile } from '../../node/spool';
import { chosenMachine, type MachineOptions, type CardOptions, chosenCard } from '../machine-options';
import { EXIT_BAD_INPUT, EXIT_FINE, EXIT_FOUND, printLines, terminal, warn, withProgress } from '../output';
import { sourcesFrom } from '../sources';
import { report, type ReportFormat } from './report';

export interface CheckOptions extends MachineOptions, CardOptions {
  readonly format: ReportFormat;
  readonly fix?: boolean;
}

export async function runCheck(paths: readonly string[], options: CheckOptions): Promise<number> {
  const machine = chosenMachine(options);
  const card = chosenCard(options);
  const host = {
    spool: spoolToTemporaryFile,
    write: replaceFile,
    cwd: toCorePath('.'),
  };
  const { diagnostics, findings, linesOf, failures, changes } = await withProgress('Checking', (files) => {
    const open = (root: string): Project => openProject(root, { files, machine, card });
    return check(paths.map(toCorePath), { ...host, files, openProject: open }, options.fix);
  });
  if (options.fix) warn(`made ${countOf(changes, 'change')}`);
  const views = options.format === 'text' && terminal();
  if (views) printLines(views.check(findings, sourcesFrom(linesOf), failures.length === 0));
  else report(diagnostics, options.format);
  for (const cause of failures) warn(cause);
  return failures.length > 0 ? EXIT_BAD_INPUT : diagnostics.some(isFailure) ? EXIT_FOUND : EXIT_FINE;
}
