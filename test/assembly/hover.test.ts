import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hoverOnInstruction } from '../../src/core/features/assist/hover-instruction';

/** The hover at the ‸, less its Markdown. */
function hoverIn(marked, path = '/k.s') {
  const found = hoverOnInstruction({ path, text: marked.replace('‸', '') }, marked.indexOf('‸'));
  return found?.markdown.replace(/`|\*\*|\\(?=[_<>])/g, '');
}

const on = (target, text) =>
  hoverIn(`.amdgcn_target "amdgcn-amd-amdhsa--${target}"\n${text.includes('‸') ? text : `‸${text}`}\n`);
const accesses = (hover) => ['Reads', 'Writes'].map((label) => new RegExp(`${label}: (.*)`).exec(hover)?.[1]);

test.each([
  ['gfx1250', 's_setprio_inc_wg 1', 'Adds to the priority of every wave of the workgroup'],
  ['gfx90a', 'buffer_wbinvl1', 'Writes a cache back and invalidates it'],
  ['gfx90a', 's_dcache_inv_vol', 'the volatile lines'],
  ['gfx1100', 'image_msaa_load v[0:3], v[0:2], s[0:7] dmask:0x1', 'up to four samples'],
])('on %s, %s differs from its nearest relative', (target, text, meaning) =>
  expect(on(target, text)).toContain(meaning),
);

test('says what an instruction does, where, and with what', () => {
  expect(on('gfx90a', 'v_lshlrev_b32_e32 v1, 2, v0').split('\n')).toEqual([
    'v_lshlrev_b32_e32 · vector ALU',
    '',
    'Shifts b left by a bits: the count comes first.',
    '',
    '- Type: 32-bit value',
    '- Sources: a is 2, b is v0',
    '- Reads: v0; implicitly exec',
    '- Writes: v1',
  ]);
});

test.each([
  [
    'v_mfma_f32_32x32x8f16 a[0:15], v[0:1], v[2:3], 0',
    /matrix[^]*32-bit float from 16-bit float[^]*32×8 and B is 8×32/,
  ],
  ['global_load_dwordx4 v[0:3], v4, s[0:1]', /vector memory[^]*Loads from global[^]*16 bytes for each lane/],
  ['global_load_ubyte_d16_hi v0, v4, s[0:1]', /1 byte for each lane/],
  ['ds_write2st64_b64 v0, v[2:3], v[4:5] offset1:2', /LDS[^]*steps of 64[^]*8 bytes, twice/],
  ['buffer_atomic_umax v0, off, s[0:3], 0', /larger of its operand and a value in a buffer/],
  ['v_pk_fma_f16 v0, v1, v2, v3', /Fused[^]*two values/],
  ['v_ffbh_i32 v0, v1', /equal the sign/],
  ['v_ffbh_u32 v0, v1', /leading zeros/],
  ['s_flbit_i32_b64 s0, s[2:3]', /leading zeros/],
  ['v_cmp_nge_f32 vcc, v0, v1', /a < b, or either is NaN[^]*a is v0, b is v1/],
  ['v_add_u32 v0, A | B -1, v2', /a is A\|B-1, b is v2/],
  ['v_fmac_f32 v0, v1, v2', /a is v1, b is v2/],
])('%s', (text, expected) => expect(on('gfx90a', text)).toMatch(expected));

test.each([
  ['gfx90a', 'v_fmac_f32 v0, -|v1|, s2', 'v0, v1, s2; implicitly exec', 'v0'],
  ['gfx90a', 'global_store_dword v[0:1], v2, off offset:4', 'v[0:1], v2; implicitly exec', undefined],
  ['gfx90a', 'global_atomic_add v0, v[2:3], v4, off, glc', 'v[2:3], v4; implicitly exec', 'v0'],
  ['gfx90a', 'buffer_load_dword v1, s[0:3], 0 offen lds', 'v1, s[0:3]; implicitly exec, m0', undefined],
  ['gfx90a', 's_and_saveexec_b64 s[0:1], vcc', 'vcc; implicitly exec', 's[0:1]; implicitly exec, scc'],
  ['gfx90a', 's_addc_u32 s1, s1, f@rel32@hi+12', 's1; implicitly scc', 's1; implicitly scc'],
  ['gfx90a', 's_cbranch_vccz v1', 'implicitly vcc', undefined],
  ['gfx90a', 'v_readlane_b32 s0, v1, 3', 'v1', 's0'],
  ['gfx90a', 'v_accvgpr_mov_b32 a16, a0', 'a0; implicitly exec', 'a16'],
  ['gfx90a', 'v_add_co_u32 v0, vcc, v1, v2', 'v1, v2; implicitly exec', 'v0, vcc'],
  ['gfx90a', 's_getreg_b32 s0, hwreg(HW_REG_MODE, 0, 4)', undefined, 's0'],
  ['gfx1030', 'ds_read_u16_d16_hi v0, v1', 'v1; implicitly exec', 'v0 (high half)'],
  ['gfx90a', 'ds_read_u16_d16_hi v0, v1', 'v1; implicitly exec', 'v0'],
  ['gfx803', 'ds_read_b32 v0, v1', 'v1; implicitly exec, m0', 'v0'],
  ['gfx1100', 'v_dual_mov_b32 v0, v1 :: ‸v_dual_cndmask_b32 v3, v4, v5', 'v4, v5; implicitly exec, vcc', 'v3'],
  ['gfx1250', 'v_mov_b32_e32 v0 /*v256*/, v1 /*v513*/', 'v513; implicitly exec', 'v256'],
  // What only people write.
  ['gfx90a', 'v_cmp_eq_u32 v1, v2', 'v1, v2; implicitly exec', 'implicitly vcc'],
  ['gfx90a', 'v_cmpx_eq_u32 v1, v2', 'v1, v2; implicitly exec', 'implicitly exec, vcc'],
  ['gfx1030', 'v_cmpx_eq_u32 v1, v2', 'v1, v2; implicitly exec', 'implicitly exec'],
  ['gfx90a', 'v_add_f32 v1 v2\tv3', 'v2, v3; implicitly exec', 'v1'],
  ['gfx90a', 'V_ADD_F32 v1,v2,v3', 'v2, v3; implicitly exec', 'v1'],
  ['gfx90a', 'v_mov_b32 v0, v1 row_shr:1', 'v0, v1; implicitly exec', 'v0'],
  ['gfx90a', 'v_add_u32 v[vgprA+1], s[sgprB + 2], v[v1 : v1]', 's[sgprB+2], v[v1:v1]; implicitly exec', 'v[vgprA+1]'],
  ['gfx90a', 'v_add_co_u32 v[a], s[c:c+1], 4 * size + 1, v[b] // v9', 'v[b]; implicitly exec', 'v[a], s[c:c+1]'],
  ['gfx90a', 's_mov_b32 s0, v1_count', undefined, 's0'],
  [
    'gfx90a',
    String.raw`v_add_f32 \dst, v[\src+1], -\other`,
    String.raw`v[\src+1], \other; implicitly exec`,
    String.raw`\dst`,
  ],
  ['gfx90a', String.raw`v_mov_b32 v\n, \k*4`, 'implicitly exec', String.raw`v\n`],
  ['gfx90a', '#define SIZE 16\n‸s_mov_b32 s0, SIZE', undefined, 's0'],
])('on %s, %j reads %s and writes %s', (target, text, reads, writes) => {
  expect(accesses(on(target, text))).toEqual([reads, writes]);
});

test.each([
  '#define PAIR v1, v2\n‸v_add_f32 PAIR, v3',
  '#define tmp v7\n‸v_add_f32 v0, tmp, v3',
  '#include "registers.h"\n‸v_add_f32 v0, tmp, v3',
  '#define ADD(x, y) \\\n‸v_add_f32 x, x, y',
  '.macro add all:vararg\n‸v_add_f32 \\all',
  '‸global_atomic_add v0, v[2:3], v4, off \\flags',
  '‸global_atomic_add v0, v[2:3], v4, off RETURNING',
  '‸buffer_load_dword v0, s[0:3], 0 offen \\flags',
  '‸v_mov_b32 v0, \\file\\()\\number',
])('where a macro may hide an operand, nothing is said of them: %j', (text) => {
  expect(on('gfx90a', text)).toMatch(/ · /);
  expect(on('gfx90a', text)).not.toMatch(/Reads|Writes|Sources/);
});

describe('waits', () => {
  test.each([
    [
      'gfx90a',
      's_waitcnt vmcnt(2) & lgkmcnt(0)',
      /loads and stores still pending are 2 or fewer.\n.*all LDS accesses, scalar loads/,
    ],
    ['gfx1100', 's_waitcnt vmcnt(0)', /all vector memory loads are done/],
    ['gfx90a', 's_waitcnt 0xc07f', /way\.\n\n- lgkmcnt\(0\)[^\n]*$/],
    ['gfx1100', 's_waitcnt 0xc07f', /vmcnt\(48\)[^]*lgkmcnt\(7\)/],
    ['gfx90a', 's_waitcnt 010', /vmcnt\(8\)/],
    ['gfx90a', 's_waitcnt -1', /waits for nothing/],
    ['gfx90a', 's_waitcnt vmcnt_sat(100)', /waits for nothing/],
    ['gfx90a', 's_waitcnt vmcnt(0) vmcnt(2)', /way\.\n\n- vmcnt\(2\)[^\n]*$/],
    ['gfx90a', 's_waitcnt vmcnt((N - 1) * 2)', /are \(N - 1\) \* 2 or fewer/],
    ['gfx1030', 's_waitcnt_vscnt null, 0x0', /all vector memory stores/],
    ['gfx1201', 's_wait_kmcnt 0x1', /kmcnt\(1\).*any order/],
    ['gfx1201', 's_wait_storecnt_dscnt 0x300', /storecnt\(3\)[^]*dscnt\(0\)/],
    ['gfx1250', 's_wait_tensorcnt 0x2', /tensor copies still pending are 2/],
    ['gfx1201', 's_wait_alu 0xfffd', /registers\.\n\n- va_vcc\(0\)[^\n]*$/],
    [
      'gfx1100',
      's_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(SALU_CYCLE_1)',
      /next instruction waits for the second last[^]*third instruction from here waits for 1 cycle/,
    ],
    ['gfx11-generic', 's_waitcnt 0x3f7', /vmcnt\(0\)/],
  ])('on %s, %s', (target, text, expected) => expect(on(target, text)).toMatch(expected));

  test.each([
    ['gfx90a', 's_waitcnt 1 | (2 << 8)'],
    ['gfx90a', 's_waitcnt count'],
    ['gfx90a', 's_waitcnt lgkmcnt(16)'],
    ['gfx90a', 's_waitcnt vmcnt(1) \\others'],
    ['gfx1030', 's_waitcnt_vscnt s4, 0'],
    ['gfx1201', 's_wait_kmcnt 0x20'],
  ])('on %s, %s is not decoded', (target, text) => expect(on(target, text)).toMatch(/under way\.(\n\n- Reads: s4)?$/));

  test('without one processor, a number is read for each generation', () => {
    const two =
      '.if A\n.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"\n.else\n.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"\n.endif\n';
    for (const head of ['', two])
      expect(hoverIn(`${head}‸s_waitcnt 0x3f7`)).toMatch(/gfx9: vmcnt\(7\) lgkmcnt\(3\)[^]*gfx11: vmcnt\(0\)/);
    expect(hoverIn('‸s_waitcnt 0')).toMatch(/vmcnt\(0\).*before gfx10/);
  });

  test.each([
    '.amdgcn_target "amdgcn-amd-amdhsa--gfx906:sramecc+:xnack-"',
    '.amdgcn_target "amdgcn-amd-amdhsa-gfx906+xnack"',
    '.hsa_code_object_isa 9,0,6,"AMD","AMDGPU"',
    'amdhsa.target: amdgcn-amd-amdhsa--gfx906',
    '; .amdgcn_target "amdgcn-amd-amdhsa--gfx1100"\n.amdgcn_target "amdgcn-amd-amdhsa--gfx906"',
  ])('the processor comes from %j', (head) =>
    expect(hoverIn(`${head}\n‸s_waitcnt 0xf70`)).toMatch(/all vector memory loads and stores/),
  );
});

describe('finding the instruction', () => {
  const plain = on('gfx90a', 's_add_u32 s0, s1, 4');
  test.each([
    '.LBB0_1: ‸s_add_u32 s0, s1, 4',
    'a: 1:s_add‸_u32 s0, s1, 4',
    'loop\\@: s_add_u32 s0, ‸s1, 4 ; s9',
    '\t‸s_add_u32\ts0 ,s1 , 4\r\ns_nop 0\r',
    '/* first */ ‸s_add_u32 s0, /* s7, */ s1, 4',
    '// a /* in a comment\n.ascii "/*"\n‸s_add_u32 s0, s1, 4',
    '  12v   7s  peak   ‸s_add_u32 s0, s1, 4   // 000000001600: 80008401',
  ])('%j', (text) => expect(on('gfx90a', text)).toBe(plain));

  test.each([
    '; ‸s_nop 0',
    '# ‸s_nop 0',
    's_nop 0 // ‸s_nop',
    '/*\n‸s_nop 0\n*/',
    's_nop /* ‸x */ 0',
    '‸s_nop:',
    '‸s_nop = 3',
    '.set ‸s_nop, 3',
    '‸v_add_banana_f32 v0, v1, v2',
    '‸v_cmp_constructor_f32 v0, v1',
    '‸v_add v0, v1, v2',
    '‸_v_add_u32 v0, v1, v2',
    '‸v_add_\\type v0, v1, v2',
    '.macro v_add_u64 a, b\n.endm\n‸v_add_u64 0, 2',
    '#define v_mul_f32 other\n‸v_mul_f32 v0, v1, v2',
    '.include "macros.s"\n‸V_ADD_CO_U32 v0, v1, v2',
  ])('is quiet at %j', (text) => expect(on('gfx90a', text)).toBeUndefined());

  test.each(['\uFEFF.amdhsa_kernel k', '  s_endpgm', '.amdgpu_hsa_kernel k'])('%j shows whose file it is', (sign) => {
    for (const name of ['/k.s', '/k.S', '/k.inc'])
      expect(hoverIn(`${sign}\n‸v_add_f32 v0, v1, v2`, name)).toMatch(/Adds/);
  });

  test.each([
    ['/x86.s', '.text\n  movl %eax, %ebx\n  .asciz ".amdgcn_target"\n  ‸v_add_f32 %xmm0, %xmm1'],
    ['/arm.S', '/*\n.amdhsa_kernel k\n*/\n  vadd.f32 s0, s1, s2\n  ‸s_add_u32 r0, r1'],
    ['/arm.S', 's_endpgm:\n  ‸s_nop'],
    ['/notes.md', '.amdhsa_kernel k\n‸s_nop 0'],
  ])('is quiet in %s', (name, text) => expect(hoverIn(text, name)).toBeUndefined());

  test('any text gives a range inside it, and the same answer with CRLF', () => {
    const pieces = [
      'v_add_f32 ',
      's_waitcnt ',
      's_delay_alu ',
      'vmcnt(',
      'v[',
      'v1',
      '\\',
      'x',
      '0',
      '#define ',
      ...'()[],:;|`*/ \n',
    ];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
    const property = fc.property(texts, fc.constantFrom(...pieces.slice(0, 3)), texts, (before, name, after) => {
      const [head, tail] = [`s_endpgm\n${before}\n`, name + after];
      const found = hoverOnInstruction({ path: '/k.s', text: head + tail }, head.length);
      if (found) expect([found.start, found.end]).toEqual([head.length, head.length + name.length - 1]);
      expect(hoverIn(`${head}‸${tail}`.replaceAll('\n', '\r\n'))).toBe(hoverIn(`${head}‸${tail}`));
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});
