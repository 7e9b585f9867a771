import { LRUCache } from 'lru-cache';

/** One answer, and what it rests on. The links outlive a value that was dropped to save memory. */
interface Answer {
  readonly key: string;
  readonly table: Table;
  readonly dependents: Set<Answer>;
  readonly dependencies: Set<Answer>;
  isNothing?: boolean;
}

interface Table extends QueryOptions {
  readonly answers: Map<string, Answer>;
  readonly values: { delete(key: string): unknown };
}

export interface Query<T> {
  (key: string): T;
  /** Drops the answer, and every answer that rests on it, however indirectly. */
  invalidate(key: string): void;
}

interface QueryOptions {
  /** How many values to keep; by default all. An answer of `undefined` is always kept, and takes no place. */
  readonly keep?: number;
  /** Told of each key whose answer no longer holds. */
  readonly onInvalidate?: (key: string) => void;
}

/** Memoised functions of a key. Each records the queries that it calls, so nothing notes a dependency by hand. */
export class Queries {
  private running: Answer | undefined;

  define<T>(compute: (key: string) => T, { keep, onInvalidate }: QueryOptions = {}): Query<T> {
    const values = keep ? new LRUCache<string, { value: T }>({ max: keep }) : new Map<string, { value: T }>();
    const table = { answers: new Map<string, Answer>(), values, onInvalidate };

    const query = (key: string): T => {
      const answer: Answer = table.answers.get(key) ?? { key, table, dependents: new Set(), dependencies: new Set() };
      table.answers.set(key, answer);
      if (this.running) {
        answer.dependents.add(this.running);
        this.running.dependencies.add(answer);
      }
      if (answer.isNothing) return undefined as T;
      const held = values.get(key) ?? { value: this.run(answer, compute) };
      if (held.value === undefined) answer.isNothing = true;
      else values.set(key, held);
      return held.value;
    };
    return Object.assign(query, { invalidate: (key: string) => this.invalidate(table.answers.get(key)) });
  }

  /** An error is not kept, but what led to it is, so that its cure is noticed. */
  private run<T>(answer: Answer, compute: (key: string) => T): T {
    const outer = this.running;
    this.running = answer;
    try {
      return compute(answer.key);
    } finally {
      this.running = outer;
    }
  }

  private invalidate(changed: Answer | undefined): void {
    const outdated = new Set(changed ? [changed] : []);
    for (const answer of outdated) {
      const { key, table, dependents, dependencies } = answer;
      for (const dependent of dependents) outdated.add(dependent);
      for (const dependency of dependencies) dependency.dependents.delete(answer);
      table.answers.delete(key);
      table.values.delete(key);
      table.onInvalidate?.(key);
    }
  }
}
