const EXTENSION = /\.(?:s|sx|asm|inc|isa|amdgcn|gcn|dis|disasm|amdgpu-disasm)$|\/untitled$|^Untitled-\d+$/i;
/** A directive or an instruction that no other architecture has, where a statement starts. */
const SIGN =
  /^\uFEFF?[ \t]*(?:\.(?:amdgcn_target|amdhsa_\w+|amdgpu_\w+|amd_kernel_code_t|hsa_code_object_\w+)\b|(?:\d+[vas] +)*(?:s_(?:endpgm|waitcnt|wait_[a-z]+cnt|setpc_b64|mov_b(?:32|64))|v_mov_b32(?:_e32)?|v_(?:mfma|wmma)_\w+)\b(?![ \t]*[:=]))/m;

export function isAssemblyFileName(path: string): boolean {
  return EXTENSION.test(path);
}

/** By its text, since every architecture's files have the same extensions. */
export function isAmdgpuAssembly(text: string): boolean {
  return SIGN.test(text);
}
