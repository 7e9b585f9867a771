import { dirname, isInside } from '../../base/paths';
import type { Facts } from '../config/facts/facts';
import { formatOfPath, formatOfText, FORMATS } from '../config/formats';
import type { Format } from '../config/formats/format';
import type { Sources } from '../config/interpreter/reading';
import { readSourceCode, type SourceFacts } from '../config/languages/source-code';
import { readFacts, skippedFacts } from '../config/read-facts';
import { mentionsGpuSetting } from '../knowledge/mentions';
import { type Documents, TooLarge } from './documents';
import type { Queries, Query } from './queries';

const KEPT_READINGS = 16;
const SAMPLE_OF_LARGE_FILE = 1 << 20;

/** Reads files into facts. */
export class Readings {
  /** Undefined when the file is no configuration or does not bear on ROCm. Throws InputError when it cannot be read. */
  readonly factsOf: Query<Facts | undefined>;
  readonly sourceOf: Query<SourceFacts | undefined>;
  /** Parses are kept for one file only, which bounds the memory that they take. */
  private edited: { readonly path: string; readonly parseCache: object } | undefined;

  constructor(
    private readonly documents: Documents,
    private readonly root: string,
    queries: Queries,
  ) {
    this.factsOf = queries.define((path) => this.read(path), { keep: KEPT_READINGS });
    this.sourceOf = queries.define((path) => readSourceCode(path, documents.tryRead(path) ?? ''), {
      keep: KEPT_READINGS,
    });
  }

  setEdited(path: string, isOpen: boolean): void {
    if (this.edited?.path !== path && isOpen) this.edited = { path, parseCache: {} };
    else if (this.edited?.path === path && !isOpen) this.edited = undefined;
  }

  formatOf(path: string): Format | undefined {
    const hint = this.documents.formatHint(path);
    const hinted = hint === undefined ? undefined : FORMATS.find(({ id }) => id === hint);
    // Of two formats for one kind of name, the editor knows which text it holds.
    if (hinted?.path.test(path)) return hinted;
    return formatOfPath(path) ?? hinted ?? formatOfText(this.documents.head(path));
  }

  /** How the reader of a file reaches the others. */
  sourcesFor(path: string): Sources {
    const { documents } = this;
    const existing = new Map<string, boolean>();
    return {
      root: isInside(this.root, path) ? this.root : dirname(path),
      parseCache: this.edited?.path === path ? this.edited.parseCache : undefined,
      exists(file) {
        const exists = existing.get(file) ?? documents.exists(file);
        existing.set(file, exists);
        return exists;
      },
      spelled: documents.spelled,
      list: (folder) => documents.list(folder),
      load: (file) => documents.tryRead(file),
    };
  }

  /** What a file would give if one that it takes in, or it itself, held another text. */
  readEdited(path: string, isEdited: (file: string) => boolean, text: string): Facts {
    const format = this.formatOf(path);
    const load = (file: string): string | undefined => (isEdited(file) ? text : this.documents.tryRead(file));
    const sources = { ...this.sourcesFor(path), parseCache: undefined, load };
    return format
      ? readFacts(format, path, load(path) ?? '', sources)
      : skippedFacts(path, 'it is not a configuration file');
  }

  private read(path: string): Facts | undefined {
    const format = this.formatOf(path);
    if (!format) return undefined;
    const { mayMatter: matters = mentionsGpuSetting, maxBytes } = format;
    const mayMatter = (text: string): boolean => matters(format.codeIn?.(text) ?? text);
    const chunks = format.condense && this.documents.chunksOfLarge(path);
    const parts = chunks && format.condense?.(path, chunks);
    if (parts) return mayMatter(parts.text) ? readFacts(format, path, '', this.sourcesFor(path), parts) : undefined;
    try {
      const text = this.documents.read(path, maxBytes);
      return mayMatter(text) ? readFacts(format, path, text, this.sourcesFor(path)) : undefined;
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      return mayMatter(this.documents.head(path, SAMPLE_OF_LARGE_FILE)) ? skippedFacts(path, error.message) : undefined;
    }
  }
}
