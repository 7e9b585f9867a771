import { basename, join } from '../../../base/paths';
import { listOf } from '../../../base/prose';
import type { BuildFacts } from '../../audit/facts';
import { configuredRequests, modifiedMs } from '../../audit/requested-targets';
import { type CachedTargets, describeGaps, sameTargets, targetGaps, type TargetRequest } from '../../audit/requests';
import { CMAKE_CACHE } from '../../build/read-build';
import type { Report } from '../../findings/finding';
import type { FileSystem } from '../../io/interfaces';
import type { Rule } from '../rule';

export const staleCmakeCache: Rule = {
  id: 'stale-cmake-cache',
  severity: 'warning',
  evidence: 'project',
  summary: 'The CMake cache holds other GPU targets than the preset or the CMake file now asks for',
  why: `\`set(GPU_TARGETS … CACHE …)\` only fills an empty cache, and a preset only applies when \`cmake --preset\` runs.
After an edit to either, an existing build folder goes on building the old list.

The cache does not show whether a value came from an untyped \`-D\`. So a difference gets only a note while the CMake
file has not changed since the folder was first configured, and none when a preset or script passes that value. To keep
a value for good, give it with its type: \`-DGPU_TARGETS:STRING=…\`.`,
  *checkBuild({ files, builds }) {
    for (const build of builds) {
      for (const cached of build.cached) {
        const request = overriddenRequest(build, cached);
        if (!request) continue;
        const surelyStale =
          request.kind === 'preset' || cached.origin === 'guess' || editedSince(files, build, request);
        yield describe(build, cached, request, surelyStale);
      }
    }
  },
};

/** What would be built if the cache were empty, where that differs from the cache and nothing explains why. */
function overriddenRequest(build: BuildFacts, cached: CachedTargets): TargetRequest | undefined {
  const isAbout = ({ variable, targets }: TargetRequest): boolean => variable === cached.variable && targets.length > 0;
  const applying = configuredRequests(build).filter(isAbout);
  if (cached.targets.length === 0 || applying.some(({ kind }) => kind === 'set')) return undefined;
  const passed = applying.filter(({ kind }) => kind !== 'default');
  const rivals = passed.length > 0 ? passed : build.requests.filter(isAbout);
  if (rivals.some(({ targets }) => sameTargets(targets, cached.targets))) return undefined;
  return passed[0] ?? (cached.origin === 'command-line' ? undefined : applying[0]);
}

/** CMake writes CMakeSystem.cmake once, when it first configures a folder. Without it there is no telling. */
function editedSince(files: FileSystem, { folder }: BuildFacts, { at }: TargetRequest): boolean {
  const records = join(folder, 'CMakeFiles');
  const stamps = (files.list(records) ?? []).map(({ name }) =>
    modifiedMs(files, join(records, name, 'CMakeSystem.cmake')),
  );
  return !stamps.some((configured) => configured >= modifiedMs(files, at.file));
}

function describe(build: BuildFacts, cached: CachedTargets, request: TargetRequest, surelyStale: boolean): Report {
  const gaps = targetGaps(request.targets, cached.targets);
  const cache = `${basename(build.folder)}/${CMAKE_CACHE}`;
  const holds = surelyStale ? `the stale cache in ${cache} still holds` : `the cache in ${cache} overrides it with`;
  const effect = gaps.length > 0 ? `, so that build makes ${describeGaps(gaps)}` : '';
  const remedy =
    request.kind === 'preset'
      ? 'Run cmake --preset again.'
      : `To make this line take effect, configure again with -U ${cached.variable}, or in a fresh folder.`;
  return {
    at: request.at,
    severity: surelyStale && gaps.length > 0 ? 'warning' : 'info',
    message: `${cached.variable} asks for ${listOf(request.targets)} here, but ${holds} ${listOf(cached.targets)}${effect}. ${remedy}`,
    related: [{ at: cached.at, message: 'The value that CMake uses.' }],
  };
}
