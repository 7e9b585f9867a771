import { expect, test } from 'vitest';
import { diffBinaries } from '../../src/core';
import { nodeFileSystem } from '../../src/node/file-system';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { analyzeFile, compile, ISA_TOOLS, tileKernel, tool } from './support/analyze';

function sourceOf({ values, threads, waves, limit }) {
  const attributes = [
    threads && `__launch_bounds__(${threads})`,
    waves && `__attribute__((amdgpu_waves_per_eu(${waves})))`,
    limit && `__attribute__((amdgpu_num_vgpr(${limit})))`,
  ];
  return tileKernel(values, attributes.filter(Boolean).join(' '));
}

function applied(tile, { kind, threads, waves, registers }) {
  const edits = {
    'launch-bounds': { threads },
    'waves-per-eu': { waves },
    'remove-register-limit': { limit: undefined },
    'fewer-values': { values: tile.values - registers },
  };
  return { ...tile, ...edits[kind] };
}

async function build(source, target, flags = []) {
  const file = compile(source, target, ['-gline-tables-only', ...flags]);
  return { file, ...(await analyzeFile(file))[0] };
}

async function regressionsBetween(before, after) {
  const { changes } = await diffBinaries(nodeFileSystem, before.file, after.file, {});
  return changes.filter(({ verdict }) => verdict === 'regression').map(({ summary }) => summary);
}

