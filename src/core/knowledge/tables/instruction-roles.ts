import type { Destination, MnemonicRow, Unit } from '../schemas/instruction';

// Source: the operands in llvm/llvm-project, llvm/lib/Target/AMDGPU/*Instructions.td. A test compares the live
// registers that they give with the compiler's own.

export const DESTINATIONS: readonly MnemonicRow<Destination>[] = [
  [/^(global|flat)_atomic_/, 'if-returning'],
  [/^(buffer|image|s|s_buffer)_atomic_/, 'tied-if-returning'],
  [/_rtn(_|$)/, 'first'],
  [/_store|^ds_write|_load_lds_|_to_lds|_prefetch|^tensor_|_ld_scale|^exp(ort)?$/, 'none'],
  [/_d16_hi/, 'high-half'],
  [/_d16(_[uib]\d+|_x|_format_x)?$/, 'low-half'],
  [/^ds_(read|load|b?permute|swizzle|consume|append|ordered_count|bvh_stack|param_load|direct_load)/, 'first'],
  [/^ds_|^(global|buffer)_(inv|wb|gl)/, 'none'],
  [/^s_(cmp|bitcmp|set|c?branch|add_pc|rfe|wait|sendmsg|barrier|wakeup|sleep|dcache|atc_|alloc_vgpr)/, 'none'],
  [/^s_(addk|mulk|cmov|bitset|fmac)/, 'tied'],
  [/^v_cmps?x_/, 'optional-mask'],
  [/^v_(swap_|permlane\d+_swap)/, 'swapped'],
  [/^v_(dual_)?(pk_)?(f?mac_|dot\d+(c|acc)_)/, 'tied'],
  [/^v_(writelane|permlanex?16|smfmac|swmmac|movreld|movrelsd|cvt_pkaccum|interp_p2_f32)/, 'tied'],
  [/^v_cvt_(scalef32_)?(sr_(fp8|bf8)_|(sr_)?pk_fp4_)/, 'tied'],
  [/^v_cvt_(scalef32_)?(sr_)?pk_(fp8|bf8)_/, 'selected-half'],
  [/^v_(fma|mad)_mixlo_/, 'low-half'],
  [/^v_(fma|mad)_mixhi_/, 'high-half'],
  [/^v_((add|sub|subrev|addc|subb|subbrev)(_co)?(_ci)?_[iu]32|div_scale_|mad_(co_)?[iu]64_[iu]32)/, 'with-carry'],
];

export const UNITS: readonly MnemonicRow<Unit>[] = [
  [/^v_(mfma|smfmac|wmma|swmmac)_/, 'matrix'],
  [/^v_/, 'valu'],
  [/^(ds|lds)_/, 'lds'],
  [/^scratch_/, 'scratch'],
  [/^(global|flat|buffer|tbuffer|image|tensor|cluster)_/, 'vmem'],
  [/^s_(load|store|buffer_|scratch_|atomic_|dcache_|prefetch_|memtime|memrealtime|atc_|gl1_)/, 'smem'],
  [/^s_(c?branch|(set|swap|add)_?pc|call|endpgm|rfe)/, 'branch'],
  [/^s_(wait|nop|delay_alu|barrier|sleep)/, 'wait'],
  [/^s_(clause|code_end|sendmsg|trap|setprio|sethalt|version|(set_)?inst_prefetch|icache|ttrace|set_vgpr)/, 'other'],
  [/^s_/, 'salu'],
];

export const UNIT_NAMES: Readonly<Record<Unit, string>> = {
  valu: 'vector ALU',
  matrix: 'matrix',
  salu: 'scalar ALU',
  smem: 'scalar memory',
  vmem: 'vector memory',
  scratch: 'scratch memory',
  lds: 'LDS',
  branch: 'branch',
  wait: 'wait',
  other: 'other',
};
