import { join } from '../../../base/paths';
import { bareSettings } from '../../analysis/bare-roots';
import { BITCODE, bitcodeUnder } from '../../machine/installs';
import { replaceFor } from '../fixes';
import type { Rule } from '../rule';
import { resolutionProblems } from './resolution-problems';

export const missingDeviceLibraries: Rule = {
  id: 'missing-device-libraries',
  severity: 'error',
  evidence: 'machine',
  summary: 'The device libraries are not where the tool looks, or do not fit it',
  why: `Each compile links bitcode from one folder: \`ocml.bc\`, \`ockl.bc\`, and a control file for the processor and for the code object version. The rule [follows the search](../resolution.md) of each clang, hipcc and MLIR command and reports what it would fail on: no folder, a missing ISA or ABI file, or bitcode from a newer LLVM.

A \`ROCM_PATH\` or \`HIP_DEVICE_LIB_PATH\` with no bitcode gets a warning when the file runs none of these tools.`,
  *checkFile(context) {
    yield* resolutionProblems(context, ['libraries', 'isa', 'abi', 'bitcode-too-new', 'bitcode-damaged']);
    for (const { name, role, machine, assignment, value, at, env, severity, subject } of [
      'ROCM_PATH',
      'HIP_DEVICE_LIB_PATH',
    ].flatMap((each) => [...bareSettings(context, each)])) {
      const { files, installs } = machine;
      const folder = role === 'root' ? join(value.text, BITCODE) : value.text;
      const foundElsewhere =
        role === 'root' && (env?.bindings.get('HIP_DEVICE_LIB_PATH')?.value ?? bitcodeUnder(files, value.text));
      if (foundElsewhere || ['ocml.bc', 'ocml.amdgcn.bc'].some((file) => files.kind(join(folder, file)) !== 'missing'))
        continue;
      const install = installs.find(({ bitcode, layout }) => bitcode && (role !== 'root' || layout !== 'distribution'));
      const working = role === 'root' ? install?.root : install?.bitcode;
      yield {
        at,
        severity,
        subject,
        kind: 'libraries',
        message: `With this ${name}, tools look for device bitcode in ${folder}, which has no ocml.bc on ${machine.label}; clang stops with "cannot find ROCm device library". ${working ? `Use ${working}.` : 'Install rocm-device-libs.'}`,
        fix: replaceFor(assignment, value, working, 'guess'),
      };
    }
  },
};
