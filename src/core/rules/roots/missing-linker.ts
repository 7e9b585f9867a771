import { bareSettings } from '../../analysis/bare-roots';
import { environmentOf } from '../../machine/environment';
import { resolve } from '../../resolve/resolve';
import { replaceFor } from '../fixes';
import type { Rule } from '../rule';
import { resolutionProblems } from './resolution-problems';

export const missingLinker: Rule = {
  id: 'missing-linker',
  severity: 'error',
  evidence: 'machine',
  summary: 'The ROCm root has no llvm/bin/ld.lld',
  why: `MLIR, and FlyDSL on top of it, link a kernel by starting exactly \`llvm/bin/ld.lld\` under the root. When it is not there, the whole message is "lld invocation failed".

Where the file runs such a tool, the rule [follows that tool's search](../resolution.md). Elsewhere, a \`ROCM_PATH\` without that linker gets a warning, unless it is a distribution's or conda's prefix, which never has that path.`,
  *checkFile(context) {
    yield* resolutionProblems(context, ['linker']);
    for (const { machine, assignment, value, at, severity, subject } of bareSettings(context, 'ROCM_PATH')) {
      const { problems } = resolve('mlir', { machine, env: environmentOf({ ROCM_PATH: value.text }), symbols: [] });
      const problem = problems.find(({ kind, certain }) => kind === 'linker' && certain);
      if (problem)
        yield {
          at,
          severity,
          subject,
          kind: problem.kind,
          message: problem.message,
          fix: replaceFor(assignment, value, problem.suggestion, 'guess'),
        };
    }
  },
};
