import { isInside } from '../../../base/paths';
import { holds } from '../../analysis/hip-builds/cmake-builds';
import { type Configuration, configurationsOf } from '../../analysis/hip-builds/configurations';
import { hasKnownPackages, isRocmPackage } from '../../analysis/hip-builds/usages';
import { type Call, isWithin } from '../../config/languages/cmake/graph/graph';
import { implies, textOf } from '../../config/languages/cmake/graph/items';
import { isForced } from '../../config/languages/cmake/graph/variable-calls';
import type { Report } from '../../findings/finding';
import { mentionsRocm } from '../../knowledge/mentions';
import type { Rule } from '../rule';
import { deadDefaults } from './dead-defaults';

const USES_AT_ONCE =
  /^(?:target_\w+|(?:include|link)_directories|link_libraries|add_(?:compile_options|link_options|definitions|compile_definitions|executable|library)|set_(?:target_properties|property))$/;
const FEEDS_TOOLS = /^CMAKE_(?:HIP_ARCHITECTURES|\w+_(?:FLAGS|COMPILER))$|^(?:AMD)?GPU_TARGETS$/;

export const cmakeSetTooLate: Rule = {
  id: 'cmake-set-too-late',
  severity: 'warning',
  evidence: 'project',
  summary: 'A CMake variable for ROCm is set after the call that needs it',
  why: `CMake runs from top to bottom, and reads a subdirectory at its \`add_subdirectory\` call. A variable that is not yet set is empty. If it is a cache entry, a second run finds it, so the fault shows only in a fresh build folder.

\`project()\` finds the compilers and puts them in the cache, so a later cache default or \`ENV{CXX}\` changes nothing. A plain \`set(CMAKE_CXX_COMPILER …)\` after it does change the commands, and is not reported. Turning HIP on fills \`CMAKE_HIP_ARCHITECTURES\` in the same way, so a later \`if(NOT CMAKE_HIP_ARCHITECTURES)\` is never true. For other lists of targets, see \`ignored-target-setting\`.`,
  example: {
    file: 'CMakeLists.txt',
    bad: 'project(ray CXX)\nset(CMAKE_CXX_COMPILER hipcc CACHE FILEPATH "")',
    good: 'set(CMAKE_CXX_COMPILER hipcc CACHE FILEPATH "")\nproject(ray CXX)',
  },
  *checkFile(context) {
    yield* deadDefaults(context);
    for (const configuration of configurationsOf(context)) {
      const { run, hasRuns } = configuration;
      // A run may give the variable with -D, and is then the better witness.
      if (run || !hasRuns) yield* usedBeforeSet(configuration);
      yield* compilerAfterProject(configuration);
      yield* prefixAfterSearch(configuration);
    }
  },
};

function nameSetBy({ name, items }: Call): string | undefined {
  if (name === 'list') return /^(?:APPEND|PREPEND)$/.test(textOf(items[0]) ?? '') ? textOf(items[1]) : undefined;
  return /^(?:set|find_library|find_path)$/.test(name) ? textOf(items[0]) : undefined;
}

const isCached = (call: Call): boolean =>
  call.name.startsWith('find_') || call.items.some((item) => textOf(item) === 'CACHE');
const textOfCall = ({ items }: Call): string => items.map(({ value }) => value.text).join(' ');

