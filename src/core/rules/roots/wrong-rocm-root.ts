import { packagePathMistakes } from '../../analysis/package-paths';
import { writtenPathsOf } from '../../analysis/path-settings';
import { rootMistake } from '../../analysis/root-shape';
import { toolRuns } from '../../analysis/tool-runs';
import { knownSetting } from '../../config/facts/facts';
import { TOOLKIT_VARIABLES } from '../../resolve/consumers/mlir';
import { replaceFor, replaceWith } from '../fixes';
import type { Rule } from '../rule';
import { findVariable } from '../../knowledge/variables';

export const wrongRocmRoot: Rule = {
  id: 'wrong-rocm-root',
  severity: 'warning',
  evidence: 'text',
  summary: 'A path variable that names the wrong folder of a ROCm install',
  why: `| Variable | Names |
| --- | --- |
| \`ROCM_PATH\`, \`ROCM_HOME\`, \`HIP_PATH\` | the root, such as \`/opt/rocm\`; for the Python wheels, what \`rocm-sdk path --root\` prints, not \`_rocm_sdk_core\` |
| \`HIP_DEVICE_LIB_PATH\` | the folder that holds \`ocml.bc\` |
| \`HIP_CLANG_PATH\` | the folder that holds \`clang++\` |
| \`CMAKE_PREFIX_PATH\` | the root, among its entries |
| \`-Dhip_DIR\` and similar options | the folder that holds the package's config file |

Each but \`CMAKE_PREFIX_PATH\` is one folder, never a list. Tools trust the variable and do not fall back to a working install.`,
  example: { file: 'env.sh', bad: 'export ROCM_PATH=/opt/rocm/bin', good: 'export ROCM_PATH=/opt/rocm' },
  *checkFile(context) {
    const { facts } = context;
    for (const { command } of toolRuns(context).filter(
      ({ consumer }) => consumer === 'mlir' || consumer === 'flydsl',
    )) {
      const root = knownSetting(
        command.env,
        TOOLKIT_VARIABLES.find((name) => command.env.bindings.get(name)?.value) ?? '',
      );
      if (root?.text !== '' || command.words.some(({ value }) => value.text.includes('toolkit='))) continue;
      yield {
        at: root.assignment.nameAt,
        subject: { variable: root.name },
        message: `MLIR takes ${root.name} as its root even when it is empty, and stops with "invalid ROCm path". Unset it, or name the root.`,
      };
    }
    for (const { name, value, at, message, mended, mayBeFound } of packagePathMistakes(facts))
      yield {
        at,
        subject: { variable: name },
        severity: mayBeFound ? 'info' : 'warning',
        message: `${name} ${message}`,
        fix: replaceWith(value, mended, 'guess'),
      };
    for (const setting of writtenPathsOf(facts)) {
      const { name, value, at, assignment, subject } = setting;
      const mistake = rootMistake(setting);
      // A CMake variable of this name means whatever the project makes of it.
      const isProjectsOwn = assignment?.namespace === 'cmake' && name !== 'ROCM_PATH' && !findVariable(name)?.cmake;
      if (mistake && !isProjectsOwn)
        yield {
          at,
          subject,
          message: `${name} ${mistake.message}`,
          fix: replaceFor(assignment, value, mistake.mended, 'guess'),
        };
    }
  },
};
