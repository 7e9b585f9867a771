/** Compares dotted numbers over the parts that both give, so `6.4` equals `6.4.1` and 6.10 follows 6.2. */
export function compareVersions(a: string, b: string): number {
  const right = b.split('.').map((part) => Number.parseInt(part, 10));
  for (const [index, part] of a.split('.').entries()) {
    const difference = Number.parseInt(part, 10) - (right[index] ?? NaN);
    if (difference) return difference;
  }
  return 0;
}
