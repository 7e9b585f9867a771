import type { Span } from '../../base/span';

const SEVERITIES = ['error', 'warning', 'info', 'hint'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** The least that a rule needs to see: one file, several files of the project, or the machine that they run on. */
export type Evidence = 'text' | 'project' | 'machine';

export interface TextEdit {
  readonly at: Span;
  readonly text: string;
  /**
   * What the edit must achieve, which reading the result confirms. By default the text is a value, to be quoted as
   * needed. `quote`: a value that the file now cuts in two. `export`: the variable named here is exported. `setting`:
   * the line becomes a setting, or one of another name. `comment`: nothing changes.
   */
  readonly intent?: 'quote' | 'export' | 'setting' | 'comment';
}

export interface Fix {
  readonly title: string;
  /** A safe fix keeps the evident intent, and `check --fix` applies it. Others are offered in the editor only. */
  readonly safe: boolean;
  readonly edits: readonly TextEdit[];
  /** Where the value that it replaces does harm; by default the finding's own place. Its other uses must not change. */
  readonly uses?: readonly Span[];
}

/** A range of a text file, or a whole binary. */
export type Place = Span | { readonly file: string };

export interface Related {
  readonly at: Place;
  readonly message: string;
}

/** What a finding is about, so that nothing has to read its message. */
export interface Subject {
  readonly variable?: string;
  /** As it is written, with its `=` where it takes a value. */
  readonly flag?: string;
  /** The name of a consumer. */
  readonly tool?: string;
  readonly target?: string;
  /** A function of the device libraries. */
  readonly callee?: string;
}

/** What a rule reports. The message says what is wrong, which tool trips on it, and what to write instead. */
export interface Report {
  readonly at: Place;
  readonly message: string;
  /** Replaces the rule's usual severity. */
  readonly severity?: Severity;
  readonly related?: readonly Related[];
  readonly fix?: Fix;
  /** Replaces the rule's usual kind. */
  readonly kind?: string;
  readonly subject?: Subject;
  /** Reports of one rule with the same cause are shown as one, since a build has thousands of objects. */
  readonly cause?: string;
  /** Equal for a file's report and a build's when they tell of one fault, though they stand in different files. */
  readonly identity?: string;
}

export interface Finding extends Omit<Report, 'cause'> {
  readonly rule: string;
  /** The fault. Two rules that see one fault, in the text and in the build, give it one kind. */
  readonly kind: string;
  readonly subject: Subject;
  readonly foundIn: 'file' | 'build';
  readonly severity: Severity;
}

/** All that `rocm-lens rules` and the rule's manual page say. */
export interface RuleInfo {
  readonly id: string;
  readonly severity: Severity;
  readonly evidence: Evidence;
  readonly summary: string;
  /** Markdown: why this fails, and when the rule stays quiet. */
  readonly why: string;
  /** The kind of its findings; by default its id. */
  readonly kind?: string;
  /** For rules on configuration, a test checks that `bad` fires and `good` does not. */
  readonly example?: RuleExample;
}

interface RuleExample {
  readonly file: string;
  readonly bad: string;
  readonly good: string;
}

export function isSpan(place: Place): place is Span {
  return 'start' in place;
}

/** Sorts the gravest first. */
export function bySeverity(a: { readonly severity: Severity }, b: { readonly severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
