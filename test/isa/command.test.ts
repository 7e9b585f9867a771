import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { nodeProcessRunner } from '../../src/node/process-runner';
import { runCli } from '../support/cli';
import { sample } from '../support/samples';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { analyzeFile, compile, ISA_TOOLS, tileKernel } from './support/analyze';

const SOURCE = tileKernel(8, '', 'small') + tileKernel(150, '', 'large');

describeWithTools('rocm-lens analyze', ISA_TOOLS, () => {
  let file;
  beforeAll(() => {
    file = compile(SOURCE, 'gfx90a');
  });

  test('puts the kernel that spills first, with its cause and cure', () => {
    const { status, stdout, stderr } = runCli(['analyze', file]);
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/^large {2}\[gfx90a\][^]*1,024 threads[^]*Cure: .*__launch_bounds__\(\d+\)[^]*\nsmall /);
    expect(stdout).toMatch(/2 kernels, 1 with VGPR spills\.\n$/);
  });

  test('gives each instruction as JSON', () => {
    const { kernels } = runCli(['analyze', file, '--name', 'LARGE', '--target', 'gfx90a', '--format', 'json']).json();
    expect(kernels).toMatchObject([{ name: 'large', target: 'gfx90a', peakVgprs: expect.any(Number) }]);
    expect(kernels[0].instructions.find(({ spill, loopDepth }) => spill === 'reload' && loopDepth === 1)).toMatchObject(
      {
        address: expect.any(Number),
        text: expect.stringMatching(/^buffer_load_dword /),
        source: { file: expect.stringMatching(/kernel\.hip$/), line: expect.any(Number) },
      },
    );
  });

  test('runs llvm-objdump once for an object', async () => {
    let runs = 0;
    const kernels = await analyzeFile(file, {}, (request) => (runs++, nodeProcessRunner(request)));
    expect([kernels.length, runs]).toEqual([2, 1]);
  });

  test('reads a relocatable object, whose kernels all start at 0, like a linked one', async () => {
    const relocatable = compile(SOURCE, 'gfx90a', ['-ffunction-sections', '-S']);
    fs.renameSync(relocatable, `${relocatable}.s`);
    await nodeProcessRunner({
      program: 'clang-22',
      args: ['--target=amdgcn-amd-amdhsa', '-mcpu=gfx90a', '-c', `${relocatable}.s`, '-o', relocatable],
    });
    const peaks = async (path) =>
      (await analyzeFile(path)).map(({ name, peakVgprs, spillSlots }) => [name, peakVgprs, spillSlots]);
    expect(await peaks(relocatable)).toEqual(await peaks(file));
  });

  test('with no line tables it gives addresses, and says how to get lines', () => {
    const { status, stdout, stderr } = runCli(['analyze', compile(SOURCE, 'gfx90a', [])]);
    expect([status, /The loop at 0x[\da-f]+ has/.test(stdout)]).toEqual([0, true]);
    expect(stderr).toMatch(/^rocm-lens: .*no line tables.*-gline-tables-only.*\n$/);
  });

  test('with no llvm-objdump it still names the budget and the cure', () => {
    const { status, stdout, stderr } = runCli(['analyze', file], { env: { PATH: '' } });
    expect([status, /budget is 128 VGPRs[^]*Cure: /.test(stdout)]).toEqual([1, true]);
    expect(stderr).toMatch(/^rocm-lens: Disassembly needs llvm-objdump.*\n$/);
  });

  test('for an unknown target it gives the figures, and says what it lacks', () => {
    const bytes = fs.readFileSync(file);
    bytes[48] = 0xf0; // The processor in e_flags.
    const unknown = path.join(scratchFolder({ 'unknown.co': bytes }), 'unknown.co');
    const { status, stdout, stderr } = runCli(['analyze', unknown]);
    expect([status, /128 VGPRs.*VGPR spills/.test(stdout)]).toEqual([1, true]);
    expect(stderr).toMatch(/could not disassemble[^]*does not know the register files/);
  });

  test('reads each target of a library', () => {
    const { kernels } = runCli(['analyze', sample('fat/libtwo.so'), '--format', 'json']).json();
    expect(new Set(kernels.map(({ target }) => target)).size).toBeGreaterThan(1);
    expect(kernels.filter(({ instructions }) => instructions.length === 0)).toEqual([]);
  });

  test.each([
    [['--name', 'other'], /no kernel in .* has 'other' in its name/],
    [['--target', 'gfx1100'], /no code for gfx1100, only for gfx90a/],
    [['--objdump', '/nowhere'], /--objdump names \/nowhere, which is not a program/],
  ])('refuses %j', (flags, message) => {
    const { status, stdout, stderr } = runCli(['analyze', file, '--format', 'json', ...flags]);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
  });
});
