import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { InputError } from '../../base/input-error';
import { relativePath } from '../../base/paths';
import {
  decodeText,
  type ErrorCause,
  explainWithBuilds,
  explanationsText,
  readErrorLog,
  readText,
  refuseHugeText,
} from '../../core';
import { nodeFileSystem, toCorePath } from '../../node/file-system';
import { openHost } from '../../node/machine';
import { openProject } from '../../node/project';
import { spoolToTemporaryFile } from '../../node/spool';
import {
  addCardOptions,
  addMachineOptions,
  type CardOptions,
  chosenCard,
  chosenMachine,
  type MachineOptions,
  pathOnMachine,
  variablesFor,
} from '../machine-options';
import { type Format, formatOption } from '../options';
import { EXIT_FINE, EXIT_FOUND, printJson, printLines, terminal, warn, withProgress } from '../output';
import { sourcesOf } from '../sources';

interface Options extends MachineOptions, CardOptions {
  readonly file?: string;
  readonly all?: boolean;
  readonly format: Format;
}

export function registerExplain(program: Command): void {
  const command = program
    .command('explain')
    .description('say what an error message or a whole log means, and find its cause in this folder')
    .argument('[text...]', "the message, or a log's file name; without it, standard input is read")
    .option('--file <log>', 'read the log from a file')
    .option('--all', 'on a terminal, show every error and cause, not only the first three');
  addMachineOptions(addCardOptions(command)).addOption(formatOption()).action(run);
}

async function run(words: string[], options: Options): Promise<void> {
  const log = await readLog(words, options);
  if (log.trim() === '') throw new InputError('there is no text to explain; give a message, --file LOG, or a pipe');
  const root = toCorePath('.');
  const chosen = chosenMachine(options);
  const machine = chosen ?? openHost([root]);
  const { project, explanations } = await withProgress('Looking for the cause', async (files) => {
    const project = openProject(root, { files, machine: chosen, card: chosenCard(options), presumeHost: true });
    const context = { machine, variables: variablesFor(machine), cwd: pathOnMachine(options, '.'), project };
    return { project, explanations: await explainWithBuilds(log, context, { files, spool: spoolToTemporaryFile }) };
  });
  const placed = ({ origin, ...cause }: ErrorCause): object => ({
    ...cause,
    file: origin ? relativePath(root, origin.file) : null,
    line: origin?.line ?? null,
  });
  const inJson = explanations.map((one) => ({
    ...one,
    causes: one.causes.map(placed),
    related: one.related.map(placed),
  }));
  if (options.format === 'json') printJson({ recognised: explanations.length > 0, explanations: inJson });
  else
    printLines(
      terminal()?.explain(explanations, sourcesOf(project), options.all ?? false) ??
        explanationsText(explanations, root),
    );
  process.exitCode = explanations.length > 0 ? EXIT_FINE : EXIT_FOUND;
}

/** A known message stays a message, whatever files there are. */
function messageOrLog(word: string): string {
  const path = toCorePath(word);
  const kind = nodeFileSystem.stat(path)?.kind;
  const isMissingLog = kind === undefined && /^\S+\.(?:log|txt|out|err)$/.test(word);
  if ((kind !== 'file' && !isMissingLog) || readErrorLog(word).matches.length > 0) return word;
  if (kind === 'file') return readText(nodeFileSystem, path);
  warn(`there is no file ${word}, so that is taken for the message`);
  return word;
}

async function readLog(words: string[], { file }: Options): Promise<string> {
  const text = words.join(' ');
  if (file !== undefined && words.length > 0) throw new InputError('give either a message or --file, not both');
  if (file !== undefined) return readText(nodeFileSystem, toCorePath(file));
  if (words.length > 0 && text !== '-') return words.length === 1 ? messageOrLog(text) : text;
  if (process.stdin.isTTY && text !== '-') return '';
  const bytes = await buffer(process.stdin);
  refuseHugeText('standard input', bytes.length);
  return decodeText(bytes);
}
