import fs from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { placeAt, unpackCurve } from '../../src/webview/pressure/curve';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { ask, kernelsOf } from './ask';
import { compileSpilling, countedObjdump, lineWith, SPILLING_TOOLS } from './spilling-kernels';

describeWithTools('what the chart is sent', SPILLING_TOOLS, () => {
  let folder, file, objdump, runs;
  const pressure = (name, { kernel, ...choice } = {}) =>
    ask('pressure', { kernel: { file, target: 'gfx90a', name, ...kernel }, isTrusted: true, objdump, ...choice });

  beforeAll(() => {
    folder = scratchFolder();
    ({ objdump, runs } = countedObjdump());
    file = compileSpilling(`${folder}/blur.hsaco`);
  });

  test.each(['blur', 'histogram'])('the curve of %s holds each instruction as the analysis has it', async (name) => {
    const { instructions } = await ask('analysis', { file, target: 'gfx90a', name, objdump });
    const curve = unpackCurve((await pressure(name)).curve);
    const where = (test) => instructions.flatMap((instruction, at) => (test(instruction) ? [at] : []));
    const fields = { addresses: 'address', vgprs: 'liveVgprs', agprs: 'liveAgprs', sgprs: 'liveSgprs' };
    for (const [series, field] of Object.entries(fields)) {
      expect([...curve[series]]).toEqual(instructions.map((instruction) => instruction[field]));
    }
    expect([...curve.marks.store]).toEqual(where(({ spill }) => spill === 'store'));
    expect([...curve.marks.reload]).toEqual(where(({ spill }) => spill === 'reload'));
    expect([...curve.marks.private]).toEqual(where(({ privateMemory }) => privateMemory));
    expect(curve.marks[name === 'blur' ? 'store' : 'private'].length).toBeGreaterThan(0);
    const withSource = where(({ source }) => source);
    expect(withSource.map((at) => placeAt(curve, at).source)).toEqual(withSource.map((at) => instructions[at].source));
  });

  test('gives the cause with its cure, the hottest line, and the loops with their mix', async () => {
    const { causes, budget, summary, lines, loops, missing } = await pressure('blur');
    expect(causes[0]).toMatchObject({ kind: 'spills', cure: expect.stringContaining('__launch_bounds__(512)') });
    expect([budget, summary, missing]).toEqual([128, '', []]);
    expect(lines[0].place.name).toBe(`blur.hip:${lineWith('(k + 1) % TILE')}`);
    expect(loops.find(({ depth }) => depth === 2)).toMatchObject({
      place: { name: `blur.hip:${lineWith('inner loop')}` },
      mix: expect.stringMatching(/^\d+ vector ALU/),
    });
  });

  test('says so when a kernel does not spill', async () => {
    const { summary, causes } = await pressure('copy');
    expect(summary).toMatch(/^No spills\. The budget is 128 VGPRs/);
    expect(causes).toEqual([]);
  });

  test('runs llvm-objdump once for a kernel, and again after a rebuild', async () => {
    const kernel = { file: compileSpilling(`${folder}/again.hsaco`, { tile: 30 }), target: 'gfx90a', name: 'blur' };
    const before = runs();
    const { curve } = await pressure('blur', { kernel });
    await pressure('blur', { kernel });
    const start = curve.series.vgprs.length - 1;
    const last = await ask('instructionTexts', { kernel, start, count: 9, isTrusted: true, objdump });
    expect([last, runs() - before]).toEqual([{ start, texts: ['s_endpgm'] }, 1]);

    compileSpilling(kernel.file, { tile: 40, flags: [] });
    const rebuilt = await pressure('blur', { kernel });
    expect(rebuilt.curve.series.vgprs.length).toBeGreaterThan(curve.series.vgprs.length);
    expect(rebuilt).toMatchObject({ lines: [], missing: [expect.stringContaining('-gline-tables-only')] });
    expect(rebuilt.loops[0].place).toMatchObject({ name: expect.stringMatching(/^0x/), source: null });
  });

  test('runs nothing in a workspace that is not trusted, and still gives the cause', async () => {
    const before = runs();
    const { curve, causes, missing } = await pressure('blur', { isTrusted: false });
    expect([curve, missing, runs()]).toEqual([null, [expect.stringContaining('not trusted')], before]);
    expect(causes[0]).toMatchObject({
      kind: 'spills',
      cure: expect.stringContaining('__launch_bounds__'),
      place: null,
    });
  });

  test('names a missing llvm-objdump, and finds it once it is there', async () => {
    const later = `${folder}/later`;
    const without = await pressure('copy', { objdump: later });
    expect(without).toMatchObject({ curve: null, missing: [expect.stringContaining(later)] });
    fs.symlinkSync(objdump, later);
    expect((await pressure('copy', { objdump: later })).curve.peak.name).toMatch(/^blur\.hip:/);
  });

  test('says that bitcode is not machine code yet', async () => {
    const kernel = { file: compileSpilling(`${folder}/blur.bc`, { tile: 30, flags: ['-c', '-emit-llvm'] }) };
    const missing = [expect.stringContaining('not machine code yet')];
    expect(await pressure('blur', { kernel })).toMatchObject({ curve: null, summary: '', causes: [], missing });
  });

  test('says that it does not know a target', async () => {
    const bytes = fs.readFileSync(file);
    bytes[0x30] = 0xfe; // The processor, in e_flags.
    fs.writeFileSync(`${folder}/future.hsaco`, bytes);
    const { rows } = await kernelsOf(`${folder}/future.hsaco`);
    const { missing } = await pressure('blur', { kernel: { file: `${folder}/future.hsaco`, ...rows[0].id } });
    expect(missing).toContainEqual(expect.stringContaining('does not know the register files'));
  });
});