function* usedBeforeSet(configuration: Configuration): Iterable<Report> {
  const { graph, focus } = configuration;
  const { calls } = graph;
  if (!hasKnownPackages(graph)) return;
  for (const [index, call] of calls.entries()) {
    if (call.unset.length === 0 || !isInside(focus, call.directory.folder) || !holds(configuration, call.when))
      continue;
    if (!USES_AT_ONCE.test(call.name) && !FEEDS_TOOLS.test(nameSetBy(call) ?? '')) continue;
    const packages = calls
      .slice(0, index)
      .filter(({ name }) => name.startsWith('find_pa'))
      .map(({ items }) => items[0]?.value.text.toLowerCase() ?? '');
    for (const { name, at } of call.unset) {
      const mayBeFound = packages.some(
        (each) =>
          name.toLowerCase().startsWith(each) ||
          (isRocmPackage(each) && /^(?:hip_|ROCM_PATH$|(?:AMD)?GPU_TARGETS$)/i.test(name)),
      );
      if (mayBeFound || name.startsWith('CMAKE_') || name === nameSetBy(call)) continue;
      const later = calls.slice(index + 1).find((each) => nameSetBy(each) === name);
      if (
        !later ||
        !implies(call.when, later.when) ||
        !mentionsRocm(textOfCall(later)) ||
        later.unset.some((each) => each.name === name)
      )
        continue;
      if (!isCached(later) && (graph.partial || !isWithin(call.directory, later.directory))) continue;
      const entry =
        later.directory === call.directory
          ? undefined
          : calls
              .slice(0, index)
              .findLast((each) => each.name === 'add_subdirectory' && each.directory === later.directory);
      yield {
        at,
        message: `${name} is still empty here${isCached(later) ? ' in a fresh build folder' : ''}: it is set only later, unless -D gives it. Move that ${later.name}() above ${later.directory === call.directory ? 'this line' : 'add_subdirectory()'}.`,
        related: [
          { at: later.at, message: `${name} is set here` },
          ...(entry ? [{ at: entry.at, message: 'The subdirectory is read here, before that' }] : []),
        ],
        subject: { variable: name },
      };
    }
  }
}

function* compilerAfterProject({ graph, run, hasRuns }: Configuration): Iterable<Report> {
  const start = graph.calls.findIndex(({ name }) => name === 'project');
  const project = graph.calls[start];
  if (!project || (run ? run.variables.has('CMAKE_CXX_COMPILER') || run.env.bindings.has('CXX') : hasRuns)) return;
  const named = project.items
    .slice(1)
    .map(textOf)
    .filter((text) => /^(?:C|CXX|HIP|CUDA|Fortran|NONE)$/.test(text ?? ''));
  if (named.length > 0 && !named.includes('CXX')) return;
  const settings = graph.calls.filter((call) => /^(?:CMAKE_CXX_COMPILER|ENV\{CXX\})$/.test(nameSetBy(call) ?? ''));
  const isIgnored = (call: Call): boolean =>
    graph.calls.indexOf(call) > start && (isCached(call) ? !isForced(call) : nameSetBy(call) === 'ENV{CXX}');
  if (
    !settings.every(isIgnored) ||
    graph.calls.some(({ name }) => /^(?:externalproject_add|execute_process)$/.test(name))
  )
    return;
  for (const call of settings) {
    const [name, value] = call.items;
    if (
      !name ||
      !/(?:hipcc|amdclang\+\+|rocm.*clang\+\+)$/.test(value?.value.text ?? '') ||
      call.directory !== project.directory
    )
      continue;
    yield {
      at: name.at,
      message: `project() has already chosen the C++ compiler, so this line changes nothing and the system's compiler gets the HIP code. Move it above project().`,
      related: [{ at: project.at, message: 'The compiler is chosen here' }],
    };
  }
}

function* prefixAfterSearch({ graph, run, hasRuns }: Configuration): Iterable<Report> {
  const settings = graph.calls.filter((call) => nameSetBy(call) === 'CMAKE_PREFIX_PATH');
  const [setting, more] = settings;
  const search = graph.calls.findLast(({ name }) => name.startsWith('find_'));
  if (
    !setting ||
    more ||
    !search ||
    (run ? run.variables.has('CMAKE_PREFIX_PATH') : hasRuns) ||
    graph.partial ||
    !/rocm/i.test(textOfCall(setting))
  )
    return;
  const wanted = textOf(search.items[0]) ?? '';
  if (!isRocmPackage(wanted) || /\b(?:PATHS|HINTS)\b/.test(textOfCall(search))) return;
  if (graph.calls.indexOf(setting) < graph.calls.indexOf(search)) return;
  yield {
    at: setting.at,
    message: `find_package(${wanted}) has already searched, so this prefix does not help it: ROCm is found only if the environment points to it. Move this line above that call.`,
    related: [{ at: search.at, message: 'The package is looked for here' }],
    subject: { variable: 'CMAKE_PREFIX_PATH' },
  };
}
