import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Listing } from '../../src/core/isa/listing';
import { CountedSet } from '../../src/core/isa/register-set';
import { nameOf, registers } from '../../src/core/isa/registers';
import { decode } from '../../src/core/isa/roles';

function effectsOf(text, hasSramEcc = false) {
  const { reads, inputs = [], writes } = decode(text, hasSramEcc);
  const names = (ranges) => [...new Set(ranges.map(nameOf))].sort().join(' ');
  return `${names(writes)} <- ${names([...reads, ...inputs.map(({ read }) => read)])}`.trim();
}

test.each([
  ['v_fma_f32 v1, -v2, |v3|, s4', 'v1 <- s4 v2 v3'],
  ['v_fmac_f32_e32 v1, v2, v3', 'v1 <- v1 v2 v3'],
  ['v_add_co_u32_e64 v1, s[2:3], v4, v5', 's[2:3] v1 <- v4 v5'],
  ['v_add_u32_e32 v1, s2, v4', 'v1 <- s2 v4'],
  ['v_div_scale_f32 v1, null, v2, v2, v3', 'v1 <- v2 v3'],
  ['v_cmp_lt_f32_e64 s[0:1], v2, v3', 's[0:1] <- v2 v3'],
  ['v_cmpx_lt_f32_e32 s0, v3', '<- s0 v3'],
  ['v_swap_b32 v1, v2', 'v1 v2 <- v1 v2'],
  ['v_writelane_b32 v1, s2, 3', 'v1 <- s2 v1'],
  ['v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], 0', 'a[0:3] <- v[0:1] v[2:3]'],
  ['v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[2:5], v6', 'a[0:3] <- a[0:3] v6 v[0:1] v[2:5]'],
  ['v_dual_mov_b32 v1, v2 :: v_dual_fmac_f32 v2, v1, v3', 'v1 v2 <- v1 v2 v3'],
  ['v_mov_b16_e32 v2.l, v13.h', 'v2.l <- v13.h'],
  ['v_fma_mixhi_f16 v0, v1, v2, v3', 'v0.h <- v1 v2 v3'],
  ['v_cvt_pk_fp8_f32 v0, v1, v2 op_sel:[0,0,1]', 'v0.h <- v1 v2'],
  ['v_mul_f16_sdwa v2, v3, v4 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE', 'v2.h <- v3 v4'],
  ['v_mul_f16_sdwa v2, v3, v4 dst_sel:WORD_1 dst_unused:UNUSED_PAD', 'v2 <- v3 v4'],
  ['v_mov_b32_dpp v1, v2 row_shr:1 row_mask:0xf bank_mask:0xf', 'v1 <- v1 v2'],
  ['v_mov_b32_dpp v1, v2 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1', 'v1 <- v2'],
  ['v_mov_b32_dpp v1, v2 quad_perm:[1,0,3,2] row_mask:0x3 bank_mask:0xf', 'v1 <- v1 v2'],
  ['v_pk_mul_f32 v[0:1], v[2:3], v[4:5] op_sel_hi:[1,0]', 'v[0:1] <- v2 v3 v4'],
  ['v_add_f32_e32 v1 /*v257*/, v2 /*v514*/, v3', 'v257 <- v3 v514'],
  ['global_store_dword v[0:1], v2, off offset:16', '<- v2 v[0:1]'],
  ['global_load_short_d16_hi v3, v[0:1], off', 'v3.h <- v[0:1]'],
  ['global_load_lds_dword v[0:1], off', '<- v[0:1]'],
  ['buffer_load_dword v1, s[4:7], 0 offen lds', '<- s[4:7] v1'],
  ['global_atomic_add v[0:1], v2, off', '<- v2 v[0:1]'],
  ['global_atomic_add_u32 v3, v[0:1], v2, off th:TH_ATOMIC_RETURN', 'v3 <- v2 v[0:1]'],
  ['buffer_atomic_add v1, v2, s[4:7], 0 offen sc0', 'v1 <- s[4:7] v1 v2'],
  ['ds_add_u32 v1, v2', '<- v1 v2'],
  ['ds_storexchg_rtn_b32 v0, v1, v2', 'v0 <- v1 v2'],
  ['image_sample v[0:3], [v4, v9], s[0:7], s[8:11] dmask:0xf a16', 'v[0:3] <- s[0:7] s[8:11] v4 v9'],
  ['s_addk_i32 s7, 0x1', 's7 <- s7'],
  ['s_cmp_eq_u32 s1, s2', '<- s1 s2'],
  ['s_branch v2', '<-'],
  ['v_add_f32\tv1,v2 ,  v3', 'v1 <- v2 v3'],
])('%s', (text, expected) => {
  expect(effectsOf(text)).toBe(expected);
});

