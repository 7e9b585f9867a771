import * as vscode from 'vscode';
import { messageOf } from '../../base/input-error';
import { watchFiles } from './watching';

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
      this.remember(uri, contents, contents.text);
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
    return this.files.get(uri.toString()) ?? this.remake(uri);
  }

  private async remake(uri: vscode.Uri): Promise<Generated<T>> {
    try {
      const contents = await this.generate(this.subjectOf(uri));
      return this.remember(uri, contents, contents.text);
    } catch (error) {
      return this.remember(uri, undefined, this.failure(messageOf(error)));
    }
  }

  private remember(uri: vscode.Uri, contents: T | undefined, text: string): Generated<T> {
    const key = uri.toString();
    const file = { contents, bytes: Buffer.from(text), mtime: Date.now() };
    const onRebuild = (): void =>
      void this.remake(uri).then(() => this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]));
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
  }
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}
