import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import { basename, dirname, join } from '../../base/paths';
import type { DeviceCompile } from '../../core';
import { fileError, toCorePath } from '../../node/file-system';
import { type CompilerRun, runCompiler } from './run-compiler';

export interface CompileResult extends CompilerRun {
  readonly file: string;
  /** What the same entry gave the last time. */
  readonly previous: string | undefined;
}

/** The code objects of this window's compiles, in a temporary folder that is made on first use. */
export class CompileResults {
  private folder: string | undefined;
  private readonly made = new Set<string>();

  get files(): string[] {
    return [...this.made];
  }

  /** Where the compiler writes. It is the same each time, so that the command is. */
  outputOf({ database, source, object }: DeviceCompile): string {
    const entry = createHash('sha256')
      .update(JSON.stringify([database, source, object]))
      .digest('hex')
      .slice(0, 8);
    // hipcc hands the name to a shell. The inspector shows the name of the result's folder.
    return join(this.root(), entry, 'temporary', 'work', `${basename(source).replace(/[^\w.-]/g, '_')}.co`);
  }

  /** A compile that fails or is cancelled leaves the last result as it was. */
  async compile(compile: DeviceCompile, signal: AbortSignal): Promise<CompileResult> {
    const output = this.outputOf(compile);
    const work = dirname(output);
    const [file, before] = ['', 'before-'].map((prefix) => join(work, '..', prefix + basename(output))) as [
      string,
      string,
    ];
    fs.mkdirSync(work, { recursive: true });
    try {
      const started = new Date();
      const run = await runCompiler(compile, output, work, signal);
      if (!run.succeeded || !fs.existsSync(output)) return { ...run, succeeded: false, file, previous: undefined };
      // What was saved while it ran is not in it.
      fs.utimesSync(output, started, started);
      const previous = fs.existsSync(file) ? before : undefined;
      if (previous) fs.copyFileSync(file, previous);
      fs.renameSync(output, file);
      this.made.add(file);
      return { ...run, file, previous };
    } finally {
      fs.rmSync(work, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  dispose(): void {
    if (this.folder) fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private root(): string {
    try {
      return (this.folder ??= toCorePath(fs.mkdtempSync(join(os.tmpdir(), 'rocm-lens-'))));
    } catch (error) {
      throw fileError('make a temporary folder in', os.tmpdir(), error);
    }
  }
}
