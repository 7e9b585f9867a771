import fs from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { registerUses } from '../../src/core/features/disassembly/register-uses';
import {
  branchesTo,
  instructionAtAddress,
  linesFrom,
  registerAt,
  sourcesAt,
} from '../../src/extension/disassembly/queries';
import { ask } from '../inspector/ask';
import { scratchFolder } from '../support/scratch';
import { describeWithTools, LLVM_BIN } from '../support/tools';
import { assembleKernel, compileSpillingKernels, TOOLS } from './kernels';

const objdump = `${LLVM_BIN}/llvm-objdump`;

async function open(file, target, name, program = objdump) {
  const listing = await ask('disassembly', { file, target, name, objdump: program });
  const lines = listing.text.split('\n');
  return { ...listing, lines, lineOf: (text) => lines.findIndex((line) => line.includes(text)) };
}

const spread = (ranges) =>
  ranges.flatMap(({ first, last }) => Array.from({ length: last - first + 1 }, (_, at) => first + at));

test.each([
  ['v_dual_fmac_f32 v1, v1, v2 :: v_dual_mov_b32 v2, v1', ['v1 rw', 'v1 r', 'v2 r', 'v2 w', 'v1 r']],
  ['v_mov_b64_e32 v[0:1] /*v[256:257]*/, v[2:3]', ['v[0:1] /*v[256:257]*/ w', 'v[2:3] r']],
  ['v_add_f32_e64 v1, -|v1 /*v257*/|, ttmp9', ['v1 w', 'v1 /*v257*/ r', 'ttmp9 r']],
  ['v_fmaak_f32 v0, 0xa1, a1, 0xa1', ['v0 w', 'a1 r']],
  ['s_cbranch_scc1 v1', ['s_cbranch_scc1 r']],
])('the registers of %s', (text, expected) => {
  expect(
    registerUses(text, 'gfx1250').map(([start, end, , , access]) => `${text.slice(start, end)} ${access}`),
  ).toEqual(expected);
});

describeWithTools('the listing of a compiled kernel', TOOLS, () => {
  let folder, file, blur, analysis;
  beforeAll(async () => {
    file = compileSpillingKernels((folder = scratchFolder()));
    const counting = `#!/bin/sh\necho run >> ${folder}/runs\nexec ${objdump} "$@"\n`;
    fs.writeFileSync(`${folder}/objdump`, counting, { mode: 0o755 });
    blur = await open(file, 'gfx1100', 'blur', `${folder}/objdump`);
    analysis = await ask('analysis', { file, target: 'gfx1100', name: 'blur', objdump });
  });

  test('takes one run of llvm-objdump', () => expect(fs.readFileSync(`${folder}/runs`, 'utf8')).toBe('run\n'));

  test('has each instruction with its counts, address and encoding', () => {
    expect(blur.instructions).toHaveLength(analysis.instructions.length);
    for (const { address, text, liveVgprs, liveSgprs } of analysis.instructions) {
      const { line, column } = instructionAtAddress(blur, address);
      expect(blur.lines[line]).toMatch(
        new RegExp(`^ *${liveVgprs}v +${liveSgprs}s .*// 0*${address.toString(16)}: \\w{8}`, 'i'),
      );
      expect(blur.lines[line].slice(column).split(' ')[0]).toBe(text.split(' ')[0]);
    }
  });

  test('marks spills, reloads and private arrays', async () => {
    const pick = await open(file, 'gfx1100', 'pick');
    const linesWith = ({ lines }, pattern) => lines.flatMap((line, index) => (pattern.test(line) ? index : []));
    expect(blur.marks.spill).not.toEqual([]);
    expect(spread(blur.marks.spill)).toEqual(linesWith(blur, /s +spill +scratch_store/));
    expect(spread(blur.marks.reload)).toEqual(linesWith(blur, /scratch_load/));
    expect(spread(pick.marks.private)).toEqual(linesWith(pick, /scratch_/));
    expect([blur.marks.private, pick.marks.spill, pick.marks.reload]).toEqual([[], [], []]);
  });

  test('starts with the causes and cures, which link to their instructions', () => {
    const header = blur.lines.slice(0, blur.heading).join('').replaceAll('//', '');
    const [{ text, cure, at }] = analysis.causes;
    expect(header).toContain(`Cause: ${text} [show] Cure: ${cure.text}`);
    expect(blur.links.map(({ line, start, end }) => blur.lines[line].slice(start, end))).toEqual(
      blur.links.map(() => '[show]'),
    );
    expect(blur.links[1].to).toBe(blur.instructions[at].line);
  });

  test('nests the loops, each over its own instructions', () => {
    const depthAt = (loops, line) => {
      const loop = loops.find(({ first, last }) => first <= line && line <= last);
      return loop ? 1 + depthAt(loop.inner, line) : 0;
    };
    const depths = blur.instructions.map(({ line }) => depthAt(blur.loops, line));
    expect(depths).toEqual(analysis.instructions.map(({ loopDepth }) => loopDepth));
    expect(depths).toContain(2);
    expect(blur.text).toMatch(/^ {2}\/\/ Loop 2 at blur\.hip:\d.*: \d+ spills, \d+ reloads/m);
  });

  test('leads from a source line to its instructions and back, also through a system header', () => {
    const root = blur.lineOf('v_sqrt_f32');
    const [inner, own] = sourcesAt(blur, root);
    expect([inner.file, own.file]).toEqual([`${folder}/include/hip/math.h`, `${folder}/blur.hip`]);
    expect(spread(linesFrom(blur, own.file, { first: own.sourceLine, last: own.sourceLine }))).toContain(root);
    const ofLine11 = spread(linesFrom(blur, own.file, { first: 11, last: 11 }));
    expect(ofLine11.map((line) => blur.lines[line]).join()).toContain('global_store_b32');
    expect(new Set(ofLine11.map((line) => sourcesAt(blur, line).at(-1).sourceLine))).toEqual(new Set([11]));
  });

  test("follows the compiler's far branches", async () => {
    const far = await open(
      compileSpillingKernels(scratchFolder(), ['-mllvm', '-amdgpu-s-branch-bits=5']),
      'gfx1100',
      'blur',
    );
    const jumps = far.instructions.filter(({ line }) => far.lines[line].includes('s_setpc_b64'));
    expect(jumps.length).toBeGreaterThan(1);
    for (const { line, to } of jumps) {
      const label = far.lines.slice(0, to).findLast((text) => /^L\d+:$/.test(text));
      expect(far.lines[line]).toContain(`; to ${label.slice(0, -1)} `);
    }
  });

  test('says why, when llvm-objdump fails', async () => {
    fs.writeFileSync(`${folder}/broken`, '#!/bin/sh\necho no such target >&2\nexit 1\n', { mode: 0o755 });
    await expect(open(file, 'gfx1100', 'blur', `${folder}/broken`)).rejects.toThrow(
      /could not disassemble.*no such target/,
    );
  });
});

