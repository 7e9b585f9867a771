import { distance } from 'fastest-levenshtein';
import { memoize } from '../../../base/memoize';
import { dirname } from '../../../base/paths';
import { type BuildRun, type GivenOption, isOn } from '../../analysis/projects/build-runs';
import { type CMakeTree, readCMakeTree } from '../../analysis/projects/cmake-tree';
import { buildRunsOf } from '../../analysis/projects/project-builds';
import { otherNamesOf } from '../../knowledge/projects';
import type { Rule } from '../rule';
import { renameOption } from './wording';

const FOR_GPU = /(?:^|_)(?:HIP|ROCM|AMDGPU|GFX)|^\w+=gfx\d/i;
/** CMake, FindHIP and the config files of ROCm's packages read these. */
const READ_ELSEWHERE =
  /^(?:CMAKE|CPACK|CTEST|FETCHCONTENT|HIP|ROCM|HCC|HSA)_|_(?:DIRS?|ROOT|PATH|HOME|LIBRARY|LIBRARIES|EXECUTABLE|COMPILER|FLAGS)$|^(?:AMD)?GPU_(?:BUILD_)?TARGETS?$/i;
const GENERAL_PREFIX = /^(?:USE|WITH|ENABLE|BUILD|HAVE|GPU|AMD|AMDGPU|PYTORCH|TPL)_/i;
const SWITCH = /(?:^|_)(?:HIP(?:BLAS)?|ROCM)$/i;
const TARGETS = /ARCH|TARGET|GFX/i;

export const unreadBuildOption: Rule = {
  id: 'unread-build-option',
  severity: 'warning',
  evidence: 'project',
  summary: 'A -D option for the GPU build that the project in the workspace never reads',
  why: `CMake only lists such a name under "Manually-specified variables were not used by the project", and goes on to build without HIP or for another GPU.

Every CMake file of the project is searched for the name. The rule is quiet when a submodule is missing, and for names that CMake or ROCm's packages read. Where the project fetches or loads other CMake code, only names with the prefix of its own options are checked. When the right option is given too, the unread one gets only a note.`,
  *checkFile({ facts, workspace, root }) {
    const treeOf = memoize((listFile: string) => readCMakeTree(workspace, listFile));
    for (const { run, checkout } of buildRunsOf(facts)) {
      const candidates = run.listFile && !checkout ? [...run.options.values()].filter(isForGpu) : [];
      // Most options are in the top file, which spares the walk.
      const top = run.listFile && candidates.length > 0 ? (workspace.read(run.listFile) ?? '') : '';
      const absent = candidates.filter(({ name }) => !new RegExp(`^[^#\\n]*\\b${name}\\b`, 'm').test(top));
      const tree = run.listFile && absent.length > 0 ? treeOf(run.listFile) : undefined;
      if (!tree || !run.listFile || !isMeantFor(run, tree, [dirname(run.listFile), root].includes(dirname(facts.file))))
        continue;
      for (const option of absent) {
        // A name that the project is known to have dropped is not one that it puts together.
        const renamed = hasOwnPrefix(tree, option.name)
          ? otherNamesOf(option.name).find((name) => tree.options.includes(name))
          : undefined;
        const mayBeRead = renamed
          ? tree.names.has(option.name.toUpperCase())
          : isRead(tree, option.name) || (tree.isOpen && !hasOwnPrefix(tree, option.name));
        if (mayBeRead) continue;
        const meant = renamed ?? nearest(tree, option);
        const isSpare = meant ? run.options.has(meant) : givesOtherGpuOption(run, tree, option);
        yield {
          at: option.nameAt,
          severity: isSpare ? 'info' : 'warning',
          subject: { variable: option.name },
          message: `No CMake file of this project reads ${option.name}, so cmake ignores it. ${meant && !isSpare ? `The nearest option that it has is ${meant}.` : 'Remove it.'}`,
          fix: meant && !isSpare ? renameOption(option, meant) : undefined,
        };
      }
    }
  },
};

function isForGpu(option: GivenOption): boolean {
  return isOn(option) && FOR_GPU.test(`${option.name}=${option.value.text}`) && !READ_ELSEWHERE.test(option.name);
}

function isRead({ names, patterns }: CMakeTree, name: string): boolean {
  const upper = name.toUpperCase();
  return names.has(upper) || patterns.some((pattern) => pattern.test(upper));
}

/** A script in another folder may be run in some other project, unless its options show otherwise. */
function isMeantFor({ options }: BuildRun, tree: CMakeTree, isAtRoot: boolean): boolean {
  const own = [...options.keys()].filter((name) => !READ_ELSEWHERE.test(name) && !name.startsWith('BUILD_'));
  return isAtRoot || own.filter((name) => isRead(tree, name) || hasOwnPrefix(tree, name)).length * 2 >= own.length;
}

function hasOwnPrefix({ options }: CMakeTree, name: string): boolean {
  const prefix = name.slice(0, name.indexOf('_') + 1);
  const own = new Set(options.filter((each) => each.startsWith(prefix)));
  return prefix !== '' && !GENERAL_PREFIX.test(prefix) && own.size >= 3;
}

/** A switch or a list of targets is spare beside one that works. */
function givesOtherGpuOption({ options }: BuildRun, tree: CMakeTree, { name, value }: GivenOption): boolean {
  const others = [...options.values()].filter((each) => each.name !== name && isOn(each));
  return value.text.startsWith('gfx')
    ? others.some((each) => each.value.text.startsWith('gfx'))
    : SWITCH.test(name) &&
        others.some((each) => isRead(tree, each.name) && /hip|rocm/i.test(each.name + each.value.text));
}

/** Among the options of the same kind: switches, lists of targets, or the rest. */
function nearest({ options, usesHip }: CMakeTree, { name, value }: GivenOption): string | undefined {
  const isList = value.text.startsWith('gfx');
  const kind = isList ? TARGETS : SWITCH.test(name) ? SWITCH : undefined;
  const alike = options.filter((each) =>
    kind ? kind.test(each) && /HIP|ROCM|GPU|GFX/i.test(each) : distance(each, name) <= 2,
  );
  const [best] = alike.sort((a, b) => distance(a, name) - distance(b, name));
  return isList && !usesHip ? undefined : best;
}
