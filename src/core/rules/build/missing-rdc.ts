import { dirname, resolvePath } from '../../../base/paths';
import type { RuleContext } from '../../analysis/context';
import { hipBuildOf } from '../../analysis/hip-builds/hip-build';
import { isCompiledAsHip } from '../../analysis/hip-builds/model';
import { codeOf } from '../../analysis/hip-builds/sources';
import { type HipCode, isHipHeader } from '../../config/languages/hip-code';
import type { Rule } from '../rule';

export const missingRdc: Rule = {
  id: 'missing-rdc',
  severity: 'warning',
  evidence: 'project',
  summary: "A kernel uses another source file's device function or variable, without -fgpu-rdc",
  why: `By default each source file's GPU code is linked by itself, while the file is compiled. A \`__device__\` function or variable that another file defines is then undefined.

The rule looks only at names that a non-template kernel uses directly. It is quiet when a header in quotes does not lie beside the file, since that may hold the definition.`,
  *checkFile(context) {
    const sources = hipBuildOf(context).compilations.filter(isCompiledAsHip);
    if (sources.length < 2) return;
    for (const source of sources) {
      if (!source.file || source.mayHave(/^-f(?:gpu|cuda)-rdc|^-include|^-emit-llvm/)) continue;
      for (const symbol of undefinedIn(context, source.file)) {
        const other = sources.find(({ file }) => codeOf(context, file)?.deviceSymbols().exported.has(symbol));
        if (!other) continue;
        const advice =
          source.origin === 'cmake'
            ? 'Add -fgpu-rdc to target_compile_options, and -fgpu-rdc --hip-link to target_link_options'
            : 'Compile both with -fgpu-rdc and link with -fgpu-rdc --hip-link';
        yield {
          at: source.at,
          message: `A kernel in ${source.name} uses ${symbol.replace('(', '()')}, which ${other.name} defines. Each file's GPU code is linked alone, so lld stops at an undefined symbol. ${advice}, or define it in a header.`,
          related: [{ at: other.at, message: `${other.name} is compiled here` }],
          subject: { flag: '-fgpu-rdc' },
        };
        break;
      }
    }
  },
};

/** What the file's kernels use, and it and its headers only declare. */
function undefinedIn(context: RuleContext, file: string): string[] {
  const seen = new Set<HipCode>();
  const isAllRead = (path: string): boolean => {
    const code = codeOf(context, path);
    if (!code || seen.has(code)) return code !== undefined;
    seen.add(code);
    return code.quotedIncludes.every((name) => isHipHeader(name) || isAllRead(resolvePath(dirname(path), name)));
  };
  if (!isAllRead(file)) return [];
  const all = [...seen].map((code) => code.deviceSymbols());
  return all
    .flatMap(({ declared }) => [...declared])
    .filter((name) => all.some(({ usedByKernels }) => usedByKernels.has(name)))
    .filter((name) => !all.some(({ mayDefine }) => mayDefine.has(name)));
}
