import type { CounterField, CounterRow, WaitLayout } from '../schemas/instruction-help';

// Source: llvm/llvm-project, in llvm/lib/Target/AMDGPU: Utils/AMDGPUBaseInfo.cpp for the bits, and SIInsertWaitcnts.cpp
// and AMDGPUWaitSGPRHazards.cpp for what is counted; llvm/docs/AMDGPU/gfx11_delay.rst. A test compares with llvm-mc.

function field(counter: string, shift: number, width: number, ...high: CounterField['bits']): CounterField {
  return { counter, bits: [[shift, width], ...high] };
}

/** A function, so that a bundle that does not ask for it leaves it out. */
export function waitLayouts(): WaitLayout[] {
  const alone = (mnemonic: string, counter: string, width: number, first: number, last: number): WaitLayout => ({
    mnemonic: new RegExp(`^${mnemonic}_${counter}$`),
    generations: [first, last],
    fields: [field(counter, 0, width)],
  });
  const [mnemonic, expcnt, vmcnt] = [/^s_waitcnt$/, field('expcnt', 4, 3), field('vmcnt', 0, 4, [14, 2])];
  return [
    { mnemonic, generations: [6, 8], fields: [field('vmcnt', 0, 4), expcnt, field('lgkmcnt', 8, 4)] },
    { mnemonic, generations: [9, 9], fields: [vmcnt, expcnt, field('lgkmcnt', 8, 4)] },
    { mnemonic, generations: [10, 10], fields: [vmcnt, expcnt, field('lgkmcnt', 8, 6)] },
    { mnemonic, generations: [11, 11], fields: [field('vmcnt', 10, 6), field('expcnt', 0, 3), field('lgkmcnt', 4, 6)] },
    ...Object.entries({ vscnt: 6, vmcnt: 6, lgkmcnt: 6, expcnt: 3 }).map(([counter, width]) =>
      alone('s_waitcnt', counter, width, 10, 11),
    ),
    ...Object.entries({ loadcnt: 6, storecnt: 6, dscnt: 6, kmcnt: 5, samplecnt: 6, bvhcnt: 3, expcnt: 3, xcnt: 6 }).map(
      ([counter, width]) => alone('s_wait', counter, width, 12, 12),
    ),
    // No source gives the widths of these two, so the whole operand counts.
    ...['asynccnt', 'tensorcnt'].map((counter) => alone('s_wait', counter, 16, 12, 12)),
    ...['loadcnt', 'storecnt'].map((counter): WaitLayout => ({
      mnemonic: new RegExp(`^s_wait_${counter}_dscnt$`),
      generations: [12, 12],
      fields: [field(counter, 8, 6), field('dscnt', 0, 6)],
    })),
    {
      mnemonic: /^s_(wait_alu|waitcnt_depctr)$/,
      generations: [10, 12],
      fields: [
        field('hold_cnt', 7, 1),
        field('sa_sdst', 0, 1),
        field('va_vdst', 12, 4),
        field('va_sdst', 9, 3),
        field('va_ssrc', 8, 1),
        field('va_vcc', 1, 1),
        field('vm_vsrc', 2, 3),
      ],
    },
  ];
}

/** gfx10.1 lacks this field, and its bit means nothing there. */
export const MISSING_COUNTERS = [{ counter: 'hold_cnt', processors: /^gfx10(1|-1-)/ }];

const OUT_OF_ORDER = 'Scalar loads finish in any order, so only 0 is sure to cover one.';

export const COUNTERS: readonly CounterRow[] = [
  { counter: 'vmcnt', generations: [6, 9], counts: 'vector memory loads and stores' },
  { counter: 'vmcnt', generations: [10, 11], counts: 'vector memory loads', note: 'Stores count in vscnt.' },
  { counter: 'vmcnt', counts: 'vector memory loads (before gfx10, also stores)' },
  { counter: 'vscnt', counts: 'vector memory stores' },
  { counter: 'lgkmcnt', counts: 'LDS accesses, scalar loads and messages', note: OUT_OF_ORDER },
  { counter: 'expcnt', counts: 'exports and GDS accesses' },
  { counter: 'loadcnt', counts: 'vector memory loads' },
  { counter: 'storecnt', counts: 'vector memory stores' },
  { counter: 'dscnt', counts: 'LDS accesses' },
  { counter: 'kmcnt', counts: 'scalar loads and messages', note: OUT_OF_ORDER },
  { counter: 'samplecnt', counts: 'image samples' },
  { counter: 'bvhcnt', counts: 'ray intersections' },
  { counter: 'xcnt', counts: 'address translations of memory accesses' },
  { counter: 'asynccnt', counts: 'asynchronous copies to and from LDS' },
  { counter: 'tensorcnt', counts: 'tensor copies' },
  { counter: 'hold_cnt', counts: 'operations that hold_cnt counts' },
  { counter: 'sa_sdst', counts: 'writes of SGPRs by the scalar ALU' },
  { counter: 'va_vdst', counts: 'writes of VGPRs by the vector ALU' },
  { counter: 'va_sdst', counts: 'writes of SGPRs by the vector ALU' },
  { counter: 'va_ssrc', counts: 'reads of SGPRs by the vector ALU' },
  { counter: 'va_vcc', counts: 'writes of vcc by the vector ALU' },
  { counter: 'vm_vsrc', counts: 'reads of VGPRs by memory instructions' },
];

/** What an instruction waits for after `s_delay_alu`, in the order of the encodings. */
export const DELAYS: readonly (readonly [name: string, waitsFor: string])[] = [
  ['NO_DEP', ''],
  ['VALU_DEP_1', 'the last vector ALU instruction before it'],
  ['VALU_DEP_2', 'the second last vector ALU instruction before it'],
  ['VALU_DEP_3', 'the third last vector ALU instruction before it'],
  ['VALU_DEP_4', 'the fourth last vector ALU instruction before it'],
  ['TRANS32_DEP_1', 'the last transcendental instruction before it'],
  ['TRANS32_DEP_2', 'the second last transcendental instruction before it'],
  ['TRANS32_DEP_3', 'the third last transcendental instruction before it'],
  ['FMA_ACCUM_CYCLE_1', "1 cycle, for an FMA's accumulator"],
  ['SALU_CYCLE_1', '1 cycle, for a scalar ALU result'],
  ['SALU_CYCLE_2', '2 cycles, for a scalar ALU result'],
  ['SALU_CYCLE_3', '3 cycles, for a scalar ALU result'],
];

/** The instruction that its second delay is for, in the order of the encodings. */
export const DELAYED: readonly (readonly [name: string, instruction: string])[] = [
  ['SAME', 'The next instruction'],
  ['NEXT', 'The second instruction from here'],
  ['SKIP_1', 'The third instruction from here'],
  ['SKIP_2', 'The fourth instruction from here'],
  ['SKIP_3', 'The fifth instruction from here'],
  ['SKIP_4', 'The sixth instruction from here'],
];
