import { compareVersions } from '../../../base/versions';
import type { RuleContext } from '../../analysis/context';
import { mayCreate } from '../../analysis/created-paths';
import { machineHolding, type PathSetting, pathSettingsOf } from '../../analysis/path-settings';
import { imageVersion } from '../../analysis/rocm-version';
import { isOldLayout, rootMistake } from '../../analysis/root-shape';
import type { Related } from '../../findings/finding';
import { DEFAULT_ROOT } from '../../machine/installs';
import type { Install, Machine } from '../../machine/machine';
import { replaceFor } from '../fixes';
import type { Rule } from '../rule';
import { imageIs } from '../../knowledge/images';

const EFFECTS: Record<PathSetting['role'], (path: string) => string> = {
  root: (path) =>
    `Tools use it even when a working install exists: clang finds no device library in ${path}/amdgcn/bitcode, and MLIR no ${path}/llvm/bin/ld.lld.`,
  bitcode: () => 'clang does not fall back to another folder, and stops with "cannot find ROCm device library".',
  bin: () => 'hipcc looks for clang++ there and nowhere else.',
  program: () => 'The build cannot start it.',
};

export const missingRocmRoot: Rule = {
  id: 'missing-rocm-root',
  severity: 'error',
  evidence: 'machine',
  summary: 'A ROCm path that does not exist',
  why: `An upgrade removes \`/opt/rocm-6.2.4\`, and the variable that names it stays. In a ROCm image the tag shows which folder exists, so no machine is needed.

The rule is quiet inside a condition, and when the file may itself create the folder or install ROCm.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/dev-ubuntu-24.04:6.4.1\nENV ROCM_PATH=/opt/rocm-6.2.4',
    good: 'FROM rocm/dev-ubuntu-24.04:6.4.1\nENV ROCM_PATH=/opt/rocm',
  },
  *checkFile(context) {
    for (const setting of pathSettingsOf(context.facts)) {
      const path = setting.value.known?.replace(/(.)\/$/, '$1');
      if (!path || rootMistake(setting) || isOldLayout(path)) continue;
      const absence = notInImage(context, setting, path) ?? notOnMachine(context, setting, path);
      if (!absence) continue;
      const { name, value, subject, role, ifMissing = EFFECTS[role](path) } = setting;
      const { cause, working, related } = absence;
      const advice = absence.advice ?? (working ? `Use ${working}.` : 'Install ROCm there, or correct the path.');
      // It stands where the root is written, so that paths built on that add no second finding.
      yield {
        at: value.at,
        subject,
        related,
        message: `${name} names ${path}, ${cause}. ${ifMissing} ${advice}`,
        fix: replaceFor(setting.assignment, value, working, 'guess'),
      };
    }
  },
};

interface Absence {
  readonly cause: string;
  readonly working: string | undefined;
  readonly advice?: string;
  readonly related?: readonly Related[];
}

function notInImage(context: RuleContext, { scope }: PathSetting, path: string): Absence | undefined {
  const image = scope.uncertain ? undefined : imageVersion(context, scope);
  if (!image || mayCreate(context.facts, path)) return undefined;
  const related = image.at && [{ at: image.at, message: 'The image is chosen here' }];
  if (imageIs(scope.site.image?.name.text, 'rocm-from-wheels', image.version)) {
    if (!/^\/opt\/rocm(?:[-/]|$)/.test(path)) return undefined;
    const advice = `Keep the image's own setting, or use the root that "rocm-sdk path --root" prints.`;
    return {
      cause: 'which does not exist, since this image takes ROCm from Python wheels',
      working: undefined,
      advice,
      related,
    };
  }
  const [folder, version] = /^\/opt\/rocm-(\d+\.\d+(?:\.\d+)?)/.exec(path) ?? [];
  if (!folder || !version || compareVersions(version, image.version) === 0) return undefined;
  return {
    cause: `which does not exist, since the image holds ROCm ${image.version}`,
    working: path.replace(folder, DEFAULT_ROOT),
    related,
  };
}

function notOnMachine(context: RuleContext, { scope, role }: PathSetting, path: string): Absence | undefined {
  const isImagesOwn = scope.site.image?.isRocm && path.startsWith(DEFAULT_ROOT);
  const machine = isImagesOwn ? undefined : machineHolding(context, scope, path);
  if (machine?.files.kind(path) !== 'missing') return undefined;
  return {
    cause: `which does not exist on ${machine.label}`,
    working: workingPath(machine, machine.installs[0], role, path),
  };
}

function workingPath(
  { files }: Machine,
  install: Install | undefined,
  role: PathSetting['role'],
  path: string,
): string | undefined {
  if (!install) return undefined;
  const root = files.realPath(DEFAULT_ROOT) === install.root ? DEFAULT_ROOT : install.root;
  const moved = path.replace(/^.*\/rocm[^/]*|^.*(?=\/bin\/)/, root);
  return {
    root,
    bitcode: install.bitcode,
    bin: install.llvmBin,
    program: files.kind(moved) === 'file' ? moved : undefined,
  }[role];
}
