import { type Finding, isSpan } from '../findings/finding';
import { dirname, join } from '../io/paths';
import { allRules } from './catalog';
import { type Directives, isSuppressed, readDirectives } from './directives';
import type { Documents } from './documents';
import { parseSettings, type Settings, SETTINGS_FILE } from './settings';

/** What the user has said about each file: in the nearest settings file, and in its own comments. */
export class Preferences {
  private readonly byFolder = new Map<string, Settings | undefined>();

  constructor(private readonly documents: Documents) {}

  forgetSettings(): void {
    this.byFolder.clear();
  }

  settingsFor(path: string): Settings | undefined {
    const folder = dirname(path);
    if (!this.byFolder.has(folder)) {
      const above = (): Settings | undefined => (dirname(folder) === folder ? undefined : this.settingsFor(folder));
      this.byFolder.set(folder, this.settingsIn(folder) ?? above());
    }
    return this.byFolder.get(folder);
  }

  directivesOf(path: string): Directives {
    const text = this.documents.tryRead(path);
    return text?.includes('rocm-lens:') ? readDirectives(path, text, this.documents.lines(path)) : { suppressions: [] };
  }

  isExcluded(path: string): boolean {
    return this.settingsFor(path)?.excludes(path) === true;
  }

  apply(findings: readonly Finding[]): Finding[] {
    const files = new Set(findings.flatMap(({ at }) => (isSpan(at) ? [at.file] : [])));
    const directives = new Map([...files].map((file) => [file, this.directivesOf(file)]));
    return findings.flatMap((finding) => {
      const { at, rule } = finding;
      const severity = this.settingsFor(at.file)?.levels.get(rule) ?? finding.severity;
      const comments = directives.get(at.file);
      const suppressed =
        comments?.suppressions.length &&
        isSpan(at) &&
        isSuppressed(comments, rule, this.documents.lines(at.file).position(at.start).line);
      return severity === 'off' || suppressed || this.isExcluded(at.file) ? [] : [{ ...finding, severity }];
    });
  }

  private settingsIn(folder: string): Settings | undefined {
    const file = join(folder, SETTINGS_FILE);
    const text = this.documents.tryRead(file);
    const ruleIds = (): string[] => allRules().map(({ id }) => id);
    return text === undefined ? undefined : parseSettings(file, text, ruleIds());
  }
}
