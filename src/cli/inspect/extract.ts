import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../base/input-error';
import { printable } from '../../base/prose';
import { type Binary, objectsToExtract } from '../../core';
import { fileError } from '../../node/file-system';
import { writeAtomically } from '../../node/replace-file';
import type { Format } from '../options';
import { EXIT_FINE, EXIT_FOUND, printJson, printLines, warn, withProgress } from '../output';
import { openNamedBinary } from './open';

export interface ExtractOptions {
  readonly format: Format;
  readonly output: string;
  readonly target?: string;
  readonly object?: string;
  readonly force?: boolean;
}

function writing<T>(file: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw fileError('write', file, error);
  }
}

function extractFrom(file: string, binary: Binary, options: ExtractOptions): void {
  const outputs = objectsToExtract(binary, file, options).map(({ object, name }) => ({
    object,
    path: path.join(options.output, name),
  }));
  writing(options.output, () => fs.mkdirSync(options.output, { recursive: true }));
  const taken = outputs.find((output) =>
    writing(output.path, () => fs.lstatSync(output.path, { throwIfNoEntry: false })),
  );
  if (taken && !options.force) throw new InputError(`${taken.path} exists; --force replaces it`);
  for (const output of outputs) writeAtomically(output.path, output.object.region.chunks());
  if (options.format === 'text') return printLines(outputs.map((output) => printable(output.path)));
  printJson({
    files: outputs.map(({ path, object: { index, target = null, size } }) => ({ path, object: index, target, size })),
    problems: binary.problems.map(({ message }) => message),
  });
}

/** Returns the exit code. */
export async function extract(file: string, options: ExtractOptions): Promise<number> {
  const binary = await withProgress('Reading', (files) => openNamedBinary(files, file));
  try {
    extractFrom(file, binary, options);
  } finally {
    binary.close();
  }
  for (const { message } of binary.problems) warn(`${file}: ${message}`);
  return binary.problems.length > 0 ? EXIT_FOUND : EXIT_FINE;
}
