import type { CodeObject } from '../binary';
import { isUsersKernel } from '../binary/code-object/kernel';
import { contentsOfSymbol, readSymbols } from '../binary/elf/symbols';
import { isCompiled } from './kernel-origins';

/** Every check that the sanitizer puts inline adds 0x7fff8000, where its shadow memory starts. */
const SHADOW_OFFSET = Buffer.from([0x00, 0x80, 0xff, 0x7f]);
/** Past 7,000 accesses in a function, LLVM calls the runtime instead. No access takes fewer than 8 bytes. */
const MAX_INLINE_BYTES = 7_000 * 8;
/** The `s_waitcnt` with which LLVM starts a gfx9 function that is no kernel. */
const FUNCTION_START = 0xbf8c0000;
const RUNTIME = /^(?:__|amdgcn\.|asan\.)/;

/** In an object with the address sanitizer, the kernels and exported functions compiled without it. */
export function uncheckedCode(object: CodeObject): string[] {
  const kernels = object.kernels().filter((kernel) => isUsersKernel(kernel) && isCompiled(object, kernel));
  // Every checked kernel can call the host. So can one that calls a function of another source, checked or not.
  const silent = kernels.filter(({ hostcall }) => hostcall === false).map(({ name }) => name);
  return [...new Set([...silent, ...storingUnchecked(object, new Set(kernels.map(({ name }) => name)))])];
}

function storingUnchecked(object: CodeObject, kernels: ReadonlySet<string>): string[] {
  const elf = object.target?.startsWith('gfx9') ? object.elf() : undefined;
  // A store to a device variable is proved safe, and gets no check.
  if (!elf || elf.section('asan_globals')) return [];
  const found: string[] = [];
  let checksInline = false;
  for (const symbol of readSymbols(elf)) {
    const { name, type, section, size, binding, visibility } = symbol;
    const isExported = binding !== 'local' || visibility === 'hidden';
    if (type !== 'function' || section === 0 || size < 4 || size > MAX_INLINE_BYTES || RUNTIME.test(name)) continue;
    if (!isExported) continue;
    const code = contentsOfSymbol(elf, symbol).load(0, size, `the code of ${name}`).bytes;
    if (code.includes(SHADOW_OFFSET)) checksInline = true;
    else if ((kernels.has(name) || code.readUInt32LE(0) === FUNCTION_START) && storesToMemory(code)) found.push(name);
  }
  return checksInline ? found : [];
}

/** Whether gfx9 code has a flat or global store: encoding 0x37, opcodes 24 to 31, any segment but scratch. */
function storesToMemory(code: Buffer): boolean {
  for (let offset = 0; offset + 8 <= code.length; offset += 4) {
    const word = code.readUInt32LE(offset);
    if (word >>> 26 === 0x37 && ((word >>> 21) & 15) === 3 && ((word >>> 14) & 1) === 0) return true;
  }
  return false;
}
