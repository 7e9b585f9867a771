import { isHostNote, mergeFindings } from '../core';
import type { Problem } from './problems';

/** Whose check gave some problems: a configuration file's, or the audit of a workspace folder. */
export type Source = `file:${string}` | `audit:${string}`;

const isAudit = (source: Source): boolean => source.startsWith('audit:');
const hasIdentity = ({ finding }: Problem): boolean => finding.identity !== undefined;

/** Problems by the file that they lie in. Checking one file can give problems in the files that it pulls in. */
export class ProblemStore {
  private readonly byFile = new Map<string, Map<Source, Problem[]>>();
  private readonly filesOf = new Map<Source, string[]>();

  /** For each rule, the files in which it has a note about this machine. */
  private readonly hostNotes = new Map<string, Set<string>>();

  /** The files with a finding that may stand for one in another file, or give way to it. */
  private readonly withIdentity = new Set<string>();

  constructor(private readonly isOpen: (file: string) => boolean) {}

  /** Returns the files whose problems may have changed. */
  replace(source: Source, problems: readonly Problem[]): Set<string> {
    const before = this.filesOf.get(source) ?? [];
    for (const file of before) this.drop(file, source);
    for (const problem of problems) {
      const { file } = problem.finding.at;
      const sources = this.byFile.get(file) ?? new Map<Source, Problem[]>();
      const listed = sources.get(source) ?? [];
      listed.push(problem);
      this.byFile.set(file, sources.set(source, listed));
    }
    const now = [...new Set(problems.map(({ finding }) => finding.at.file))];
    if (now.length > 0) this.filesOf.set(source, now);
    else this.filesOf.delete(source);
    const changed = new Set([...before, ...now]);
    return new Set([
      ...changed,
      ...[...changed].flatMap((file) => [...this.countHostNotes(file), ...this.countIdentities(file)]),
    ]);
  }

  /** After an edit, what other files found in this one stands at old offsets until they are checked again. */
  dropOutdated(file: string): void {
    for (const source of this.byFile.get(file)?.keys() ?? []) if (!isAudit(source)) this.drop(file, source);
  }

  problemsIn(file: string): Problem[] {
    const problems = this.allIn(file).filter(
      ({ finding }) => !isHostNote(finding) || this.showsHostNote(file, finding.rule),
    );
    const elsewhere = this.withIdentity.has(file)
      ? [...this.withIdentity].flatMap((other) => (other === file ? [] : this.allIn(other).filter(hasIdentity)))
      : [];
    return mergeFindings([...problems, ...elsewhere].map((problem) => ({ ...problem.finding, problem })))
      .filter(({ at }) => at.file === file)
      .map(({ problem, ...finding }) => ({ ...problem, finding }));
  }

  /** Returns the files whose findings this one may now hide, or no longer hides. */
  private countIdentities(file: string): string[] {
    const had = this.withIdentity.delete(file);
    const has = this.allIn(file).some(hasIdentity);
    if (has) this.withIdentity.add(file);
    return had || has ? [...this.withIdentity] : [];
  }

  private allIn(file: string): Problem[] {
    return [...(this.byFile.get(file)?.values() ?? [])].flat();
  }

  /** Such a note tells of the machine more than of the file, so of the files that are not open only the first has it. */
  private showsHostNote(file: string, rule: string): boolean {
    const [first] = this.hostNotes.get(rule) ?? [];
    return file === first || this.isOpen(file);
  }

  /** Returns the files that take a note over from this one. */
  private countHostNotes(file: string): string[] {
    const rules = new Set(this.allIn(file).flatMap(({ finding }) => (isHostNote(finding) ? finding.rule : [])));
    for (const rule of rules) this.hostNotes.set(rule, (this.hostNotes.get(rule) ?? new Set<string>()).add(file));
    return [...this.hostNotes].flatMap(([rule, files]) => {
      const [next] = !rules.has(rule) && files.delete(file) ? files : [];
      return next ?? [];
    });
  }

  private drop(file: string, source: Source): void {
    const sources = this.byFile.get(file);
    if (sources?.delete(source) && sources.size === 0) this.byFile.delete(file);
  }
}
