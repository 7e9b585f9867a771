/** Assembly for a gfx942 kernel named `long` of about so many instructions. The same count gives the same text. */
export function longKernel(instructions) {
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const v = () => `v${8 + below(120)}`;
  const tuple = (file, size) => {
    const first = 8 + below(120 / size - 1) * size;
    return `${file}[${first}:${first + size - 1}]`;
  };
  const slot = () => `offset:${4 * below(64)}`;
  const LINES = [
    () => `v_fma_f32 ${v()}, ${v()}, ${v()}, ${v()}`,
    () => `v_mul_f32 ${v()}, s${8 + below(20)}, ${v()}`,
    () => `v_pk_add_f32 ${tuple('v', 2)}, ${tuple('v', 2)}, ${tuple('v', 2)}`,
    (sum = tuple('a', 4)) => `v_mfma_f32_16x16x16_f16 ${sum}, ${tuple('v', 2)}, ${tuple('v', 2)}, ${sum}`,
    () => `ds_read_b128 ${tuple('v', 4)}, v0 offset:${16 * below(64)}`,
    () => `global_load_dword ${v()}, v0, s[0:1] ${slot()}`,
    () =>
      below(2) ? `scratch_store_dword off, ${v()}, off ${slot()}` : `scratch_load_dword ${v()}, off, off ${slot()}`,
    () => `s_add_u32 s${8 + below(20)}, s${8 + below(20)}, 4`,
    () => `s_waitcnt vmcnt(${below(4)})`,
    () => 's_nop 1',
  ];
  const straight = (count) => Array.from({ length: count }, () => LINES[below(LINES.length)]());
  const lines = [];
  while (lines.length < instructions) {
    const id = lines.length;
    lines.push(`.Louter${id}:`, ...straight(40), `.Linner${id}:`, ...straight(120), `s_cbranch_scc1 .Linner${id}`);
    lines.push('s_and_saveexec_b64 s[4:5], vcc', `s_cbranch_execz .Ljoin${id}`, ...straight(30));
    lines.push(`.Ljoin${id}:`, 's_or_b64 exec, exec, s[4:5]', ...straight(10), `s_cbranch_vccnz .Louter${id}`);
    lines.push(...straight(3));
  }
  return `.text\n.globl long\n.p2align 8\n.type long,@function\nlong:\n${lines.join('\n')}\ns_endpgm
.rodata\n.p2align 6\n.amdhsa_kernel long\n.amdhsa_next_free_vgpr 256\n.amdhsa_next_free_sgpr 32\n.amdhsa_accum_offset 128
.amdhsa_private_segment_fixed_size 256\n.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - { .name: long, .symbol: long.kd, .vgpr_count: 256, .agpr_count: 128, .sgpr_count: 32, .vgpr_spill_count: 64,
      .sgpr_spill_count: 0, .group_segment_fixed_size: 0, .private_segment_fixed_size: 256, .kernarg_segment_size: 8,
      .kernarg_segment_align: 8, .wavefront_size: 64, .max_flat_workgroup_size: 512 }
.end_amdgpu_metadata
`;
}
