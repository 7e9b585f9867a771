import * as vscode from 'vscode';
import { messageOf } from '../../base/input-error';
import { watchFiles } from './watching';

/** A linker leaves the file empty or absent for a moment. */
const REBUILD_MS = 2000;

interface Made<T> {
  readonly contents: T | undefined;
  readonly text: string;
}

interface Generated<T> {
  readonly contents: T | undefined;
  readonly bytes: Uint8Array;
  readonly mtime: number;
}

/**
 * Read-only files that are made from a binary, and made again when it is rebuilt. The address holds all that is needed,
 * and the editor restores the tabs of a file system, so they outlive a reload.
 */
export class GeneratedFiles<Subject extends { readonly file: string }, T extends { readonly text: string }>
  implements vscode.FileSystemProvider
{
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  private readonly files = new Map<string, Generated<T>>();
  private readonly rebuilds = new Map<string, symbol>();
  private readonly watchers = new Map<string, vscode.Disposable>();

  constructor(
    private readonly scheme: string,
    private readonly generate: (subject: Subject) => Promise<T>,
    /** Writes why there are no contents, in the file's own language. */
    private readonly failure: (message: string) => string,
  ) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.workspace.registerFileSystemProvider(this.scheme, this, { isReadonly: true, isCaseSensitive: true }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.forget(uri.toString())),
      vscode.workspace.onDidChangeTextDocument(({ document }) =>
        this.keepInSight(vscode.window.visibleTextEditors.filter((editor) => editor.document === document)),
      ),
      vscode.window.onDidChangeVisibleTextEditors((editors) => this.keepInSight(editors)),
      new vscode.Disposable(() => [...this.watchers.keys()].forEach((key) => this.forget(key))),
    );
  }

  /** The caller makes the contents first, so that a failure is a message and not an empty tab. */
  async show(
    name: string,
    subject: Subject,
    contents: T,
    options?: vscode.TextDocumentShowOptions,
  ): Promise<vscode.TextEditor> {
    const uri = this.uriOf(name, subject);
    if (contents !== this.contentsOf(uri)) {
      this.remember(uri, { contents, text: contents.text });
      this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
    }
    return vscode.window.showTextDocument(uri, options);
  }

  /** The same subject gets the same tab, in whatever order its fields come. */
  uriOf(name: string, subject: Subject): vscode.Uri {
    const query = encodeURIComponent(JSON.stringify(subject, Object.keys(subject).sort()));
    return vscode.Uri.from({ scheme: this.scheme, path: `/${name}`, query });
  }

  /** Makes them where a tab has outlived the extension's process. */
  async load(uri: vscode.Uri): Promise<T | undefined> {
    return (await this.fileAt(uri)).contents;
  }

  contentsOf(uri: vscode.Uri): T | undefined {
    return this.files.get(uri.toString())?.contents;
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const { bytes, mtime } = await this.fileAt(uri);
    return { type: vscode.FileType.File, ctime: 0, mtime, size: bytes.length };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return (await this.fileAt(uri)).bytes;
  }

  watch = (): vscode.Disposable => vscode.Disposable.from();
  readDirectory = (): [] => [];
  createDirectory = refuse;
  writeFile = refuse;
  delete = refuse;
  rename = refuse;

  private async fileAt(uri: vscode.Uri): Promise<Generated<T>> {
    if (!uri.query || uri.path === '/') throw vscode.FileSystemError.FileNotFound(uri);
    return this.files.get(uri.toString()) ?? this.remember(uri, await this.make(uri));
  }

  private async make(uri: vscode.Uri): Promise<Made<T>> {
    try {
      const contents = await this.generate(this.subjectOf(uri));
      return { contents, text: contents.text };
    } catch (error) {
      return { contents: undefined, text: this.failure(messageOf(error)) };
    }
  }

  /** The old text stays while the binary is being written. Of several changes, the last one counts. */
  private async followRebuild(uri: vscode.Uri): Promise<void> {
    const [key, turn] = [uri.toString(), Symbol()];
    this.rebuilds.set(key, turn);
    const made = await this.make(uri);
    if (!made.contents) await new Promise((resolve) => setTimeout(resolve, REBUILD_MS));
    if (this.rebuilds.get(key) !== turn) return;
    this.remember(uri, made);
    this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  }

  /** An editor keeps its place when the text gets shorter, and then shows nothing. */
  private keepInSight(editors: readonly vscode.TextEditor[]): void {
    for (const editor of editors) {
      const { document, visibleRanges } = editor;
      if (document.uri.scheme === this.scheme && (visibleRanges[0]?.start.line ?? 0) >= document.lineCount - 2)
        editor.revealRange(new vscode.Range(0, 0, 0, 0));
    }
  }

  private remember(uri: vscode.Uri, { contents, text }: Made<T>): Generated<T> {
    const key = uri.toString();
    const file = { contents, bytes: Buffer.from(text), mtime: Date.now() };
    const onRebuild = (): void => void this.followRebuild(uri);
    this.files.set(key, file);
    if (!this.watchers.has(key)) this.watchers.set(key, watchFiles([this.subjectOf(uri).file], onRebuild));
    return file;
  }

  private subjectOf({ query }: vscode.Uri): Subject {
    return JSON.parse(decodeURIComponent(query)) as Subject;
  }

  private forget(key: string): void {
    this.watchers.get(key)?.dispose();
    this.watchers.delete(key);
    this.files.delete(key);
    this.rebuilds.delete(key);
  }
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}
