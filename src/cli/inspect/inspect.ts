import nodePath from 'node:path';
import { InputError } from '../../base/input-error';
import { relativePath } from '../../base/paths';
import { type FileSystem, findBinaries, Listing } from '../../core';
import { toCorePath } from '../../node/file-system';
import { EXIT_BAD_INPUT, EXIT_FINE, EXIT_FOUND, terminal, warn, withProgress } from '../output';
import { listingOptions } from './listing-options';
import { openNamedBinary } from './open';
import type { InspectOptions } from './options';
import { OutputQueue } from './output-queue';

class InspectCommand {
  private exitCode = EXIT_FINE;
  private readonly output = new OutputQueue();
  private readonly listing: Listing;

  constructor(
    private readonly options: InspectOptions,
    private readonly files: FileSystem,
  ) {
    const { output } = this;
    const views = options.format === 'text' && terminal();
    const write = (piece: string | Uint8Array): void =>
      output.add(views && typeof piece === 'string' ? views.report('inspect', piece.split('\n')).join('\n') : piece);
    this.listing = new Listing(
      { open: (path, onObject) => openNamedBinary(files, path, onObject), write, drained: () => output.drained() },
      listingOptions(options),
    );
  }

  async run(paths: readonly string[]): Promise<number> {
    for (const path of paths) {
      if (this.files.stat(toCorePath(path))?.kind === 'directory') await this.inspectFolder(path);
      else if (paths.length === 1) await this.inspectFile(path, 'named');
      else await this.inspectFile(path, 'named').catch((error) => this.unreadable(path, error, EXIT_BAD_INPUT));
    }
    this.listing.end();
    this.output.write();
    return this.exitCode;
  }

  private async inspectFolder(folder: string): Promise<void> {
    const root = toCorePath(folder);
    let foundAny = false;
    const asGiven = (found: string): string => nodePath.join(folder, relativePath(root, found));
    const onUnreadable = (found: string, error: InputError): void =>
      this.unreadable(asGiven(found), error, EXIT_BAD_INPUT);
    for (const found of findBinaries(this.files, root, { onUnreadable })) {
      const path = asGiven(found);
      const hasCode = await this.inspectFile(path, 'found').catch((error) => this.unreadable(path, error, EXIT_FOUND));
      foundAny ||= hasCode === true;
    }
    if (!foundAny && this.exitCode !== EXIT_BAD_INPUT)
      this.note(`no file under ${folder} holds AMDGPU code${this.options.target ? ' for that target' : ''}`);
  }

  /** Says whether the file has to do with device code. */
  private async inspectFile(path: string, origin: 'named' | 'found'): Promise<boolean> {
    const file = await this.listing.addFile(path, origin);
    if (!file) return false;
    if (process.stdout.isTTY) this.output.write();
    for (const problem of file.problems) this.note(`${path}: ${problem}`, EXIT_FOUND);
    if (file.whyEmpty && this.options.format !== 'text') this.note(`${path}: ${file.whyEmpty}`);
    if (file.failsToRun) this.raise(EXIT_FOUND);
    return true;
  }

  private unreadable(path: string, error: unknown, exitCode: number): void {
    if (!(error instanceof InputError)) throw error;
    this.listing.addUnreadable(path, error.message);
    this.note(error.message, exitCode);
  }

  private note(message: string, exitCode = EXIT_FINE): void {
    this.output.write();
    warn(message);
    this.raise(exitCode);
  }

  private raise(exitCode: number): void {
    this.exitCode = Math.max(this.exitCode, exitCode);
  }
}

/** Returns the exit code. */
export function inspect(paths: readonly string[], options: InspectOptions): Promise<number> {
  return withProgress('Inspecting', (files) => new InspectCommand(options, files).run(paths));
}
