import type { Span } from '../../../base/span';
import type { Facts, Word } from '../facts/facts';
import { HOLE, Value } from '../facts/value';
import type { Process } from './process';

/** How readers reach other files of the workspace. Each path asked for becomes a dependency of the result. */
export interface Sources {
  readonly root: string;
  /** Given for the file that is being edited: a parser keeps in it what the next reading can reuse. */
  readonly parseCache?: object;
  load(path: string): string | undefined;
  exists(path: string): boolean;
  /** As `FileSystem` has it. */
  readonly spelled?: (path: string) => string;
  /** The names in a folder. */
  list(directory: string): readonly string[];
}

const NO_SOURCES: Sources = { root: '/', load: () => undefined, exists: () => false, list: () => [] };

export const MAX_NESTING = 200;
const MAX_STEPS = 500_000;
/** A value up to this length is always followed. Longer ones share a budget of characters. */
const SHORT_VALUE = 100;
const LONG_VALUE_BUDGET = 2 << 20;
const BUDGET_SHARE = 1 / 128;
const CHARACTERS_PER_STEP = 20;

type CommandRunner = (process: Process, words: readonly Word[], at: Span) => void;

export class LimitExceeded extends Error {}

type Growing<T> = { readonly [K in keyof T]: T[K] extends readonly (infer Item)[] ? Item[] : T[K] };

/** Collects the facts of one file, and bounds the work that it can cause. */
export class Reading {
  readonly facts: Growing<Omit<Facts, 'traits' | 'featureSuffixes' | 'views'>>;
  /** The text of the file, and of each that it has pulled in. */
  readonly files = new Map<string, string>();
  private readonly open = new Set<string>();
  /** By the place of a YAML key: the alias that stands for its value. */
  readonly aliases = new Map<string, Span>();
  private depth = 0;
  private steps = 0;
  private budget = LONG_VALUE_BUDGET;

  constructor(
    file: string,
    readonly sources: Sources = NO_SOURCES,
    /** Passed in, since languages run programs, and programs such as `sh -c` read languages. */
    readonly runCommand: CommandRunner = () => undefined,
  ) {
    this.open.add(file);
    this.facts = {
      file,
      assignments: [],
      references: [],
      commands: [],
      launches: [],
      containers: [],
      imageBuilds: [],
      instructionNotes: [],
      cmakeRuns: [],
      cmakeCalls: [],
      writtenCalls: [],
      otherWords: [],
      writtenFiles: [],
      cutLists: [],
      flagLists: [],
      torchExtensions: [],
      pythonSteps: [],
      providers: [],
      featureCuts: [],
      jobDirectives: [],
      jobSteps: [],
      spackSpecs: [],
      libraryFunctions: [],
      losses: [],
      nonAssignments: [],
      lateSettings: [],
      notices: [],
    };
  }

  /** Whether loops may still be unrolled, calls followed and files read again; past that, their results are unknown. */
  get canExpand(): boolean {
    return this.steps < MAX_STEPS / 20 && this.depth < MAX_NESTING / 2;
  }

  /**
   * Whether a text of this length may be stored or expanded. A long one may take a small share of what is left, so a
   * list that is appended to or used thousands of times is given up sooner and sooner, and shorter ones are kept.
   */
  affords(length: number): boolean {
    if (length <= SHORT_VALUE) {
      if (this.canExpand) this.steps += length / CHARACTERS_PER_STEP;
      return true;
    }
    if (length > this.budget * BUDGET_SHARE) return false;
    this.budget -= length;
    return true;
  }

  /** Unknown if it is too long to follow. */
  affordable(value: Value): Value {
    return this.affords(value.text.length) ? value : value.as(HOLE);
  }

  /** For looking something up in another file without taking on its facts. */
  aside(): Reading {
    return new Reading(this.facts.file, this.sources, this.runCommand);
  }

  /** Reads another file in place. False when it cannot be read; a cycle ends quietly. */
  include(path: string | undefined, read: (source: Value, path: string) => void): boolean {
    if (path === undefined) return false;
    if (this.open.has(path)) return true;
    const earlier = this.files.get(path);
    if (earlier !== undefined && !this.canExpand) return false;
    this.steps += (earlier?.length ?? 0) / CHARACTERS_PER_STEP;
    const text = earlier ?? this.sources.load(path);
    if (text === undefined) return false;
    this.files.set(path, text);
    this.open.add(path);
    this.step(() => read(Value.ofSource(path, text), path));
    this.open.delete(path);
    return true;
  }

  textAt({ file, start, end }: Span): string {
    return this.files.get(file)?.slice(Math.max(start, 0), end) ?? '';
  }

  step<T>(body: () => T): T {
    this.enter();
    const result = body();
    this.leave();
    return result;
  }

  /** The two halves of `step`, for a reader's innermost loop. */
  enter(): void {
    if (++this.steps > MAX_STEPS)
      throw new LimitExceeded(`it expands to more than ${MAX_STEPS.toLocaleString('en-US')} steps`);
    if (++this.depth > MAX_NESTING) throw new LimitExceeded(`it nests more than ${MAX_NESTING} levels deep`);
  }

  leave(): void {
    this.depth--;
  }

  /** For text that may be only a part of a file, and so need not parse. */
  tolerantly(body: () => void): void {
    const { length } = this.facts.notices;
    body();
    this.facts.notices.length = length;
  }

  syntaxError(at: Span, message: string): void {
    this.facts.notices.push({ kind: 'syntax', at, message });
  }
}
