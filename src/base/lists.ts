/** Adds to the list under a key, which starts empty. */
export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Node 20 has no `Map.groupBy`. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** `flatMap` for lists that follow the length of a file. V8's own is several times slower than a loop. */
export function collect<T, Result>(
  items: readonly T[],
  resultsOf: (item: T) => readonly Result[] | undefined,
): Result[] {
  const all: Result[] = [];
  for (const item of items) {
    const results = resultsOf(item);
    if (results) for (const result of results) all.push(result);
  }
  return all;
}

/** A binary search: how many items at the start of a sorted list are `isBefore`. */
export function countBefore<T>(sorted: ArrayLike<T>, isBefore: (item: T) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(sorted[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
