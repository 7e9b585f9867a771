import { knownSetting } from '../../config/facts/facts';
import type { Target } from '../../config/languages/cmake/graph/graph';
import { textOf } from '../../config/languages/cmake/graph/items';
import type { Configuration } from './configurations';
import { type Compiler, compilerNamed, type Language } from './model';

const IN_ENVIRONMENT: Partial<Record<Language, string>> = { C: 'CC', CXX: 'CXX', Fortran: 'FC' };

/** The compiler that CMake runs for a language of a target. */
export function compilerFor(
  configuration: Configuration,
  target: Pick<Target, 'at' | 'directory' | 'usages'>,
  language: Language,
): Compiler | undefined {
  const { graph, run, isWhole, inheritsCompiler } = configuration;
  if (language === 'HIP') return { family: 'clang', name: "CMake's HIP compiler", at: target.at };
  const variable = `CMAKE_${language}_COMPILER`;
  const texts = [...graph.files.values()];
  if (texts.some((text) => /RULE_LAUNCH|_COMPILE_OBJECT|kokkos|ENV\{(?:CXX|CC)\}/i.test(text))) return undefined;
  const setting = target.directory.settings.get(variable);
  if (setting) {
    const [item, more] = setting.items;
    const isGiven = run?.variables.has(variable) === true;
    // A cache default gives way to any option, and to the compiler that project() has already found.
    const isCached = graph.calls.some(
      ({ name, items }) =>
        name === 'set' && textOf(items[0]) === variable && items.some((each) => textOf(each) === 'CACHE'),
    );
    return item && !more && setting.exact && (isGiven || !isCached)
      ? compilerNamed(item.value, item.value.at)
      : undefined;
  }
  const name = IN_ENVIRONMENT[language] ?? '';
  const exported = run && knownSetting(run.env, name);
  if (exported) return isWhole ? compilerNamed(exported.value, exported.at) : undefined;
  if (!isWhole || inheritsCompiler || language !== 'CXX' || run?.env.bindings.has(name)) return undefined;
  if (run) {
    const assumption = "This run names no C++ compiler, so CMake takes the system's, unless CXX is set outside.";
    return { family: 'gcc', name: 'GCC', at: run.command?.words[0]?.at ?? run.at, assumption };
  }
  // With no run in sight, only a project that has the HIP language or finds HIP by hand shows that it expects no hipcc.
  const hasLanguage = graph.languages.some((item) => textOf(item) === 'HIP');
  const isByHand = target.usages.some(({ kind, value }) => kind === 'link' && /(?<!::)amdhip64/.test(value.text));
  if ((!hasLanguage && !isByHand) || texts.some((text) => /^[^#\n]*(?:hipcc|CXX_COMPILER\b)/im.test(text)))
    return undefined;
  return {
    family: 'host',
    name: 'the C++ compiler',
    at: target.at,
    assumption: 'This applies unless that compiler is hipcc.',
  };
}
