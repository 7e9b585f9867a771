import { mentionsGpuSetting } from '../../knowledge/mentions';
import { mentionsGpuSoftware } from '../../knowledge/software-mentions';
import type { FileTrait } from '../facts/facts';
import type { Value } from '../facts/value';
import type { Process } from '../interpreter/process';
import type { Reading, Sources } from '../interpreter/reading';
import type { Node } from '../languages/tree';
import type { Spelling } from './spelling';
import type { LineIndex } from '../../../base/line-index';

export interface Format {
  readonly id: string;
  /** Tested against the whole path. */
  readonly path: RegExp;
  /** For files whose name says nothing: tested against the first line. */
  readonly firstLine?: RegExp;
  /** What starts a comment; undefined where the format has none. */
  readonly comment: string | undefined;
  /** A first line that must stay first, above any comment. */
  readonly header?: RegExp;
  /** The end of a line that the next one continues; by default a backslash. */
  readonly continuation?: RegExp;
  /** The last line of a value that starts on this one, where indentation alone continues it. */
  valueEnd?(lines: LineIndex, line: number): number;
  /** Code that is read for one purpose, and sets nothing. */
  readonly isSourceCode?: boolean;
  readonly spelling?: Spelling;
  traits?(path: string, text: string, sources: Sources): Partial<Record<FileTrait, boolean>>;
  /** For a format whose files are mostly not code: the text that `mayMatter` and its kin look at. */
  codeIn?(text: string): string;
  /** A cheap test that skips files which cannot matter. By default, any mention of ROCm. */
  readonly mayMatter?: (text: string) => boolean;
  readonly maxBytes?: number;
  /** For a format whose files can be huge: the parts of one that are worth reading. */
  condense?(path: string, chunks: Iterable<string>): Value;
  read(reading: Reading, source: Value): void;
}

export function isConfiguration(format: Format | undefined): boolean {
  return format !== undefined && !format.isSourceCode;
}

/** One kind of YAML document. */
export interface YamlDialect {
  /** A document of this kind that sets anything has one of these keys. */
  readonly keys: readonly string[];
  /** Signs that it takes settings from other files, and so matters with no mention of ROCm. */
  readonly includes?: RegExp;
  matches(root: Node, path: string): unknown;
  read(process: Process, root: Node, documents: readonly Node[]): void;
}

const PULLS_IN_SETTINGS = /env[-_]?file|EnvironmentFile|^\s*(?:source|\.) /im;

export function mentionsOrIncludes(text: string): boolean {
  return mentionsGpuSetting(text) || mentionsGpuSoftware(text) || PULLS_IN_SETTINGS.test(text);
}

/** Windows ignores the case of variable names. */
export function mentionsRocmInAnyCase(text: string): boolean {
  return mentionsGpuSetting(text) || mentionsGpuSetting(text.toUpperCase()) || mentionsGpuSoftware(text);
}
