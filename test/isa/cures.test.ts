import { expect, test } from 'vitest';
import { diffBinaries } from '../../src/core';
import { nodeFileSystem } from '../../src/node/file-system';
import { describeWithTools } from '../support/tools';
import { analyzeFile, compile, ISA_TOOLS, tileKernel } from './support/analyze';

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

async function build(source, target) {
  const file = compile(source, target);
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
    ['gfx942', { values: 100, threads: 256, waves: 6 }, 80, 'waves-per-eu', ['waves-per-eu']],
    ['gfx1201', { values: 110, threads: 256, waves: 16 }, 96, 'waves-per-eu', ['waves-per-eu']],
    ['gfx942', { values: 150, waves: 8 }, 64, 'waves-per-eu', ['waves-per-eu', 'launch-bounds']],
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
    if (promised) expect(after.figures.allocatedVgprs).toSatisfy((used) => used > vgprs && used <= Number(promised));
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
    const nested = tileKernel(40).replace('#pragma nounroll', `${loop} _Pragma("nounroll")`).replace('\n  }\n', '\n  } out[row] = sums[0]; }\n');
    const { loops } = await build(nested.replace('round * rounds', 'round * row'), 'gfx1100');
    expect(loops.map(({ depth, source }) => [depth, source.line])).toEqual([[1, 5], [2, 6]]);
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

  test('an array that would not fit the budget is sent to LDS', async () => {
    const { causes } = await build(histogram('float bins[300];', 'nounroll').replaceAll('< 60', '< n'), 'gfx90a');
    expect(causes[0].cure.changes).toEqual([{ kind: 'shared-memory' }]);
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
