import { MLIR_TOOLS } from '../knowledge/tables/toolchain';
import { environmentOf } from '../machine/environment';
import type { Machine } from '../machine/machine';
import { newestFirst } from '../machine/search';
import { Search, type Candidate } from './search';

/** The clang that someone who names none most likely means. */
export function anyClang(search: Search): Candidate | undefined {
  const plain = ['clang++', 'amdclang++', 'clang'].flatMap((name) => search.program(name) ?? []);
  return (
    plain.find(({ source }) => source === 'PATH') ??
    plain[0] ??
    newestNumbered(search, 'clang++') ??
    newestNumbered(search, 'clang')
  );
}

/** Debian's spelling: `clang++-22`, `mlir-opt-22`. */
function newestNumbered(search: Search, name: string): Candidate | undefined {
  const text = search
    .path()
    .flatMap((folder) => newestFirst(search.files, folder, `${name}-`))
    .find(
      (path) => /^\d+$/.test(path.slice(path.lastIndexOf(`/${name}-`) + name.length + 2)) && search.executable(path),
    );
  return text === undefined ? undefined : { ...search.peek('PATH'), source: 'PATH', text };
}

export function anyMlirOpt(search: Search): Candidate | undefined {
  for (const { name, library, mayBringToolchain } of MLIR_TOOLS) {
    const program = library || mayBringToolchain ? undefined : (search.program(name) ?? newestNumbered(search, name));
    if (program) return program;
  }
  return undefined;
}

/** Whether a path or a bare name leads to a program, as the models look for one. */
export function isProgram(machine: Machine, name: string, cwd: string): boolean {
  return new Search({ machine, env: environmentOf(machine.env), cwd }, '').program(name) !== undefined;
}
