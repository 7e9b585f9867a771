import { beforeAll, expect, test } from 'vitest';
import { describeWithTools } from '../support/tools';
import { analyzeFile, ISA_TOOLS } from './support/analyze';
import { compileWithFacts } from './support/compiler-facts';
import { KERNEL_NAMES, randomKernels } from './support/random-kernels';

const SEED = Number(process.env.ROCM_LENS_SEED ?? 1);
const LONG_BRANCHES = ['-amdgpu-s-branch-bits=7'];

/** Alignment is filled with instructions that the compiler did not write. */
function paired(facts, instructions) {
  let next = 0;
  return facts.map((fact) => {
    while (instructions[next].text.startsWith('s_nop') && fact.mnemonic !== 's_nop') next++;
    return { fact, found: instructions[next++] };
  });
}

const share = (pairs, holds) => pairs.filter(holds).length / pairs.length;
const isExact = ({ fact, found }) => fact.live === found.liveVgprs;
const startsBlock = ({ fact }) => fact.live !== undefined;

const TARGETS = {
  gfx906: LONG_BRANCHES,
  gfx90a: [],
  gfx942: [],
  gfx1030: [],
  gfx1100: [],
  gfx1201: LONG_BRANCHES,
  gfx1250: LONG_BRANCHES,
};

describeWithTools('the analysis of random kernels agrees with the compiler', ISA_TOOLS, () => {
  const results = {};
  beforeAll(async () => {
    for (const [index, [target, flags]] of Object.entries(TARGETS).entries()) {
      const { file, facts } = compileWithFacts(randomKernels(SEED * 10 + index), target, KERNEL_NAMES, flags);
      const kernels = await analyzeFile(file);
      results[target] = {
        kernels,
        pairs: kernels.flatMap(({ name, instructions }) => paired(facts[name], instructions)),
      };
    }
  });

  // The compiler also keeps registers for values that no lane can use, and that leaves no trace in the code.
  test('in the live registers at the start of a block', async ({ annotate }) => {
    const entries = Object.values(results).flatMap(({ pairs }) => pairs.filter(startsBlock));
    const near = share(entries, ({ fact, found }) => Math.abs(fact.live - found.liveVgprs) <= 2);
    await annotate(
      `${entries.length} blocks: ${share(entries, isExact).toFixed(3)} exact, ${near.toFixed(3)} within 2`,
    );
    expect(share(entries, isExact)).toBeGreaterThan(0.94);
    expect(near).toBeGreaterThan(0.98);
  });

  test.each(Object.keys(TARGETS))('on %s', (target) => {
    const { kernels, pairs } = results[target];
    const entries = pairs.filter(startsBlock);
    const spills = pairs.filter(({ fact, found }) => fact.spill || found.spill);
    expect(kernels.map(({ name }) => name)).toEqual(KERNEL_NAMES);
    expect([entries.length > 150, spills.length > 50, pairs.some(({ fact }) => fact.depth > 1)]).toEqual([
      true,
      true,
      true,
    ]);
    expect(share(entries, isExact)).toBeGreaterThan(0.85);
    expect(share(spills, ({ fact, found }) => fact.spill === found.spill)).toBeGreaterThan(0.98);
    // A jump after a conditional branch lies on an edge, which may leave the loop of its block.
    const isJump = ({ fact }) => /^s_(branch|(get|set|add)_?pc|add)/.test(fact.mnemonic);
    expect(pairs.filter((pair) => !isJump(pair) && pair.fact.depth !== pair.found.loopDepth)).toEqual([]);
    expect(pairs.filter(({ fact, found }) => fact.line > 0 && fact.line !== found.source?.line)).toEqual([]);
    for (const { name, peakVgprs, figures, doubts } of kernels) {
      expect(peakVgprs, name).toBeLessThanOrEqual(figures.vgprs);
      expect(
        doubts.filter((doubt) => !doubt.includes('private variables')),
        name,
      ).toEqual([]);
    }
    const array = kernels.find(({ name }) => name === 'with_array');
    expect([array.instructions.some(({ privateMemory }) => privateMemory), array.spillSlots]).toEqual([true, 0]);
  });
});
