import { unlessBadInput } from '../../../base/input-error';
import { listOf } from '../../../base/prose';
import { namedSources } from '../../analysis/named-sources';
import type { SourceFacts } from '../../config/languages/source-code';
import type { Report } from '../../findings/finding';
import { linkRequiredSymbols } from '../../resolve/on-demand';
import type { Problem } from '../../resolve/resolution';
import type { Rule } from '../rule';
import { includeFoldersOf, reportOf, type ResolvedRun, resolvedRuns } from './resolution-problems';

const SOURCE = /\.(?:hip|cu|cpp|cc|cxx)$/;

export const mismatchedToolchain: Rule = {
  id: 'mismatched-toolchain',
  severity: 'warning',
  evidence: 'machine',
  summary: 'HIP headers, compiler and device libraries that do not go together',
  why: `Clang searches \`-I\`, \`CPATH\`, \`-isystem\`, \`CPLUS_INCLUDE_PATH\`, \`/usr/local/include\` and \`/usr/include\` before the include folder of its ROCm. So a distribution's old HIP headers hide the new ones, and \`-I$ROCM_PATH/include\` does not help.

The rule [works out which headers](../resolution.md#hip-headers) each clang or hipcc command takes, and reports:

- headers that use what this clang no longer provides;
- headers of another release that a system folder or a variable puts ahead of the chosen ROCm's;
- device libraries too old for this clang, when the source calls a function that then fails to link.

Releases that merely differ are not reported, and neither is a source that includes only standard headers.`,
  *checkFile(context) {
    for (const resolved of resolvedRuns(
      context,
      ({ consumer }) => consumer === 'clang' || consumer === 'hipcc',
      true,
    )) {
      const { run, problems } = resolved;
      const found = problems.filter(({ kind }) => kind.startsWith('headers-') || kind === 'bitcode-too-old');
      if (found.length === 0) continue;
      const sources = namedSources(context, run.command, SOURCE);
      const areAllRead = sources.length === run.words.filter(({ value }) => SOURCE.test(value.text)).length;
      const mayIncludeHip = sources.length === 0 || !areAllRead || sources.some((source) => source.mayIncludeHip);
      // A sysroot does not show the workspace, which may bring headers of its own.
      const bringsHip = includeFoldersOf(run).some(({ text }) =>
        context.locate(run.command, `${text}/hip/hip_runtime.h`),
      );
      for (const problem of found) {
        if (problem.kind === 'bitcode-too-old') yield* unlinkableCalls(resolved, problem, sources);
        else if (mayIncludeHip && !bringsHip) yield reportOf(problem, run);
      }
    }
  },
};

/** Most kernels link with old libraries, so it takes a call that reaches what is undefined. */
function* unlinkableCalls(
  { run, machine, resolution }: ResolvedRun,
  problem: Problem,
  sources: readonly SourceFacts[],
): Iterable<Report> {
  if (run.words.some(({ value }) => /^(?:-[ES]|-fsyntax-only|-emit-llvm|-fgpu-rdc)$/.test(value.text))) return;
  const failsToLink = (name: string): boolean =>
    unlessBadInput(() => linkRequiredSymbols(machine, resolution, { imports: [name], exports: [] }))?.unresolved.some(
      (symbol) => symbol.name.startsWith('__oclc_'),
    ) === true;
  const calls = new Set(sources.flatMap(({ libraryCalls }) => libraryCalls.map(({ text }) => text)));
  const failing = [...calls].filter((call) => functionsBehind(call).every(failsToLink));
  if (failing.length === 0) return;
  const report = reportOf(problem, run);
  yield { ...report, message: `The source calls ${listOf(failing.slice(0, 3))}. ${report.message}` };
}

/** Without its `f`, a name is overloaded for both precisions. */
function functionsBehind(call: string): string[] {
  if (call.startsWith('__')) return [call];
  return call.endsWith('f') && call !== 'erf'
    ? [`__ocml_${call.slice(0, -1)}_f32`]
    : [`__ocml_${call}_f32`, `__ocml_${call}_f64`];
}
