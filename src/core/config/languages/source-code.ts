import { Value } from '../facts/value';

/** What the rules need of a source file that a command names. */
export interface SourceFacts {
  /** The processors that MLIR or LLVM IR names. */
  readonly chips: readonly Value[];
  /** For IR, the library functions that it names; for HIP source, also the maths calls in its kernels. */
  readonly libraryCalls: readonly Value[];
  /** The top-level packages that Python code imports. */
  readonly imports: readonly string[];
  /** For HIP source: whether it includes any header but the standard library's. */
  readonly mayIncludeHip?: boolean;
  /** For Python: whether it spells out MLIR's pipeline for an AMD GPU. */
  readonly compilesWithMlir?: boolean;
  /** For Python: whether it may give MLIR a root by itself. */
  readonly namesRocmRoot?: boolean;
}

const CHIP = /(?<=#rocdl\.target<[^>]*chip\s*=\s*")[^"]+|(?<="target-cpu"=")gfx[^"]*/g;
const COMMENT = /\/\/.*|\/\*[^]*?\*\/|^[ \t]*;.*/gm;
const KERNEL = /__(?:global|device)__[^;{]*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g;
/** Calls that HIP's headers turn into calls of the device libraries. Those that LLVM has an instruction for are left out. */
const LIBRARY_CALL =
  /\b(?:__o(?:cml|ckl)_\w+|(?:erfc?|erfinv|tan|tanh|sinh|cosh|a(?:sin|cos|tan)h?|atan2|[lt]gamma|cbrt|pow|expm1|log1p|hypot)f?(?=\s*\())/g;

export function readSourceCode(file: string, text: string): SourceFacts {
  if (file.endsWith('.py')) return readPython(text);
  const source = Value.ofSource(file, text).replace(COMMENT, () => '');
  if (/\.(?:mlir|ll)$/.test(file))
    return { chips: source.matches(CHIP), libraryCalls: source.matches(/__o(?:cml|ckl)_\w+/g), imports: [] };
  const usesHeaders = /#\s*include\s*[<"]hip\/hip_runtime/.test(source.text);
  const libraryCalls = source
    .matches(KERNEL)
    .flatMap((kernel) => [
      ...kernel.matches(LIBRARY_CALL),
      ...(usesHeaders ? kernel.matches(/\b(?:thread|block)Idx\b/g) : []),
    ]);
  const mayIncludeHip = /#\s*include\b(?!\s*<(?!hip|roc)\w+(?:\.h)?>)/.test(source.text);
  return { chips: [], libraryCalls, imports: [], mayIncludeHip };
}

export function readPython(code: string): SourceFacts {
  return {
    chips: [],
    libraryCalls: [],
    imports: pythonImports(code),
    compilesWithMlir: code.includes('gpu-module-to-binary') && code.includes('rocdl'),
    namesRocmRoot: /ROCM_(?:PATH|ROOT|HOME)|toolkit=/.test(code),
  };
}

function pythonImports(code: string): string[] {
  return Array.from(code.matchAll(/^[ \t]*(?:import|from) (\w+)/gm), ([, name = '']) => name);
}
