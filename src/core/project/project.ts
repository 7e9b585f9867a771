import { FORMATS, formatOfPath, formatOfText } from '../config/formats';
import { type Format, mentionsRocm } from '../config/formats/format';
import type { Facts } from '../config/model/facts';
import type { Sources } from '../config/model/reading';
import { Value } from '../config/model/value';
import { readFacts, skippedFacts } from '../config/read-facts';
import { type Finding, type Fix, isSpan } from '../findings/finding';
import type { FileSystem } from '../io/interfaces';
import { basename, dirname, isInside, join } from '../io/paths';
import { walkFiles } from '../io/walk';
import type { Origin } from '../machine/environment';
import type { Machine } from '../machine/machine';
import type { LineIndex } from '../text/line-index';
import type { Span } from '../text/span';
import { type Bound, Machines } from './bindings';
import { allRules } from './catalog';
import { bindToHostFix, type Directives, isSuppressed, readDirectives, suppressionFix } from './directives';
import { Documents, TooLarge } from './documents';
import { runRules } from './run-rules';
import { parseSettings, type Settings, SETTINGS_FILE } from './settings';
import { VariableReaders } from './variable-readers';

export interface ProjectOptions {
  readonly files: FileSystem;
  readonly root: string;
  /** Called when something is bound to `host`. */
  readonly openHost: () => Machine;
  /** Binds every file that has no directive of its own, whatever the settings say. */
  readonly machine?: Machine;
  /** As in an editor: files that nothing binds are taken to run on the host. */
  readonly presumeHost?: boolean;
}

const KEPT_READINGS = 8;
/** Git ignores these as a rule, and they are configuration all the same. */
const PERSONAL_FILES = /^\.env[^/]*$|\.env$|^\.vscode\/$|^(?:launch|tasks|settings|CMakeUserPresets)\.json$/;
const INSTALLED_PACKAGES = /\/(?:site-packages|dist-packages|conda-meta)$/;

/** A workspace's configuration files: finds, reads and checks them, and knows which depend on which. */
export class Project {
  readonly root: string;
  private readonly documents: Documents;
  private readonly machines: Machines;
  private readonly formatHints = new Map<string, string>();
  private readonly readings = new Map<string, Facts | undefined>();
  /** For each checked file, the paths that its result rests on, whether or not they exist. */
  private readonly dependencies = new Map<string, Set<string>>();
  private readonly settingsByFolder = new Map<string, Settings | undefined>();
  private readonly readers: VariableReaders;

  constructor(private readonly options: ProjectOptions) {
    this.root = options.root;
    this.documents = new Documents(options.files);
    this.readers = new VariableReaders(options.files, options.root);
    this.machines = new Machines(this.documents, options.openHost);
  }

  /** The files under a folder that may be configuration. What git ignores and what the settings exclude is left out. */
  *discover(folder = this.root): Generator<string> {
    const { files } = this.options;
    const skip = (path: string, isDirectory: boolean): boolean =>
      (isDirectory && INSTALLED_PACKAGES.test(path)) || this.isExcluded(path);
    for (const { path, name } of walkFiles(files, folder, {
      includeIgnored: false,
      despiteIgnore: PERSONAL_FILES,
      skip,
    })) {
      if (
        name === SETTINGS_FILE ||
        formatOfPath(path) ||
        (!name.includes('.') && files.stat(path)?.executable && this.formatOf(path))
      )
        yield path;
    }
  }

  isExcluded(path: string): boolean {
    return this.settingsFor(path)?.excludes(path) === true;
  }

  /** Lays an editor's text over the file; undefined takes it away. `format` is a format's id, for a file whose name tells none. */
  setText(path: string, text: string | undefined, format?: string): string[] {
    if (format && text !== undefined) this.formatHints.set(path, format);
    else this.formatHints.delete(path);
    this.documents.set(path, text);
    return this.dropResults(path);
  }

  /** Tells of a file or folder that changed, came or went. Like `setText`, it returns the checked files that need checking again. */
  invalidate(path: string): string[] {
    this.documents.forget(path);
    this.readers.changed(path);
    return this.dropResults(path);
  }

  get host(): Machine {
    return this.machines.host;
  }

  /** Makes the next check look at the host anew. */
  refreshHost(): void {
    this.machines.forget();
  }

  formatOf(path: string): Format | undefined {
    const hint = this.formatHints.get(path);
    return formatOfPath(path) ?? FORMATS.find(({ id }) => id === hint) ?? formatOfText(this.documents.head(path, 200));
  }

  /** Undefined when the file is no configuration or does not bear on ROCm. Throws InputError when it cannot be read. */
  factsOf(path: string): Facts | undefined {
    if (!this.readings.has(path)) {
      const [oldest] = this.readings.keys();
      if (oldest !== undefined && this.readings.size >= KEPT_READINGS) this.readings.delete(oldest);
      this.readings.set(path, this.read(path));
    }
    return this.readings.get(path);
  }

  /** What checking this file shows. A finding may lie in a file that it pulls in. */
  findings(path: string): Finding[] {
    if (this.isExcluded(path)) return [];
    if (basename(path) === SETTINGS_FILE) return this.settingsProblems(path);
    const facts = this.factsOf(path);
    if (!facts) return [];
    const bound = this.machineOf(path);
    const depend = (file: string): string => {
      this.dependencies.get(path)?.add(file);
      return file;
    };
    if (bound.path) depend(bound.path);
    const context = {
      facts,
      root: this.root,
      textOf: (file: string) => this.documents.tryRead(depend(file)),
      factsOf: (file: string) => (this.documents.tryRead(depend(file)) === undefined ? undefined : this.factsOf(file)),
      originOf: (at: Span) => this.originOf(at),
      isReadInProject: (name: string) => this.readers.isRead(name),
    };
    const findings = runRules(context, bound, () => bindToHostFix(path, this.textOf(path) ?? '', this.linesOf(path)));
    return this.configured([...findings, ...(bound.problem ? [bound.problem] : [])]);
  }

