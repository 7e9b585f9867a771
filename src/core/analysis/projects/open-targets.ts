import type { Facts, Scope } from '../../config/facts/facts';
import { imageIs } from '../../knowledge/images';
import { holdsFor } from '../../knowledge/projects';
import type { RuleContext } from '../context';
import { mentions } from '../mentions';
import { enclosing } from '../scopes';
import { type GivenOption, isOn } from './build-runs';
import { hipSwitchOf, mistakenIn, type ProjectBuild } from './project-builds';

const HOSTED_RUNNER = /^["']?(?:ubuntu|windows)-(?:latest|[\d.]+)["']?\s*(?:#.*)?$/;

/** Where a scope runs with no GPU to detect, if it does. */
export function placeWithoutGpu({ facts, workspace }: RuleContext, scope: Scope): 'image' | 'runner' | undefined {
  // rocm_agent_enumerator reports what target.lst lists, and CDI gives a build real devices.
  if (mentions(facts, /target\.lst|ROCM_TARGET_LST|^--device/m)) return undefined;
  if (enclosing(scope, 'run')) return 'image';
  if (!enclosing(scope, 'job') || scope.uncertain === 'remote') return undefined;
  const runners = [...(workspace.read(facts.file) ?? '').matchAll(/^[ \t]*runs-on:(.*)/gm)];
  return runners.length > 0 && runners.every(([, name = '']) => HOSTED_RUNNER.test(name.trim())) ? 'runner' : undefined;
}

/** A list of targets that the build gives, and that its kernels are not compiled for. */
export function unreadList({ project, origin, options, env, scope, tool }: ProjectBuild): GivenOption | undefined {
  const compiler = options.get('CMAKE_CXX_COMPILER')?.value ?? env.bindings.get('CXX')?.value;
  const mayBeHipcc = compiler && !/(?:\+\+|clang)[-\d]*$/.test(compiler.text);
  if (tool === 'make' || scope.site.windows || mayBeHipcc) return undefined;
  const row = project.targets?.notForHipLanguage?.find((each) => holdsFor(origin.version, each));
  const option = row && options.get(row.name);
  return isOn(option) ? option : undefined;
}

/** Whether a HIP build certainly gets no target, so that the project chooses. */
export function leavesTargetOpen(facts: Facts, build: ProjectBuild): boolean {
  const { project, origin, complete, env, listFile, options, scope } = build;
  const { lists = [], flags, required, unless } = project.targets ?? {};
  if (!complete || env.opaque || listFile || origin.isPatched || !hipSwitchOf(build)) return false;
  if ((origin.isFork && !required?.alsoInForks) || options.has(unless ?? '')) return false;
  // A misspelled target has a finding of its own.
  if (mistakenIn(build, project.options ?? []) || [...options.keys()].some((name) => /_ARCH_.*(?:AMD|GFX)/i.test(name)))
    return false;
  const image = scope.site.image?.name.text;
  if (required?.unless && (required.unless.test(image ?? '') || mentions(facts, required.unless))) return false;
  const unread = unreadList(build);
  // An empty variable is there for the caller to fill.
  const hasBlank = facts.assignments.some(({ namespace, value }) => namespace !== 'cmake' && value.text === '');
  const mayGive = (option: GivenOption): boolean =>
    option.value.known === undefined || (hasBlank && option.value.text === '') || isOn(option);
  if (
    [...options.values()].some(
      (each) => each !== unread && (lists.includes(each.name) || flags?.test(each.name)) && mayGive(each),
    )
  )
    return false;
  if (required?.when === 'always' || flags) return true;
  if (image !== undefined && !imageIs(image, 'sets-no-build-options')) return false;
  const others = [...lists, 'HCC_AMDGPU_TARGET'].filter((name) => !options.has(name));
  return !mentions(facts, new RegExp(`\\b(?:${['offload-arch', 'amdgpu-target', ...others].join('|')})\\b`));
}
