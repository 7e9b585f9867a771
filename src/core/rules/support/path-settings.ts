import { clangFlagsOf, compilesOf } from '../../config/derived/compiles';
import { derived } from '../../config/derived/derived';
import { effectiveSettings } from '../../config/derived/environments';
import { type Assignment, type Facts, type Scope, wordOf } from '../../config/model/facts';
import type { Value } from '../../config/model/value';
import { isAbsolute, isInside } from '../../io/paths';
import type { Machine } from '../../machine/machine';
import type { Span } from '../../text/span';
import type { RuleContext } from '../rule';
import { placeOf } from './fixes';
import { installsRocm } from './rocm-version';
import { isTemplate } from './scopes';
import { hasLiteralQuotes } from './values';

/** A variable or flag that names a part of a ROCm install. */
export interface PathSetting {
  readonly name: string;
  readonly role: 'root' | 'bitcode' | 'bin' | 'program';
  readonly value: Value;
  readonly at: Span;
  readonly scope: Scope;
  readonly assignment?: Assignment;
}

const ROLES = new Map<string, PathSetting['role']>([
  ...['ROCM_PATH', 'ROCM_HOME', 'ROCM_ROOT', 'HIP_PATH', '--rocm-path', '--hip-path'].map(
    (name) => [name, 'root'] as const,
  ),
  ...['HIP_DEVICE_LIB_PATH', '--rocm-device-lib-path', '--hip-device-lib-path'].map(
    (name) => [name, 'bitcode'] as const,
  ),
  ['HIP_CLANG_PATH', 'bin'],
  ...['HIPCXX', 'CMAKE_HIP_COMPILER'].map((name) => [name, 'program'] as const),
]);

export const pathSettingsOf = derived((facts): PathSetting[] => {
  const exported = effectiveSettings(facts)
    .map(({ assignment }) => assignment)
    .filter(({ uses }) => uses.has('exported'));
  const defined = facts.cmakeRuns.flatMap(({ variables }) => [...variables.values()]);
  const assigned = [...exported, ...defined].flatMap((assignment): PathSetting[] => {
    const { name, value, scope } = assignment;
    const role =
      ROLES.get(name) ?? (/^CMAKE_C(?:XX)?_COMPILER$/.test(name) && /rocm/i.test(value.text) ? 'program' : undefined);
    return role && !hasLiteralQuotes(assignment)
      ? [{ name, role, value, scope, assignment, at: placeOf(assignment) }]
      : [];
  });
  const compilers = compilesOf(facts).flatMap(({ words, programIndex, command: { scope } }): PathSetting[] => {
    const value = words[programIndex]?.value;
    return value && /rocm/i.test(value.text)
      ? [{ name: 'The compiler', role: 'program', value, scope, at: value.at }]
      : [];
  });
  const flags = [
    ...compilesOf(facts).map(({ words, command: { scope } }) => ({ words, scope })),
    ...facts.cmakeRuns.map((run) => ({ words: clangFlagsOf(run).map(wordOf), scope: run.scope })),
    ...facts.flagLists,
  ].flatMap(({ words, scope }) => words.flatMap(({ value }) => flagSetting(value, scope) ?? []));
  return [...assigned, ...compilers, ...flags];
});

function flagSetting(word: Value, scope: Scope): PathSetting | undefined {
  const [flag, value] = word.text.startsWith('--') ? word.groups(/^([\w-]+)=(.*)$/d) : [];
  const role = flag && ROLES.get(flag.text);
  return role && value && { name: flag.text, role, value, scope, at: value.at };
}

const writtenPaths = derived(({ commands }) =>
  commands.flatMap(({ name = '', words }) => {
    const writes = /^(?:mkdir|ln|cp|mv|tar|unzip|rsync|install|git|mount)$/.test(name);
    return words.flatMap(
      ({ value }) => (writes ? /(?:^|=)(\/.+)/ : /prefix=(\/.+)/i).exec(value.text)?.[1]?.replace(/\/$/, '') ?? [],
    );
  }),
);

/** The machine to hold a path against. There is none when the path may not be meant for it, or the file may yet create it. */
export function machineHolding(context: RuleContext, scope: Scope, path: string): Machine | undefined {
  const { facts, root } = context;
  if (scope.conditional || !isAbsolute(path) || isInside(root, path) || isTemplate(facts.file) || installsRocm(facts))
    return undefined;
  return mayCreate(facts, path) ? undefined : context.machineFor(scope);
}

export function mayCreate(facts: Facts, path: string): boolean {
  return writtenPaths(facts).some((written) => isInside(written, path) || isInside(path, written));
}
