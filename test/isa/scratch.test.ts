import { expect, test } from 'vitest';
import { describeWithTools } from '../support/tools';
import { analyzeFile, compile, ISA_TOOLS, tileKernel } from './support/analyze';
import { compileWithFacts } from './support/compiler-facts';

const spillsIn = (list) => list.flatMap(({ spill }) => spill ?? []);

describeWithTools('spills are told from other uses of scratch memory', ISA_TOOLS, () => {
  const beside = (before, after) => tileKernel(150).replace('{', `{ ${before}`).replace(/}\n$/, `${after} }`);
  const SHAPES = {
    'an array so large that offsets need an SGPR': beside(
      'float big[3000]; big[rounds] = in[0];',
      'out[0] += big[LANE];',
    ),
    'a volatile variable': beside(
      'float own; auto kept = (volatile __attribute__((address_space(5))) float*)&own; *kept = in[0];',
      'out[0] += *kept;',
    ),
    'arguments on the stack': `struct Many { float each[40]; };
      __device__ __attribute__((noinline)) float pick(Many many, int which) { return many.each[which]; }
      ${beside('', 'out[0] += pick(*(Many*)in, rounds);')}`,
  };

  test.each(Object.keys(SHAPES).flatMap((shape) => ['gfx90a', 'gfx1030', 'gfx942'].map((target) => [shape, target])))(
    'beside %s, on %s',
    async (shape, target) => {
      const { file, facts } = compileWithFacts(SHAPES[shape], target, ['tile']);
      const [{ instructions }] = await analyzeFile(file);
      expect(spillsIn(facts.tile).length).toBeGreaterThan(10);
      expect(spillsIn(instructions)).toEqual(spillsIn(facts.tile));
      expect(instructions.some(({ privateMemory }) => privateMemory)).toBe(true);
    },
  );

  test('SGPRs go to lanes', async () => {
    const each = (write) => Array.from({ length: 130 }, (_, number) => write(number)).join('\n');
    const source = `__global__ void uniform(int* data, int rounds) { int sum = LANE;
      ${each((number) => `int s${number} = __builtin_amdgcn_readfirstlane(data[LANE + ${number}]);`)}
      _Pragma("nounroll") for (int round = 0; round < rounds; round++) { ${each((number) => `sum = sum * sum ^ s${number};`)} }
      data[LANE] = sum; }`;
    const [{ instructions, figures, causes, peakSgprs }] = await analyzeFile(compile(source, 'gfx90a'));
    expect(instructions.filter(({ sgprSpill }) => sgprSpill === 'store')).toHaveLength(figures.sgprSpills);
    expect([causes.map(({ kind }) => kind), spillsIn(instructions)]).toEqual([['sgpr-spills'], []]);
    expect(peakSgprs).toSatisfy((peak) => peak > 90 && peak <= figures.sgprs);
  });
});
