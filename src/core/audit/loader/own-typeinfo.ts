import { isTypeinfo, symbolsOf } from './llvm-copies';
import type { Loaded } from './loader';

/**
 * The typeinfo that a library imports for classes of an LLVM that is linked into it, so that no other library will
 * bring it. A plugin, which takes LLVM from its program, imports those classes' functions too.
 */
export function typeinfoLeftOut(user: Loaded, process: readonly Loaded[]): string[] {
  const symbols = symbolsOf(user);
  if (!symbols) return [];
  const missing = symbols.imports.filter(
    (name) => isTypeinfo(name) && !process.some((loaded) => symbolsOf(loaded)?.exports.has(name)),
  );
  const unread = process.filter((loaded) => !loaded.found?.library.dynamic);
  if (missing.length === 0 || unread.some(({ name }) => /llvm|mlir|clang/i.test(name))) return [];
  // Where its LLVM is hidden, that shows only in its needing nothing else of one.
  if (unread.length === 0 && symbols.imports.every(isTypeinfo)) return missing;
  const own = [...symbols.exports].flatMap(([name, { strong }]) => (strong ? name.replace(/^_Z(?:TV)?NK?/, '') : []));
  return missing.filter((name) => own.some((member) => member.startsWith(name.slice('_ZTIN'.length, -1))));
}
