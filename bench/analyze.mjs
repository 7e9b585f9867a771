// `analyze` beside the llvm-objdump that it runs, on a long kernel with loops, branches, matrix code and spills.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { longKernel } from './support/long-kernel.mjs';
import { CLI, compare, measure, printGoal, printMeasurement, requireTools, scratchFolder } from './support/measure.mjs';

const LLVM = '/usr/lib/llvm-22/bin';
const OBJDUMP = `${LLVM}/llvm-objdump`;
const INSTRUCTIONS = 30_000;
requireTools('the analyze benchmark', { [OBJDUMP]: 'llvm-22', [`${LLVM}/ld.lld`]: 'lld-22' });

function build(instructions) {
  const cwd = scratchFolder();
  const flags = ['-triple=amdgcn-amd-amdhsa', '-mcpu=gfx942', '-filetype=obj', '-o', 'long.o'];
  execFileSync(`${LLVM}/llvm-mc`, flags, { cwd, input: longKernel(instructions) });
  execFileSync(`${LLVM}/ld.lld`, ['-shared', 'long.o', '-o', 'long.co'], { cwd });
  return path.join(cwd, 'long.co');
}

const [file, tenfold] = [build(INSTRUCTIONS), build(10 * INSTRUCTIONS)];
const output = path.join(scratchFolder(), 'output');
const analyze = (...args) => measure([process.execPath, CLI, 'analyze', '--objdump', OBJDUMP, ...args], { output });
const { objdump, text, long, json } = compare({
  objdump: () => measure([OBJDUMP, '--disassemble', file], { output }),
  text: () => analyze(file),
  long: () => analyze(tenfold),
  json: () => analyze(file, '--format', 'json'),
});
const [{ instructions, blocks, loops }] = JSON.parse(fs.readFileSync(output, 'utf8')).kernels;
console.log(`One kernel: ${instructions.length} instructions, ${blocks.length} blocks, ${loops.length} loops`);
printMeasurement('llvm-objdump --disassemble', objdump);
printMeasurement('rocm-lens analyze', text);
printMeasurement('rocm-lens analyze --format json', json);
printMeasurement('rocm-lens analyze, ten times the instructions', long);
const [ratio, jsonRatio] = [text, json].map(({ seconds }) => seconds / objdump.seconds);
printGoal(
  `${ratio.toFixed(1)} times llvm-objdump, ${jsonRatio.toFixed(1)} with JSON; at most 6`,
  Math.max(ratio, jsonRatio) <= 6,
);
const growth = long.seconds / text.seconds;
printGoal(`ten times the instructions take ${growth.toFixed(1)} times as long; at most 12`, growth <= 12);
