import { resolvePath } from '../../../base/paths';

export interface CompilerNote {
  readonly file: string;
  /** Both from 1. The column counts bytes. */
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

export interface CompilerError extends CompilerNote {
  readonly notes: readonly CompilerNote[];
}

export interface CompilerErrors {
  readonly placed: readonly CompilerError[];
  /** Those of the driver and the linker. */
  readonly unplaced: readonly string[];
}

const PLACED = /^(?!In file included|\s)(.+?):(\d+):(?:(\d+):)? (?:fatal )?(error|warning|note|remark): (.*)$/;
/** The back end's, as for too much LDS. */
const FROM_BACK_END = /^error: (?!<)(.+?):(\d+):(\d+): (.*)$/;

/** What clang printed, with each error once, though it comes for every target. */
export function compilerErrors(output: string, directory: string): CompilerErrors {
  const placed = new Map<string, CompilerError>();
  const unplaced = new Set<string>();
  let notes: CompilerNote[] = [];
  for (const printed of output.split(/\r?\n/)) {
    const row = printed.replace(FROM_BACK_END, '$1:$2:$3: error: $4');
    const [, file, line, column = '1', kind, text = ''] = PLACED.exec(row) ?? [];
    if (file === undefined || file.startsWith('<')) {
      if (/^(?:\S+: )?(?:fatal )?error: /.test(row.replace(/^<.*?>\S*/, 'clang:'))) unplaced.add(row);
      continue;
    }
    const message = { file: resolvePath(directory, file), line: Number(line), column: Number(column), text };
    if (kind === 'note') notes.push(message);
    else notes = [];
    const key = JSON.stringify(message);
    if (kind === 'error' && !placed.has(key)) placed.set(key, { ...message, notes });
  }
  return { placed: [...placed.values()], unplaced: [...unplaced] };
}
