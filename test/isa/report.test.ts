import { expect, test } from 'vitest';
import { AnalysisReport, describePressure, spillMarks } from '../../src/core';
import { describeWithTools } from '../support/tools';
import { analyzeFile, compile, ISA_TOOLS, tileKernel } from './support/analyze';

function reportOf(kernels) {
  const report = new AnalysisReport(false);
  for (const kernel of kernels) report.add(kernel);
  return report.lines();
}

describeWithTools('the wording of an analysis', ISA_TOOLS, () => {
  test('bitcode is not said to be free of spills', async () => {
    const kernels = await analyzeFile(compile(tileKernel(4), 'gfx906', ['-c', '-emit-llvm']));
    expect(reportOf(kernels).at(-1)).toBe('1 kernel, 1 with no count of spills.');
  });

  test('a kernel is not said to be free of spills when a function that it calls has them', async () => {
    const callee = tileKernel(90).replace('__global__', '__device__ __attribute__((noinline))');
    const source = `${callee}__global__ void k(float* p, int n) { tile(p, p + n, n); }`;
    const [kernel] = await analyzeFile(compile(source, 'gfx906'));
    expect(describePressure(kernel).summary).toMatch(/^It spills no VGPRs itself, but the functions that it calls may/);
  });

  test("gfx908's AGPRs are no part of its VGPRs, and marks count what is in a loop", async () => {
    const [analysis] = await analyzeFile(compile(tileKernel(140), 'gfx908'));
    expect(reportOf([analysis])[1]).toMatch(/^ {2}64 VGPRs, 64 AGPRs, /);

    // As if a spill before the loop came from the line of its body.
    const outer = analysis.instructions.find(({ spill, loopDepth }) => spill === 'store' && loopDepth === 0);
    outer.source = analysis.lines[0];
    analysis.lines[0].stores++;
    const build = { id: { target: 'gfx908' }, title: 'tile' };
    const marks = spillMarks({ isRecordedAs: () => true }, [{ line: 1, build, analysis }]);
    const inLoops = marks.map(
      ({ label }) => label.match(label.endsWith('in a loop') ? /\d+/g : /\d+(?= in a loop)/g) ?? [],
    );
    const [{ stores, reloads }] = analysis.loops;
    expect(inLoops.flat().reduce((sum, count) => sum + Number(count), 0)).toBe(stores + reloads);
    expect(marks.map(({ label }) => label)).toContainEqual(expect.stringMatching(/\(\d+ in a loop\)$/));
  });
});
