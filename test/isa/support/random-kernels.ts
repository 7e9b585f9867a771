import fc from 'fast-check';

const HELPERS = `typedef _Float16 Pair __attribute__((ext_vector_type(2)));
static __device__ __attribute__((noinline)) float blend(float x, float y) { return x * y / (x + y); }
`;

function statements(values) {
  const value = fc.nat(values - 1).map((number) => `x${number}`);
  const small = fc.integer({ min: 1, max: 60 });
  const of = (write) => fc.tuple(value, value, value, small).map(([a, b, c, n]) => write(a, b, c, n));
  return {
    plain: [
      of((a, b, c) => `${a} += ${b} * ${c};`),
      of((a, b, _, n) => `${a} = source[key + ${n}] - ${b};`),
      of((a, _, __, n) => `result[key + ${n}] = ${a};`),
      of((a, _, __, n) => `key = key * ${n} + (int)${a};`),
    ],
    memory: [
      of((a, b, _, n) => `tile[(key + ${n}) & 127] = ${a}; ${b} += tile[LANE & 127];`),
      of((_, __, ___, n) => `key += __atomic_fetch_add(counts + key, ${n}, __ATOMIC_RELAXED);`),
    ],
    narrow: [of((a, b) => `pair.y = ((_Float16*)source)[key]; pair = pair * pair + (_Float16)${a}; ${b} += pair.x;`)],
    wide: [of((a, b) => `sum = sum * ${a} + (long)sum % (key | 1); ${b} += sum;`)],
    calls: [of((a, b, c) => `${a} = blend(${b}, ${c});`)],
    array: [of((a, b, _, n) => `table[key & 63] = ${a}; ${b} *= table[(key + ${n}) & 63];`)],
  };
}

function body(values, kinds, depth) {
  const all = statements(values);
  const line = fc.oneof(...['plain', ...kinds].flatMap((kind) => all[kind]));
  const straight = fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => lines.join('\n'));
  if (depth === 0) return straight;
  const inner = body(values, kinds, depth - 1);
  const loop = (end) =>
    inner.map(
      (text) =>
        `_Pragma("nounroll") for (int i${depth} = 0; i${depth} < ${end}; i${depth}++) {\nkey += i${depth};\n${text}\n}`,
    );
  const condition = fc.constantFrom('rounds > 7', 'x0 > x1', '(key & 4)');
  const choice = fc.tuple(condition, inner, fc.option(straight, { freq: 2 }));
  const nested = fc.oneof(
    loop('rounds'),
    loop('counts[LANE]'),
    choice.map(([test, yes, no]) => `if (${test}) {\n${yes}\n}${no ? ` else {\n${no}\n}` : ''}`),
  );
  return fc.tuple(straight, nested, straight, nested).map((parts) => parts.join('\n'));
}

function kernel(name, { values, kinds, limit = 0 }, seed) {
  const each = (write) => Array.from({ length: values }, (_, number) => write(`x${number}`, number * 64)).join('\n');
  const hasArray = kinds.includes('array');
  return `__global__ __launch_bounds__(256) __attribute__((amdgpu_num_vgpr(${limit})))
void ${name}(float* result, const float* __restrict source, int* counts, int rounds) {
__shared__ float tile[128];
int key = counts[LANE]; double sum = source[key]; Pair pair = ((Pair*)source)[LANE];
${hasArray ? 'float table[64]; _Pragma("nounroll") for (int i = 0; i < 64; i++) table[i] = source[i * rounds + LANE];' : ''}
${each((value, offset) => `float ${value} = source[LANE + ${offset}];`)}
${fc.sample(body(values, kinds, 3), { seed, numRuns: 1, unbiased: true })[0]}
${each((value, offset) => `result[LANE + ${offset}] = ${value};`)}
counts[LANE] = key + sum + pair.y${hasArray ? ' + table[key & 63]' : ''};
}`;
}

const SHAPES = {
  in_memory: { values: 12, kinds: ['memory'] },
  in_halves: { values: 8, kinds: ['narrow', 'wide'] },
  with_calls: { values: 8, kinds: ['calls'] },
  with_array: { values: 8, kinds: ['array'] },
  spilling: { values: 60, kinds: ['memory'], limit: 24 },
  spilling_with_array: { values: 60, kinds: ['array'], limit: 24 },
};

export const KERNEL_NAMES = Object.keys(SHAPES);

/** HIP source with loops and branches, uniform and not, nested three deep. */
export function randomKernels(seed) {
  return HELPERS + KERNEL_NAMES.map((name, index) => kernel(name, SHAPES[name], seed * 100 + index)).join('\n');
}
