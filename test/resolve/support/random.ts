/** A small seeded generator (mulberry32), so that a failing case can be built again from its number. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(next() * items.length)];
  return {
    pick,
    chance: (probability) => next() < probability,
    several: (most, make) => Array.from({ length: Math.floor(next() * (most + 1)) }, make),
  };
}

/** ROCM_LENS_SEEDS=1000-5000 explores other and more cases than the usual ones. */
export function seeds(count, more = []) {
  const [first, end] = process.env.ROCM_LENS_SEEDS?.split('-').map(Number) ?? [0, count];
  return [...Array.from({ length: end - first }, (_, index) => first + index), ...more];
}
