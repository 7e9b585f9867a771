import type { Span } from '../../../base/span';
import type { RuleContext } from '../../analysis/context';
import { mayInheritCompiler } from '../../analysis/hip-builds/inherited-compiler';
import { type BuildRun, isOn } from '../../analysis/projects/build-runs';
import { buildRunsOf, hipRequestOf, type ProjectBuild, projectBuildsOf } from '../../analysis/projects/project-builds';
import { programName } from '../../command-line/words';
import type { Value } from '../../config/facts/value';
import type { Report } from '../../findings/finding';
import { imageIs } from '../../knowledge/images';
import { holdsFor } from '../../knowledge/projects';
import type { Rule } from '../rule';
import { fetchedAt } from './wording';

const HOST_COMPILER = /^(?:(?:\w+-)*(?:g\+\+|gcc)(?:-\d+)?|cl)(?:\.exe)?$/;

export const projectNeedsHipCompiler: Rule = {
  id: 'project-needs-hip-compiler',
  kind: 'host-compiler-for-hip',
  severity: 'warning',
  evidence: 'text',
  summary: 'A known project compiles its HIP code with g++ or MSVC',
  why: `Some projects hand their HIP code to CMake's C++ compiler, which is then meant to be hipcc or ROCm's clang++. Left alone, CMake picks g++, which stops at \`-x hip\` or \`--offload-arch\`. On Windows it picks the Visual Studio generator, which uses MSVC whatever \`CMAKE_CXX_COMPILER\` says; that is reported for any project.

The rule is quiet when a module, a preset, a toolchain file or an image may choose the compiler.`,
  example: {
    file: 'build.sh',
    bad: 'cmake -S kokkos -B build -DKokkos_ENABLE_HIP=ON -DCMAKE_CXX_COMPILER=g++',
    good: 'cmake -S kokkos -B build -DKokkos_ENABLE_HIP=ON -DCMAKE_CXX_COMPILER=hipcc',
  },
  *checkFile(context) {
    const judged = new Set<Span>();
    for (const build of projectBuildsOf(context)) {
      const on = hipRequestOf(build);
      if (!on || !(build.complete || namesHostCompiler(build)) || !needsHipCompiler(build)) continue;
      judged.add(build.at);
      const fault = compilerFault(context, build);
      if (fault) yield { at: on.nameAt, related: fetchedAt(build), ...fault };
    }
    for (const { run } of buildRunsOf(context.facts)) if (!judged.has(run.at)) yield* ignoredCompiler(run);
  },
};

/** Unknown words beside a compiler that is spelled out seldom name another. */
function namesHostCompiler({ options, scope }: BuildRun): boolean {
  const name = programName(options.get('CMAKE_CXX_COMPILER')?.value.text ?? '');
  return !scope.site.windows && !options.has('CMAKE_TOOLCHAIN_FILE') && HOST_COMPILER.test(name);
}

function needsHipCompiler({ tool, project, origin, scope, options, env }: ProjectBuild): boolean {
  if ((tool !== 'cmake' && tool !== 'python') || env.bindings.get('HIP_PLATFORM')?.value?.text.startsWith('nv'))
    return false;
  return (project.hipAsCxx ?? []).some(
    (row) =>
      holdsFor(origin.version, row) &&
      (!row.onlyOnWindows || scope.site.windows) &&
      !isOn(options.get(row.unless ?? '')),
  );
}

function compilerFault(
  context: RuleContext,
  build: ProjectBuild,
): (Pick<Report, 'message'> & Partial<Report>) | undefined {
  const { options, env, scope, generator, label, listFile } = build;
  const compiler: Value | undefined = options.get('CMAKE_CXX_COMPILER')?.value ?? env.bindings.get('CXX')?.value;
  const start = `${label} compiles its HIP code with the C++ compiler`;
  if (listFile && /set\s*\(\s*CMAKE_(?:CXX_COMPILER|TOOLCHAIN_FILE)\b/i.test(context.workspace.read(listFile) ?? ''))
    return undefined;
  const { windows, image, kind } = scope.site;
  if (windows && (generator ? generator.text.startsWith('Visual Studio') : !env.opaque))
    return {
      message: `${start}, and the Visual Studio generator${generator ? '' : ", CMake's default on Windows,"} always uses MSVC. Add -G Ninja -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++, with the HIP SDK's bin folder on PATH.`,
    };
  const right = windows ? "the HIP SDK's clang++" : "hipcc or ROCm's clang++";
  if (compiler && HOST_COMPILER.test(programName(compiler.text)))
    return {
      at: compiler.at,
      message: `${start}, and ${programName(compiler.text)} cannot compile HIP. ${build.complete ? 'Name' : 'Unless another argument overrides it, name'} ${right}.`,
    };
  const isPlain = image
    ? imageIs(image.name.text, 'sets-no-build-options')
    : kind === 'host' && scope.uncertain !== 'remote';
  if (compiler || windows || env.opaque || !isPlain || mayInheritCompiler(context, context.facts, scope))
    return undefined;
  return {
    message: `${start}. Unless CXX is set outside this file, CMake picks g++, which cannot compile HIP. Set CXX or -DCMAKE_CXX_COMPILER to ${right}.`,
  };
}

/** Any project's HIP build that names clang, and leaves the generator to be Visual Studio. */
function* ignoredCompiler({ tool, scope, complete, env, generator, options }: BuildRun): Iterable<Report> {
  if (tool !== 'cmake' || !scope.site.windows || !complete) return;
  if (generator ? !generator.text.startsWith('Visual Studio') : env.opaque) return;
  const compiler = options.get('CMAKE_CXX_COMPILER')?.value ?? env.bindings.get('CXX')?.value;
  const name = programName(compiler?.text ?? '');
  const texts = [...options.values()].filter(isOn).map((each) => `${each.name}=${each.value.text}`);
  const isForHip = [name, ...texts].some((text) => /(?<![a-z])(?:hip|rocm|gfx\d)/i.test(text));
  if (!compiler || !/^(?:hipcc|(?:amd)?clang)/.test(name) || !isForHip) return;
  yield {
    at: compiler.at,
    message: `The Visual Studio generator${generator ? '' : ", CMake's default on Windows,"} ignores ${name} and uses MSVC, which cannot compile HIP. Configure with -G Ninja.`,
  };
}