  /** Applies the levels, excludes and suppression comments that hold where each finding lies. */
  configured(findings: readonly Finding[]): Finding[] {
    const directives = new Map<string, Directives>();
    return findings.flatMap((finding) => {
      const { at, rule } = finding;
      const severity = this.settingsFor(at.file)?.levels.get(rule) ?? finding.severity;
      if (severity === 'off' || this.isExcluded(at.file)) return [];
      if (!isSpan(at)) return [{ ...finding, severity }];
      const inFile = directives.get(at.file) ?? this.directivesOf(at.file);
      directives.set(at.file, inFile);
      return inFile.suppressions.length > 0 && isSuppressed(inFile, rule, this.originOf(at).line)
        ? []
        : [{ ...finding, severity }];
    });
  }

  machineOf(path: string): Bound {
    const { machine, presumeHost } = this.options;
    const name =
      this.directivesOf(path).machine ??
      (machine ? undefined : this.settingsFor(path)?.machines.findLast(({ covers }) => covers(path))?.profile);
    if (name) return this.machines.named(name);
    return machine || !presumeHost ? { machine } : this.machines.presumed(this.root, path);
  }

  /** The machines that the root's settings name, in their order. */
  boundMachines(): Machine[] {
    const bindings = this.settingsFor(join(this.root, SETTINGS_FILE))?.machines ?? [];
    return [...new Set(bindings.flatMap(({ profile }) => this.machines.named(profile).machine ?? []))];
  }

  suppressionFix(finding: Finding): Fix | undefined {
    const { at } = finding;
    return isSpan(at) ? suppressionFix(finding, at, this.textOf(at.file) ?? '', this.linesOf(at.file)) : undefined;
  }

  textOf(path: string): string | undefined {
    return this.documents.tryRead(path, Infinity);
  }

  linesOf(path: string): LineIndex {
    return this.documents.lines(path);
  }

  originOf({ file, start }: Span): Origin {
    return { file, line: this.linesOf(file).position(start).line };
  }

  /** The faults of the settings that hold for a path. */
  settingsProblems(path: string): Finding[] {
    const settings = this.settingsFor(path);
    const bound =
      settings?.machines.map(({ profile }) => (profile.text === 'host' ? {} : this.machines.named(profile))) ?? [];
    if (settings) this.dependencies.set(settings.file, new Set(bound.flatMap((each) => each.path ?? [])));
    return [...(settings?.problems ?? []), ...bound.flatMap(({ problem }) => problem ?? [])];
  }

  private read(path: string): Facts | undefined {
    const format = this.formatOf(path);
    const sources = this.sourcesFor(path);
    if (!format) return undefined;
    try {
      const text = this.documents.read(path, format.maxBytes);
      return (format.mayMatter ?? mentionsRocm)(text) && !text.includes('\0')
        ? readFacts(format, path, Value.ofSource(path, text), sources)
        : undefined;
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      return (format.mayMatter ?? mentionsRocm)(this.documents.head(path, 1 << 20))
        ? skippedFacts(path, error.message, sources)
        : undefined;
    }
  }

  private sourcesFor(path: string): Sources {
    const { files } = this.options;
    const asked = new Set<string>();
    this.dependencies.set(path, asked);
    return {
      root: isInside(this.root, path) ? this.root : dirname(path),
      exists: (file) => asked.add(file) && (this.documents.isOpen(file) || files.stat(file) !== undefined),
      list: (folder) => (asked.add(`${folder}/`) && files.list(folder)?.map(({ name }) => name)) || [],
      load: (file) => {
        const text = asked.add(file) && this.documents.tryRead(file);
        return text === undefined ? undefined : Value.ofSource(file, text);
      },
    };
  }

  private dropResults(path: string): string[] {
    const isSettings = basename(path) === SETTINGS_FILE;
    const siblings = `${dirname(path)}/`;
    if (isSettings) this.settingsByFolder.clear();
    this.machines.forget(path);
    const affected = [path];
    for (const [file, asked] of this.dependencies) {
      if (
        file !== path &&
        (asked.has(siblings) ||
          [file, ...asked].some((each) => isInside(path, each)) ||
          (isSettings && file.startsWith(siblings)))
      )
        affected.push(file);
    }
    for (const file of affected) this.readings.delete(file);
    this.dependencies.delete(path);
    return affected;
  }

  /** The nearest settings file, in the path's folder or above. */
  private settingsFor(path: string): Settings | undefined {
    const folder = dirname(path);
    if (!this.settingsByFolder.has(folder)) {
      const file = join(folder, SETTINGS_FILE);
      const text = this.documents.tryRead(file);
      const own =
        text === undefined
          ? undefined
          : parseSettings(
              file,
              text,
              this.sourcesFor(file),
              allRules().map(({ id }) => id),
            );
      this.settingsByFolder.set(folder, own ?? (dirname(folder) === folder ? undefined : this.settingsFor(folder)));
    }
    return this.settingsByFolder.get(folder);
  }

  private directivesOf(path: string): Directives {
    const text = this.documents.tryRead(path);
    return text?.includes('rocm-lens:') ? readDirectives(path, text, this.linesOf(path)) : { suppressions: [] };
  }
}
