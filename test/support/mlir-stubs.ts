import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const STUB_TOOLS = { 'g++': 'g++', 'clang++-22': 'clang-22', 'ld.lld-22': 'lld-22' };

const DECLARATIONS = `
extern "C" char *getenv(const char *);
extern "C" int puts(const char *);
struct Text {
  const char *data;
  unsigned long size;
  Text(const char *text) : data(text), size(text ? __builtin_strlen(text) : 0) {}
};
namespace mlir { namespace ROCDL { Text getROCMPath(); } }
`;

/** A function with the name and the behaviour of MLIR's, beside another that reads the same variables. */
export const rootFunction = (root) => `${DECLARATIONS}
__attribute__((visibility("default"))) const char *decoy() {
  for (int again = 0; again < 2; again++) if (const char *home = getenv("ROCM_HOME")) return home;
  if (const char *given = getenv("ROCM_PATH")) return given;
  return "/opt/rocm";
}
Text mlir::ROCDL::getROCMPath() {
#define TRY(name) if (const char *value = getenv(name)) return value;
  TRY("ROCM_PATH") TRY("ROCM_ROOT") TRY("ROCM_HOME")
  return ${JSON.stringify(root)};
}
`;
export const PRINT_ROOT = 'int main() { puts(mlir::ROCDL::getROCMPath().data); }';

export function compileTo(file, source, flags = [], compiler = 'g++') {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  execFileSync(compiler, ['-x', 'c++', '-', '-x', 'none', '-o', file, ...flags], { input: source, stdio: 'pipe' });
  return file;
}

export const mlirLibrary = (file, root, flags = []) =>
  compileTo(file, rootFunction(root), ['-O2', '-shared', '-fPIC', `-Wl,-soname,${path.basename(file)}`, ...flags]);

/** It prints the root that it would take. */
export const mlirProgram = (file, library, flags = []) =>
  compileTo(file, DECLARATIONS + PRINT_ROOT, [library, ...flags]);
