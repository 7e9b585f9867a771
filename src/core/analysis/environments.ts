import { append } from '../../base/lists';
import type { Span } from '../../base/span';
import type { Assignment, Env, Launch, Scope } from '../config/facts/facts';
import { HOLE } from '../config/facts/value';
import type { RocmVariable } from '../knowledge/schemas/general';
import { findVariable, isRocmOnly } from '../knowledge/variables';
import { type Environment, environmentOf, type Origin } from '../machine/environment';
import { pathFolders } from '../machine/search';
import { derived } from './derived';

/** One launch for each distinct environment, an unconditional one where there is a choice. */
export const distinctLaunches = derived(({ launches }): Launch[] => {
  const first = new Map<Env, Launch>();
  for (const launch of launches) {
    const earlier = first.get(launch.env);
    if (!earlier || (earlier.scope.uncertain && !launch.scope.uncertain)) first.set(launch.env, launch);
  }
  return [...first.values()];
});

/** For each assignment, the first environment that holds it. */
export const firstLaunches = derived((facts) => {
  const first = new Map<Assignment, Launch>();
  for (const launch of distinctLaunches(facts)) {
    for (const { assignment } of launch.env.bindings.values())
      if (assignment && !first.has(assignment)) first.set(assignment, launch);
  }
  return first;
});

/** For each assignment, every launch that holds it. */
export const launchesHolding = derived(({ launches }) => {
  const holding = new Map<Assignment, Launch[]>();
  for (const launch of launches) {
    for (const { assignment } of launch.env.bindings.values()) if (assignment) append(holding, assignment, launch);
  }
  return holding;
});

interface EffectiveSetting {
  readonly assignment: Assignment;
  readonly variable: RocmVariable;
}

/** Assignments to ROCm's environment variables that are meant for their reader, not steps toward another value. */
export const effectiveSettings = derived((facts): EffectiveSetting[] => {
  const settings: EffectiveSetting[] = [];
  for (const assignment of facts.assignments) {
    const variable = assignment.namespace === 'env' ? findVariable(assignment.name) : undefined;
    if (variable && !variable.cmake && isEffective(assignment)) settings.push({ assignment, variable });
  }
  return settings;
});

function isEffective({ uses, replacedBy }: Assignment): boolean {
  const isReached = uses.has('launched') || uses.has('kept');
  return !uses.has('guarded') && (isReached || !(uses.has('referenced') || replacedBy));
}

/** Whether there is a sign that this runs on ROCm, so that CUDA's variables are read by HIP. */
export function isForRocm(env: Env | undefined, scope: Scope): boolean {
  return (
    scope.site.image?.isRocm === true ||
    [...(env?.bindings ?? [])].some(([name, { value }]) => value && isRocmOnly(name))
  );
}

/** The file's own settings as the GPU runtime takes them. Unreadable code seldom touches those, so the rest are unset. */
export function runtimeEnvironment({ bindings }: Env): Environment {
  return toEnvironment({ bindings, opaque: false }, {}, () => undefined);
}

/** The environment as a resolver takes it. What the file does not set comes from `inherited`. */
export function toEnvironment(
  env: Env,
  inherited: Readonly<Record<string, string | undefined>>,
  originOf: (at: Span) => Origin | undefined,
): Environment {
  const outside = environmentOf(inherited);
  return {
    get(name) {
      const binding = env.bindings.get(name);
      if (!binding) return env.opaque ? { state: 'unknown' } : outside.get(name);
      if (!binding.value) return { state: 'unset' };
      const origin = binding.assignment && originOf(binding.assignment.nameAt);
      const isSearchPath = /^(?:LD_LIBRARY_|PYTHON|C|CPLUS_INCLUDE_)?PATH$/.test(name) && binding.value.text !== HOLE;
      const text = isSearchPath
        ? withInheritedPath(binding.value.text, inherited[name] ?? (name === 'PATH' ? undefined : ''))
        : binding.value.text;
      return text.includes(HOLE) ? { state: 'unknown', origin } : { state: 'set', text, origin };
    },
  };
}

/** In a search path, an item that is wholly unknown is taken for the inherited path. */
function withInheritedPath(text: string, inherited: string | undefined): string {
  return text
    .split(':')
    .map((item) => (item === HOLE ? pathFolders(inherited).join(':') : item))
    .join(':');
}
