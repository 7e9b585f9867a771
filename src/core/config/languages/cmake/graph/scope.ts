import { DOUBTFUL, excludes, type Guard, implies, type Item, under, unknownItem } from './items';

const MAX_ITEMS = 500;
const MAX_VERSIONS = 16;

export interface Contents {
  readonly items: readonly Item[];
  /** False when the items are gathered from several branches. */
  readonly exact: boolean;
  /** A cache entry that the user may set otherwise, so it decides no condition. */
  readonly isDefault?: boolean;
  /** It is known that nothing has set it. */
  readonly isUnset?: boolean;
}

interface Version extends Contents {
  readonly when: Guard;
}

/** CMake's variables in one folder or function. Each keeps a version for every undecided branch that sets it. */
export class VariableScope {
  private readonly own = new Map<string, readonly Version[]>();

  constructor(readonly parent?: VariableScope) {}

  /** The newest first. The same list stands for the same value. */
  versions(name: string): readonly Version[] | undefined {
    return this.own.get(name) ?? this.parent?.versions(name);
  }

  set(name: string, contents: Contents, when: Guard): void {
    const kept = this.versions(name)?.filter((version) => !implies(version.when, when)) ?? [];
    const { at } = contents.items[0] ?? kept[0]?.items[0] ?? {};
    const isTooMuch = contents.items.length > MAX_ITEMS || kept.length >= MAX_VERSIONS;
    if (isTooMuch && at) this.own.set(name, [{ items: [unknownItem(at)], exact: true, when: new Map() }]);
    else this.own.set(name, [{ ...contents, when }, ...kept]);
  }

  /** Undefined when nothing that we saw has set it on the way here. */
  get(name: string, when: Guard): Contents | undefined {
    const possible: Version[] = [];
    for (const version of this.versions(name) ?? []) {
      if (excludes(when, version.when)) continue;
      if (possible.length === 0 && implies(when, version.when)) return version;
      possible.push(version);
      if (implies(when, version.when)) break;
    }
    return possible.length > 0 ? { items: merged(possible), exact: false } : undefined;
  }
}

/** An item that a later version may have dropped is doubtful. */
function merged(newestFirst: readonly Version[]): Item[] {
  let items: Item[] = [];
  for (const version of newestFirst.toReversed()) {
    const before = new Set(items.map(({ value }) => value));
    const now = new Set(version.items.map(({ value }) => value));
    items = [
      ...items.map((item) => (now.has(item.value) ? item : under(item, DOUBTFUL))),
      ...version.items.filter(({ value }) => !before.has(value)).map((item) => under(item, version.when)),
    ];
  }
  return items;
}
