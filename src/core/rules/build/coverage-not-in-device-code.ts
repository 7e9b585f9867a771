import { listOf } from '../../../base/prose';
import { deviceCompiles, relatedStep } from '../../audit/facts';
import { findUninstrumented, targetsOf } from '../../audit/instruments';
import { someNames } from '../../audit/wording';
import { COVERAGE } from '../../build/shared-flags';
import type { Rule } from '../rule';

export const coverageNotInDeviceCode: Rule = {
  id: 'coverage-not-in-device-code',
  severity: 'warning',
  evidence: 'project',
  summary: 'A coverage build holds device code with no counters',
  why: `Code compiled with \`-fprofile-instr-generate\` has \`__llvm_prf_*\` sections. When the host code has them and a
code object does not, the report shows every kernel as never run, or leaves it out. Either the flag did not reach the
device compile, or the compiler is one that drops it for the GPU.

The rule gives only a note when the build's commands put the flag behind \`-Xarch_host\`.`,
  *checkBuild({ binaries }) {
    for (const binary of binaries) {
      const { path, build, steps } = binary;
      for (const { unit, bare, leftOut, hostOnlyByChoice } of findUninstrumented(binary, 'coverage', COVERAGE)) {
        const objects = [...bare, ...leftOut];
        if (objects.length === 0) continue;
        const remedy = hostOnlyByChoice
          ? 'Its compile commands turn coverage on for host code only.'
          : 'Give -fprofile-instr-generate -fcoverage-mapping to the device compile too.';
        yield {
          at: build?.lines.find(/-fprofile-instr-generate/) ?? { file: path },
          severity: hostOnlyByChoice ? 'info' : 'warning',
          message:
            `${unit.name} was built for coverage, but its ${listOf(targetsOf(objects))} device code has no __llvm_prf_* ` +
            `sections, so nothing is counted in ${someNames(objects.flatMap(({ kernels }) => kernels))}. ${remedy}`,
          related: relatedStep(deviceCompiles(steps)[0], 'The command that compiles its device code.'),
          cause: build && `${build.folder} ${hostOnlyByChoice}`,
        };
      }
    }
  },
};
