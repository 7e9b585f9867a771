import { expect, test } from 'vitest';
import { describeWithTools } from '../support/tools';
import { analyzeAssembly, ISA_TOOLS } from './support/analyze';

/** Each line may end in `; N`, the vector registers that are live before it. */
async function expectCounts(body, target) {
  const kernel = await analyzeAssembly(body, target);
  const lines = body.split('\n').filter((line) => /^\s*[a-z]+_\w+( |$)/.test(line));
  const wanted = lines.map((line) => /; (\d+)$/.exec(line)?.[1]);
  expect(kernel.instructions.map(({ liveVgprs }, index) => wanted[index] && `${liveVgprs}`)).toEqual(wanted);
  return kernel;
}

describeWithTools('hand-written kernels', ISA_TOOLS, () => {
  test('a value lives around a loop, whose label is no function', async () => {
    const kernel = await expectCounts(`
      v_mov_b32 v1, 0 ; 1
      v_accvgpr_write_b32 a0, 0 ; 2
    again:
      ds_read_b32 v2, v0 ; 3
      v_fmac_f32 v1, v2, v2 ; 4
      s_sub_u32 s0, s0, 1 ; 3
      s_cbranch_scc0 again ; 3
      ds_write_b32 v1, a0 ; 2
      s_endpgm ; 0`);
    expect(kernel.loops).toMatchObject([
      { header: 2, depth: 1, peakVgprs: 4, mix: { lds: 1, valu: 1, salu: 1, branch: 1 } },
    ]);
    expect(kernel.instructions[5]).toMatchObject({ branchTo: 2, liveAgprs: 1, liveSgprs: 1 });
    expect(kernel).toMatchObject({ peakVgprs: 4, peakAt: 3, doubts: [], budget: { vgprs: 128, setBy: 'descriptor' } });
  });

  test.each([
    ['s_and_saveexec_b64 s[4:5], vcc', 's_or_b64 exec, exec, s[4:5]'],
    ['s_mov_b64 exec, s[8:9]', 's_mov_b64 exec, -1'],
    ['v_cmpx_eq_u32 vcc, 0, v0', 's_mov_b64 exec, s[4:5]'],
  ])('a write under %s leaves the old value alive', (narrow, restore) =>
    expectCounts(`
      v_mov_b32 v1, 0 ; 1
      ${narrow} ; 2
      v_mov_b32 v1, 1 ; 1
      ${restore} ; 2
      ds_write_b32 v0, v1 ; 2
      s_endpgm`),
  );

  test('a lane runs one side of an if', () =>
    expectCounts(`
      ds_read_b32 v1, v0
      ds_read_b32 v2, v0
      s_and_saveexec_b64 s[4:5], vcc ; 2
      s_xor_b64 s[4:5], exec, s[4:5]
      v_mov_b32 v1, 1 ; 1
      s_andn2_saveexec_b64 s[4:5], s[4:5] ; 3
      v_not_b32 v1, v2 ; 2
      s_or_b64 exec, exec, s[4:5]
      ds_write_b32 v0, v1 ; 2
      s_endpgm`));

  test('a jump back that closes no cycle is no loop, and a loop with two ways in is one', async () => {
    const { instructions } = await analyzeAssembly(`
      s_branch later
    earlier:
      s_cbranch_scc0 second
    first:
      s_nop 0
    second:
      s_cbranch_scc1 first
      s_endpgm
    later:
      s_branch earlier`);
    expect(instructions.map(({ loopDepth }) => loopDepth)).toEqual([0, 0, 1, 1, 0, 0]);
  });

  test('a long branch whose distance is worked out in an SGPR is followed', async () => {
    const { loops, doubts } = await analyzeAssembly(`
    top:
      s_cbranch_scc0 done
      s_getpc_b64 s[4:5]
      s_add_i32 s6, -12, 4
      s_abs_i32 s6, s6
      s_sub_u32 s4, s4, s6
      s_subb_u32 s5, s5, 0
      s_setpc_b64 s[4:5]
    done:
      s_endpgm`);
    expect([loops.map(({ header, instructions }) => [header, instructions]), doubts]).toEqual([[[0, 7]], []]);
  });

  test('registers past v255 are told apart on gfx1250', () =>
    expectCounts(
      `
      v_mov_b32 v1, 0
      s_set_vgpr_msb 0x40
      v_mov_b32 v1, 1
      s_set_vgpr_msb 0x4001
      v_add_f32 v2, v1, v1 ; 2
      v_nop
      s_set_vgpr_msb 0x100
      ds_store_b32 v2, v2 ; 1
      s_endpgm`,
      'gfx1250',
    ));

  test('says what it cannot follow', async () => {
    const { doubts } = await analyzeAssembly(`
      s_set_gpr_idx_on s0, gpr_idx(SRC0)
      .long 0xffffffff
      s_swappc_b64 s[30:31], s[0:1]
      s_setpc_b64 s[2:3]`);
    expect(
      doubts.map((doubt) => /cannot decode|chosen at run time|computed at run time|not found/.exec(doubt)?.[0]),
    ).toEqual(['cannot decode', 'chosen at run time', 'computed at run time', 'not found']);
  });
});
