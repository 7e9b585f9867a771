import type { Rule } from '../rule';
import { reportOf, resolvedRuns } from './resolution-problems';

export const builtInRocmPath: Rule = {
  id: 'built-in-rocm-path',
  severity: 'error',
  evidence: 'machine',
  summary: 'MLIR falls back on a ROCm path that this machine lacks',
  why: `With no \`ROCM_PATH\`, \`ROCM_ROOT\` or \`ROCM_HOME\`, MLIR takes its linker and bitcode from a path that was fixed when it was built. In a wheel such as FlyDSL's that is a path of the build machine, so a good \`/opt/rocm\` does not help, and the whole message is "lld invocation failed".

The rule [reads that path](../resolution.md#mlirs-built-in-path) from the program or library that the command loads. It is quiet when the path cannot be read, and when nothing shows that the command compiles for an AMD GPU.`,
  *checkFile(context) {
    for (const { run, problems } of resolvedRuns(context, ({ mayUseBuiltInRoot }) => mayUseBuiltInRoot === true)) {
      // The linker and the bitcode have one cure.
      const problem = problems.find(({ builtInto }) => builtInto !== undefined);
      if (problem) yield reportOf(problem, run);
    }
  },
};
