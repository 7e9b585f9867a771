import { isAbsolute, resolvePath } from '../../base/paths';
import { textOf } from '../machine/environment';
import type { Machine, MachineFiles, PathKind } from '../machine/machine';
import { findProgram, foldersOf, pathFolders, programAt } from '../machine/search';
import type { Cause, Found, Library, Outcome, Problem, ProblemKind, ResolveRequest, Step, Aspect } from './resolution';

/** A value that a tool considers, and where it came from. */
export interface Candidate extends Cause {
  readonly source: string;
  readonly text: string;
  /** True when the text is a path made from the variable or flag, and not its own value. */
  readonly derived?: boolean;
}

/** The model of one tool. To add one, write its file under consumers/ and list it in consumers/index.ts. */
export interface Consumer {
  readonly name: string;
  readonly title: string;
  resolve(search: Search): Found;
}

interface Details extends Pick<Problem, 'path' | 'suggestion'> {
  readonly cause?: Cause;
  /** By default, the suggestion as the value of the cause. */
  readonly remedy?: Cause & { readonly text: string | undefined };
}

/** Adds a name as LLVM and Python do: with no tidying, since `link/..` is not the link's own folder. */
export function append(folder: string, name: string): string {
  return folder === '' ? name : `${folder.replace(/[\\/]$/, '')}/${name.replace(/^\/+/, '')}`;
}

/** An absolute path stays as the tool spells it, and a relative one is tidied only where links cannot matter. */
export function absolutePath(cwd: string | undefined, path: string): string {
  if (/^[A-Za-z]:\\/.test(path)) return resolvePath('/', path);
  if (isAbsolute(path) || cwd === undefined || path === '') return path;
  const climbsAfterName = path
    .replace(/^(?:\.\.?\/+)+/, '')
    .split('/')
    .includes('..');
  return climbsAfterName ? append(cwd, path) : resolvePath(cwd, path);
}

export function flagCandidate(flag: string, text: string): Candidate {
  return { source: flag, flag, text };
}

/** The same cause, with a path under its value. */
export function under(setting: Candidate, name: string): Candidate {
  return { ...setting, text: append(setting.text, name), derived: true };
}

/** One run of a model: its view of the machine, which notices every unknown, and its trace. */
export class Search {
  readonly trace: Step[] = [];
  readonly problems: Problem[] = [];
  readonly machine: Machine;
  readonly files: MachineFiles;
  certain = true;
  assumption: string | undefined;
  /** The last path that was needed and could not be seen. */
  private unseen: string | undefined;

  constructor(
    readonly request: ResolveRequest,
    readonly target: string,
    /** The paths that are known not to help, and so are not advised. */
    readonly inVain: ReadonlySet<string> = new Set(),
  ) {
    this.machine = request.machine;
    this.files = request.machine.files;
  }

  doubt(): void {
    this.certain = false;
  }

  /** A doubt that the verdict and each later problem state, in a whole sentence. */
  assume(sentence: string): void {
    this.doubt();
    this.assumption = sentence;
  }

  /** Runs a search that the verdict does not depend on, so that its doubts stay with its own problems. */
  aside<T>(search: () => T): T {
    const { certain, unseen } = this;
    const result = search();
    [this.certain, this.unseen] = [certain, unseen];
    return result;
  }

  /** A variable, with no trace. */
  peek(name: string): Candidate | undefined {
    const entry = this.request.env.get(name);
    return entry.state === 'set' ? { source: name, variable: name, text: entry.text, origin: entry.origin } : undefined;
  }

  /** A variable that decides the subject; the trace says so when it is unset, empty or unknown. */
  variable(subject: Aspect, name: string, empty: 'unset' | 'counts' = 'unset'): Candidate | undefined {
    const entry = this.request.env.get(name);
    const step = { subject, source: name, variable: name };
    if (entry.state === 'unset') {
      this.trace.push({ ...step, outcome: 'unset' });
    } else if (entry.state === 'unknown') {
      this.doubt();
      this.trace.push({
        ...step,
        origin: entry.origin,
        outcome: 'undecided',
        reason: 'unknown, so assumed to be unset',
      });
    } else if (entry.text === '' && empty === 'unset') {
      this.trace.push({ ...step, origin: entry.origin, outcome: 'unset', reason: 'empty, which counts as unset' });
    } else {
      return this.peek(name);
    }
    return undefined;
  }

  /** Traces those of the variables that are set, though the tool does not read them. */
  ignores(subject: Aspect, names: readonly string[], reason: string): void {
    for (const setting of names.map((name) => this.peek(name))) {
      if (setting?.text) this.note(subject, setting, 'ignored', reason);
    }
  }