describeWithTools('a cure does what it promises', ISA_TOOLS, () => {
  test.each([
    ['gfx906', { values: 80 }, 64, 'assumed-workgroup', ['launch-bounds']],
    ['gfx906', { values: 110 }, 64, 'assumed-workgroup', ['launch-bounds']],
    ['gfx908', { values: 150 }, 128, 'assumed-workgroup', ['launch-bounds']],
    ['gfx90a', { values: 150 }, 128, 'assumed-workgroup', ['launch-bounds']],
    ['gfx1030', { values: 150 }, 128, 'assumed-workgroup', ['launch-bounds']],
    ['gfx1100', { values: 200 }, 192, 'assumed-workgroup', ['launch-bounds', 'fewer-values']],
    ['gfx906', { values: 140, threads: 512 }, 128, 'workgroup', ['launch-bounds']],
    ['gfx942', { values: 100, threads: 256, waves: 6 }, 80, 'waves-per-eu', ['waves-per-eu', 'remove-register-limit']],
    [
      'gfx1201',
      { values: 110, threads: 256, waves: 16 },
      96,
      'waves-per-eu',
      ['waves-per-eu', 'remove-register-limit'],
    ],
    [
      'gfx942',
      { values: 150, waves: 8 },
      64,
      'waves-per-eu',
      ['waves-per-eu', 'remove-register-limit', 'launch-bounds'],
    ],
    [
      'gfx1100',
      { values: 110, threads: 256, limit: 96 },
      96,
      'waves-per-eu',
      ['waves-per-eu', 'remove-register-limit'],
    ],
    ['gfx1030', { values: 70, threads: 256, limit: 50 }, 50, 'register-limit', ['remove-register-limit']],
    ['gfx1100', { values: 280, threads: 256 }, 256, 'hardware', ['fewer-values']],
    ['gfx1030', { values: 280 }, 128, 'assumed-workgroup', ['launch-bounds', 'fewer-values']],
  ])('on %s for %o', async (target, tile, vgprs, setBy, kinds) => {
    const before = await build(sourceOf(tile), target);
    const [{ kind, cure, text }] = before.causes;
    expect([kind, before.budget.vgprs, before.budget.setBy]).toEqual(['spills', vgprs, setBy]);
    expect(text).toMatch(/kernel\.hip:\d+/);
    expect(cure.changes.map((change) => change.kind)).toEqual(kinds);

    const cured = cure.changes.reduce(applied, tile);
    const after = await build(sourceOf(cured), target);
    expect(cured.values).toBeGreaterThan(tile.values / 3);
    expect([after.figures.scratch, after.spillSlots, after.causes]).toEqual([0, 0, []]);
    const promised = /raises the budget to (\d+)/.exec(cure.text)?.[1];
    if (promised) expect(after.budget.vgprs).toBeGreaterThanOrEqual(Number(promised));
    if (cured.values === tile.values) expect(after.figures.allocatedVgprs).toBeGreaterThan(vgprs);
    expect(await regressionsBetween(before, after)).toEqual([]);
  });

  test('spills in a loop are counted at its line', async () => {
    const { causes, loops, lines } = await build(tileKernel(200), 'gfx90a');
    expect(loops).toMatchObject([{ depth: 1, source: { line: 6 } }]);
    expect(causes[1].text).toContain(
      `The loop at kernel.hip:6 has ${loops[0].stores} spills and ${loops[0].reloads} reloads`,
    );
    expect(lines[0].line).toBeOneOf([6, 9]);
  });

  test('each of two nested loops has its own line', async () => {
    const loop = '_Pragma("nounroll") for (int row = 0; row < rounds; row++) {';
    const nested = tileKernel(40)
      .replace('#pragma nounroll', `${loop} _Pragma("nounroll")`)
      .replace('\n  }\n', '\n  } out[row] = sums[0]; }\n');
    const { loops } = await build(nested.replace('round * rounds', 'round * row'), 'gfx1100');
    expect(loops.map(({ depth, source }) => [depth, source.line])).toEqual([
      [1, 5],
      [2, 6],
    ]);
  });

  const histogram = (declaration, pragma) => `__global__ void bins(float* out, const float* in, int n) {
  ${declaration}
  _Pragma("${pragma}") for (int k = 0; k < 60; k++) bins[k] = in[LANE + k * 64];
  _Pragma("${pragma}") for (int k = 0; k < 60; k++) out[LANE + k * 64] = bins[59 - k] * bins[k];
}`;

  test.each(['gfx90a', 'gfx1100'])('for an array that is indexed at run time, on %s', async (target) => {
    const before = await build(histogram('float bins[60];', 'nounroll'), target);
    expect(before.causes).toMatchObject([{ kind: 'private-array', source: { line: 4 } }]);
    const unrolled = await build(histogram('float bins[60];', 'unroll'), target);
    const shared = await build(histogram('__shared__ float all[64][60]; float* bins = all[LANE];', 'nounroll'), target);
    for (const after of [unrolled, shared]) {
      expect([after.figures.scratch, after.causes.some(({ kind }) => kind === 'private-array')]).toEqual([0, false]);
      expect(await regressionsBetween(before, after)).toEqual([]);
    }
  });

  test('an array that would not fit the budget is sent to LDS, in blocks that fit there', async () => {
    const sized = (declaration) => histogram(declaration, 'nounroll').replaceAll('< 60', '< n');
    const { cure } = (await build(sized('float bins[200];'), 'gfx90a')).causes[0];
    const [{ kind, threads }] = cure.changes;
    expect([kind, threads]).toEqual(['shared-memory', 64]);
    const after = await build(sized(`__shared__ float all[${threads}][200]; float* bins = all[LANE];`), 'gfx90a');
    expect(after.figures.scratch).toBe(0);
    const tooLarge = await build(sized('float bins[400];'), 'gfx90a');
    expect(tooLarge.causes[0].cure.text).toMatch(/^Make the array smaller/);
  });

  test.each(['gfx906', 'gfx942', 'gfx1100'])('for a build without optimisation, on %s', async (target) => {
    const before = await build(tileKernel(16), target, ['-O0']);
    expect([before.causes.map(({ kind }) => kind), before.budget.setBy]).toEqual([
      ['unoptimized'],
      'assumed-workgroup',
    ]);
    expect((await build(tileKernel(16), target, ['-fno-omit-frame-pointer'])).causes).toEqual([]);
  });

  test('for spills in a function that it calls', async () => {
    const calling = (word) => `${tileKernel(90, `__attribute__((${word}))`).replace('__global__', 'static __device__')}
      __global__ void caller(float* out, const float* in, int rounds) { tile(out, in, rounds); }`;
    const before = await build(calling('noinline'), 'gfx90a');
    expect(before.causes).toMatchObject([
      { kind: 'calls', text: expect.stringContaining('tile(float*'), cure: { changes: [{ kind: 'inline' }] } },
    ]);
    expect((await build(calling('always_inline'), 'gfx90a')).figures.scratch).toBe(0);
    // The padding before the entry for preloaded arguments is not code.
    const preloading = await build(calling('noinline'), 'gfx90a', ['-mllvm', '-amdgpu-kernarg-preload-count=8']);
    expect(preloading.peakVgprs).toBe(before.peakVgprs);
  });

  test('a kernel with a required workgroup size is told to change that', async () => {
    const input = tileKernel(80, '__attribute__((reqd_work_group_size(1024, 1, 1)))')
      .replace('__global__', 'kernel')
      .replaceAll(/(const )?float\*/g, 'global $&');
    const file = `${scratchFolder()}/kernel.co`;
    const flags = [
      '--target=amdgcn-amd-amdhsa',
      '-mcpu=gfx906',
      '-nogpulib',
      '-O2',
      '-DLANE=__builtin_amdgcn_workitem_id_x()',
    ];
    tool('clang-22', [...flags, '-x', 'cl', '-', '-o', file], { input });
    const [{ budget, causes }] = await analyzeFile(file);
    expect([budget.setBy, causes[0].cure.text]).toEqual(['workgroup', expect.stringContaining('reqd_work_group_size')]);
  });

  const staged = (bytes) => `__global__ __launch_bounds__(256) void staged(char* out, int n) {
  __shared__ char stage[${bytes}];
  stage[LANE] = out[LANE];
  out[LANE] = stage[n];
}`;

  test.each(['gfx942', 'gfx1030'])('for LDS that holds the waves back, on %s', async (target) => {
    const before = await build(staged(40000), target);
    const [{ kind, cure }] = before.causes;
    expect([kind, before.budget.setBy]).toEqual(['occupancy', target === 'gfx942' ? 'hardware' : 'lds']);
    const after = await build(staged(40000 - cure.changes[0].bytes), target);
    expect(cure.text).toContain(`to reach ${after.figures.occupancy} waves`);
    expect(after.figures.occupancy).toBeGreaterThan(before.figures.occupancy);
  });

  test('a kernel that fits has no cause', async () => {
    expect(await build(tileKernel(16), 'gfx942')).toMatchObject({ causes: [], doubts: [], missing: [], spillSlots: 0 });
  });
});

describeWithTools('where to keep fewer values', ISA_TOOLS, () => {
  const COPY = `float held[300];
#pragma unroll
  for (int k = 0; k < 300; k++) held[k] = ((volatile float*)out)[LANE];
#pragma unroll
  for (int k = 0; k < 300; k++) ((volatile float*)out)[LANE] = held[k];
  float sums`;

  test('it is the loop that spills, though the budget is first reached before it', async () => {
    // Clobbered registers make the loop spill while few are live.
    const clobbered = Array.from({ length: 48 }, (_, index) => `"v${16 + index}"`).join();
    const source = tileKernel(24)
      .replace('float sums', COPY)
      .replace('float scale', `asm volatile("" ::: ${clobbered}); float scale`);
    const { causes, instructions, peakAt, loops } = await build(source, 'gfx906');
    expect(instructions[peakAt].loopDepth).toBe(0);
    expect(causes[0].cure.text).toMatch(new RegExp(`live in the loop at \\S+:${loops[0].source.line},`));
  });
});
