import { DEFAULT_ROOT } from '../../machine/installs';
import type { Install, Machine } from '../../machine/machine';
import { compareVersions } from '../../text/versions';
import type { Rule } from '../rule';
import { replaceWith } from '../support/fixes';
import { machineHolding, type PathSetting, pathSettingsOf } from '../support/path-settings';
import { imageVersion } from '../support/rocm-version';
import { isOldLayout, rootMistake } from '../support/root-shape';

const EFFECTS: Record<PathSetting['role'], (path: string) => string> = {
  root: (path) =>
    `Tools trust it over a working install: clang finds no device library in ${path}/amdgcn/bitcode, and MLIR no ${path}/llvm/bin/ld.lld.`,
  bitcode: () => 'clang does not fall back to another folder, and stops with "cannot find ROCm device library".',
  bin: () => 'hipcc looks for clang++ there and nowhere else.',
  program: () => 'The build cannot start it.',
};

export const missingRocmRoot: Rule = {
  id: 'missing-rocm-root',
  severity: 'error',
  evidence: 'machine',
  summary: 'A ROCm path that does not exist',
  why: `An upgrade removes \`/opt/rocm-6.2.4\`, and the variable that names it stays. In a ROCm image the tag tells which folder there is, with no machine.

The rule is quiet inside a condition, and when the file may itself create the folder or install ROCm.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/dev-ubuntu-24.04:6.4.1\nENV ROCM_PATH=/opt/rocm-6.2.4',
    good: 'FROM rocm/dev-ubuntu-24.04:6.4.1\nENV ROCM_PATH=/opt/rocm',
  },
  *check(context) {
    for (const setting of pathSettingsOf(context.facts)) {
      const { name, role, value, scope } = setting;
      const { at } = value; // Where the root is written, so that paths built on it add no second finding.
      const path = value.known?.replace(/(.)\/$/, '$1');
      if (!path || rootMistake(setting) || isOldLayout(path)) continue;
      const effect =
        name === 'HIP_PATH' || name === '--hip-path'
          ? 'hipcc and clang look there for the HIP headers.'
          : name === 'ROCM_HOME'
            ? 'PyTorch trusts it over a working install, and finds no hipcc there.'
            : EFFECTS[role](path);
      const image = scope.conditional ? undefined : imageVersion(context, scope);
      const [folder, version] = /^\/opt\/rocm-(\d+\.\d+(?:\.\d+)?)/.exec(path) ?? [];
      if (image && folder && version && compareVersions(version, image.version) !== 0) {
        const related = image.at && [{ at: image.at, message: 'The image is chosen here' }];
        yield {
          at,
          related,
          message: `${name} names ROCm ${version}, but the image holds ${image.version}, so ${folder} does not exist. ${effect} Use ${DEFAULT_ROOT}.`,
          fix: replaceWith(value, path.replace(folder, DEFAULT_ROOT), false),
        };
        continue;
      }
      const machine =
        scope.site.image?.isRocm && path.startsWith(DEFAULT_ROOT) ? undefined : machineHolding(context, scope, path);
      if (machine?.files.kind(path) !== 'missing') continue;
      const working = workingPath(machine, machine.installs[0], role, path);
      const advice = working ? `Use ${working}.` : 'Install ROCm there, or correct the path.';
      yield {
        at,
        message: `${name} names ${path}, which does not exist on ${machine.label}. ${effect} ${advice}`,
        fix: replaceWith(value, working, false),
      };
    }
  },
};

function workingPath(
  { files }: Machine,
  install: Install | undefined,
  role: PathSetting['role'],
  path: string,
): string | undefined {
  if (!install) return undefined;
  const root = files.realPath(DEFAULT_ROOT) === install.root ? DEFAULT_ROOT : install.root;
  const moved = path.replace(/^.*\/rocm[^/]*/, root);
  return {
    root,
    bitcode: install.bitcode,
    bin: install.llvmBin,
    program: files.kind(moved) === 'file' ? moved : undefined,
  }[role];
}
