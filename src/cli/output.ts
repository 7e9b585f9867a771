import { createRequire } from 'node:module';
import { printable } from '../base/prose';
import type { FileSystem } from '../core';
import { nodeFileSystem } from '../node/file-system';
import { hasColour, isTerminal } from './style';
import type * as TerminalBundle from './terminal';

export const EXIT_FINE = 0;
export const EXIT_FOUND = 1;
export const EXIT_BAD_INPUT = 2;

let progress: TerminalBundle.Progress | undefined;

/** A bundle of its own, so that a piped run does not load it. */
function loadTerminal(): typeof TerminalBundle {
  return createRequire(__filename)('./cli-terminal.js') as typeof TerminalBundle;
}

/** Lays out text for a person. Undefined for a pipe. */
export function terminal(): TerminalBundle.Views | undefined {
  const { stdout } = process;
  return isTerminal(stdout) ? loadTerminal().viewsFor(stdout.columns, hasColour(stdout)) : undefined;
}

/** On a terminal, slow work shows how far it is by what it reads through `files`. */
export async function withProgress<T>(action: string, work: (files: FileSystem) => Promise<T>): Promise<T> {
  if (!isTerminal(process.stderr)) return work(nodeFileSystem);
  progress = new (loadTerminal().Progress)(action, process.stderr);
  try {
    return await work(progress.watching(nodeFileSystem));
  } finally {
    progress.stop();
    progress = undefined;
  }
}

/** For work that reads no file for a long time. */
export function countProgress(noun: string, count: number): void {
  progress?.count(noun, count);
}

export function print(output: string | Uint8Array): void {
  progress?.makeWayFor(output);
  process.stdout.write(output);
}

export function printJson(value: unknown): void {
  print(`${JSON.stringify(value, null, 2)}\n`);
}

export function printLines(lines: readonly string[]): void {
  print(lines.map((line) => `${line}\n`).join(''));
}

/** As `printLines`. A terminal gets the verdicts and headings of that kind of report in colour. */
export function printReport(kind: TerminalBundle.ReportKind, lines: readonly string[]): void {
  printLines(terminal()?.report(kind, lines) ?? lines);
}

export function warn(message: string): void {
  progress?.clear();
  process.stderr.write(`rocm-lens: ${printable(message)}\n`);
}