  note(subject: Aspect, setting: Candidate, outcome: Outcome, reason?: string): void {
    const { source, text, variable, flag, origin } = setting;
    const path = text ? this.absolute(text) : undefined;
    this.trace.push({ subject, source, path, outcome, reason, variable, flag, origin });
  }

  choose(subject: Aspect, setting: Candidate, reason?: string): Candidate {
    this.note(subject, setting, 'chosen', reason);
    return setting;
  }

  /** The first candidate with no fault. */
  first(
    subject: Aspect,
    candidates: Iterable<Candidate | undefined>,
    faultOf: (path: string) => string | undefined,
  ): Candidate | undefined {
    for (const candidate of candidates) {
      if (!candidate) continue;
      const fault = faultOf(candidate.text);
      if (fault === undefined) return this.choose(subject, candidate);
      if (this.kind(candidate.text) !== 'unknown') this.note(subject, candidate, 'rejected', fault);
      else this.note(subject, candidate, 'undecided', `cannot be seen on ${this.machine.label}`);
    }
    return undefined;
  }

  firstExisting(subject: Aspect, candidates: Iterable<Candidate | undefined>): Candidate | undefined {
    return this.first(subject, candidates, (path) => (this.exists(path) ? undefined : 'does not exist'));
  }

  fail(kind: ProblemKind, message: string, details: Details = {}): void {
    this.report(kind, true, message, details);
  }

  warn(kind: ProblemKind, message: string, details: Details = {}): void {
    this.report(kind, false, message, details);
  }

  absolute(path: string): string {
    return absolutePath(this.request.cwd, path);
  }

  kind(path: string): PathKind {
    if (path === '') return 'missing';
    const absolute = this.absolute(path);
    const kind = isAbsolute(absolute) ? this.files.kind(absolute) : 'unknown';
    if (kind === 'unknown') this.cannotSee(absolute);
    return kind;
  }

  exists(path: string): boolean {
    return this.kind(path) === 'file' || this.kind(path) === 'directory';
  }

  /** In stored order. */
  names(folder: string, prefix = ''): string[] {
    if (this.kind(folder) !== 'directory') return [];
    const names = this.files.scan(this.absolute(folder), prefix);
    if (!names) this.cannotSee(this.absolute(folder));
    return names ?? [];
  }

  text(path: string): string | undefined {
    return this.files.readText(this.absolute(path));
  }

  executable(path: string): string | undefined {
    return this.kind(path) === 'unknown' ? undefined : programAt(this.files, this.absolute(path));
  }

  library(path: string, reason: string): Library {
    return { path: this.absolute(path), exists: this.aside(() => this.exists(path)), reason };
  }

  /** The folders of PATH, or of the machine's own when that is not known. */
  path(): string[] {
    return pathFolders(textOf(this.request.env, 'PATH') ?? this.machine.env.PATH);
  }

  folders(variable: string): Candidate[] {
    const setting = this.peek(variable);
    return setting ? foldersOf(setting.text).map((text) => ({ ...setting, text })) : [];
  }

  /** A program as a shell finds it. For a bare name that is not on PATH, the installs' own folders stand in. */
  program(name: string): Candidate | undefined {
    if (/[\\/]/.test(name)) {
      const text = this.executable(name);
      return text === undefined ? undefined : { source: 'the command', text };
    }
    const onPath = findProgram(this.files, this.path(), name);
    if (onPath) return { ...this.peek('PATH'), source: 'PATH', text: onPath };
    const folders = this.machine.installs.flatMap(({ root, llvmBin }) => [`${root}/bin`, llvmBin ?? []].flat());
    const text = findProgram(this.files, folders, name);
    return text === undefined ? undefined : { source: 'an install that is not on PATH', text };
  }

  private cannotSee(path: string): void {
    this.doubt();
    this.unseen = path;
  }

  private report(kind: ProblemKind, fatal: boolean, text: string, details: Details): void {
    const { cause, path, suggestion, remedy = { ...cause, text: suggestion } } = details;
    const { variable, flag, origin, builtInto } = cause ?? {};
    const { certain, unseen, machine, assumption } = this;
    const stated = assumption ? `${text} ${assumption}` : text;
    const message = unseen ? `${stated} This may be wrong: ${unseen} cannot be seen on ${machine.label}.` : stated;
    this.problems.push({
      kind,
      fatal,
      certain,
      message,
      unseen,
      path: path && this.absolute(path),
      variable,
      flag,
      origin,
      builtInto,
      suggestion,
      remedy:
        remedy.text !== undefined && (remedy.variable ?? remedy.flag)
          ? { variable: remedy.variable, flag: remedy.flag, text: remedy.text }
          : undefined,
    });
  }
}
