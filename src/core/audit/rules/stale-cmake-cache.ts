import type { FileSystem } from '../../io/interfaces';
import { basename, join } from '../../io/paths';
import { listOf } from '../../text/prose';
import type { AuditRule, BuildFacts } from '../facts';
import { configuredRequests, modifiedMs } from '../requested-targets';
import { type CachedTargets, describeGaps, sameTargets, targetGaps, type TargetRequest } from '../requests';

export const staleCmakeCache: AuditRule = {
  id: 'stale-cmake-cache',
  severity: 'warning',
  evidence: 'project',
  summary: 'The CMake cache holds other GPU targets than the preset or the CMake file now asks for.',
  why: `\`set(GPU_TARGETS … CACHE …)\` only fills an empty cache, and a preset only applies when \`cmake --preset\` runs.
After an edit to either, an existing build folder goes on building the old list.

The cache does not show whether a value came from an untyped \`-D\`, so the rule takes a difference as deliberate when
the CMake file has not changed since the cache was written, or when a preset or script passes that value. To keep a
value for good, give it with its type: \`-DGPU_TARGETS:STRING=…\`.`,
  *check({ files, builds }) {
    for (const build of builds) {
      for (const cached of build.cached) {
        const request = overriddenRequest(files, build, cached);
        if (!request) continue;
        const gaps = targetGaps(request.targets, cached.targets);
        const remedy =
          request.kind === 'preset'
            ? 'Run cmake --preset again.'
            : `Configure again with -U ${cached.variable}, or in a fresh folder.`;
        yield {
          at: request.at,
          severity: gaps.length > 0 ? 'warning' : 'info',
          message:
            `${cached.variable} asks for ${listOf(request.targets)} here, but the stale cache in ` +
            `${basename(build.folder)}/CMakeCache.txt still holds ${listOf(cached.targets)}` +
            `${gaps.length > 0 ? `, so that build makes ${describeGaps(gaps)}` : ''}. ${remedy}`,
          related: [{ at: cached.at, message: 'The value that CMake uses.' }],
        };
      }
    }
  },
};

function overriddenRequest(files: FileSystem, build: BuildFacts, cached: CachedTargets): TargetRequest | undefined {
  const isAbout = ({ variable, targets }: TargetRequest): boolean => variable === cached.variable && targets.length > 0;
  const agrees = ({ targets }: TargetRequest): boolean => sameTargets(targets, cached.targets);
  const applying = configuredRequests(build).filter(isAbout);
  if (cached.targets.length === 0 || applying.some(({ kind }) => kind === 'set')) return undefined;
  const passed = applying.filter(({ kind }) => kind !== 'default');
  const rivals = passed.length > 0 ? passed : build.requests.filter(isAbout);
  if (rivals.some(agrees)) return undefined;
  const wasConfigured = files.stat(join(build.folder, 'CMakeFiles')) !== undefined;
  const editedSince = ({ at }: TargetRequest): boolean =>
    !wasConfigured || modifiedMs(files, at.file) > modifiedMs(files, cached.at.file);
  if (passed.length > 0) return passed.find((request) => request.kind === 'preset' || editedSince(request));
  return applying.find((request) => cached.origin === 'guess' || (cached.origin === 'unknown' && editedSince(request)));
}
