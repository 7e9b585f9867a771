import type { ImplicitRow } from '../schemas/instruction-help';

/** Source: the opcodes of LLVM 22.1.8, with which a test compares them. */
export const IMPLICIT_REGISTERS: readonly ImplicitRow[] = [
  { mnemonic: /^(v_(?!(read|write)lane)|(ds|global|flat|scratch|t?buffer|image|cluster)_)/, reads: ['exec'] },
  { mnemonic: /^s_(cbranch_exec|sendmsg(halt)?$)/, reads: ['exec'] },
  { mnemonic: /^v_cmps?x_/, writes: ['exec'] },
  { mnemonic: /_(save|wr)exec_/, reads: ['exec'], writes: ['exec', 'scc'] },

  { mnemonic: /^(s_cbranch_vcc|v_div_fmas_)/, reads: ['vcc'] },
  { mnemonic: /^v_cmps?_/, operands: 2, writes: ['vcc'] },
  { mnemonic: /^v_cmps?x_/, operands: 2, until: 9, writes: ['vcc'] },
  { mnemonic: /^v_(dual_)?cndmask_/, operands: 3, reads: ['vcc'] },
  { mnemonic: /^v_(add|sub|subrev)_co_u32/, operands: 3, writes: ['vcc'] },
  { mnemonic: /^v_(add|sub|subrev)_[iu]32/, operands: 3, until: 8, writes: ['vcc'] },
  { mnemonic: /^v_(addc|subb|subbrev|\w+_co_ci)_/, operands: 3, reads: ['vcc'], writes: ['vcc'] },

  { mnemonic: /^s_(addk?|sub|min|max)(_co)?_[iu]32$/, writes: ['scc'] },
  { mnemonic: /^s_(abs|n?and|x?n?or|not|ashr|lsh|bcnt|bfe|bitcmp|cmp|quadmask|wqm)/, writes: ['scc'] },
  { mnemonic: /^s_(alloc_vgpr|barrier_leave|barrier_signal_isfirst)/, writes: ['scc'] },
  { mnemonic: /^s_(addc|subb|\w+_co_ci)_/, reads: ['scc'], writes: ['scc'] },
  { mnemonic: /^s_(cbranch_scc|cmov|cselect)/, reads: ['scc'] },

  { mnemonic: /^([sv]_movrel|cluster_|s_(sendmsg(halt)?|ttracedata|barrier_init)$)|_load_lds_|_block$/, reads: ['m0'] },
  { mnemonic: /^ds_(append|consume|gws_|\w+_addtid)/, reads: ['m0'] },
  { mnemonic: /^ds_(?!b?permute|swizzle)/, until: 8, reads: ['m0'] },
  { mnemonic: /^(ds|buffer|global|scratch)_/, modifier: /\b[lg]ds\b/, reads: ['m0'] },
  { mnemonic: /^s_set_gpr_idx_(on|idx)/, reads: ['m0'], writes: ['m0'] },
  { mnemonic: /^s_set_gpr_idx_mode/, writes: ['m0'] },
];
