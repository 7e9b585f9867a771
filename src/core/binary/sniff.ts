export const BUNDLE_MAGIC = '__CLANG_OFFLOAD_BUNDLE__';
export const OFFLOAD_BINARY_MAGIC = '\x10\xff\x10\xad';
export const SNIFF_BYTES = 32;

const MAGICS = [
  ['\x7fELF', 'elf'],
  [BUNDLE_MAGIC, 'offload-bundle'],
  ['CCOB', 'compressed-bundle'],
  [OFFLOAD_BINARY_MAGIC, 'offload-binary'],
  ['BC\xc0\xde', 'bitcode'],
  ['\xde\xc0\x17\x0b', 'bitcode'],
  ['\x03\x02\x23\x07', 'spirv'],
  ['!<arch>\n', 'archive'],
  ['!<thin>\n', 'thin-archive'],
  ['KPAK', 'kpack'],
  ['PK\x03\x04', 'zip'],
  ['MZ', 'pe'],
  ['\x64\x86', 'coff'],
  ['\0\0\xff\xff\x02\0\x64\x86', 'coff'],
] as const;

export type BinaryFormat = (typeof MAGICS)[number][1];

/** By the first `SNIFF_BYTES` bytes, never by a file's name. */
export function sniffFormat(head: Uint8Array): BinaryFormat | undefined {
  const text = String.fromCharCode(...head.subarray(0, SNIFF_BYTES));
  return MAGICS.find(([magic]) => text.startsWith(magic))?.[1];
}