test('with SRAM ECC a d16 load overwrites the whole register', () => {
  expect(effectsOf('ds_read_u16_d16_hi v3, v0', true)).toBe('v3 <- v0');
});

const pieces = fc.constantFrom(
  'v_pk_add_f32 ',
  'ds_read ',
  'v1',
  'v[9:2]',
  'a[0:9999]',
  's99999',
  '.h',
  ',',
  ' ',
  '[',
  ')',
  '::',
  '/*',
  '*/',
  'op_sel:[',
);

test('any text decodes to registers that exist', () => {
  const texts = fc.array(fc.oneof(pieces, fc.string()), { maxLength: 12 }).map((parts) => parts.join(''));
  const last = registers('v', 1023).end;
  const holds = (text) => {
    const { reads, writes } = decode(text);
    return [...reads, ...writes].every(({ start, end }) => start >= 0 && start < end && end <= last);
  };
  fc.assert(fc.property(texts, holds), { seed: 1, numRuns: 500 });
});

test('a set of registers counts like a plain one', () => {
  const steps = fc.array(fc.tuple(fc.boolean(), fc.nat(400), fc.nat(40)));
  const holds = (list) => {
    const [set, plain] = [new CountedSet(), new Set()];
    for (const [adds, first, more] of list) {
      set[adds ? 'add' : 'remove'](registers('v', first, first + more));
      for (let number = first; number <= first + more; number++) plain[adds ? 'add' : 'delete'](number);
    }
    expect([set.vgprs, set.agprs, set.sgprs]).toEqual([plain.size, 0, 0]);
  };
  fc.assert(fc.property(steps, holds), { seed: 1 });
});

const LISTING = `Disassembly of section .text:

0000000000001000 <first>:
; C:\\work\\a.hip:7
\ts_branch inner                // 000000001000: BF82FFFF
0000000000001004 <inner>:
\ts_endpgm                      // 000000001004: BF810000
0000000000001100 <second>:
\ts_endpgm                      // 000000001100: BF810000
`;

test('a listing is read across labels, with either line end', () => {
  const source = { file: 'C:\\work\\a.hip', line: 7 };
  for (const text of [LISTING, LISTING.replaceAll('\n', '\r\n')]) {
    expect(new Listing(text).instructions('.text', 0x1000, 0x1100, decode)).toMatchObject([
      { address: 0x1000, text: 's_branch inner', encoding: 'BF82FFFF', source },
      { address: 0x1004, text: 's_endpgm', source },
    ]);
  }
});

test('a damaged listing gives only instructions in the range', () => {
  const holds = (at, length, text) => {
    const damaged = LISTING.slice(0, at) + text + LISTING.slice(at + length);
    return new Listing(damaged)
      .instructions('.text', 0x1000, 0x1100, decode)
      .every(({ address }) => address >= 0x1000 && address < 0x1100);
  };
  fc.assert(fc.property(fc.nat(LISTING.length), fc.nat(20), fc.string(), holds), { seed: 1, numRuns: 300 });
});
