import { isInside } from '../../base/paths';
import type { Span } from '../../base/span';
import { type Env, knownSetting, type Scope, type Script } from '../config/facts/facts';
import { HOLE, shown } from '../config/facts/value';
import { programIs } from '../knowledge/programs';
import { DEFAULT_ROOT } from '../machine/installs';
import type { Machine } from '../machine/machine';
import type { RuleContext, Destination } from './context';
import { derived } from './derived';
import { moduleBehindRoot, moduleGiving } from './modules';
import { releaseInstalledIn } from './repositories';

export interface RocmVersion {
  readonly version: string;
  /** Completes "ROCm 6.1, …". */
  readonly source: string;
  readonly at?: Span;
}

const VERSION_IN_PATH = /(?:\/rocm[-/]|\/rocm\/core-|[\\/]ROCm[\\/])(\d{1,2}\.\d{1,2}(?:\.\d+)?)(?=$|[\\/])/;
const INSTALLER =
  /amdgpu-install|rocm-sdk|rocm\[|repo\.radeon\.com(?!\/rocm\/(?:manylinux|windows))|therock|install_rocm/i;

const ROCM_PACKAGE = / install .*\b(?:rocm|rocm-dev|rocm-llvm|rocm-hip-\w+|hipcc|amdrocm[\w.-]*)[\d.]*(?: |$)/;

/** Whether the file brings a ROCm of its own, beside or over the image's. */
export const installsRocm = derived(({ commands }: Script) =>
  commands.some(({ name, words }) => {
    if (!words.some(({ value }) => /roc|amdgpu|radeon|hipcc/i.test(value.text))) return false;
    const line = words.map(({ value }) => value.text).join(' ');
    return INSTALLER.test(line) || (programIs(name, 'system-installer') && ROCM_PACKAGE.test(line));
  }),
);

export function imageVersion({ facts }: RuleContext, scope: Scope): RocmVersion | undefined {
  const { image } = scope.site;
  if (!image?.rocmVersion || installsRocm(facts)) return releaseInstalledIn(facts, scope);
  return {
    version: image.rocmVersion,
    source: `which the image ${shown(image.name)} holds`,
    at: image.name.at,
  };
}

function installHolding({ installs, files }: Machine, path: string): string | undefined {
  let probe = path;
  while (probe.lastIndexOf('/') > 0 && files.realPath(probe) === undefined)
    probe = probe.slice(0, probe.lastIndexOf('/'));
  const real = files.realPath(probe) ?? path;
  return installs.find(({ root, layout }) => layout !== 'distribution' && isInside(root, real))?.version;
}

export function releaseInPath(path: string): string | undefined {
  return VERSION_IN_PATH.exec(path)?.[1];
}

/** The release that a path belongs to: by its name, by where it leads on the machine, or by the image's tag. */
export function versionOfPath(context: RuleContext, scope: Scope, path: string): string | undefined {
  const named = releaseInPath(path);
  if (named || !path.startsWith('/') || path.includes(HOLE)) return named;
  const machine = context.machineFor(scope);
  return (
    (machine && installHolding(machine, path)) ??
    (isInside(DEFAULT_ROOT, path) ? imageVersion(context, scope)?.version : undefined)
  );
}

/** The ROCm that ROCm's own tools would be, when started by this name or path in this environment. */
export function rocmVersionFor(
  context: RuleContext,
  scope: Scope,
  env: Env | undefined,
  program = '',
): RocmVersion | undefined {
  if (program.includes('/')) {
    const version = versionOfPath(context, scope, program);
    return version ? { version, source: `which ${program} belongs to` } : undefined;
  }
  const hasRoot = env?.bindings.get('ROCM_PATH')?.value !== undefined;
  const module = hasRoot ? moduleBehindRoot(env) : (moduleGiving(env, 'rocm') ?? moduleGiving(env, 'compiler'));
  if (module?.release)
    return { version: module.release, source: `which the module ${module.written.text} gives`, at: module.written.at };
  if (env && hasRoot) {
    const root = knownSetting(env, 'ROCM_PATH');
    const version = root && versionOfPath(context, scope, root.text);
    return version ? { version, source: 'which ROCM_PATH names', at: root.at } : undefined;
  }
  const image = imageVersion(context, scope);
  if (image || !env || env.opaque) return image;
  const card = scope.site.kind === 'host' ? context.destinationFor(scope)?.card : undefined;
  return versionAt({ card, machine: context.machineFor(scope) });
}

/** The release that the user has named, else the machine's only one. */
export function versionAt({ card, machine }: Destination): RocmVersion | undefined {
  return card?.rocm
    ? { version: card.rocm, source: 'which you have named for these files' }
    : machine && onlyVersionOn(machine);
}

function onlyVersionOn({ installs, label }: Machine): RocmVersion | undefined {
  const version = installs[0]?.version;
  const isOnly = version && installs.find((install) => install.version !== version)?.version === undefined;
  return isOnly ? { version, source: `which ${label} has` } : undefined;
}