describeWithTools('the listing of a hand-written kernel', TOOLS, () => {
  let listing;
  beforeAll(async () => {
    const code = `
      global_load_dwordx4 v[4:7], v0, s[0:1]
      v_accvgpr_write_b32 a5, v4
    L0:
      v_fmac_f32 v5, v6, v7
      v_cmp_gt_f32 vcc, v5, v8
      s_cbranch_vccnz L0
      s_cbranch_scc1 .Lend
      s_mov_b32 vcc_hi, s5
      global_store_dword v0, a5, s[0:1]
    .Lend:
      s_endpgm`;
    listing = await open(assembleKernel(scratchFolder(), 'hand', code), 'gfx90a', 'hand');
  });

  function usesOf(instruction, register) {
    const line = listing.lineOf(instruction);
    return registerAt(listing, line, listing.lines[line].indexOf(` ${register}`) + 1)?.occurrences.map(
      ({ line, start, end, isRead, isWritten }) =>
        `${listing.lines[line].slice(start, end)} ${isRead ? 'r' : ''}${isWritten ? 'w' : ''}`,
    );
  }

  test('finds the uses of a register, also within ranges and where it is implied', () => {
    expect(usesOf('v_fmac', 'v5')).toEqual(['v[4:7] w', 'v5 rw', 'v5 r']);
    expect(usesOf('global_load', 'v[4:7]')).toEqual(['v[4:7] w', 'v4 r', 'v5 rw', 'v6 r', 'v7 r', 'v5 r']);
    expect(usesOf('v_accvgpr', 'a5')).toEqual(['a5 w', 'a5 r']);
    expect(usesOf('v_cmp', 'vcc')).toEqual(['vcc w', 's_cbranch_vccnz r', 'vcc_hi w']);
    expect(usesOf('s_cbranch_vccnz', 's_cbranch')).toBeUndefined();
  });

  test('keeps its labels, and numbers the other targets apart from them', () => {
    const back = listing.lineOf('s_cbranch_vccnz L0 ');
    expect(branchesTo(listing, listing.lineOf('L0:'))).toMatchObject([{ line: back, to: listing.lineOf('v_fmac') }]);
    expect(branchesTo(listing, listing.lineOf('L1:'))).toMatchObject([{ line: listing.lineOf('s_cbranch_scc1 L1 ') }]);
  });

  test('counts AGPRs, and says that there are no line tables', () => {
    expect(listing.lines[listing.lineOf('global_store')]).toMatch(/^ *2v +1a +2s /);
    expect(listing.text).toContain('no line tables');
  });
});
