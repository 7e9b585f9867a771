/** Compares dotted numbers over the parts that both give, so `6.4` equals `6.4.1` and 6.10 follows 6.2. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [a.split('.'), b.split('.')];
  for (let index = 0; index < Math.min(left.length, right.length); index++) {
    const difference = parseInt(left[index] ?? '', 10) - parseInt(right[index] ?? '', 10);
    if (difference) return difference;
  }
  return 0;
}
