import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../../base/input-error';
import { listOf } from '../../base/prose';
import { DIFF_CATEGORIES, diffBinaries, regressionsIn } from '../../core';
import { toCorePath } from '../../node/file-system';
import { spoolToTemporaryFile } from '../../node/spool';
import { diffText } from '../diff-text';
import { type Format, formatOption } from '../options';
import { EXIT_FINE, EXIT_FOUND, printJson, printReport, warn, withProgress } from '../output';

const FAIL_ON = [...DIFF_CATEGORIES, 'any'] as const;
type FailOn = (typeof FAIL_ON)[number];

interface DiffOptions {
  readonly format: Format;
  readonly failOn?: readonly FailOn[];
  readonly all?: boolean;
}

function parseCategories(text: string, earlier: readonly FailOn[] = []): FailOn[] {
  const named = text.split(',').map((item) => {
    const category = FAIL_ON.find((name) => name === item.trim());
    if (category) return category;
    throw new InvalidArgumentError(`'${item.trim()}' is none of ${listOf(FAIL_ON, 'or')}.`);
  });
  return [...earlier, ...named];
}

async function diff(
  oldFile: string,
  newFile: string,
  { format, failOn = [], all = false }: DiffOptions,
): Promise<void> {
  const options = { spool: spoolToTemporaryFile };
  const result = await withProgress('Comparing', (files) =>
    diffBinaries(files, toCorePath(oldFile), toCorePath(newFile), options),
  );
  const shown = { ...result, old: { ...result.old, path: oldFile }, new: { ...result.new, path: newFile } };
  const failed = regressionsIn(result, failOn);
  if (format === 'json') printJson({ ...shown, failed });
  else printReport('diff', diffText(shown, all));
  const damaged = [shown.old, shown.new].find(({ problems }) => problems.length > 0);
  // A gate must not pass on kernels that it could not read.
  if (damaged && failOn.length > 0)
    throw new InputError(`cannot compare all of ${damaged.path}: ${damaged.problems[0]}`);
  if (failed.length > 0) warn(`regressions in ${listOf(failed)}`);
  process.exitCode = failed.length > 0 ? EXIT_FOUND : EXIT_FINE;
}

export function registerDiff(program: Command): void {
  program
    .command('diff')
    .description('show what changed between two builds, regressions first')
    .argument('<old>', 'a code object, library, archive or wheel')
    .argument('<new>', 'its later build')
    .addOption(formatOption())
    .option('--fail-on <categories>', `exit 1 on a regression in: ${FAIL_ON.join(', ')}`, parseCategories)
    .option('--all', 'list every change and symbol, however many')
    .action(diff);
}
