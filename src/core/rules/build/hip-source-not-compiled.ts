import { basename } from '../../../base/paths';
import type { RuleContext } from '../../analysis/context';
import { sourceProperty, sourcesOf, targetsIn } from '../../analysis/hip-builds/cmake-builds';
import { type Configuration, configurationsOf } from '../../analysis/hip-builds/configurations';
import { hasKnownPackages, isRocmPackage } from '../../analysis/hip-builds/usages';
import type { Target } from '../../config/languages/cmake/graph/graph';
import { implies, textOf } from '../../config/languages/cmake/graph/items';
import type { Report } from '../../findings/finding';
import type { Rule } from '../rule';

const MAX_SEARCHED = 30;

export const hipSourceNotCompiled: Rule = {
  id: 'hip-source-not-compiled',
  severity: 'warning',
  evidence: 'project',
  summary: 'CMake has no language for a .hip or .cu file',
  why: `CMake leaves out a source whose extension belongs to no enabled language, and says nothing. The link then misses its functions. \`.hip\` needs the HIP language, whichever the C++ compiler is, and \`.cu\` belongs to CUDA even where HIP is enabled.

The rule is quiet when any branch enables the language, when code that cannot be seen may do so, and when a custom command or another source names the file.`,
  example: {
    file: 'CMakeLists.txt',
    bad: 'project(ray LANGUAGES CXX)\nadd_executable(ray main.cpp trace.hip)',
    good: 'project(ray LANGUAGES CXX HIP)\nadd_executable(ray main.cpp trace.hip)',
  },
  *checkFile(context) {
    for (const configuration of configurationsOf(context)) {
      const { graph } = configuration;
      if (!hasKnownPackages(graph) || graph.languages.some((item) => textOf(item) === undefined)) continue;
      if ([...graph.files.values()].some((text) => text.includes('SOURCE_FILE_EXTENSIONS'))) continue;
      for (const target of targetsIn(configuration))
        if (!target.open && target.type !== 'INTERFACE') yield* leftOut(context, configuration, target);
    }
  },
};

function* leftOut(context: RuleContext, configuration: Configuration, target: Target): Iterable<Report> {
  const { graph } = configuration;
  const has = (language: string): boolean => graph.languages.some((item) => textOf(item) === language);
  const isForHip = has('HIP') || graph.packages.some(({ value }) => isRocmPackage(value.text));
  const sources = sourcesOf(configuration, target);
  const isUsedOtherwise = (name: string): boolean =>
    graph.calls.some(
      (call) =>
        /^(?:add_custom_|configure_file)/.test(call.name) &&
        call.items.some(
          ({ value }) => value.text.includes(name) || (call.name === 'add_custom_command' && value.known === undefined),
        ),
    ) ||
    sources.length > MAX_SEARCHED ||
    sources.some(({ file }) => [`${name}"`, `${name}>`].some((text) => context.workspace.read(file)?.includes(text)));
  for (const { file, value, when } of sources) {
    const name = basename(file);
    const given = sourceProperty(graph, file, /^(?:LANGUAGE|HEADER_FILE_ONLY|HIP_SOURCE_PROPERTY_FORMAT)$/);
    const asked = given.find((item) => textOf(item) === 'HIP' && implies(when, item.when));
    if (asked && !has('HIP') && !graph.partial)
      yield {
        at: asked.at,
        message:
          'LANGUAGE is HIP, but the project never enables that language, so CMake stops. Add HIP to project(… LANGUAGES …), or call enable_language(HIP).',
      };
    if (given.length > 0) continue;
    if (name.endsWith('.hip') && !has('HIP') && !isUsedOtherwise(name)) {
      const message = `CMake silently leaves ${name} out of ${target.name}, because the HIP language is not enabled. Add HIP to project(… LANGUAGES …), or call enable_language(HIP).`;
      yield { at: value.at, message, cause: '.hip' };
    } else if (name.endsWith('.cu') && isForHip && !has('CUDA') && !isUsedOtherwise(name)) {
      const message = `CMake silently leaves ${name} out of ${target.name}: .cu belongs to CUDA, which is not enabled. ${has('HIP') ? 'Write' : 'Enable the HIP language, and write'} set_source_files_properties(${name} PROPERTIES LANGUAGE HIP).`;
      yield { at: value.at, message, cause: `.cu in ${target.name}` };
    }
  }
}
