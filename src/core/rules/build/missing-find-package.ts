import { isInside } from '../../../base/paths';
import { holds } from '../../analysis/hip-builds/cmake-builds';
import { configurationsOf } from '../../analysis/hip-builds/configurations';
import { hasKnownPackages, isRocmPackage } from '../../analysis/hip-builds/usages';
import { type Call, isWithin } from '../../config/languages/cmake/graph/graph';
import { both, textOf } from '../../config/languages/cmake/graph/items';
import { HIP_RUNTIME, LINKED_LIBRARIES } from '../../knowledge/tables/hip-builds';
import type { Rule } from '../rule';

export const missingFindPackage: Rule = {
  id: 'missing-find-package',
  severity: 'warning',
  evidence: 'project',
  summary: "One of ROCm's CMake targets is linked, and its package is not loaded",
  why: `\`hip::host\`, \`roc::rocblas\` and similar targets exist only after \`find_package\`, in that folder and those under it. Enabling the HIP language does not define them.

The rule is quiet when another package, or code that cannot be seen, may load the one that is needed.`,
  example: {
    file: 'CMakeLists.txt',
    bad: 'project(ray CXX HIP)\nadd_executable(ray main.cpp)\ntarget_link_libraries(ray hip::host)',
    good: 'project(ray CXX HIP)\nfind_package(hip REQUIRED)\nadd_executable(ray main.cpp)\ntarget_link_libraries(ray hip::host)',
  },
  *checkFile(context) {
    for (const configuration of configurationsOf(context)) {
      const { graph, focus } = configuration;
      if (graph.partial || !hasKnownPackages(graph)) continue;
      const finds = graph.calls.filter(({ name }) => /^find_(?:package|dependency)$/.test(name));
      const isGlobal = [...graph.files.values()].some((text) => text.includes('GLOBAL'));
      for (const call of graph.calls) {
        if (!call.name.endsWith('link_libraries') || !isInside(focus, call.directory.folder)) continue;
        const owners = graph.targets.get(textOf(call.items[0]) ?? '') ?? [];
        const folders = [call.directory, ...owners.map(({ directory }) => directory)];
        const visible = finds.filter((find) => isGlobal || folders.some((folder) => isWithin(folder, find.directory)));
        for (const item of call.items) {
          const name = textOf(item) ?? '';
          const library = name === 'hip::device' ? HIP_RUNTIME : LINKED_LIBRARIES.find(({ target }) => target === name);
          if (!library || graph.targets.has(name) || !holds(configuration, both(call.when, item.when))) continue;
          if (visible.some((find) => mayLoad(find, library.package))) continue;
          yield {
            at: item.value.at,
            message: `Nothing defines ${name} in this folder, so CMake stops with "the target was not found". Call find_package(${library.package} REQUIRED) first.`,
          };
        }
      }
    }
  },
};

/** Every library loads HIP. Any may load others, except that a roc library lies under the hip ones. */
function mayLoad({ items }: Call, wanted: string): boolean {
  const found = items[0]?.value.text.toLowerCase() ?? '';
  if (found === wanted || !isRocmPackage(found)) return found === wanted;
  return wanted === 'hip' || (found !== 'hip' && (found.startsWith('hip') || !wanted.startsWith('hip')));
}
