import type { LibraryFunction } from '../facts/library-functions';
import type { Value } from '../facts/value';
import { functionsInJulia } from '../languages/library-calls/julia';
import { functionsInLlvmIr } from '../languages/library-calls/llvm-ir';
import { functionsInMlir } from '../languages/library-calls/mlir';
import type { Format } from './format';

/** Source code that gives the device libraries' functions types of its own. Nothing else in it is read. */
function deviceCode(id: string, path: RegExp, comment: string, find: (source: Value) => LibraryFunction[]): Format {
  return {
    id,
    path,
    comment,
    isSourceCode: true,
    mayMatter: (text) => /__oc[mk]l_/.test(text),
    read(reading, source) {
      for (const found of find(source)) reading.facts.libraryFunctions.push(found);
    },
  };
}

export const llvmIr = deviceCode('llvm-ir', /\.ll$/, ';', functionsInLlvmIr);
export const mlir = deviceCode('mlir', /\.mlir$/, '//', functionsInMlir);
export const julia = deviceCode('julia', /\.jl$/, '#', functionsInJulia);
